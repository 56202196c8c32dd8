"""The Syriac tags in the terms of Universal Dependencies, and back."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.script import has_syriac

PARTS_OF_SPEECH = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
_BY_CATEGORY = {
    "noun": "NOUN",
    "verb": "VERB",
    "particle": "PART",
    "pronoun": "PRON",
    "adjective": "ADJ",
    "numeral": "NUM",
    "adverb": "ADV",
}
# SEDRA's particles are several of the universal classes, which only the headword tells apart.
_PARTICLES = {
    "ADP": "ܒ ܠ ܡܢ ܥܠ ܥܡ ܠܘܬ ܩܕܡ ܒܬܪ ܐܝܟ ܐܟܘܬ ܡܛܠ ܚܠܦ ܒܝܬ ܒܝܢܬ ܒܝܢܝ ܬܚܝܬ ܬܚܘܬ ܠܘܩܒܠ ܩܘܒܠ ܥܕܡܐ ܨܝܕ "
    "ܚܕܪ ܒܠܥܕ ܣܛܪ ܒܣܬܪ",
    "CCONJ": "ܘ ܐܘ ܐܠܐ ܕܝܢ ܓܝܪ ܒܪܡ ܐܦܠܐ",
    "SCONJ": "ܕ ܐܢ ܟܕ ܐܠܘ ܐܦܢ ܥܕ ܥܕܠܐ ܕܠܡܐ",
    "ADV": "ܐܦ ܬܘܒ ܗܫܐ ܬܡܢ ܗܪܟܐ ܗܝܕܝܢ ܗܟܢܐ ܗܟܢ ܗܟܝܠ ܐܝܟܐ ܐܝܟܢܐ ܐܡܬܝ ܡܟܝܠ",
    "INTJ": "ܗܐ ܘܝ ܐܝܢ",
}
_BY_HEADWORD = {headword: tag for tag, listed in _PARTICLES.items() for headword in listed.split()}
CATEGORIES = dict.fromkeys(_PARTICLES, "particle") | {"PROPN": "noun", "AUX": "verb"}
CATEGORIES |= {tag: category for category, tag in _BY_CATEGORY.items()}
_NUMBER = {"singular": "Number=Sing", "plural": "Number=Plur"}
_PERSON = {"first": "Person=1", "second": "Person=2", "third": "Person=3"}
_GENDER = {"masculine": "Gender=Masc", "feminine": "Gender=Fem", "common": "Gender=Com"}
_FEATURES = {
    "number": _NUMBER,
    "person": _PERSON,
    "gender": _GENDER,
    "aspect": {
        "perfect": "Aspect=Perf|Mood=Ind|VerbForm=Fin",
        "imperfect": "Aspect=Imp|Mood=Ind|VerbForm=Fin",
        "imperative": "Mood=Imp|VerbForm=Fin",
        "infinitive": "VerbForm=Inf",
        "participle": "VerbForm=Part",
    },
    "state": {"emphatic": "Definite=Def", "absolute": "Definite=Ind", "construct": "Definite=Cons"},
    "participle_type": {"active": "Voice=Act", "passive": "Voice=Pass"},
    "pronoun_type": {
        "personal": "PronType=Prs",
        "demonstrative": "PronType=Dem",
        "interrogative": "PronType=Int",
    },
    "demonstrative": {"near": "Deixis=Prox", "far": "Deixis=Remt"},
    "numeral_type": {"cardinal": "NumType=Card"},
}
_SUFFIX_FEATURES = {"suffix_number": _NUMBER, "suffix_person": _PERSON, "suffix_gender": _GENDER}


class SyntacticWord(NamedTuple):
    """A syntactic word. A proclitic and a pronominal suffix are each one of their own."""

    form: str
    lemma: str = "_"
    upos: str = "X"
    xpos: str = "_"
    features: str = "_"


def parts_of(analysis: Analysis) -> list[SyntacticWord]:
    values = defaultdict(str, analysis.pairs)
    category, headword = values["category"], values["headword"]
    upos = _BY_CATEGORY.get(category, "X")
    if values["noun_type"] == "proper":
        upos = "PROPN"
    elif upos == "PART":
        upos = _BY_HEADWORD.get(headword, upos)
    xpos = ".".join(filter(None, [category, values["conjugation"]])) or "_"
    parts = [_proclitic(letter, upos) for letter in values["prefix"]]
    lemma = " ".join(headword.split()) or "_"
    features = _stem_features(*map(values.get, _FEATURES))
    parts.append(SyntacticWord(values["stem"], lemma, upos, xpos, features))
    if values["suffix"]:
        features = _suffix_features(*map(values.get, _SUFFIX_FEATURES))
        parts.append(SyntacticWord(values["suffix"], "_", "PRON", "_", features))
    return parts


def stem_of(parts: list[SyntacticWord]) -> SyntacticWord:
    stems = [part for part in parts if len(part.form) > 1 or part.form not in _BY_HEADWORD]
    stem = stems[0] if stems else parts[-1]
    if stem.upos == "PRON" and len(stems) == 1 < len(parts) and stem.lemma == "_":
        stem = parts[-2]  # A preposition with a suffix.
    return stem


def values_of(stem: SyntacticWord) -> dict[str, str]:
    """The fields that another program's word settles."""
    values = {
        "headword": stem.lemma if has_syriac(stem.lemma) else "",
        "category": CATEGORIES.get(stem.upos, ""),
        "noun_type": {"NOUN": "common", "PROPN": "proper"}.get(stem.upos, ""),
    }
    present = set(stem.features.split("|"))
    for name, meanings in _FEATURES.items():
        for value, features in meanings.items():
            if features.partition("|")[0] in present:
                values.setdefault(name, value)
    return values


@lru_cache(maxsize=1 << 8)
def _proclitic(letter: str, host: str) -> SyntacticWord:
    # Dalath before a noun is nearly always "of", and otherwise it opens a clause.
    is_genitive = letter == "ܕ" and host in ("NOUN", "PROPN")
    return SyntacticWord(letter, letter, "ADP" if is_genitive else _BY_HEADWORD.get(letter, "X"))


@lru_cache(maxsize=1 << 12)
def _stem_features(*tags: str | None) -> str:
    return _features(tags, _FEATURES)


@lru_cache(maxsize=1 << 8)
def _suffix_features(*tags: str | None) -> str:
    return _features(tags, _SUFFIX_FEATURES, "PronType=Prs")


def _features(tags: Sequence[str | None], meanings: dict[str, dict[str, str]], *always: str) -> str:
    found = (each.get(tag or "") for tag, each in zip(tags, meanings.values(), strict=True))
    features = [*always, *(each for listed in found if listed for each in listed.split("|"))]
    return "|".join(sorted(features, key=str.lower)) or "_"
