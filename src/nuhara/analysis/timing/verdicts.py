"""Whether suggestions and aids help, under one rule of evidence.

An effect is clear if its 95% interval excludes zero. Where a question has several intervals, as a
curve has, they are widened until all of them hold together 95% of the time.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Literal, TypeAlias

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.timing.contrasts import additions
from nuhara.analysis.timing.curve import ConditionEstimates, smoothed
from nuhara.analysis.timing.effects import Summary, joint_reach
from nuhara.study.timing_table import ConditionLabel

Verdict: TypeAlias = Literal["better", "worse", "unclear"]
CURVES = {"without_propagation": False, "with_propagation": True}
_FEWEST_LEVELS = 3
_STEP = 3


@dataclass(frozen=True, slots=True)
class Change:
    """In seconds a word, or in points of accuracy."""

    size: Summary
    percent: Summary
    verdict: Verdict

    def json(self) -> dict[str, Any]:
        return self.size.json() | {"percent": self.percent.json(), "verdict": self.verdict}


@dataclass(frozen=True, slots=True)
class Curve:
    """The change against the baseline, by the level of the suggestions."""

    tried: Mapping[int, Change]
    band: Mapping[int, Change]
    """With the levels between, if enough were tried."""
    break_even: Summary | None
    """Where the curve last crosses zero. None if that may be below the levels tried."""

    def levels(self, verdict: Verdict) -> list[int]:
        return [level for level, change in self.tried.items() if change.verdict == verdict]

    @property
    def lowest_level(self) -> int | None:
        """From this level up, every one tried is clearly better."""
        better = takewhile(self.levels("better").__contains__, reversed(list(self.tried)))
        return min(better, default=None)

    def threshold(self) -> dict[str, Any]:
        crossing = self.break_even and self.break_even.json()
        return {"lowest_level": self.lowest_level, "break_even": crossing}


@dataclass(frozen=True, slots=True)
class Verdicts:
    """About one measure: time, or the annotators' accuracy."""

    is_time: bool
    baseline: ConditionLabel
    """No suggestions, or else the least help that was given."""
    curves: Mapping[str, Curve] = field(default_factory=dict)
    """By the keys of `CURVES`."""
    propagation: Change | None = None
    """Averaged over the levels that were tried with it and without."""
    aids: Mapping[str, Change] = field(default_factory=dict)

    def thresholds(self) -> dict[str, Any]:
        against_none = self.curves if self.baseline.level is None else {}
        return {key: curve.threshold() for key, curve in against_none.items()}

    def json(self) -> dict[str, Any]:
        return {
            "baseline": str(self.baseline),
            "suggestions": {
                key: curve.threshold()
                | {"levels": {str(level): each.json() for level, each in curve.tried.items()}}
                for key, curve in self.curves.items()
            },
            "propagation": self.propagation and self.propagation.json(),
            "aids": {name: change.json() for name, change in self.aids.items()},
        }


def judge(estimates: ConditionEstimates) -> Verdicts:
    tried = _without_common_aids([ConditionLabel.parse(name) for name in estimates.conditions])
    is_time, baseline = estimates.is_time, min(tried, key=lambda c: (bool(c.extras), c))
    if len(tried) < 2:
        return Verdicts(is_time, baseline)
    levels = {
        cp: sorted(c.level for c in tried if c.level and c.propagation == cp and not c.extras)
        for cp in CURVES.values()
    }
    between = [
        ConditionLabel(level, cp)
        for cp, own in levels.items()
        if len(own) >= _FEWEST_LEVELS
        for level in range(own[0], own[-1], _STEP)
        if level not in own
    ]
    labels = [*tried, *between]
    means = dict(zip(map(str, labels), smoothed(estimates, labels).T, strict=True))
    curves = {}
    for key, cp in CURVES.items():
        treated = {
            c.level: means[str(c)]
            for c in sorted(labels)
            if c.level and c.propagation == cp and not c.extras and c != baseline
        }
        if own := [level for level in levels[cp] if level in treated]:
            curves[key] = _curve(means[str(baseline)], treated, own, is_time)
    pairs: dict[str, list[tuple[Floats, Floats]]] = {}
    for aid, without, having in additions(list(map(str, tried))):
        pairs.setdefault(aid, []).append((means[without], means[having]))
    averages = {aid: tuple(np.mean(sides, axis=0)) for aid, sides in pairs.items()}
    propagation = _changes({"cp": averages.pop("cp")}, is_time)["cp"] if "cp" in pairs else None
    return Verdicts(is_time, baseline, curves, propagation, _changes(averages, is_time))


def _without_common_aids(labels: list[ConditionLabel]) -> list[ConditionLabel]:
    """An aid that every condition had is part of the setting, and no part of a comparison."""
    common = set.intersection(*(set(label.aids) for label in labels))
    one_dictionary = len({label.dictionary for label in labels}) == 1
    return [
        replace(
            label,
            aids=tuple(aid for aid in label.aids if aid not in common),
            dictionary=None if one_dictionary else label.dictionary,
        )
        for label in labels
    ]


def _changes(
    pairs: Mapping[Any, tuple[Floats, ...]], is_time: bool, tested: list[int] | None = None
) -> dict[Any, Change]:
    """From each control to its treated, with intervals that hold together for all `tested`."""
    if not pairs:
        return {}
    reach = joint_reach([pairs[key][1] - pairs[key][0] for key in tested or pairs])
    found = {}
    for key, (control, treated) in pairs.items():
        mean, sd = float(np.mean(treated - control)), float(np.std(treated - control))
        size = Summary(mean, sd, mean - reach * sd, mean + reach * sd)
        direction: Verdict = "better" if (mean < 0) == is_time else "worse"
        verdict = direction if abs(mean) > reach * sd else "unclear"
        found[key] = Change(size, size.times(100 / float(control.mean())), verdict)
    return found


def _curve(
    control: Floats, treated: Mapping[int, Floats], tried: list[int], is_time: bool
) -> Curve:
    band = _changes({level: (control, each) for level, each in treated.items()}, is_time, tried)
    curve = Curve({level: band[level] for level in tried}, band, None)
    if len(tried) < _FEWEST_LEVELS or curve.lowest_level in (None, tried[0]):
        return curve
    gains = (np.array(list(treated.values())) - control) * (-1 if is_time else 1)
    levels = np.array(list(treated), float)
    just_above = np.append((levels[:-1] + levels[1:]) / 2, levels[-1])
    crossings = np.where(gains <= 0, just_above[:, None], levels[0]).max(axis=0)
    found = Summary.of(crossings)
    return replace(curve, break_even=found) if found.low > tried[0] else curve
