"""Believable mistakes, for levels that no training set is poor enough for.

A participant who saw an impossible affix would know their condition. So a study freezes, for a
share of its words, wrong analyses that the training corpus makes plausible.
"""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Query, Ranking, Reading
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import Scheme
from nuhara.study.preparation.plausible_analyses import PlausibleAnalyses
from nuhara.study.preparation.sentence_selection import StudySentence
from nuhara.study.preparation.weakened_model import stable_chance
from nuhara.study.scores import judge

Misreadings: TypeAlias = Mapping[str, Sequence[Analysis]]
"""For some words, the analyses to suggest in place of the model's."""

_KEPT = 12
"""Enough for a ranked list, and to go on erring once a participant has fixed a field."""
_RIGHT_LISTED = 1 / 3
"""How often a weak trained model that errs still lists the right analysis further down."""


class MisreadingModel:
    def __init__(self, model: Analyzer, scheme: Scheme, misreadings: Misreadings) -> None:
        self._model, self._scheme, self._misreadings = model, scheme, misreadings
        self.name = f"{model.name} with {len(misreadings)} misreadings"

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        return self.misread(queries, self._model.analyse(queries, limit), limit)

    def misread(
        self, queries: Sequence[Query], answers: Sequence[Sequence[Ranking]], limit: int = 1
    ) -> list[list[Ranking]]:
        return [
            [self._ranking(query, at, ranking)[:limit] for at, ranking in enumerate(rankings)]
            for query, rankings in zip(queries, answers, strict=True)
        ]

    def _ranking(self, query: Query, at: int, own: Ranking) -> Ranking:
        fixed = query.constraints[at] if query.constraints else {}
        listed = self._misreadings.get(_key(self._scheme, query.words, at), ())
        allowed = [each for each in listed if each.meets(fixed)]
        is_learnt = bool(own and query.precedents and own[0].analysis in query.precedents[at])
        if not (own and allowed) or is_learnt:
            return own
        # With the model's own confidence, so that a mark of doubt gives nothing away.
        first, rest = own[0].probability, min(own[0].probability, 1 - own[0].probability)
        return [
            Reading(analysis, rest / 2**rank if rank else first, own[0].guessed)
            for rank, analysis in enumerate(allowed)
        ]


class MisreadingChooser:
    def __init__(
        self, scheme: Scheme, sentences: Sequence[StudySentence], corpus: Sequence[Sentence]
    ) -> None:
        plausible = PlausibleAnalyses(scheme, corpus)
        self._options: dict[str, list[tuple[Analysis, float, float]]] = {}
        # Only what the corpus offers, because these lists travel in packets and gold does not.
        self._right: dict[str, list[Analysis]] = {}
        for sentence in sentences:
            for at, gold in enumerate(sentence.gold):
                if (key := _key(scheme, sentence.forms, at)) not in self._options:
                    usual = plausible.of(sentence.forms[at])
                    verdicts = judge(scheme, [gold] * len(usual), list(usual))
                    self._options[key] = [
                        (each.answer, usual[each.answer], each.accuracy)
                        for each in verdicts
                        if each.mistakes
                    ]
                    self._right[key] = [each.answer for each in verdicts if not each.mistakes][:1]

    def choose(self, strength: float, seed: int) -> Misreadings:
        """From 0 to 1: first more words are misread, and then in more of their decisions."""
        share, penalty = 3 * strength, 3 + 100 * strength**3
        chosen = {}
        for key, options in self._options.items():
            if options and stable_chance(seed, key, "misread") < share:
                # Gumbel noise makes the best score a draw in proportion to the scores.
                scores = {
                    analysis: usual - penalty * accuracy + _noise(seed, key, number)
                    for number, (analysis, usual, accuracy) in enumerate(options)
                }
                listed = sorted(scores, key=lambda each: -scores[each])
                if stable_chance(seed, key, "right") < _RIGHT_LISTED:
                    # Second to ninth, and more often near the top.
                    rank = 1 + int(8 * stable_chance(seed, key, "rank") ** 2)
                    listed[rank:rank] = self._right[key]
                chosen[key] = listed[:_KEPT]
        return chosen

    def share_of(self, misreadings: Misreadings) -> float:
        return len(misreadings) / len(self._options)


def encode(scheme: Scheme, misreadings: Misreadings) -> dict[str, list[str]]:
    return {
        key: ["\t".join(each[name] for name in scheme.columns) for each in listed]
        for key, listed in misreadings.items()
    }


def decode(scheme: Scheme, stored: Mapping[str, Sequence[str]]) -> Misreadings:
    return {
        key: [Analysis.of(dict(zip(scheme.columns, row.split("\t"), strict=True))) for row in rows]
        for key, rows in stored.items()
    }


def _key(scheme: Scheme, words: Sequence[str], at: int) -> str:
    """A word is misread in the same way wherever it stands. A span or sentence is its own case."""
    return words[at] if scheme.target == "word" else f"{at} {' '.join(words)}"


def _noise(seed: int, key: str, number: int) -> float:
    return -math.log(-math.log(max(stable_chance(seed, key, str(number)), 1e-12)))
