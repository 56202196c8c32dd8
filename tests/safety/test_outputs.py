"""No output replaces a project, a study, a packet, its own input or another output."""

import argparse
import importlib
import pkgutil
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QLineEdit

from nuhara.app.cli import commands, main
from nuhara.app.cli.terminal import TerminalProgress
from nuhara.corpus.formats import read_documents, write_documents
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.morph.model_file import load_model, save_model
from nuhara.study.preparation.demo import SAMPLE
from tests.app.features.analysis.conftest import table  # noqa: F401
from tests.app.features.analysis.test_analysis_view import opened
from tests.app.harness import action, choose_file, dialog, press
from tests.links import link
from tests.safety import troubles
from tests.safety.test_window_in_trouble import dismiss, start  # noqa: F401

PROJECT, STUDY, MODEL = "project.nuhara", "study.nuhara-study", "small.nuhara-model"
WORK = (PROJECT, STUDY, "far.nuhara-packet")
# Each ends in the option for one output, and has a name that this would take.
OUTPUTS = {
    "annotate t.tsv -o": "x.tsv",
    "annotate t.tsv --format text-fabric -o": "x",
    "train t.tsv -o": "x",
    "rebuild corpora -o": "x",
    "consensus t.tsv -o": "x.tsv",
    "evaluate t.tsv --calibration-figure": "x.svg",
    "evaluate t.tsv --curve-figure": "x.svg",
    f"search {PROJECT} * -o": "x.csv",
    f"project export {PROJECT} -o": "x.tsv",
    f"project retrain {PROJECT} -o": "x",
    f"search {PROJECT} --count-by text --chart": "x.png",
    f"project export {PROJECT} --format edition -o": "x.pdf",
    f"project forecast {PROJECT} -o": "x.html",
    f"project audit {PROJECT} --draw 30 -o": "x.html",
    f"study export {STUDY} -o": "x.csv",
    f"study export {STUDY} -o a.csv --decisions": "x.csv",
    f"study export {STUDY} -o a.csv --surveys": "x.csv",
    f"study export {STUDY} -o a.csv --events": "x.csv",
    f"study export {STUDY} -o a.csv --methods": "x.md",
    "analyze --example -o": "x.html",
    "analyze --example --export": "x",
    "analyze --example --model additive --save-posterior": "x.json",
}


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def here(released, monkeypatch):
    monkeypatch.chdir(released)
    (released / "corpora" / "tei").mkdir(parents=True)
    for name in ("t.tsv", "corpora/tei/t.tsv"):
        shutil.copy(SAMPLE, name)
    return released


@pytest.fixture
def refusal(here, capsys, monkeypatch):
    """The message of a command that ends before any long work, and changes no file."""

    def run(line):
        before = everything(here)
        with monkeypatch.context() as patch:
            patch.setattr(TerminalProgress, "__call__", lambda *_: pytest.fail("Work began."))
            assert main(line.split()) == 1
        assert everything(here) == before
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize("line", OUTPUTS)
def test_no_command_replaces_work_whatever_its_file_is_called(refusal, line):
    for work in WORK:
        shutil.copy(work, OUTPUTS[line])
        assert f"{OUTPUTS[line]} holds a project" in refusal(f"{line} {OUTPUTS[line]}")


def test_every_command_with_an_output_is_tried_above():
    for found in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
        name = found.name.removeprefix(f"{commands.__name__}.").replace(".", " ")
        if not found.ispkg and name != "download":
            importlib.import_module(found.name).configure(parser := argparse.ArgumentParser())
            has_output = "[-o " in parser.format_usage() or " -o " in parser.format_usage()
            assert not has_output or any(line.startswith(name) for line in OUTPUTS), name


@pytest.mark.parametrize("trouble", [troubles.cut_short, troubles.overwrite_words])
def test_a_damaged_project_is_not_replaced(refusal, here, trouble):
    trouble(here / PROJECT)
    assert "holds a project" in refusal(f"train t.tsv -o {PROJECT}")


def test_neither_file_of_a_killed_project_is_replaced(refusal):
    for name in ("killed.nuhara", "killed.nuhara-wal"):
        assert "holds a project" in refusal(f"train t.tsv -o {name}")


