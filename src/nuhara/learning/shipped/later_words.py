"""Words of later Syriac that the analysed corpora lack. They are model-labelled.

Left to guess, a model takes them for names or verbs. From a few words with an enclitic written on,
it learns to look for one on any word of their kind.
"""

from collections.abc import Iterator

from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.paradigms.cells import tags_of

# Each with its root.
_PARTICLES = {
    "ܐܘܟܝܬ": "ܟܝܬ",
    "ܐܟܡܢ": "ܐܝܟ",
    "ܒܕܓܘܢ": "ܒܕܓܘܢ",
    "ܗܝܕܝܟ": "ܗܝܕܝܟ",
    "ܟܐܡܬ": "ܟܐܡܬ",
    "ܟܝܬ": "ܟܝܬ",
    "ܟܠܕܘܟ": "ܟܠܕܘܟ",
    "ܟܠܫܥ": "ܟܠܫܥ",
    "ܠܦܘܬ": "ܠܦܘܬ",
    "ܡܢܕܪܝܫ": "ܪܝܫ",
    "ܡܢܩܕܝܡ": "ܩܕܡ",
    "ܡܢܫܠܝ": "ܫܠܐ",
    "ܥܠܗܝ": "ܥܠܗܝ",
}
_PRONOUN, _NOUN = {"category": "pronoun"}, {"category": "noun", "noun_type": "common"}
# Each with its headword, root and tags.
_OTHERS = (
    ("ܡܘܢ", "ܡܘܢ", "ܡܢ", _PRONOUN | {"pronoun_type": "interrogative"}),
    (
        *("ܗܢ", "ܗܢܐ", "ܗܢ"),
        _PRONOUN | tags_of("ms") | {"pronoun_type": "demonstrative", "demonstrative": "near"},
    ),
    ("ܬܢܘܝ", "ܬܢܘܝ", "ܬܢܐ", _NOUN | tags_of("fs")),
)
_FATHER = (("ܠܐ", "ܘܠܐ ܐܡ"), ("ܗܘ", ""), ("ܚܕ", "ܘܚܕ ܒܪ"), ("", "ܘܒܪ ܘܪܘܚ"), ("", "ܗܘ"), ("", ""))
"""Phrases in which ܐܒ is not the month, or the month's would outnumber them."""
_TIMES = 20
"""Enough for a word to count as common."""

_MONTHS = "ܫܒܛ ܐܕܪ ܢܝܣܢ ܐܝܪ ܚܙܝܪܢ ܬܡܘܙ ܐܒ ܐܝܠܘܠ"
_DOUBLE_MONTHS = "ܬܫܪܝ ܬܫܪܝܢ ܟܢܘܢ"
# The words before it, its proclitic, and the words after it.
_DATES = (("ܒܐܝܪܚ", "", ""), ("ܒܝܪܚ", "", ""), ("ܒܝܪܚܐ", "ܕ", ""), ("ܒܬܠܬܐ", "ܒ", "ܝܪܚܐ"))
_DOUBLE_DATES = tuple(
    (before, prefix, after)
    for before, prefix in (("ܒܐܝܪܚ", ""), ("", "ܒ"), ("", ""))
    for after in ("ܩܕܝܡ", "ܩܕܡܝܐ", "ܐܚܪܝ", "ܐܚܪܝܐ")
)

