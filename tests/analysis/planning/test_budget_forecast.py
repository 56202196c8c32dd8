from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from nuhara.analysis.planning.budget_forecast import Learning, Situation, forecast
from nuhara.analysis.planning.budget_report import Limits, budget_section
from nuhara.analysis.planning.error_model import ErrorEvidence, Tally
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.workload import Way, Workload, stages_of
from nuhara.analysis.timing.pace_model import PaceModel
from nuhara.corpus.team.staffing import Person

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TODAY, WORDS = date(2030, 1, 1), 36_000
DOUBT = np.random.default_rng(0).beta(0.2, 1.2, WORDS)
ANN = Person("Ann", rate=20, hours=10)


def forecast_for(*people, is_open=True, decided=(), **more):
    stages = stages_of(np.arange(0, WORDS, 10), DOUBT, np.full(WORDS, is_open))
    workload = Workload(WORDS, 10, DOUBT.mean(), stages, dict(decided))
    paces = PaceModel({}, 10, 10, DOUBT.mean(), {p.name: p.pace for p in people if p.pace})
    situation = Situation(workload, people, paces, ErrorEvidence(), TODAY, learning=Learning.OFF)
    return forecast(replace(situation, **more))


def end(found, name, way=Way.ONCE):
    return np.median(getattr(found.courses[way], name)[:, -1])


def test_hours_cost_and_weeks_follow_from_the_pace_the_rate_and_the_hours():
    found = forecast_for(ANN)
    assert [end(found, name) for name in ("hours", "cost", "weeks", "words")] == pytest.approx(
        [100, 2000, 10, WORDS], rel=0.1
    )
    assert end(forecast_for(ANN, pay=Pay.WORD), "cost") == pytest.approx(20 * WORDS)
    assert end(forecast_for(ANN, pay=Pay.SENTENCE), "cost") == pytest.approx(2 * WORDS)


def test_someone_without_a_rate_costs_as_the_others_do_and_a_volunteer_nothing():
    unknown, unpaid = (forecast_for(ANN, Person("Bob", rate)) for rate in (None, 0))
    assert end(unknown, "cost") == pytest.approx(20 * end(unknown, "hours"))
    assert end(unpaid, "cost") == pytest.approx(10 * end(unpaid, "hours"))


def test_someone_hired_later_works_and_is_paid_only_from_then():
    ann = replace(ANN, pace=10)
    bob = Person("Bob", 50, 10, (TODAY + timedelta(weeks=4)).isoformat(), pace=10)
    found = forecast_for(ann, bob)
    assert (end(found, "weeks"), end(found, "cost")) == pytest.approx((7, 2900), rel=0.1)
    early = found.courses[Way.ONCE].until(weeks=2)
    assert early.cost == pytest.approx(20 * early.hours)


def test_learning_saves_hours_and_errors_and_mends_unread_words_only_if_shared():
    off, own, shared = (forecast_for(ANN, Person("Bob"), learning=each) for each in Learning)
    assert end(shared, "hours") < end(own, "hours") < end(off, "hours")
    accuracies = [end(each, "accuracy", Way.DOUBTFUL_WORDS) for each in (off, own, shared)]
    assert accuracies == sorted(set(accuracies))


def test_a_small_sum_is_best_spent_on_doubts_and_a_large_one_on_reading_twice():
    found = forecast_for(ANN)
    small, large = (budget_section(found, Limits(each)).results for each in (300, 1e6))
    assert small["within_limits"]["best"].startswith("doubtful")
    assert small["within_limits"]["ways"]["once"]["cost"]["median"] == pytest.approx(300, rel=0.01)
    assert large["within_limits"]["best"] == "twice"
    assert large["within_limits"]["ways"] == large["ways"]
    by_date = budget_section(found, Limits(1e6, TODAY + timedelta(14))).results["within_limits"]
    assert by_date["ways"]["twice"]["date"]["median"] == "2030-01-15"
    assert "No work" in budget_section(found, Limits(None, TODAY)).panels[0].sentence


def test_measured_ability_counts_only_where_words_were_compared():
    alone, compared = (
        forecast_for(ANN, evidence=ErrorEvidence(measured={"Ann": (0.15, words)}))
        for words in (0, 2000)
    )
    assert alone.ability_measured == 0 < 0.7 < compared.ability_measured
    assert end(compared, "accuracy") < 91 < 95 < end(alone, "accuracy")


def test_an_audit_moves_the_analyzers_accuracy_but_words_accepted_unread_do_not():
    def now(**evidence):
        found = forecast_for(ANN, evidence=ErrorEvidence(**evidence))
        return np.median(found.courses[Way.ONCE].accuracy[:, 0])

    assert now(audited=Tally.of(DOUBT[:2000], 500)) < now() - 3
    assert now(corrected=Tally.of(DOUBT[:2000], 0)) == pytest.approx(now(), abs=1)


def test_a_finished_corpus_has_only_a_second_reading_left():
    found = forecast_for(ANN, is_open=False, decided={"Ann": WORDS})
    assert end(found, "hours") == 0
    assert end(found, "hours", Way.TWICE) > 90
    assert end(found, "accuracy", Way.TWICE) > end(found, "accuracy")
    assert "second reading" in budget_section(found, Limits()).panels[0].sentence


def test_without_hours_it_says_what_to_do():
    [panel] = budget_section(forecast_for(replace(ANN, hours=0)), Limits(5)).panels
    assert "Give someone hours" in panel.sentence


def test_a_deadline_before_anyone_starts_buys_nothing():
    found = forecast_for(replace(ANN, starts="2030-03-01"))
    section = budget_section(found, Limits(deadline=date(2030, 2, 1)))
    assert section.panels[0].sentence == "No work can be done within these limits."


def test_rates_that_are_not_by_the_hour_are_said_to_be_so():
    section = budget_section(forecast_for(ANN, pay=Pay.WORD), Limits())
    assert "by the word" in section.panels[0].sentence


def test_each_line_ends_at_the_accuracy_in_the_table():
    section = budget_section(forecast_for(ANN), Limits())
    ends = [each.y[-1] for each in section.panels[1].figures["By hours"].series]
    table = [each["accuracy"]["median"] for each in section.results["ways"].values()]
    assert ends == pytest.approx(table, abs=0.15)
