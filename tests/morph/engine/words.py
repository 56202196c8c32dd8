"""Invented sentences, and short ways to ask a model about them."""

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query
from nuhara.morph.examples import Example
from nuhara.morph.mark_levels import Marking

BARE = Marking(0.0)
WITH_SEYAME = Marking(0.09)
DOTTED = Marking(0.09, dots=0.3)
POINTED = Marking(0.09, vowels=1.8)


def noun(stem, root, **tags):
    usual = {
        "noun_type": "common",
        "state": "emphatic",
        "number": "singular",
        "gender": "masculine",
    }
    spelled = {"stem": stem, "headword": stem, "root": root}
    return Analysis.of({"category": "noun", **spelled, **usual, **tags})


def verb(stem, **tags):
    usual = {"conjugation": "peal", "aspect": "perfect", "person": "third", "number": "singular"}
    spelled = {"stem": stem, "headword": stem, "root": stem}
    return Analysis.of({"category": "verb", "gender": "masculine", **spelled, **usual, **tags})


KING, BOOK, WROTE = noun("ܡܠܟܐ", "ܡܠܟ"), noun("ܟܬܒܐ", "ܟܬܒ"), verb("ܟܬܒ")


def sentence(*analyses):
    return [Example.gold(each["prefix"] + each["stem"] + each["suffix"], each) for each in analyses]


def rankings(model, text, fixed=None, precedents=None, marking=BARE, limit=9):
    """`fixed` and `precedents` are keyed by the word's place."""
    words = text.split()
    query = Query(
        words,
        [(fixed or {}).get(place, {}) for place in range(len(words))],
        [(precedents or {}).get(place, ()) for place in range(len(words))],
        marking,
    )
    return model.analyse([query], limit)[0]


def best(model, text, place=0, **options):
    return rankings(model, text, **options)[place][0].analysis


def chance(ranking, **fields):
    return sum(each.probability for each in ranking if each.analysis.meets(fields))
