"""How far people agree, step by step: raw, Cohen's kappa and Krippendorff's alpha."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from nuhara.corpus.records import Annotation
from nuhara.morph.scheme import WHOLE, Scheme

NO_ITEMS = "no shared items"
NO_VARIETY = "undefined: everyone gave one and the same answer throughout, as chance would too"

Item: TypeAlias = Mapping[str, Hashable]
"""Each person's answer about one word."""


@dataclass(frozen=True, slots=True)
class Agreement:
    compared: int
    """Words that at least two of the people answered."""
    raw: float | None
    """The share of pairs of answers that are the same."""
    kappa: float | None
    """With more than two people, the mean over pairs, weighted by the words that they share."""
    alpha: float | None

    @property
    def lacks_variety(self) -> bool:
        return bool(self.compared) and None in (self.kappa, self.alpha)

    @property
    def reason(self) -> str:
        """Why a score is missing, if one is."""
        if not self.compared:
            return NO_ITEMS
        return NO_VARIETY if self.lacks_variety else ""


def agreement(items: Iterable[Item]) -> Agreement:
    shared = [item for item in items if len(item) > 1]
    by_pair: dict[tuple[str, str], list[tuple[Hashable, Hashable]]] = {}
    for item in shared:
        for first, second in combinations(sorted(item), 2):
            by_pair.setdefault((first, second), []).append((item[first], item[second]))
    same = [(float(a == b), 1) for answers in by_pair.values() for a, b in answers]
    kappas = [(k, len(each)) for each in by_pair.values() if (k := _kappa(each)) is not None]
    return Agreement(len(shared), _mean(same), _mean(kappas), _alpha(shared))


def agreement_by_step(
    opinions: Sequence[Mapping[str, Annotation]], scheme: Scheme
) -> dict[str, Agreement]:
    """A step counts only the words to which it applies for someone, so blanks earn nothing."""
    scores = {}
    for step in (*scheme.steps, WHOLE):
        fields = [each for each in scheme.fields if step in (each.step, WHOLE)]
        scores[step] = agreement(
            {
                person: (said.length, *(said.analysis[each.name] for each in fields))
                for person, said in word.items()
            }
            for word in opinions
            if any(each.applies_to(said.analysis) for said in word.values() for each in fields)
        )
    return scores


def _kappa(answers: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    count = len(answers)
    first, second = (Counter(side) for side in zip(*answers, strict=True))
    by_chance = sum(times * second[answer] for answer, times in first.items())
    if by_chance == count**2:
        return None
    return (count * sum(a == b for a, b in answers) - by_chance) / (count**2 - by_chance)


def _alpha(items: Sequence[Item]) -> float | None:
    def differing_pairs(counts: Counter[Hashable]) -> float:
        total = counts.total()
        return (total**2 - sum(times**2 for times in counts.values())) / (total - 1)

    everything = Counter(answer for item in items for answer in item.values())
    if len(everything) < 2:
        return None
    observed = sum(differing_pairs(Counter(item.values())) for item in items)
    return 1 - observed / differing_pairs(everything)


def _mean(weighted: Sequence[tuple[float, int]]) -> float | None:
    total = sum(weight for _, weight in weighted)
    return sum(value * weight for value, weight in weighted) / total if total else None
