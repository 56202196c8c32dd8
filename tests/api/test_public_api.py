"""What `import nuhara` offers, against what the commands write."""

import csv
import gc
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import nuhara
from nuhara.app.cli import main
from nuhara.study.preparation.demo import SAMPLE

TEXT = "ܐܡܪ ܡܠܟܐ ܠܗ. ܘܟܬܒ ܐܓܪܬܐ."
DESIGN = """format = 1
[sentences]
practice = 1
main = 2
extra = 0
longest = 4
[conditions]
main = ["none", "100"]
"""


def run(*arguments):
    assert main(list(map(str, arguments))) == 0


def assert_same_as_table(rows, path, but=("title",)):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert table
    for row, line in zip(rows, table, strict=True):
        assert [name for name in row if name in line] == list(line)
        for name in row.keys() - but:
            is_number = isinstance(row[name], int | float)
            assert (row[name] if is_number else row[name] or "") == (
                float(line[name]) if is_number else line[name]
            ), name


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("king.txt").write_text(TEXT, encoding="utf-8")


@pytest.fixture
def project():
    run("project", "create", "work.nuhara")
    run("project", "import", "work.nuhara", SAMPLE, "--annotator", "Mary")
    run("project", "import", "work.nuhara", "king.txt")
    return nuhara.open_project("work.nuhara")


def test_importing_the_package_loads_nothing_else():
    code = "import sys, nuhara; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith(("nuhara", "numpy", "sqlal"))] == ["nuhara"]


def test_every_public_name_is_listed_and_documented():
    for name in nuhara.__all__:
        assert name in dir(nuhara)
        assert getattr(nuhara, name).__doc__
    assert not hasattr(nuhara, "analyze_everything")


def test_a_string_gives_a_data_frame():
    frame = pd.DataFrame(nuhara.analyse(TEXT))
    assert list(frame["headword"]) == ["ܐܡܪ", "ܡܠܟܐ", "ܠ", "ܟܬܒ", "ܐܓܪܬܐ"]
    assert list(frame["position"]) == [0, 1, 2, 0, 1]
    assert frame["confidence"].between(0, 1).all()
    assert {type(row["status"]) for row in nuhara.analyse(TEXT)} == {str}


@pytest.mark.parametrize("repeats", [1, 6000], ids=["short", "read in pieces"])
def test_a_file_gives_the_rows_that_annotate_writes(repeats):
    Path("king.txt").write_text(f"{TEXT}\n" * repeats, encoding="utf-8")
    run("annotate", "king.txt", "-o", "king.csv")
    rows = nuhara.analyse_file("king.txt")
    assert_same_as_table(rows, "king.csv")
    assert {row["title"] for row in rows} == {"king"}


def test_a_tables_filled_cells_and_own_columns_stay_as_they_are():
    Path("t.tsv").write_text("sentence\tword\taspect\tmine\n1\tܐܡܪ\tparticiple\t=x\n", "utf-8")
    with pytest.warns(UserWarning, match="mine"):
        [row] = nuhara.analyse_file(Path("t.tsv"))
    assert (row["aspect"], row["category"], row["mine"]) == ("participle", "verb", "=x")


def test_a_model_for_another_task_gives_its_own_columns():
    Path("t.tsv").write_text("sentence\tword\tsentiment\n1\tgood\tpositive\n2\tbad\tnegative\n")
    run("train", "t.tsv", "--scheme", "sentiment", "-o", "m.nuhara-model")
    assert nuhara.analyse("good", model="m.nuhara-model")[0]["sentiment"] == "positive"


def test_what_a_reader_left_out_is_a_warning_at_the_callers_line():
    body = f"<text><body><p>{TEXT}<note>A note</note></p></body></text>"
    Path("a.xml").write_text(f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{body}</TEI>', "utf-8")
    with pytest.warns(UserWarning, match="note") as caught:
        nuhara.analyse_file("a.xml")
    assert caught[0].filename == __file__


def test_a_project_gives_the_rows_that_it_exports(project):
    project.export("all.csv")
    assert_same_as_table(project.rows(), "all.csv")
    assert set(pd.DataFrame(project.rows())["title"]) == set(project.titles())
    assert [row["word"] for row in project.rows(text="king")] == TEXT.replace(".", "").split()


def test_rows_edited_in_pandas_come_back_as_corrections(project):
    frame = pd.DataFrame(project.rows())
    frame.loc[(frame["title"] == "king") & (frame["word"] == "ܡܠܟܐ"), "number"] = "plural"
    frame.to_csv("edited.csv", index=False)
    run("project", "import", "work.nuhara", "edited.csv")
    assert len(project.titles()) == 2
    [changed] = [row for row in project.rows(text="king") if row["status"] != "suggested"]
    assert (changed["word"], changed["number"]) == ("ܡܠܟܐ", "plural")


def test_search_gives_the_commands_lines(project, capsys):
    capsys.readouterr()
    run("search", "work.nuhara", "headword=ܐܡܪ", "*", "--json", "--limit", 1000)
    lines = json.loads(capsys.readouterr().out)["lines"]
    assert lines
    assert project.search("headword=ܐܡܪ *") == lines


def test_a_project_is_still_found_from_another_folder(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    assert "king" in project.titles()


def test_a_study_gives_the_timings_that_it_exports():
    Path("design.toml").write_text(DESIGN)
    run("study", "create", "s.nuhara-study", "--gold", SAMPLE, "--design", "design.toml")
    run("study", "simulate", "s.nuhara-study", "--participants", 2)
    run("study", "export", "s.nuhara-study", "-o", "t.csv", "--all")
    assert_same_as_table(nuhara.study_timings("s.nuhara-study", everything=True), "t.csv", ())
    assert set(pd.DataFrame(nuhara.study_timings("s.nuhara-study"))["phase"]) == {"main"}


def test_bad_input_is_explained(project):
    for call, said in [
        (lambda: nuhara.analyse("king.txt"), "analyse_file"),
        (lambda: nuhara.analyse(""), "no words"),
        (lambda: nuhara.analyse(TEXT, model="lost.nuhara-model"), "lost"),
        (lambda: nuhara.analyse_file("lost.txt"), "lost"),
        (lambda: nuhara.open_project("lost.nuhara"), "lost"),
        (lambda: nuhara.study_timings("work.nuhara"), "work"),
        (lambda: project.rows(text="kong"), "closest is 'king'"),
        (lambda: project.rows(annotator="Marry"), "Mary"),
        (lambda: project.search("annotator=Marry"), "Mary"),
        (lambda: project.search("*", marks="some"), "seyame"),
        (lambda: project.export("work.nuhara", format="tsv"), "work"),
    ]:
        with pytest.raises(nuhara.NuharaError, match=said):
            call()
    assert project.rows()
    with pytest.raises(TypeError, match="analyse_file"):
        nuhara.analyse(Path("king.txt"))


def test_analysing_leaves_the_callers_garbage_collection_as_it_was():
    before = gc.get_threshold()
    gc.set_threshold(123, 4, 5)
    try:
        nuhara.analyse("ܐܡܪ ܡܠܟܐ")
        assert gc.get_threshold() == (123, 4, 5)
    finally:
        gc.set_threshold(*before)
