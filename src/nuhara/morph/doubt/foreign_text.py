"""Taking the confidence from the readings of words that do not read as Syriac."""

from collections.abc import Sequence

import numpy as np

from nuhara.morph.analyzer import Doubt, Query, Ranking
from nuhara.morph.language import EDGE, Cause, evidence_of, foreign_words

_DOUBTS = {
    Cause.GARSHUNI: Doubt.GARSHUNI,
    Cause.REVERSED: Doubt.REVERSED,
    Cause.OTHER: Doubt.NOT_SYRIAC,
}
_CONFIDENCE = 0.1
"""At most. A word in such a stretch may still be Syriac."""
_WORDS_BEFORE = 20
_MOST_FORMS = 50_000
_BREAK = "\n"
"""Stands between sentences that do not follow on from each other."""


class ForeignText:
    def __init__(self) -> None:
        self._evidence: dict[str, complex] = {}
        """A form's two odds as one number, which numpy gathers quickly."""

    def doubt(self, queries: Sequence[Query], answers: list[list[Ranking]]) -> None:
        text: list[str] = []
        starts, last = [], None
        for query in queries:
            if not (
                query.before and text and text[-1] == query.before[-1] and query.before is not last
            ):
                text += (_BREAK, *query.before[-_WORDS_BEFORE:])
            starts.append(len(text))
            text += query.words
            last = query.before
        self._learn(text)
        odds = np.fromiter(map(self._evidence.__getitem__, text), complex, len(text))
        causes = foreign_words(text, odds.view(float).reshape(-1, 2))
        owners = np.searchsorted(starts, list(causes), "right") - 1
        for (place, cause), owner in zip(causes.items(), owners.tolist(), strict=True):
            at, query = place - starts[owner], queries[owner]
            if 0 <= at < len(query.words) and not (query.constraints and query.constraints[at]):
                answers[owner][at] = [
                    each._replace(probability=each.probability * _CONFIDENCE).noted(
                        _DOUBTS[cause], each.expansion
                    )
                    for each in answers[owner][at]
                ]

    def _learn(self, forms: Sequence[str]) -> None:
        if len(self._evidence) > _MOST_FORMS:
            self._evidence.clear()
        self._evidence[_BREAK] = complex(EDGE, EDGE)
        new = list(set(forms).difference(self._evidence))
        self._evidence.update(
            zip(new, evidence_of(new).view(complex).ravel().tolist(), strict=True)
        )
