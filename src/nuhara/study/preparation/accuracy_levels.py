"""Finding, for each level, a model with that decision accuracy on the main sentences."""

import math
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query, Ranking
from nuhara.morph.any_model import AnyModel, train_for
from nuhara.morph.evaluation.outcomes import best_answer
from nuhara.morph.examples import Sentence
from nuhara.morph.mark_levels import Marking
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, silent
from nuhara.study.preparation.misreadings import MisreadingChooser, MisreadingModel, Misreadings
from nuhara.study.preparation.sentence_selection import Phase, StudySentence
from nuhara.study.scores import decision_accuracy, judge

TOLERANCE = 0.5
"""In percentage points."""
_STAGE = "Finding a model for each level"
_GROWTH = 4
# The search is limited by work and not by time, so that a seed gives the same study anywhere.
_SUBSETS_A_LEVEL = 24
_WORDS_A_LEVEL = 30_000
_WEAKENING_SEEDS = 40
_HALVINGS = 12


@dataclass(frozen=True)
class Level:
    """What a study keeps of how a level was reached."""

    level: int
    reached: float
    sentences: int
    words: int
    weakening: float = 0.0
    """The share of words that are misread, or in format 1, of decisions that slip."""
    seed: int = 0


@dataclass(frozen=True)
class _Trained:
    model: AnyModel
    answers: list[list[Ranking]]
    accuracy: float
    sentences: int
    words: int


class UnreachableError(NuharaError):
    def __init__(self, level: int, lowest: float, highest: float) -> None:
        super().__init__(
            f"The level {level} is not possible: on these gold sentences, models of this training "
            f"corpus range from {lowest:.1f} to {highest:.1f} per cent. Choose levels in that "
            "range, or a training corpus that is larger or more like the gold sentences."
        )


def marking_of(items: Sequence[StudySentence]) -> Marking:
    return Marking.of(form for item in items for form in item.forms)


