import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nuhara.analysis.timing.curve import ConditionEstimates
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.panels.summary import answers, verdicts_of
from nuhara.analysis.timing.sections import analyse
from nuhara.analysis.timing.simulation import CONDITIONS, Scenario, simulate
from nuhara.analysis.timing.verdicts import judge
from nuhara.study.timing_table import ConditionLabel

SMALL = Scenario(6, 18, 80, extra_words=0)


def judged(effect, conditions=CONDITIONS, error=0.02):
    """Of estimates that are exactly `effect(level, propagation)` above none, in logs."""
    labels = map(ConditionLabel.parse, conditions)
    mean = [4 + (effect(c.level, c.propagation) if c.level else 0) for c in labels]
    return judge(ConditionEstimates(True, conditions, mean, error**2 * np.eye(len(mean))))


@pytest.mark.parametrize(
    ("effect", "answer"),
    [
        (lambda level, _: (58 - level) / 100, "faster from 68% up, and slower from 25% to 47%"),
        (lambda level, _: -0.4 * (level > 70), "faster from 79% up"),
        (lambda level, _: -0.4 * (level == 58), "faster at 58%"),
        (lambda level, _: -0.3, "faster at every accuracy tried, from 25% to 100%"),
        (lambda level, _: 0, "not clear"),
    ],
)
def test_the_answer_follows_a_curve_of_any_shape(effect, answer):
    assert answers({"time": judged(effect)})["Suggestions, on time"] == answer


def test_the_threshold_and_the_crossing_are_found():
    curve = judged(lambda level, _: (58 - level) / 100).curves["without_propagation"]
    assert curve.lowest_level == 68
    assert curve.break_even.mean == pytest.approx(58, abs=1)


def test_a_crossing_that_may_lie_below_the_levels_tried_gets_no_interval():
    found = judged(lambda level, _: (24 - level) / 200).thresholds()["without_propagation"]
    assert found == {"lowest_level": 36, "break_even": None}


def test_levels_together_show_what_no_single_one_can():
    found = judged(lambda _, propagation: -0.08 * propagation, error=0.05)
    assert found.propagation.verdict == "better"
    assert found.propagation.percent.mean == pytest.approx(100 * np.expm1(-0.08), abs=0.3)
    assert found.curves["without_propagation"].tried[58].percent.sd < 0.82 * 5 * 2**0.5


def test_an_aid_that_every_condition_had_is_no_part_of_a_comparison():
    design = ["none+dict60", "90+dict60", "90+cp+dict60"]
    assert answers({"time": judged(lambda _, cp: -0.3 + 0.3 * cp, design)}) == {
        "Suggestions, on time": "faster at 90%",
        "Suggestions with propagation, on time": "not clear",
        "Propagation, on time": "slower",
    }


@settings(max_examples=25, deadline=None)
@given(st.sets(st.sampled_from([*CONDITIONS, "90+ranked", "none+dict60", "everyday"]), min_size=1))
def test_in_any_design_a_verdict_is_what_its_interval_shows(design):
    found = judged(lambda level, cp: (50 - level) / 200, sorted(design, key=ConditionLabel.parse))
    json.dumps(found.json(), allow_nan=False)
    for curve in found.curves.values():
        for change in curve.tried.values():
            assert (change.verdict == "unclear") == (change.size.low < 0 < change.size.high)


def test_the_total_effect_of_propagation_includes_its_links():
    design = {"none": 0, "58": -0.3, "58+cp": -0.3, "90": -0.6, "90+cp": -0.6}
    study = simulate(replace(SMALL, participants=10, time_effects=design, link_cost=1.0))
    data = Timings(study.rows)
    section, seconds = analyse(data, "summary"), study.seconds
    found = section.results["propagation"]
    truth = (seconds["58+cp"] - seconds["58"] + seconds["90+cp"] - seconds["90"]) / 2
    assert 0 < found["low"] < truth < found["high"]
    answer = "propagation save time? No. On average it makes work clearly slower"
    assert answer in section.panels[0].sentence
    assert section.notes[0].startswith("Quick approximation")
    assert analyse(data, "speed").results["thresholds"] == verdicts_of(data)["time"].thresholds()


def test_without_none_the_summary_does_not_say_that_suggestions_help():
    rows = simulate(replace(SMALL, time_effects={"58": 0, "90": -0.5})).rows
    section = analyse(Timings([replace(row, accuracy=None) for row in rows]), "summary")
    said = section.panels[0].sentence
    assert "no word was done without them. Against suggestions that are 58% right" in said
    assert "no answer about accuracy. No word has an accuracy" in said
    assert section.results["propagation"] is None


def test_a_log_gets_its_pace_and_no_verdict():
    rows = [replace(r, condition="everyday", phase="everyday") for r in simulate(SMALL).rows]
    first, trend = analyse(Timings(rows), "summary").panels
    assert "480 words by 6 people" in first.sentence
    assert trend.figures
