"""An analyzer that gives the gold answers, for a study's best condition."""

from collections.abc import Iterable, Sequence

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query, Ranking, Reading
from nuhara.morph.constraint_repair import conform
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.script import consonants


class GoldAnalyzer:
    """It knows sentences by their words, and has nothing to suggest for any other."""

    name = "gold"

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._answers: dict[tuple[str, ...], list[Analysis | None]] = {}
        for sentence in sentences:
            answers = [_likeliest(example) for example in sentence]
            forms = tuple(example.form for example in sentence)
            self._answers[forms] = answers
            self._answers.setdefault(tuple(map(consonants, forms)), answers)

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        return [self._answer(query) for query in queries]

    def _answer(self, query: Query) -> list[Ranking]:
        letters = tuple(map(consonants, query.words))
        answers = self._answers.get(tuple(query.words)) or self._answers.get(letters)
        if answers is None:
            return [[] for _ in letters]
        constraints = query.constraints or [{}] * len(letters)
        return [
            [] if answer is None else [Reading(conform(answer, spelling, fixed), 1.0)]
            for answer, spelling, fixed in zip(answers, letters, constraints, strict=True)
        ]


def _likeliest(example: Example) -> Analysis | None:
    return max(example.analyses, key=lambda pair: pair[1])[0] if example.analyses else None
