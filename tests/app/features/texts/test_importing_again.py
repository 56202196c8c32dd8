"""Dropping a file whose text the project has."""

import pytest

from nuhara.app.features.texts.jobs import ExportRequest, export_texts
from nuhara.corpus.document import Status
from nuhara.corpus.records import Annotation
from nuhara.progress import silent
from tests.app.features.texts.test_texts import drop, words_of
from tests.app.harness import PATIENCE, dialog, press, settle, titles
from tests.corpus.store.builders import stored_words


@pytest.fixture
def sheet(qtbot, shell, tmp_path):
    """An export, in which the second word's root has been edited."""
    (tmp_path / "letter.txt").write_text("ܘܐܡܪ ܡܠܟܐ ܠܗ. ܫܠܡܐ ܠܟ ܥܒܕܐ.", encoding="utf-8")
    drop(shell, tmp_path / "letter.txt")
    settle(qtbot, shell)
    path = tmp_path / "sheet.tsv"
    export_texts(shell.store, ExportRequest(None, None, "tsv"), path, silent)
    edit(path, "\tܡܠܟ\t", "\tܙܙܙ\t")
    return path


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def corrected(shell):
    labels = (word.labels[0] for word in words_of(shell))
    return [each.analysis["root"] for each in labels if each.status is Status.CORRECTED]


def test_a_sorted_sheet_gives_its_edits_and_says_what_was_kept(qtbot, shell, sheet):
    header, *rows = sheet.read_text(encoding="utf-8").splitlines()
    sheet.write_text("\n".join([header, *sorted(rows, key=len)]), encoding="utf-8")
    word = stored_words(shell.store.location)[0]
    made = Annotation(word.suggestion.analysis.replace({"root": "ܐܐ"}), Status.CORRECTED)
    shell.editor.annotate("Choose root", {word.id: made})
    drop(shell, sheet)
    summary = dialog(qtbot, shell)
    assert "1 taken from the file, 1 kept as in the project" in summary.heading.text()
    assert "sentence 1, word 2 (ܡܠܟܐ)" in summary.words.text()
    assert (titles(shell.store), corrected(shell)) == (["letter"], ["ܐܐ", "ܙܙܙ"])


@pytest.mark.parametrize("answer", ["Compare Editions…", "Add as a Separate Text", "Cancel"])
def test_a_respelt_copy_is_offered_as_a_corrected_edition(qtbot, shell, sheet, answer):
    edit(sheet, "ܥܒܕܐ", "ܥܒ̈ܕܐ")
    drop(shell, sheet)
    question = dialog(qtbot, shell)
    assert question.heading.text() == "Is this a corrected edition of “letter”?"
    press(question, answer)
    if answer == "Compare Editions…":
        press(dialog(qtbot, shell), "Import Edition")
    if answer != "Cancel":
        qtbot.waitUntil(
            lambda: not shell.tasks.is_busy and bool(corrected(shell)), timeout=PATIENCE
        )
    expected = {"Compare Editions…": ["ܥܒ̈ܕܐ"], "Add as a Separate Text": ["ܥܒܕܐ", "ܥܒ̈ܕܐ"]}
    assert [word.form for word in words_of(shell)[5::6]] == expected.get(answer, ["ܥܒܕܐ"])
    assert corrected(shell) == ([] if answer == "Cancel" else ["ܙܙܙ"])
