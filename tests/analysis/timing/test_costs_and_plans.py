from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from scipy import stats

from nuhara.analysis.timing import forecast_panels, significance
from nuhara.analysis.timing.contrasts import planned_contrasts
from nuhara.analysis.timing.cost_model import CARROLL, candidates
from nuhara.analysis.timing.data import NotEstimableError, Timings
from nuhara.analysis.timing.forecast import recent_pace
from nuhara.analysis.timing.pace_model import PaceModel
from nuhara.analysis.timing.power import Plan, participants_needed, power
from nuhara.analysis.timing.sections import NOT_AN_EXPERIMENT, analyse, cautions
from nuhara.analysis.timing.simulation import Scenario, simulate
from nuhara.study.timing.recent_work import work_of_rows
from nuhara.study.timing_table import TimingRow


def carroll_rows(annotator, sentences, slowness=1.0):
    rng, rows = np.random.default_rng(1), []
    for sentence in range(sentences):
        changed = rng.random(rng.integers(2, 20)) < rng.random()
        seconds = slowness * CARROLL.seconds(changed.size, changed.sum()) + rng.normal(0, 2)
        each = TimingRow(annotator, str(sentence), 0, "90", "noun", seconds / changed.size)
        rows += [
            replace(each, position=at, corrected=bool(c), links_shown=int(rng.random() < 0.3))
            for at, c in enumerate(changed)
        ]
    return rows


def log(seed, days=20, speeding=0.0):
    """Each day has its own pace, about a true mean of 10 s a word."""
    rng, rows = np.random.default_rng(seed), []
    for day in range(days):
        pace = 10 * rng.gamma(25, 1 / 25) * (1 - speeding) ** (day / (days - 1))
        started = (date(2025, 3, 1) + timedelta(day)).isoformat()
        rows += [
            TimingRow(
                *("Ann", f"{day}.{at // 5}", at % 5, "everyday", "noun", seconds),
                phase="everyday",
                started=started,
                field_seconds={"category": seconds / 4, "headword": 3 * seconds / 4},
            )
            for at, seconds in enumerate(rng.gamma(3, pace / 3, 30).tolist())
        ]
    return Timings(rows)


def test_bic_recovers_carrolls_model_and_drops_what_does_not_matter():
    found = analyse(Timings(carroll_rows("Ann", 200)), "cost").results["coefficients"]
    published = {"overhead": 12.57, "words": 3.795, "corrections": 5.387}
    assert found == pytest.approx(published, rel=0.05)


def test_each_person_has_their_own_pace_and_a_newcomer_the_teams():
    rows = carroll_rows("Ann", 60) + carroll_rows("Bob", 60, 3)
    model = PaceModel(work_of_rows(rows), 90, 10, 0.2, {"Dee": 40})
    ann, bob, cy, dee = (model.seconds(name).seconds(10, 2) for name in ("Ann", "Bob", "Cy", "Dee"))
    assert (ann, bob) == pytest.approx(np.array([1, 3]) * CARROLL.seconds(10, 2), rel=0.05)
    assert (ann < cy < bob, dee) == (True, pytest.approx(400))
    assert model.person("Dee").measured == model.person("Cy").measured == 0
    assert model.person("Ann").measured > 0.9
    with pytest.raises(NotEstimableError):
        candidates(Timings(rows[:4]))


def test_the_cost_of_a_correction_is_learnt():
    rows = [replace(row, seconds=20.0 if row.corrected else 2.0) for row in carroll_rows("Ann", 60)]
    found = PaceModel(work_of_rows(rows), 90, 10, 0.2).seconds("Ann")
    assert (found.seconds(10, 0), found.seconds(10, 5)) == pytest.approx((20, 110), rel=0.15)


def test_a_log_shows_its_trend_and_fields_and_says_that_it_is_no_experiment():
    data = log(0, days=40, speeding=0.5)
    sections = {key: analyse(data, key) for key in forecast_panels.NEEDS}
    trends = sections["trends"].results
    change, fields = trends["change_percent"], trends["field_seconds"]
    assert trends["capped_words"] == []
    assert change["low"] < -50 < change["high"] < 0
    assert fields["headword"] == pytest.approx(0.75 * data.seconds.mean())
    assert cautions(data) == [NOT_AN_EXPERIMENT]
    found = forecast_panels.forecast(sections, 360_000, hourly_rate=20).results
    hours, cost = (found[unit]["recent work"] for unit in ("hours", "cost"))
    assert hours["mean"] == pytest.approx(100 * data.seconds[600:].mean(), rel=0.02)
    assert cost["high"] == pytest.approx(20 * hours["high"])


def test_the_forecast_interval_covers_a_coming_pace_that_drifts():
    intervals = [recent_pace(log(seed)).hours(360_000) for seed in range(40)]
    coming = 1000 * np.random.default_rng(0).lognormal(0, 0.12, 50)
    assert 0.9 < np.mean([(h.low < coming) & (coming < h.high) for h in intervals]) < 0.99


def test_power_is_that_of_the_noncentral_t_distribution():
    plan = Plan(20, 2, 10, words_per_sentence=4, word_noise=0.6, sentence_noise=0.4)
    expected = stats.nct.sf(stats.t.isf(0.025, 44), 44, -np.log(0.8) / np.sqrt(2 * 0.25 / 30))
    assert power(plan, 6) == pytest.approx(expected)
    needed = participants_needed(plan)
    assert power(plan, needed - 1) < 0.8 <= power(plan, needed)
    assert participants_needed(replace(plan, effect_percent=0.01)) is None


def test_a_study_of_the_planned_size_finds_the_effect_about_as_often_as_planned():
    plan = Plan(15, 2, 10, words_per_sentence=5, word_noise=0.5, sentence_noise=0.15)
    people = participants_needed(plan)
    design = Scenario(people, 10, 50, 0, time_effects={"none": 0, "90": np.log(0.85)})
    found = []
    for seed in range(120):
        data, rng = Timings(simulate(design, seed).rows), np.random.default_rng(seed)
        outcome, contrasts = significance.log_trial_seconds(data), planned_contrasts(["none", "90"])
        tested = significance.sentence_permutation_test(data, outcome, contrasts, rng, 199)
        found.append(tested[contrasts[0]][2] <= 0.05)
    assert np.mean(found) == pytest.approx(power(plan, people), abs=0.12)


def test_a_forecast_keeps_the_few_hard_words_and_drops_the_lunch():
    rows = [replace(r, seconds=200.0 if at % 40 == 0 else 1.0) for at, r in enumerate(log(0).rows)]
    rows[-1] = replace(rows[-1], seconds=7200.0)
    trends = analyse(Timings(rows), "trends")
    assert trends.kept["paces"][0]["seconds"] == pytest.approx(
        (293 + 7 * 200 + 600) / 300, rel=0.15
    )
    assert "break: 1." in trends.notes[0]
