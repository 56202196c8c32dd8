import csv
import json
import subprocess
import sys
from dataclasses import replace

import lxml.html
import pytest

from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.models import additive_model
from nuhara.app.cli import main
from nuhara.study.timing_table import read_timings, write_timings
from tests.app.features.analysis.conftest import HOSTILE


def analyze(capsys, *words):
    assert main(["analyze", *map(str, words), "--json", "--sampler=numpy"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_default_json_has_effects_tests_costs_and_a_forecast(capsys, table):
    found = analyze(capsys, table, "--remaining=3600", "--rate=10", "--predict", "P02", "any", "90")
    effect = found["condition_vs_none"]["90"]
    assert effect["low"] < effect["mean"] < effect["high"] < 0 < effect["sd"]
    assert (found["model"], found["simulated"], found["converged"]) == ("default", False, True)
    assert found["accuracy"]["condition_vs_none"].keys() == {"58", "58+cp", "90"}
    assert found["tests"]["time"][1]["corrected_p"] < 0.05
    assert found["cost_model"]["coefficients"]["words"] > 0
    seconds = found["seconds_by_condition"]["none"]["mean"]
    assert found["forecast"]["cost"]["none"]["mean"] == pytest.approx(10 * seconds)
    assert found["prediction"]["mean"]["mean"] < seconds
    assert found["summary"]["propagation"]["low"] < found["summary"]["propagation"]["mean"]
    assert found["planning"]["participants"] > 3


def test_a_capped_word_is_named_and_can_be_counted_in_full(capsys, table):
    *rows, last = read_timings(table)
    write_timings(table, [*rows, replace(last, seconds=7200.0)])
    capped, full = (analyze(capsys, table, *more) for more in ([], ["--no-cap"]))
    [word] = capped["capped_words"]
    assert (word["annotator"], word["sentence"]) == (last.annotator, last.sentence)
    assert word["counted_seconds"] < word["seconds"] == 7200
    assert capped["trends"]["capped_words"] == [word]
    assert all("capped" in part["notes"][-1] for part in (capped, capped["forecast"]))
    assert full["capped_words"] == full["trends"]["capped_words"] == []
    with_cap, without = (each["seconds_by_condition"][last.condition] for each in (capped, full))
    assert with_cap["mean"] < without["mean"]
    assert additive_model(Timings(read_timings(table))).y[-1] == 7200


def test_the_word_model_imports_neither_pymc_nor_numba_nor_qt(table):
    script = (
        "import sys; from nuhara.app.cli import main; "
        f"main(['analyze', {str(table)!r}, '--model', 'additive']); "
        "print({'pymc', 'pytensor', 'numba', 'PySide6'} & sys.modules.keys())"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert b"apart from links" in printed
    assert printed.strip().endswith(b"set()")


def test_a_spreadsheets_copy_gives_the_same_result(capsys, table, tmp_path):
    rows = csv.reader(table.read_text(encoding="utf-8-sig").splitlines())
    saved = "".join(";".join(row).replace(".", ",") + ";\r\n" for row in rows)
    (copy := tmp_path / "copy.csv").write_text(saved, encoding="utf-8-sig", newline="")
    assert analyze(capsys, copy, "--model=additive") == analyze(capsys, table, "--model=additive")


def test_the_report_is_whole_self_contained_and_takes_names_as_text(qapp, capsys, table, tmp_path):
    analyze(capsys, table, "-o", report := tmp_path / "report.html")
    page = lxml.html.parse(str(report)).getroot()
    assert {"Summary", "Replication: word model", "Anchoring"} < set(page.xpath("//h2/text()"))
    assert HOSTILE in page.xpath("//td/text()")
    assert not page.xpath("//script")
    links = [link for *_, link, _ in page.iterlinks()]
    assert len(links) > 30
    assert all(link.startswith(("#", "data:image/svg+xml")) for link in links)


def test_exports_of_the_example_are_labelled_as_simulated(qapp, capsys, tmp_path):
    words = ["--example", "--model=additive", "--export", tmp_path / "out", "--figure-format=svg"]
    found = analyze(capsys, *words)
    files = list((tmp_path / "out").iterdir())
    assert found["simulated"]
    assert {path.suffix for path in files} == {".csv", ".svg"}
    assert all("simulated-data" in path.name for path in files)


def test_a_saved_posterior_narrows_the_next_round(capsys, table, tmp_path):
    saved = tmp_path / "first.json"
    analyze(capsys, "--example", "--model=additive", "--save-posterior", saved)
    alone, after = (
        analyze(capsys, table, "--model=additive", *more)["condition_vs_none"]["90"]["sd"]
        for more in ([], ["--prior", saved])
    )
    assert after < 0.8 * alone


def test_a_negative_time_is_refused_by_its_row_and_nothing_is_written(capsys, table, tmp_path):
    with table.open("a", encoding="utf-8") as file:
        file.write("P02,S13,0,none,noun,-3\n")
    assert main(["analyze", str(table), "--json", "-o", str(tmp_path / "report.html")]) == 1
    printed = capsys.readouterr()
    assert (printed.out, list(tmp_path.iterdir())) == ("", [table])
    assert "row 146: seconds is -3, which is negative" in printed.err