class LevelSearch:
    def __init__(
        self,
        scheme: Scheme,
        sentences: Sequence[StudySentence],
        corpus: Sequence[Sentence],
        seed: int,
    ) -> None:
        if not corpus:
            raise NuharaError(
                "No analysed training sentences are left once the study's own are kept out. Give "
                "a training corpus with other sentences."
            )
        main = [each for each in sentences if each.phase is Phase.MAIN]
        self._scheme, self._main, self._seed = scheme, main, seed
        self._sentences = sentences
        self.misreadings: dict[int, Misreadings] = {}
        """For the levels that `find` has reached by weakening a model."""
        self._chance = random.Random(seed)
        self._corpus = self._chance.sample(corpus, len(corpus))
        marking = marking_of(main)
        self._queries = [Query(item.forms, marking=marking) for item in main]
        self._tried: list[_Trained] = []
        self._curve: list[_Trained] = []

    def find(
        self, levels: Collection[int], progress: Progress = silent
    ) -> list[tuple[Level, AnyModel]]:
        """Each level with its trained model, before any weakening."""
        self._check_grain(levels)
        best = self.reach(max(levels), progress)
        if best < max(levels) - TOLERANCE:
            raise UnreachableError(max(levels), self._lowest(), best)
        found = []
        for number, level in enumerate(sorted(levels)):
            progress(_STAGE, 0.4 + 0.6 * number / len(levels))
            found.append(self._find(level))
        return found

    def reach(self, level: float, progress: Progress = silent) -> float:
        """Train on more and more, until that level is passed. Returns the best accuracy."""
        total, size = len(self._corpus), self._curve[-1].sentences if self._curve else 0
        while size < total and self._best() < level - TOLERANCE:
            progress(_STAGE, 0.4 * math.log(size + 1) / math.log(total + 1))
            size = total if size * _GROWTH * 2 > total else max(size * _GROWTH, 1)
            self._curve.append(self._try(self._corpus[:size]))
        return self._best()

    def _find(self, level: int) -> tuple[Level, AnyModel]:
        size, slope = self._first_guess(level)
        words = 0
        for attempt in range(1, _SUBSETS_A_LEVEL + 1):
            count = max(1, min(round(math.exp(size)), len(self._corpus)))
            subset = self._chance.sample(self._corpus, count)
            words += sum(map(len, subset))
            if self._hit(level) or words > _WORDS_A_LEVEL or self._is_too_low(level):
                break
            trained = self._try(subset)
            # Subsets of one size differ by luck, so each miss moves the size less than the last.
            size += max(-1, min((level - trained.accuracy) / slope, 1)) / (attempt + 1)
        if hit := self._hit(level):
            return Level(level, hit.accuracy, hit.sentences, hit.words), hit.model
        above = min((t for t in self._tried if t.accuracy > level), key=lambda t: t.accuracy)
        return self._weaken(above, level), above.model

    def _try(self, sentences: Sequence[Sentence]) -> _Trained:
        model = train_for(self._scheme, sentences, seed=self._seed)
        # One at a time, as the lens asks: in a batch, ties can fall the other way.
        answers = [model.analyse([query])[0] for query in self._queries]
        words = sum(map(len, sentences))
        self._tried.append(_Trained(model, answers, self._accuracy(answers), len(sentences), words))
        return self._tried[-1]

    def _best(self) -> float:
        return max((each.accuracy for each in self._tried), default=-math.inf)

    def _hit(self, level: int) -> _Trained | None:
        nearest = min(self._tried, key=lambda each: abs(each.accuracy - level))
        return nearest if abs(nearest.accuracy - level) <= TOLERANCE else None

    def _first_guess(self, level: int) -> tuple[float, float]:
        """The log of the size at which the learning curve passes the level, and its slope there."""
        for low, high in pairwise(self._curve):
            if high.accuracy >= level - TOLERANCE:
                span = math.log(high.sentences / low.sentences)
                slope = max((high.accuracy - low.accuracy) / span, 1)
                return math.log(low.sentences) + max(level - low.accuracy, 0) / slope, slope
        return 0, 1

    def _is_too_low(self, level: int) -> bool:
        """Even one sentence is too good, by more than single sentences differ."""
        singles = [each.accuracy for each in self._tried if each.sentences == 1]
        return len(singles) > 2 and min(singles) - level > (max(singles) - min(singles)) / 2

    @cached_property
    def _chooser(self) -> MisreadingChooser:
        return MisreadingChooser(self._scheme, self._sentences, self._corpus)

    def _weaken(self, trained: _Trained, level: int) -> Level:
        best = Level(level, trained.accuracy, trained.sentences, trained.words)
        for seed in range(self._seed, self._seed + _WEAKENING_SEEDS):
            low, high = 0.0, 1.0
            for _ in range(_HALVINGS):
                strength = (low + high) / 2
                chosen = self._chooser.choose(strength, seed)
                reached = self._misread_accuracy(trained, chosen)
                if abs(reached - level) < abs(best.reached - level):
                    share = self._chooser.share_of(chosen)
                    best = replace(best, reached=reached, weakening=share, seed=seed)
                    self.misreadings[level] = chosen
                if abs(reached - level) < TOLERANCE / 5:
                    break
                low, high = (strength, high) if reached > level else (low, strength)
            if abs(best.reached - level) <= TOLERANCE:
                return best
        if level < (lowest := self._lowest()):
            raise UnreachableError(level, lowest, self.reach(100))
        raise NuharaError(
            f"The level {level} is not possible: the main sentences have so few different words "
            f"that no model came nearer than {best.reached:.1f}. Use more sentences, or the level "
            f"{round(best.reached)}."
        )

    def _misread_accuracy(self, trained: _Trained, misreadings: Misreadings) -> float:
        weakened = MisreadingModel(trained.model, self._scheme, misreadings)
        return self._accuracy(weakened.misread(self._queries, trained.answers))

    def _lowest(self) -> float:
        worst = self._chooser.choose(1.0, self._seed)
        return self._misread_accuracy(min(self._tried, key=_accuracy), worst)

    def _accuracy(self, answers: Sequence[Sequence[Ranking]]) -> float:
        return accuracy_on(self._scheme, self._main, [list(map(best_answer, a)) for a in answers])

    def _check_grain(self, levels: Collection[int]) -> None:
        verdicts = (v for item in self._main for v in judge(self._scheme, item.gold, item.gold))
        decisions = sum(len(each.decisions) for each in verdicts)
        for level in levels:
            nearest = 100 * round(level * decisions / 100) / decisions
            if abs(nearest - level) > TOLERANCE:
                raise NuharaError(
                    f"The level {level} is not possible: the main sentences hold only {decisions} "
                    f"decisions, so accuracy moves in steps of {100 / decisions:.1f} points. Use "
                    f"more sentences, or the level {round(nearest)}."
                )


def accuracy_on(
    scheme: Scheme, items: Sequence[StudySentence], answers: Sequence[Sequence[Analysis]]
) -> float:
    pairs = zip(items, answers, strict=True)
    return decision_accuracy([v for item, given in pairs for v in judge(scheme, item.gold, given)])


def _accuracy(trained: _Trained) -> float:
    return trained.accuracy
