"""Whatever the data lacks, each section shows what it can and says why it cannot do the rest."""

import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nuhara.analysis.timing import forecast_panels
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.findings import to_json
from nuhara.analysis.timing.power import Plan
from nuhara.analysis.timing.sections import TITLES, analyse
from nuhara.analysis.timing.simulation import Scenario, simulate
from nuhara.study.timing_table import TimingRow

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ROWS = simulate(Scenario(3, 12, 48, 0, time_effects={"none": 0, "58": 0, "90+cp": -0.7})).rows


def everything(rows):
    sections = {key: analyse(Timings(rows), key) for key in TITLES}
    sections["forecast"] = forecast_panels.forecast(sections, 1000, 20)
    sections["planning"] = forecast_panels.participants(
        forecast_panels.plan_like(sections["speed"], Plan())
    )
    json.dumps(sections, default=to_json, allow_nan=False)
    assert all(s.panels and all(p.sentence for p in s.panels) for s in sections.values())
    return sections


def test_five_rows_get_their_box_plot_and_a_reason():
    found = everything(ROWS[:5])
    assert found["overview"].results["words"] == 5
    assert "words: 5" in found["speed"].panels[0].sentence
    assert found["forecast"].panels[0].warning


def test_one_annotator_is_estimated_and_said_to_stand_for_nobody_else():
    speed = everything([row for row in ROWS if row.annotator == "P01"])["speed"]
    assert speed.results["converged"]
    assert speed.results["condition_vs_none"]["90+cp"]["mean"] < 0
    assert any("one annotator" in note for note in speed.notes)


def test_without_none_the_least_help_is_the_baseline():
    speed = everything([row for row in ROWS if row.condition != "none"])["speed"]
    assert speed.results["condition_vs_none"] == {}
    assert speed.panels[0].sentence.startswith("No word was done under none. Against 58,")


def test_practice_pilots_and_withdrawals_are_left_out():
    idle = [
        replace(ROWS[0], phase=phase, seconds=999.0) for phase in ("practice", "pilot", "withdrawn")
    ]
    assert (
        analyse(Timings(ROWS + idle), "overview").results
        == analyse(Timings(ROWS), "overview").results
    )
    assert everything(idle)["speed"].panels[0].warning


@pytest.mark.parametrize("seconds", [0.0, 5.0])
def test_identical_times_and_perfect_accuracy_are_explained(seconds):
    found = everything([replace(row, seconds=seconds, accuracy=1.0) for row in ROWS])
    assert "same time" in found["speed"].panels[0].sentence
    assert "accuracy of 100%" in found["accuracy"].panels[0].sentence


_ROW = st.builds(
    TimingRow,
    annotator=st.sampled_from("ab"),
    sentence=st.sampled_from("stuvwxyz"),
    position=st.integers(0, 4),
    condition=st.sampled_from(["none", "58", "58+cp"]),
    category=st.sampled_from(["noun", ""]),
    seconds=st.sampled_from([0.0, 0.01, 1.0, 2.5, 90.0, 5000.0]),
    accuracy=st.sampled_from([None, 0.0, 0.5, 1.0]),
)


@settings(max_examples=6, suppress_health_check=list(HealthCheck))
@given(st.lists(_ROW, min_size=12, max_size=40))
def test_no_small_table_breaks_a_section(rows):
    assert everything(rows)["overview"].results["words"] == len(rows)
