from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from nuhara.analysis.timing import significance
from nuhara.analysis.timing.contrasts import planned_contrasts
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.sections import analyse
from nuhara.analysis.timing.simulation import CONDITIONS, Scenario, simulate


def by_sentence(rows, seed=0, permutations=1999):
    data = Timings(rows)
    contrasts, rng = planned_contrasts(data.condition.labels), np.random.default_rng(seed)
    outcome = significance.log_trial_seconds(data)
    return significance.sentence_permutation_test(data, outcome, contrasts, rng, permutations)


def test_the_published_design_has_the_contrasts_of_the_thesis():
    contrasts = planned_contrasts(CONDITIONS)
    assert [sum(c.pooled == pooled for c in contrasts) for pooled in (False, True)] == [22, 21]
    assert (contrasts[-1].control, contrasts[-1].treated) == (("90", "100"), ("90+cp",))


def test_the_published_tests_match_scipy_and_leave_out_further_sentences():
    rows = simulate().rows
    results = analyse(Timings(rows), "hypotheses").results
    for measure, column, unit in (("time", "seconds", 1), ("accuracy", "accuracy", 100)):
        for found in results[measure]:
            control, treated = (
                [
                    unit * getattr(r, column)
                    for r in rows
                    if r.phase == "main" and r.condition in side
                ]
                for side in (found["control"].split(" & "), found["treated"].split(" & "))
            )
            assert found["difference"] == pytest.approx(np.mean(treated) - np.mean(control))
            assert found["t_test_p"] == pytest.approx(stats.ttest_ind(treated, control).pvalue)


@pytest.mark.parametrize("size", [40, 1200])
def test_permuting_words_matches_scipy(size):
    rng = np.random.default_rng(2)
    samples = rng.lognormal(0, 0.6, size), rng.lognormal(size**-0.5, 0.6, size + 9)

    def gap(a, b, axis):
        return np.abs(a.mean(axis) - b.mean(axis))

    expected = stats.permutation_test(
        samples, gap, alternative="greater", n_resamples=3000, rng=rng
    )
    assert significance.word_permutation_test(*samples, rng) == pytest.approx(
        expected.pvalue, abs=0.03
    )


def test_permuting_sentences_finds_a_real_effect_and_no_other():
    design = Scenario(extra_words=0, time_effects={"none": 0, "25": 0, "90": -0.3})
    found = {c.level: result for c, result in by_sentence(simulate(design).rows).items()}
    assert found["90"][0] == pytest.approx(-0.3, abs=0.1)
    assert found["90"][2] < 0.01 < found["25"][2]
    assert all(alone <= corrected for _, alone, corrected in found.values())


def test_false_positives_stay_near_five_per_cent_when_a_sentence_moves_as_one():
    nothing = dict.fromkeys(["none", "25", "25+cp", "90"], 0)
    design = Scenario(4, 12, 60, 0, time_effects=nothing, link_cost=0, sentence_noise=0.5)
    alarms = [
        min(p for *_, p in by_sentence(simulate(design, seed).rows, seed, 199).values()) <= 0.05
        for seed in range(150)
    ]
    assert 0.01 < np.mean(alarms) < 0.1


def test_conditions_that_never_vary_within_a_person_cannot_be_permuted():
    rows = [replace(r, condition="none" if r.annotator < "P05" else "90") for r in simulate().rows]
    assert by_sentence(rows) == {}
    assert analyse(Timings(rows), "hypotheses").panels[-1].warning
