"""What a referee reads: figures, anchoring, outliers, the thesis's tables and covariates."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from nuhara.analysis.timing.anchoring import acceptance
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.options import ForecastOptions, Options
from nuhara.analysis.timing.sections import REPLICATIONS, TITLES, analyse, cautions
from nuhara.analysis.timing.simulation import Scenario, simulate
from nuhara.app.cli import main
from nuhara.app.features.analysis.jobs import gather
from nuhara.app.features.analysis.sources import load_source
from nuhara.progress import silent
from nuhara.study.timing_table import TimingRow, write_timings

QUICK = Options(sampler="numpy")
NO_EFFECT = Scenario(5, 12, 60, 0, time_effects={"none": 0, "58": 0, "90": 0})


@pytest.fixture(scope="module")
def example():
    options = replace(QUICK, covariates=("entrance_years",))
    return gather(load_source(None), TITLES, options, ForecastOptions(hourly_rate=10), silent)


def panels_of(example):
    return [panel for section in example.values() for panel in section.panels]


def test_every_figure_of_the_example_stands_alone(example):
    figures = [p.figure(view, True) for p in panels_of(example) for view in p.figures]
    assert len(figures) > 60
    for figure in figures:
        assert all([figure.x_label, figure.y_label, figure.caption, figure.finding]), figure.title
        assert figure.title.endswith("(simulated data)")
        assert bool(figure.baseline) == (figure.reference is not None), figure.title
        if "+cp" in repr(replace(figure, title="", caption="")):
            assert "+cp means" in figure.caption, figure.title


def test_a_caption_tells_one_models_comparison_from_anothers(example):
    captions = [
        {p.figure(view, True).caption for p in example[key].panels for view in p.figures}
        for key in ("speed", "additive", "sentences")
    ]
    changes = [text for each in captions for text in each if text.startswith("The change against")]
    assert len(set(changes)) == len(changes) > 6
    [propagation] = [p for p in example["additive"].panels if p.title.startswith("Propagation")]
    assert "leaves out the time that links take" in propagation.sentence


def test_no_sentence_lists_conditions_or_names_a_model_in_greek(example):
    for panel in panels_of(example):
        text = f"{panel.title} {panel.sentence}"
        assert not re.search(r"[αβδθγ]|(\b\d+(\+cp)?, ){3}", text), text


def test_the_thesis_tables_are_grids_of_the_plain_differences(example):
    assert all("replication" in example[key].notes[0] for key in REPLICATIONS)
    grids = {p.title.split(":")[0]: p.table for p in panels_of(example) if p.title[:5] == "Table"}
    assert [name[6:] for name in grids] == ["3.1a", "3.1b", "3.2a", "3.2b", "4.1", "4.2"]
    assert grids["Table 3.1b"].headings[2:] == [f"{n}%" for n in (25, 36, 47, 58, 68, 79, 90, 100)]
    assert grids["Table 3.2a"].headings[-1] == "90 & 100%"
    rows = [row for row in simulate().rows if row.phase == "main"]
    none, best = (np.mean([r.seconds for r in rows if r.condition == c]) for c in ("none", "100"))
    cell = f"−{none - best:.1f}"
    assert [row[-1] for row in grids["Table 3.1b"].rows] == [f"{cell}*†", None, None]
    assert [row[-1] for row in grids["Table 4.1"].rows] == [f"{cell}*", None]
    mean = example["additive"].results["condition_vs_none"]["100"]["mean"]
    assert grids["Table 4.2"].rows[0][-1] == f"−{-mean:.1f}*"


def test_anchoring_recovers_the_simulated_rates(example):
    found = example["anchoring"].results
    for field, true in (("prefix", 5), ("state", 30)):
        assert found["by_field"][field]["low"] < true < found["by_field"][field]["high"]
    assert list(found["by_level"]) == ["25", "36", "47", "58", "68", "79", "90"]


def test_the_interval_of_anchoring_holds_when_people_differ():
    rng, held = np.random.default_rng(0), 0
    word = TimingRow("", "s", 0, "58", "noun", 1.0, wrong_suggested=("state",))
    for _ in range(200):
        rows = [
            replace(word, annotator=str(who), wrong_accepted=("state",) * int(kept))
            for who, rate in enumerate(rng.beta(2, 6, 9))
            for kept in rng.random(25) < rate
        ]
        found = acceptance(rows)
        held += found.low < 25 < found.high
    assert 184 <= held <= 198


def test_a_finding_that_rests_on_an_outlier_goes_without_them():
    rows = simulate(NO_EFFECT).rows
    assert not analyse(Timings(rows), "outliers", QUICK).results["marked"]
    rushed = [
        replace(row, seconds=row.seconds / 300) if row.condition != "none" else row for row in rows
    ]
    rushed = [
        replace(new, lessons_skipped=7) if old.annotator in ("P01", "P02") else old
        for old, new in zip(rows, rushed, strict=True)
    ]
    found = analyse(data := Timings(rushed), "outliers", QUICK)
    assert found.results["marked"] == ["P01", "P02"]
    assert "skipped 7 lessons" in cautions(data)[-1]
    question, everyone, without, changed = found.panels[0].table.rows[0]
    assert (question, without, changed) == ("Suggestions, on time", "not clear", "yes")
    assert everyone.startswith("faster")


def test_a_survey_answer_is_a_covariate_of_the_command(capsys, tmp_path):
    rows = simulate(replace(NO_EFFECT, participants=12)).rows
    rows = [replace(r, seconds=r.seconds * 0.85 ** int(r.annotator[1:])) for r in rows]
    write_timings(table := tmp_path / "t.csv", rows)
    lines = [f"P{n:02},{n},Yes" for n in range(1, 12)]
    surveys = tmp_path / "s.csv"
    surveys.write_text("\n".join(["annotator,entrance_years,exit_paused", *lines]))
    words = ["analyze", str(table), "--json", "--model=additive", "--covariate"]
    assert main([*words, "years", "--surveys", str(surveys)]) == 0
    cost = json.loads(capsys.readouterr().out)["cost_model"]
    effect = cost["covariates"]["entrance_years"]
    assert effect["low"] < -15 < effect["high"] < 0
    assert cost["coefficients"]["entrance_years"] < 0
    assert "left out: 1." in cost["notes"][1]
    assert main([*words, "paused", "--surveys", str(surveys)]) == 1
    assert "Choose from: entrance_years." in capsys.readouterr().err
    assert main([*words, "years"]) == 1
    assert "add --surveys" in capsys.readouterr().err
