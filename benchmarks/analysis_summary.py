"""The Summary on simulated studies: its coverage, its false verdicts, and the people it needs.

Each study has 16 participants and is fitted by the quick sampler. For other sizes, the fit's
errors are scaled by the square root of the size. Pass a number of studies for each true curve.
"""

import sys
from dataclasses import replace

import numpy as np

from benchmarks.analysis_coverage import share
from benchmarks.common import print_table
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.timing.curve import ConditionEstimates
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import clear_differences, condition_means
from nuhara.analysis.timing.models import accuracy_model, default_model
from nuhara.analysis.timing.simulation import CONDITIONS, LEVELS, Scenario, simulate
from nuhara.analysis.timing.verdicts import CURVES, judge
from nuhara.study.timing_table import ConditionLabel

PARTICIPANTS, SIZES, POWER = 16, (5, 10, 20, 40, 80, 160, 320), 0.8
PUBLISHED = {  # Felt (2012), Table 4.2: seconds against none, of about 90.
    False: dict(zip((*LEVELS, 100), (5.6, -1.9, 10.8, 7.9, -3.2, -14.7, -7.1, -20), strict=True)),
    True: dict(zip(LEVELS, (-13.8, -3.7, -6.3, -13, -12.3, -10.8, -20.2), strict=True)),
}
SHAPES = {
    "No effect": lambda level, cp: 0,
    "A line": lambda level, cp: (45 - level) / 200 - 0.07 * cp,
    "A step": lambda level, cp: -0.2 * (level > 60) - 0.07 * cp,
    "A plateau": lambda level, cp: 0.35 * np.exp((25 - level) / 15) - 0.2 - cp * (90 - level) / 450,
    "Jagged, as published": lambda level, cp: np.log1p(PUBLISHED[cp][level] / 90),
}
QUESTIONS = (
    "Propagation helps",
    "Suggestions at 79% are clearly faster",
    "The threshold is 79% or lower",
)


def scenario(shape) -> Scenario:
    labels = {name: ConditionLabel.parse(name) for name in CONDITIONS}
    time = {name: shape(c.level, c.propagation) if c.level else 0.0 for name, c in labels.items()}
    accuracy = {name: -2 * effect for name, effect in time.items()}
    return Scenario(PARTICIPANTS, time_effects=time, accuracy_effects=accuracy, link_cost=0)


def estimated(study, is_time: bool, seed: int) -> ConditionEstimates:
    model = (default_model if is_time else accuracy_model)(Timings(study.rows))
    means = condition_means(fit(model, seed, draws=600))
    return ConditionEstimates.of(
        {c: m * (1 if is_time else 100) for c, m in means.items()}, is_time
    )


def scores(estimates: ConditionEstimates, truth: dict[str, float]) -> list[float]:
    """Whether bands and propagation's interval cover, and whether each gives a false verdict."""
    found = judge(estimates)

    def covers(change, true):
        return change.size.low <= true <= change.size.high

    def is_false(change, true):
        return change.verdict != "unclear" and change.size.mean * true <= 0

    curves = [
        [(c, truth[f"{n}{'+cp' * CURVES[key]}"] - truth["none"]) for n, c in curve.tried.items()]
        for key, curve in found.curves.items()
    ]
    propagation = found.propagation, np.mean([truth[f"{n}+cp"] - truth[str(n)] for n in LEVELS])
    return [
        np.mean([all(covers(*level) for level in curve) for curve in curves]),
        covers(*propagation),
        np.mean([any(is_false(*level) for level in curve) for curve in curves]),
        is_false(*propagation),
    ]


def detections(estimates: ConditionEstimates, truth: dict[str, float], size: int) -> list:
    """For each question: by the Summary, and by each condition on its own, as in 0.1.0."""
    true, ratio = np.log([truth[name] for name in estimates.conditions]), PARTICIPANTS / size
    mean = true + (estimates.mean - true) * ratio**0.5
    covariance = ratio * np.array(estimates.covariance)
    found = judge(replace(estimates, mean=mean, covariance=covariance))
    curve = found.curves["without_propagation"]
    draws = np.exp(np.random.default_rng(size).multivariate_normal(mean, covariance, 2000))
    alone = dict(zip(estimates.conditions, draws.T, strict=True))
    changes = {name: alone[name] - alone["none"] for name in CONDITIONS[1:]}
    added = {str(n): alone[f"{n}+cp"] - alone[str(n)] for n in LEVELS}
    return [
        (
            found.propagation.verdict == "better",
            any(added[level].mean() < 0 for level in clear_differences(added)),
        ),
        (
            curve.tried[79].verdict == "better",
            "79" in clear_differences(changes) and changes["79"].mean() < 0,
        ),
        (
            (curve.lowest_level or 100) <= 79,
            all(np.mean(changes[level] < 0) >= 0.975 for level in ("79", "90", "100")),
        ),
    ]


def needed(found: np.ndarray) -> np.ndarray:
    """From detections by study, size, question and method: the size that reaches `POWER`."""
    power = np.maximum.accumulate(found.mean(axis=0))
    return np.exp(np.apply_along_axis(lambda p: np.interp(POWER, p, np.log(SIZES)), 0, power))


def main(studies: int) -> None:
    table, found = [], []
    cases = [(name, True) for name in SHAPES] + [("A step", False)]
    for row, (name, is_time) in enumerate(cases):
        scored = []
        for seed in range(studies):
            study = simulate(scenario(SHAPES[name]), 200_000 * (row + 1) + seed)
            truth = study.seconds if is_time else {c: 100 * p for c, p in study.accuracy.items()}
            estimates = estimated(study, is_time, seed)
            scored.append(scores(estimates, truth))
            if is_time and name != "No effect":
                found.append([detections(estimates, truth, size) for size in SIZES])
        table.append([name + ", in accuracy" * (not is_time), *map(share, np.array(scored).T)])
    heads = ["Band covers", "Propagation covers", "False on a curve", "False on propagation"]
    print_table([f"{studies} studies each", *heads], table)
    detected, rng = np.array(found), np.random.default_rng(0)
    again = np.array([needed(rng.choice(detected, len(detected))) for _ in range(500)])
    errors = (again[..., 0] / again[..., 1]).std(axis=0)
    print_table(
        [f"Participants for a power of {POWER:.0%}", "Summary", "Each condition alone", "Ratio"],
        [
            [question, round(new), round(old), f"{new / old:.2f} ± {error:.2f}"]
            for question, (new, old), error in zip(QUESTIONS, needed(detected), errors, strict=True)
        ],
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