_PARTICLE = {"category": "particle"}
_ADJECTIVE = {"category": "adjective"}
_PASSIVE = {"category": "verb", "aspect": "participle", "conjugation": "peal"} | {
    "participle_type": "passive"
}
_ACTIVE = _PASSIVE | {"participle_type": "active"}
# The tags, who "is", the enclitic, what may follow, and each stem with its headword and root.
_ENCLITICS = (
    (
        _PARTICLE | {"state": "emphatic"},
        *("3ms", "ܘ", ""),
        ("ܐܝܟܢ ܐܝܟܢܐ ܐܝܟܢ", "ܗܟܢ ܗܟܢܐ ܗܟܢ"),
    ),
    (_PARTICLE, "3ms", "ܘ", "", ("ܐܝܟ ܐܝܟܐ ܐܝܟܐ", "ܗܪܟ ܗܪܟܐ ܗܪܟܐ", "ܬܡܢ ܬܡܢ ܬܡܢ")),
    (
        _ADJECTIVE | tags_of("Ams"),
        *("3ms", "ܘ", ""),
        ("ܫܪܝܪ ܫܪܝܪܐ ܫܪ", "ܫܦܝܪ ܫܦܝܪܐ ܫܦܪ", "ܦܫܝܩ ܦܫܝܩܐ ܦܫܩ"),
    ),
    (_ADJECTIVE | tags_of("Ams"), "1cs", "ܢܐ", "", ("ܚܝܒ ܚܝܒܐ ܚܒ", "ܪܚܝܩ ܪܚܝܩܐ ܪܚܩ")),
    (_ADJECTIVE | tags_of("Ams"), "2ms", "ܬ", "", ("ܩܕܝܫ ܩܕܝܫܐ ܩܕܫ",)),
    (_PASSIVE | tags_of("3ms"), "3ms", "ܘ", "", ("ܝܕܝܥ ܝܕܥ ܝܕܥ", "ܒܪܝܟ ܒܪܟ ܒܪܟ")),
    (_ACTIVE | tags_of("1ms"), "1cs", "ܢܐ", "ܡܢܟ ܡܢܟܘܢ ܡܪܝ ܕܐܕܥ ܕܐܡܪ", ("ܒܥܝ ܒܥܐ ܒܥܐ",)),
    (_ACTIVE | tags_of("1ms"), "1cs", "ܢܐ", "ܠܟ", ("ܚܙܝ ܚܙܐ ܚܙܐ",)),
    (_PASSIVE | tags_of("1ms"), "1cs", "ܢܐ", "ܕܐܡܪ", ("ܡܨܝ ܡܨܐ ܡܨܐ",)),
)
_TIMES_A_PHRASE = 4


def later_words() -> list[Sentence]:
    """Each alone or in a phrase."""
    words = [_analysis(word, word, root, _PARTICLE) for word, root in _PARTICLES.items()]
    words += [_analysis(*each) for each in _OTHERS]
    father = _analysis("ܐܒ", "ܐܒܐ", "ܐܒ", _NOUN | tags_of("Ams"))
    common = [_phrase("", each, "") for each in words]
    phrases = [_phrase(before, father, after) for before, after in _FATHER] * 2
    return common * _TIMES + [*phrases, *_dates(), *_enclitics()] * _TIMES_A_PHRASE


def _dates() -> Iterator[Sentence]:
    for months, dates in ((_MONTHS, _DATES), (_DOUBLE_MONTHS, _DATES + _DOUBLE_DATES)):
        for month in months.split():
            for before, prefix, after in dates:
                tags = {"prefix": prefix, "category": "noun", "noun_type": "proper"}
                yield _phrase(before, _analysis(month, month, month, tags), after)


def _enclitics() -> Iterator[Sentence]:
    for tags, subject, letters, following, words in _ENCLITICS:
        suffix = {f"suffix_{name}": value for name, value in tags_of(subject).items()}
        suffix |= {"suffix": letters, "suffix_kind": "contraction"}
        for stem, headword, root in map(str.split, words):
            for after in ("", *following.split()):
                yield _phrase("", _analysis(stem, headword, root, tags | suffix), after)


def _analysis(stem: str, headword: str, root: str, tags: dict[str, str]) -> Analysis:
    return Analysis.of({"stem": stem, "headword": headword, "root": root, **tags})


def _phrase(before: str, analysis: Analysis, after: str) -> Sentence:
    word = Example.gold(analysis["prefix"] + analysis["stem"] + analysis["suffix"], analysis)
    return [*map(Example, before.split()), word, *map(Example, after.split())]
