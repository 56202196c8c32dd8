"""How often the default 95% intervals hold the truth, and how often the tests cry wolf.

All the data is simulated, in the shape of the published study. Pass a number of studies for each
row to narrow the error, which is reckoned between studies.
"""

import sys
from dataclasses import replace

import numpy as np

from benchmarks.common import print_table
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.timing import significance
from nuhara.analysis.timing.contrasts import planned_contrasts
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import Summary, clear_differences, condition_means
from nuhara.analysis.timing.models import accuracy_model, additive_model, default_model
from nuhara.analysis.timing.prediction import Predictor
from nuhara.analysis.timing.simulation import CONDITIONS, Scenario, simulate

NOTHING = dict.fromkeys(CONDITIONS, 0.0)
NO_EFFECT = Scenario(time_effects=NOTHING, accuracy_effects=NOTHING, link_cost=0, extra_words=0)
ROWS = {
    "Time, log-normal noise, 60 s a word": (default_model, Scenario()),
    "Time, gamma noise, 2 s a word": (
        default_model,
        Scenario(seconds=2, shape="gamma", word_noise=0.7, sentence_noise=0.3),
    ),
    "Time, no effect": (default_model, replace(NO_EFFECT, word_noise=0.8)),
    "Accuracy": (accuracy_model, Scenario()),
    "Baseline: published word model, 2 s a word": (
        additive_model,
        Scenario(seconds=2, sentence_noise=0.3, link_cost=0),
    ),
    "Baseline: published word model, 90 s a word": (
        additive_model,
        Scenario(seconds=90, sentence_noise=0.3, link_cost=0),
    ),
}


def share(values: list[float]) -> str:
    return f"{np.mean(values):.1%} ± {np.std(values) / len(values) ** 0.5:.1%}"


def coverage(studies: int) -> None:
    table = []
    for row, (name, (describe, scenario)) in enumerate(ROWS.items()):
        covered, alarms = [], []
        for seed in range(studies):
            study = simulate(scenario, seed=100_000 * (row + 1) + seed)
            truth = study.accuracy if describe is accuracy_model else study.seconds
            means = condition_means(fit(describe(Timings(study.rows)), seed, draws=600))
            errors = {
                c: means[c] - means["none"] - truth[c] + truth["none"] for c in CONDITIONS[1:]
            }
            intervals = [Summary.of(error) for error in errors.values()]
            covered.append(np.mean([each.low <= 0 <= each.high for each in intervals]))
            alarms.append(bool(clear_differences(errors)))
        table.append([name, share(covered), share(alarms)])
    print_table([f"{studies} studies each", "95% intervals cover", "Any clear miss"], table)


def predictive_ranges(studies: int) -> None:
    table = []
    for apart in (1, 3):
        held = []
        for seed in range(studies):
            rows = [
                replace(row, seconds=row.seconds * apart ** (int(row.annotator[1:]) % 2))
                for row in simulate(seed=800_000 + seed).rows
            ]
            data = Timings(rows)
            word = Predictor.of(fit(default_model(data), seed, draws=600)).predict().word
            held.append(np.mean((word.low < data.seconds) & (data.seconds < word.high)))
        table.append([f"Every second annotator's times × {apart}", share(held)])
    print_table([f"{studies} studies each", "Words in the range for any annotator"], table)


def false_positives(studies: int) -> None:
    single: dict[str, list[float]] = {}
    family: dict[str, list[float]] = {}
    for seed in range(studies):
        data, rng = Timings(simulate(NO_EFFECT, 900_000 + seed).rows), np.random.default_rng(seed)
        contrasts = planned_contrasts(data.condition.labels)
        results = {}
        for name, outcome in {
            "Default test, time": significance.log_trial_seconds(data),
            "Default test, accuracy": data.trial.means(data.accuracy),
        }.items():
            found = significance.sentence_permutation_test(data, outcome, contrasts, rng, 399)
            results[name] = [(alone, corrected) for _, alone, corrected in found.values()]
        times = dict(zip(data.condition.labels, data.condition.split(data.seconds), strict=True))
        published = [
            significance.t_test(times[c.control[0]], times[c.treated[0]])
            for c in contrasts
            if not c.pooled
        ]
        results["Baseline: published t-test, time"] = [(p, p) for p in published]
        for name, values in results.items():
            rejected = np.array(values) <= 0.05
            single.setdefault(name, []).append(rejected[:, 0].mean())
            family.setdefault(name, []).append(rejected[:, 1].any())
    print_table(
        [f"{studies} studies with no effect", "One contrast rejected", "Any reported as found"],
        [[name, share(single[name]), share(family[name])] for name in single],
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 50
    coverage(count)
    predictive_ranges(count // 5)
    false_positives(8 * count)
