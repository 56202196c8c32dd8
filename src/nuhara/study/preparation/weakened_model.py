"""How studies of format 1 make a model worse. Later ones freeze their `misreadings`.

Such a study stores only the share and the seed, so where and how its model slips must not change.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import Analyzer, Query, Ranking, Reading
from nuhara.morph.scheme import SEGMENTATION, Field, Scheme

T = TypeVar("T")


class WeakenedModel:
    """Slips on a share of its decisions, and for the same word always in the same way.

    Like a poor model it obeys constraints, and its tags agree with its category.
    """

    def __init__(self, model: Analyzer, scheme: Scheme, share: float, seed: int) -> None:
        self._model, self._form, self._share, self._seed = model, Form(scheme), share, seed
        self.name = f"{model.name} weakened by {share:.4f}"

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        answers = self._model.analyse(queries, limit)
        return [
            [self._ranking(query, at, ranking) for at, ranking in enumerate(rankings)]
            for query, rankings in zip(queries, answers, strict=True)
        ]

    def _ranking(self, query: Query, at: int, ranking: Ranking) -> Ranking:
        """The whole ranking slips, or its lower places would give the better model away."""
        fixed = query.constraints[at] if query.constraints else {}
        learnt = query.precedents[at] if query.precedents else ()
        readings: dict[Analysis, Reading] = {}
        for analysis, probability, guessed in ranking:
            if analysis not in learnt:
                open_rows = set(self._form.rows(analysis)) - set(fixed)
                probability *= (1 - self._share) ** len(open_rows)
                analysis = self._slipped(query.words[at], analysis, fixed)
            readings.setdefault(analysis, Reading(analysis, probability, guessed))
        return list(readings.values())

    def _slipped(self, word: str, given: Analysis, fixed: Constraints) -> Analysis:
        values, segments = given, self._form.scheme.segments
        if segments and not set(segments) & set(fixed) and self._slips(word, SEGMENTATION):
            values = values.replace(self._other_cut(word, given))
        for field in self._form.fields:
            if field.kind == "segment" or field.name in fixed:
                continue
            was_usual = _is_usual(field, given)
            is_usual = was_usual if values is given else _is_usual(field, values)
            if not is_usual:
                if values is not given and values[field.name]:
                    values = values.replace({field.name: ""})
            elif self._slips(word, field.name) or not (was_usual or values[field.name]):
                values = values.replace({field.name: self._other_value(word, field, values)})
        return values

    def _slips(self, word: str, decision: str) -> bool:
        return stable_chance(self._seed, word, decision) < self._share

    def _pick(self, word: str, decision: str, options: Sequence[T]) -> T:
        return options[int(stable_chance(self._seed, word, f"{decision} instead") * len(options))]

    def _other_cut(self, word: str, given: Analysis) -> dict[str, str]:
        size, cut = len(self._form.letters(word)), self._form.stem_of(given)
        near = [(start, end) for start in range(3) for end in range(size - 2, size + 1)]
        others = [each for each in near if each[0] < each[1] and each != cut]
        return self._form.cut(word, *self._pick(word, SEGMENTATION, others or [cut]))

    def _other_value(self, word: str, field: Field, values: Analysis) -> str:
        letters = self._form.letters(word)
        options = field.values or [each for each in (letters, letters[1:], letters[:-1]) if each]
        others = [each for each in options if each != values[field.name]]
        return self._pick(word, field.name, others or options)


def _is_usual(field: Field, values: Analysis) -> bool:
    return not field.when or field.applies_to(values.replace({field.name: ""}))


@lru_cache(maxsize=1 << 16)
def stable_chance(seed: int, word: str, decision: str) -> float:
    """From 0 up to 1, and the same on every machine."""
    digest = blake2b(f"{seed} {word} {decision}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
