"""Answers against the gold ones, decision by decision."""

from collections.abc import Sequence
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import LENGTH, SEGMENTATION, Scheme


class Verdict(NamedTuple):
    """On one word, or on the sentence where the scheme labels sentences."""

    gold: Analysis
    answer: Analysis
    decisions: dict[str, bool]

    @property
    def accuracy(self) -> float:
        return sum(self.decisions.values()) / len(self.decisions) if self.decisions else 1.0

    @property
    def mistakes(self) -> list[str]:
        return [name for name, right in self.decisions.items() if not right]


def judge(scheme: Scheme, gold: Sequence[Analysis], answers: Sequence[Analysis]) -> list[Verdict]:
    verdicts = []
    for right, answer in zip(gold, answers, strict=False):
        decisions = scheme.decisions(right, answer)
        if scheme.target == "span" and right[LENGTH]:
            decisions[LENGTH] = right[LENGTH] == (answer[LENGTH] or "1")
        verdicts.append(Verdict(right, answer, decisions))
    return verdicts


def decision_accuracy(verdicts: Sequence[Verdict]) -> float:
    """In per cent of all decisions, so a word with more tags weighs more."""
    outcomes = [right for each in verdicts for right in each.decisions.values()]
    return 100 * sum(outcomes) / max(len(outcomes), 1)


def essentials(scheme: Scheme) -> str:
    """In words, the decisions that the last practice sentence must have right in every word."""
    return " and ".join(
        [SEGMENTATION] * bool(scheme.segments) + [scheme[scheme.caption].label.lower()]
    )


def passes(scheme: Scheme, verdicts: Sequence[Verdict], words_with_mistakes: int) -> bool:
    """The check on the last practice sentence."""
    wrong = [each.mistakes for each in verdicts if each.mistakes]
    essential = {SEGMENTATION, scheme.caption}
    return len(wrong) <= words_with_mistakes and all(map(essential.isdisjoint, wrong))
