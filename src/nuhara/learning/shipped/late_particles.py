"""Common little words of later Syriac, which the analysed corpora lack. They are model-labelled."""

from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Example, Sentence

# Each with its root. Left to guess, a model takes them for names or verbs.
_PARTICLES = {
    "ܐܘܟܝܬ": "ܟܝܬ",
    "ܐܟܡܢ": "ܐܝܟ",
    "ܒܕܓܘܢ": "ܒܕܓܘܢ",
    "ܗܝܕܝܟ": "ܗܝܕܝܟ",
    "ܟܐܡܬ": "ܟܐܡܬ",
    "ܟܝܬ": "ܟܝܬ",
    "ܠܦܘܬ": "ܠܦܘܬ",
    "ܡܢܕܪܝܫ": "ܪܝܫ",
    "ܡܢܩܕܝܡ": "ܩܕܡ",
}
_TIMES = 20
"""Enough for a word to count as common."""


def later_words() -> list[Sentence]:
    """Each as a sentence of its own."""
    once: list[Sentence] = [
        [Example.gold(word, _particle(word, root))] for word, root in _PARTICLES.items()
    ]
    return once * _TIMES


def _particle(word: str, root: str) -> Analysis:
    return Analysis.of({"category": "particle", "stem": word, "headword": word, "root": root})
