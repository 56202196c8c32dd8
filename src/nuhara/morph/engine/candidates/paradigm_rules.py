"""The rules that every model starts with, drawn from the paradigms of a word of each class."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from nuhara.morph.analysis import Analysis
from nuhara.morph.constraint_repair import plain_guess
from nuhara.morph.engine.lexicon.lexicon import RULE, Lexicon, split_tags
from nuhara.morph.engine.lexicon.stem_patterns import Change, change_between
from nuhara.morph.paradigms import Lexeme, bases, inflections

_PREFIXES = "ܘ ܕ ܠ ܒ ܘܠ ܘܒ ܘܕ ܕܒ ܕܠ ܕܕ ܠܕ ܒܕ ܘܠܕ ܘܕܠ ܘܕܒ ܘܒܕ ܕܠܕ ܕܒܕ"
# Strong, with each first radical that changes, and the same again with a weak last radical.
_VERBS = (
    "ܩܛܠ ܣܓܕ ܫܩܠ ܙܒܚ ܨܠܒ ܬܒܪ ܢܦܩ ܐܟܠ ܝܠܕ ܓܠܐ ܣܓܐ ܫܪܐ ܙܟܐ ܨܒܐ ܬܠܐ ܢܩܐ ܐܦܐ ܝܥܐ ܚܕܝ "
    "ܩܦ ܣܦ ܙܥ ܕܘܩ ܟܝܠ ܠܒܒ ܦܪܓܠ ܫܥܒܕ ܦܪܥܝ"
)
_RARE_VERBS = {
    "shaphel": "ܥܒܕ ܡܠܐ ܝܕܥ ܝܕܐ ܫܘܙܒ",
    "paiel": "ܗܝܡܢ ܣܒܪ",
    "palpel": "ܩܦ ܙܥ",
    "taphel": "ܬܠܡܕ",
}
_IRREGULAR_VERBS = "ܐܬܐ ܐܙܠ ܐܫܬܝ ܚܝܐ ܝܗܒ ܝܠܦ ܡܘܬ ܣܠܩ ܦܝܣ ܫܟܚ"
_NOUNS = {
    "masculine": "ܦܠܓܐ ܓܕܝܐ",
    "feminine": "ܦܠܓܐ ܦܠܓܬܐ ܦܠܓܘܬܐ ܦܠܓܝܬܐ",
    "common": "ܦܠܓܐ",
}
_ADJECTIVES = "ܦܠܓܐ ܕܟܝܐ ܦܠܓܢܐ"
_ADVERB = "ܦܠܓܐܝܬ"


def starting_lexicon() -> Lexicon:
    return _shared().copy()


@cache
def _shared() -> Lexicon:
    lexicon = Lexicon()
    for prefix in _PREFIXES.split():
        lexicon.prefixes.number(prefix)
    # First, so that number 0 is the tag and the suffix of a word that nothing fits.
    rules = [lexicon.rule_of("ܒ", "", "ܒ", plain_guess("ܒ"))]
    rules.append(lexicon.rule_of(_ADVERB, "", _ADVERB, Analysis.of({"category": "adverb"})))
    rules += [lexicon.rule_of(*form) for lexeme in _exemplars() for form in _forms(lexeme)]
    regular = {(lexicon.changes[change], tag) for change, tag, _ in rules}
    for verb in _IRREGULAR_VERBS.split():
        for stem, suffix, _, tags in _forms(Lexeme(verb, verb, "verb")):
            tag, suffix_tag, kind, preformative = split_tags(tags)
            number = lexicon.tags.number(tag)
            if (change_between(stem, verb, kind, preformative), number) not in regular:
                # Spelled out in full, so that it fits no other verb.
                change = lexicon.changes.number(Change(stem, verb, kind))
                rules.append((change, number, lexicon.suffixes.number((suffix, *suffix_tag))))
    lexicon.grammar = np.array(list(dict.fromkeys(rules)), RULE)
    lexicon.update_derived()
    return lexicon


def _forms(lexeme: Lexeme) -> Iterator[tuple[str, str, str, Analysis]]:
    """Each form's stem, suffix, headword and tags."""
    for base, paradigm in bases(lexeme):
        for ending, suffix_size, tags in inflections(paradigm):
            letters = base + ending
            cut = len(letters) - suffix_size
            yield letters[:cut], letters[cut:], lexeme.headword, tags


def _exemplars() -> list[Lexeme]:
    return [
        *(Lexeme(verb, verb, "verb") for verb in _VERBS.split()),
        *(
            Lexeme(verb, verb, "verb", conjugation=conjugation)
            for conjugation, verbs in _RARE_VERBS.items()
            for verb in verbs.split()
        ),
        *(
            Lexeme(noun, noun[:3], "noun", "common", gender)
            for gender, nouns in _NOUNS.items()
            for noun in nouns.split()
        ),
        *(Lexeme(adjective, adjective[:3], "adjective") for adjective in _ADJECTIVES.split()),
        Lexeme("ܦܠܓ", "ܦܠܓ", "noun", "proper"),
    ]
