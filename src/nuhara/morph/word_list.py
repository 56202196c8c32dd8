"""The baseline analyzer: each word's commonest analyses, whatever its context."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import Query, Ranking, Reading
from nuhara.morph.constraint_repair import conform, plain_guess
from nuhara.morph.examples import Sentence
from nuhara.morph.script import consonants

_UNSEEN_SHARE = 0.5
"""The count set aside for analyses that a word has not yet been seen with."""
_BLIND_GUESS = 0.05


class WordList:
    name = "word-list"

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._seen: defaultdict[str, defaultdict[Analysis, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        self.learn(sentences)

    def learn(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            for example in sentence:
                for analysis, weight in example.analyses:
                    self._seen[consonants(example.form)][analysis] += weight

    def knows(self, word: str) -> bool:
        return consonants(word) in self._seen

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        return [
            [
                self._rank(
                    consonants(word),
                    query.constraints[place] if query.constraints else {},
                    query.precedents[place] if query.precedents else (),
                )[:limit]
                for place, word in enumerate(query.words)
            ]
            for query in queries
        ]

    def _rank(self, letters: str, fixed: Constraints, precedents: Sequence[Analysis]) -> Ranking:
        counts = Counter(self._seen.get(letters, {}))
        for precedent in reversed(precedents):
            counts[precedent] = max(counts.values(), default=0) + 1
        ranked = counts.most_common()
        if meeting := [(each, count) for each, count in ranked if each.meets(fixed)]:
            total = sum(count for _, count in meeting) + _UNSEEN_SHARE
            return [Reading(each, count / total) for each, count in meeting]
        nearest = ranked[0][0] if ranked else plain_guess(letters)
        return [Reading(conform(nearest, letters, fixed), _BLIND_GUESS, guessed=not ranked)]
