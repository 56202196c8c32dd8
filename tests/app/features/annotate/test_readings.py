"""Vowels, the ranked readings and the reference pane, in the real window."""

from dataclasses import fields

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices

from nuhara.corpus.store.precedence import own_vowels
from nuhara.corpus.worksheet import EVERYDAY, THESIS, Options
from nuhara.ui.annotate.reference_pane import Reference
from nuhara.ui.annotate.vowel_display import transliteration
from nuhara.ui.annotate.vowels_dialog import VowelsDialog
from nuhara.ui.theme.fonts import EAST_SYRIAC, SCRIPTS, fonts
from tests.app.harness import action, dialog, press
from tests.corpus.worksheet.samples import BOOK, KNOWN, WRITING, WROTE

WROTE_POINTED, WRITING_POINTED, BOOK_POINTED = "ܟܬܰܒ", "ܟܳܬܶܒ", "ܟܬܳܒ"


@pytest.fixture(autouse=True)
def usual_display(qapp):
    yield
    fonts().set_script(SCRIPTS[0])
    transliteration().set_shown(False)


def point_as_participle(user):
    user.press("Shift+F7")
    pointed = dialog(user.qtbot, user.shell, VowelsDialog).pointed
    assert pointed.word == WROTE_POINTED
    user.qtbot.keyClicks(pointed, "A e")
    user.qtbot.keyClick(pointed, Qt.Key.Key_Return)
    user.shell.window.activateWindow()
    user.qtbot.waitUntil(user.shell.window.isActiveWindow)
    user.wait()


def test_each_row_leads_with_its_own_vowels_in_the_scripts_tradition(open_lens):
    user = open_lens(2)
    ranked = user.lens.ranked
    assert [each.word for each in ranked.choices] == [WROTE_POINTED, WRITING_POINTED, BOOK_POINTED]
    action(user.shell, "Transliteration").trigger()
    assert ranked.choices[1].transliteration == "kāteb"
    context = user.view.presenter.context
    lines = context.passages[context.current].cells[0].lines
    assert (lines[0].transliteration, [each.headword for each in lines if each.headword]) == (
        "ktab",
        ["ܟܬܰܒ"],
    )
    fonts().set_script(EAST_SYRIAC)
    assert ranked.choices[0].word == "ܟܬܲܒ"


def test_rivals_are_named_in_plain_words(open_lens, monkeypatch):
    passive = WRITING.replace({"participle_type": "passive"})
    rivals = [(passive, 0.3), (WROTE.replace({"person": "second"}), 0.01)]
    monkeypatch.setitem(KNOWN, "ܟܬܒ", [(WROTE, 0.6), *rivals])
    user = open_lens(2)
    assert user.lens.doubt.reason.text() == "It may also be passive participle."
    assert user.lens.ranked.choices[2].summary == "second"


def test_a_persons_vowels_decide_the_analysis_until_they_are_undone(project, open_lens):
    user = open_lens(2)
    point_as_participle(user)
    stored = project.sentences()[2].words[0]
    assert (stored.form, own_vowels(stored)) == ("ܟܬܒ", WRITING_POINTED)
    assert [each.analysis for each in user.sheet.readings] == [WRITING]
    assert user.sheet.current.values == stored.suggestion.analysis == WRITING
    user.press("Ctrl+Z")
    assert [each.analysis for each in user.sheet.readings] == [WROTE, WRITING, BOOK]


def test_vowels_leave_a_decision_alone_and_reset_takes_both(project, open_lens):
    user = open_lens(2)
    user.press("Space", "Ctrl+Right")
    point_as_participle(user)
    assert project.analyses(2)[0] == WROTE
    assert "unusual" in user.lens.status.text()
    assert user.sheet.readings[0].analysis == WRITING
    user.press("Ctrl+R")
    assert (project.analyses(2)[0], project.sentences()[2].words[0].vowels) == (None, ())
    user.press("Ctrl+Z")
    assert (project.analyses(2)[0], user.sheet.current.vowels) == (WROTE, WRITING_POINTED)


def test_vowels_are_given_and_removed_by_mouse(qtbot, project, open_lens):
    user = open_lens(2)
    user.click(user.lens.vowels_button)
    asked = dialog(qtbot, user.shell, VowelsDialog)
    user.click(asked.pointed, asked.pointed.letter_rect(1).center().toPoint())
    user.click(asked.marks["ā"])
    press(asked, "Save")
    user.wait()
    assert (user.sheet.current.vowels, user.sheet.current.values) == (BOOK_POINTED, BOOK)
    user.click(user.lens.vowels_button)
    press(dialog(qtbot, user.shell, VowelsDialog), "Remove My Vowels")
    assert project.sentences()[2].words[0].vowels == ()


def test_the_reference_has_the_headword_earlier_analyses_and_this_form(qtbot, open_lens):
    user = open_lens(2)
    user.press("2", "Space")
    pane = user.lens.reference
    qtbot.waitUntil(lambda: bool(pane.reference.earlier) and pane.reference.headword == "ܟܬܰܒ")
    [earlier] = pane.reference.earlier
    assert (earlier.word, earlier.times, earlier.is_present) == (WRITING_POINTED, 1, True)
    marked = [
        (row, column, cell.form)
        for table in pane.reference.paradigm
        for row, cells in table.rows.items()
        for column, cell in cells.items()
        if cell.is_marked
    ]
    assert marked == [("m sg", "active participle", WRITING_POINTED)]


def test_a_lexicons_page_is_opened_only_by_a_click(open_lens, monkeypatch):
    opened, user = [], open_lens(2)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    user.view.presenter.reference.stop()
    pane, address = user.lens.reference, "https://lexicon.example/ktb"
    pane.show_reference(Reference("ܟܬܰܒ", links=[("Lexicon", address)]))
    assert opened == []
    user.click(pane, pane.links[address].center().toPoint())
    assert opened == [address]


def test_the_text_has_most_of_a_small_laptops_window(qtbot, open_lens):
    user = open_lens()
    window, text = user.shell.window, user.lens.context.parentWidget()
    window.resize(1366, 705)
    qtbot.waitUntil(lambda: window.height() == 705)
    assert text.width() * text.height() > window.width() * window.height() / 2


def test_the_published_lens_switches_off_every_aid_but_suggestions():
    switches = [each.name for each in fields(Options) if getattr(EVERYDAY, each.name) is True]
    assert [name for name in switches if getattr(THESIS, name)] == ["suggestions"]
