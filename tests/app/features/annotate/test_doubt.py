"""Doubt and its reasons with the shipped model, in the real window and through `annotate`."""

import csv

import pytest
from PySide6.QtCore import Qt

from nuhara.app.cli import main
from nuhara.corpus.dictionary.citation_forms import dictionary_words
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.sources.download import copy_from
from nuhara.corpus.worksheet import THESIS
from nuhara.morph.any_model import with_lexemes
from nuhara.morph.model_file import load_model
from nuhara.ui.annotate.doubt_line import ExpansionDialog
from tests.app.harness import dialog

DEBTS, LOVE, EITHER = "ܚܰܘ̈ܒܶܐ", "ܚܽܘܒܳܐ", "ܚܘܒܐ"


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture
def lens_on(make_project, open_lens, model):
    def open_text(text, solver=model, **rest):
        return open_lens(of=make_project([text], analyzer=solver), solver=solver, **rest)

    return open_text


def said(user):
    line = user.lens.doubt
    return line.expansion.text() * line.expansion.isVisible(), line.reason.text()


def test_the_lens_says_why_each_word_is_doubted(lens_on):
    user = lens_on("ܠܡܕܝܢܬܐ ܕܢܥܒܪ ܢܒ[.]ܐ ܙܩܦܛܘܢܝܣ ܒܝܘܡ ܏ܟܕ")
    lines = []
    for _ in range(6):
        lines.append(said(user))
        user.press("Ctrl+Left")
    assert lines[0] == ("", "")
    assert lines[1][1].startswith(("It may also be", "Words of this kind"))
    assert lines[2] == ("ܢܒܝܐ", "Some letters are lost.")
    assert lines[3] == ("", "The headword is new to the analyzer.")
    assert lines[5] == ("24", "")


def test_the_published_studys_lens_gives_no_reason(lens_on):
    assert not lens_on("ܢܒ[.]ܐ", options=THESIS).lens.doubt.isVisible()


def test_a_typed_expansion_is_analysed_and_undone(lens_on, qtbot):
    user = lens_on("܏ܩܕ ܐܬܐ")
    assert said(user)[0] == "ܩܕܝܫܐ"
    user.click(user.lens.doubt.expansion)
    asked = dialog(qtbot, user.shell, ExpansionDialog)
    asked.word.setText("ܡܠܟܐ")
    assert not asked.save.isEnabled()
    asked.word.setText("ܩܕܡܝܐ")
    qtbot.keyClick(asked.word, Qt.Key.Key_Return)
    user.shell.window.activateWindow()
    qtbot.waitUntil(lambda: user.sheet.current.values["headword"] == "ܩܕܡܝܐ")
    assert (said(user)[0], user.sheet.current.values["stem"]) == ("ܩܕܡܝܐ", "ܩܕ")
    user.view.editor.undo()
    qtbot.waitUntil(lambda: said(user)[0] == "ܩܕܝܫܐ")


def test_an_accepted_abbreviation_keeps_its_expansion(lens_on):
    user = lens_on("ܘܥܠ܏ܘ ܐܬܐ")
    user.press("1", "Ctrl+Right")
    assert user.sheet.current.decided
    assert said(user) == ("ܘܥܠܘܗܝ", "")


def test_vowels_choose_a_homograph_which_is_otherwise_doubted(lens_on, model, data, qtbot):
    copy_from(data, ["sedra3"])
    solver = with_lexemes(model, dictionary_words(Dictionary.installed().entries()))
    user = lens_on(f"{EITHER} ܐܘ {DEBTS} ܐܘ {LOVE}", solver)
    qtbot.waitUntil(lambda: "debt" in user.sheet.meaning_at(2))
    assert "love" in user.sheet.meaning_at(4)
    assert said(user)[1] == "Several dictionary entries are spelled like this."
    assert [user.sheet.is_doubtful(at) for at in (0, 2, 4)] == [True, False, False]


def test_annotate_gives_the_same_meanings_and_doubt(data, tmp_path):
    copy_from(data, ["sedra3"])
    (tmp_path / "in.txt").write_text(f"{EITHER} ܐܘ {DEBTS}", encoding="utf-8")
    assert main(["annotate", str(tmp_path / "in.txt"), "-o", str(tmp_path / "out.tsv")]) == 0
    with (tmp_path / "out.tsv").open(encoding="utf-8-sig") as file:
        either, _, debts = csv.DictReader(file, delimiter="\t")
    assert float(either["confidence"]) < 0.9 <= float(debts["confidence"])
    assert "debt" in debts["gloss"]
    assert "love" not in debts["gloss"]