@pytest.mark.parametrize(
    "line",
    [
        "train t.tsv -o t.tsv",
        "train t.tsv -o corpora/../t.tsv",
        "train t.tsv -o soft.tsv",
        "train soft.tsv -o t.tsv",
        "train t.tsv -o hard.tsv",
        "train corpora/tei -o corpora/tei/t.tsv",
        f"train t.tsv --base {MODEL} -o {MODEL}",
        "train t.tsv --scheme own.svg -o own.svg",
        "annotate t.tsv -o hard.tsv",
        "annotate corpora/tei -o corpora/tei/t.tsv",
        f"annotate t.tsv --model {MODEL} --format tsv -o {MODEL}",
        "consensus corpora/tei -o corpora/tei/t.tsv",
        "consensus t.tsv --model own.svg -o own.svg",
        "evaluate t.tsv --train own.svg --curve-figure own.svg",
        "evaluate t.tsv --model own.svg --calibration-figure own.svg",
        "rebuild corpora -o corpora/tei/t.tsv",
        "analyze --example --model additive --prior expected.json --save-posterior expected.json",
    ],
)
def test_no_command_replaces_its_own_input(refusal, line):
    if "soft" in line:
        link(Path("soft.tsv"), "t.tsv")
    Path("hard.tsv").hardlink_to("t.tsv")
    Path("own.svg").write_text("An input.")
    assert "is also to be read" in refusal(line)


def test_a_dataset_is_not_replaced_by_its_own_analysis(refusal):
    write_documents(read_documents(SAMPLE), Path("tf"), format="text-fabric")
    for source in ("tf", "tf/otype.tf"):
        assert "also to be read" in refusal(f"annotate {source} --format text-fabric -o tf")
    assert "also to be read" in refusal("train tf -o tf/otext.tf")


@pytest.mark.parametrize(
    "line",
    [
        f"study export {STUDY} -o a.csv --events corpora/../A.csv",
        f"study export {STUDY} -o corpora/a.csv --surveys link/a.csv",
        "evaluate t.tsv --curve-figure a.svg --calibration-figure a.svg",
        "analyze --example -o a.html --export a.html",
    ],
)
def test_two_outputs_never_share_a_file(refusal, line):
    if "link" in line:
        link(Path("link"), "corpora")
    assert "named for two results" in refusal(line)


def test_a_folder_of_results_replaces_no_input_in_it(table, capsys):  # noqa: F811
    folder = table.parent
    line = ["analyze", "--model", "additive", "--figure-format", "svg", "--export", str(folder)]
    assert main([*line, str(table)]) == 0
    clashing = table.replace(max(set(folder.glob("*.csv")) - {table}))
    before = everything(folder)
    assert main([*line, str(clashing), "--save-posterior", str(folder / "round.json")]) == 1
    assert "also to be read" in capsys.readouterr().err
    assert everything(folder) == before


def test_an_earlier_result_is_replaced_even_beside_the_inputs(here):
    for old in (b"", b"x", b"An earlier result."):
        (page := here / "corpora" / "tei" / "page.html").write_bytes(old)
        assert main(["annotate", "corpora/tei", "--model", MODEL, "-o", str(page)]) == 0
        assert b"<html" in page.read_bytes()


@pytest.mark.parametrize("work", WORK)
def test_no_program_replaces_work(here, work):
    before = everything(here)
    with pytest.raises(NuharaError, match="holds a project"):
        save_model(load_model(Path(MODEL)), Path(work))
    with pytest.raises(NuharaError, match="holds a project"):
        write_documents(read_documents(SAMPLE), Path(work), format="tsv")
    assert everything(here) == before


def test_a_project_that_arrives_during_the_work_is_not_replaced(here):
    with pytest.raises(NuharaError, match="holds a project"), replacing(Path("late")):
        shutil.copy(PROJECT, "late")
    assert Path("late").read_bytes() == Path(PROJECT).read_bytes()


def refusal_to_save(qtbot, shell, path):
    """Through the event loop, since a direct call would raise the error in the test."""
    chooser = dialog(qtbot, shell, QFileDialog)
    chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)  # As if they had said Yes.
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    before = path.read_bytes()
    QTimer.singleShot(0, chooser.accept)
    message = dismiss(qtbot)
    assert path.read_bytes() == before
    return message


def test_the_window_saves_nothing_over_work(qtbot, start, project, released):  # noqa: F811
    shell = start(project)
    for work in WORK:
        action(shell, "Save a Copy…").trigger()
        assert "holds a project" in refusal_to_save(qtbot, shell, released / work)


def test_the_window_saves_no_table_over_the_timings_it_shows(qtbot, start, project, table):  # noqa: F811
    shell = start(project)
    view = shell.show_view("analysis")
    press(view, "Open…")
    choose_file(qtbot, shell, table)
    qtbot.waitUntil(lambda: view.location == str(table))
    opened(qtbot, view, "additive").cards[0].export.click()
    assert "also to be read" in refusal_to_save(qtbot, shell, table)
