"""Verse, translations, vowels and the reading view, in the whole window."""

from itertools import pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QToolButton

from nuhara.corpus.editing.translations import write_translation
from nuhara.corpus.editing.word_edits import delete_word
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.tokeniser import tokenise
from nuhara.corpus.worksheet import THESIS
from nuhara.morph.script import consonants
from nuhara.morph.vowels.signs import read_vowels
from nuhara.ui.annotate.vowel_display import suggested_vowels, tradition_choice
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from tests.app.harness import action, dialog, keys
from tests.corpus.editing.test_translations import translated
from tests.corpus.worksheet.samples import Agreeing


def sentence(text, ref):
    words = tokenise(text)[1]
    for word in words:
        word.ref = ref
    return words


@pytest.fixture(autouse=True)
def settings(qapp, monkeypatch):
    monkeypatch.setattr(suggested_vowels(), "value", "")
    monkeypatch.setattr(tradition_choice(), "value", "")
    monkeypatch.setattr(fonts(), "script", "Estrangela")


@pytest.fixture
def hymn(make_project):
    """As format 1 stored one: no line has a number, and the refrain has no reference."""
    sentences = [
        sentence("ܟܬܒ ܡܠܟܐ\nܟܬܒܐ ܠܗ\nܡܠܟܐ ܛܒܐ\n", "1, p. f.137v"),
        sentence("ܥܘܢܝܬܐ: ܡܠܟܐ\nܟܬܒ ܠܗ\n", ""),
        sentence("ܟܬܒ ܠܗ. (", "2"),
        sentence("ܡܠܟܐ ܛܒܐ) ܟܬܒ.", "2"),
    ]
    return make_project(sentences, analyzer=Agreeing())


def tops(pane, passage, count):
    return [pane.word_rect(passage, word).top() for word in range(count)]


def has_added_vowels(pane):
    image, ink = pane.viewport().grab().toImage(), theme().colours.added_vowel
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(0, 200, 2))
    return any(abs(p.hue() - ink.hue()) < 5 and p.saturation() > 100 for p in pixels)


def test_verse_stands_in_lines_and_is_cited_by_stanza_and_line(open_lens, hymn):
    user = open_lens(of=hymn)
    pane = user.lens.context
    assert [a < b for a, b in pairwise(tops(pane, 0, 6))] == [False, True, False, True, False]
    assert [pane.passages[0].margin(word).label for word in (0, 2, 4)] == ["1:1", "1:2", "1:3"]
    assert pane.passages[1].margin(0) == ("Refrain", True)
    user.press("Ctrl+Left", "Ctrl+Left")
    assert "Stanza 1, line 2, folio 137v" in user.lens.status.text()
    assert "6 words to check" in user.lens.status.text()
    user.press("PgDown")
    assert "Refrain" in user.lens.status.text()
    assert "Sentence" not in user.lens.status.text()


def test_an_opening_bracket_goes_with_the_next_word_even_in_the_next_sentence(open_lens, hymn):
    passages = open_lens(2, of=hymn).lens.context.passages
    assert (passages[2].cells[1].after, passages[3].cells[0].opening) == (". ", "(")


def test_translations_are_typed_beneath_their_lines(qtbot, open_lens, hymn):
    user = open_lens(of=hymn)
    pane, field = user.lens.context, user.view.translation
    user.press("F6")
    assert pane.word_rect(0, 1).bottom() <= field.y() < pane.word_rect(0, 2).top() + 1
    user.type("The king wrote 1 book")
    user.press("Tab", "Tab", "Tab")
    user.type("Refrain")
    user.press("Backtab")
    user.type("the good king")
    user.press("Return")
    assert translated(hymn.store) == {0: "The king wrote 1 book", 4: "the good king", 6: "Refrain"}
    assert not any(hymn.analyses())
    user.press("F6")
    user.type(" and lost it")
    user.press("Esc", "Ctrl+Z")
    assert translated(hymn.store) == {0: "The king wrote 1 book", 6: "Refrain"}
    assert pane.passages[0].flow.translation(5) == ""
    beneath = pane.word_rect(0, 0).bottomRight().toPoint()
    user.click(pane.viewport(), beneath + type(beneath)(-20, 12))
    assert field.toPlainText() == "The king wrote 1 book"


@pytest.mark.parametrize("way", ["click", "view", "close"])
def test_a_half_typed_translation_is_kept(open_lens, hymn, way):
    user = open_lens(of=hymn)
    user.press("F6")
    user.type("The ki")
    if way == "click":
        user.click_word(0, 3)
        assert user.sheet.index == 3
    elif way == "view":
        user.shell.show_view("texts")
    else:
        user.shell.close_project()
        user.shell.open_project(hymn.path)
    assert translated(user.shell.store) == {0: "The ki"}


@pytest.mark.parametrize("mode", [(), ("F9",)])
def test_a_colleagues_change_does_not_interrupt_a_translation(qtbot, open_lens, hymn, mode):
    user = open_lens(of=hymn)
    keys(qtbot, user.shell, *mode, "F6")
    user.type("The king ")
    delete_word(Editor(hymn.store, "Addai"), hymn.sentences()[0].words[3].id)
    user.shell.notify()
    user.type("wrote 1")
    keys(qtbot, user.shell, "Return")
    assert translated(hymn.store) == {0: "The king wrote 1"}
    view = user.shell.window.views.currentWidget()
    pane = view.pane if mode else view.lens.context
    qtbot.waitUntil(lambda: pane.passages[0].cells[3].form == "ܡܠܟܐ")
    assert not any(hymn.analyses())


def test_one_key_shows_suggested_vowels_in_a_colour_of_their_own(open_lens, hymn):
    user = open_lens(of=hymn)
    pane = user.lens.context
    assert not has_added_vowels(pane)
    user.press("F7")
    assert has_added_vowels(pane)
    assert "\u0730" in (western := pane.passages[0].cells[1].pointed)
    assert consonants(western) == "ܡܠܟܐ"
    assert pane.passages[2].cells[0].pointed
    fonts().set_script("East Syriac")
    assert "\u0732" in pane.passages[0].cells[1].pointed
    tradition_choice().choose("western")
    assert pane.passages[0].cells[1].pointed == western
    user.press("F7")
    assert not has_added_vowels(pane)


def test_the_published_lens_has_none_of_the_aids(open_lens, hymn):
    suggested_vowels().set_shown(True)
    write_translation(hymn.editor, hymn.sentences()[0].words[0].id, "The king wrote")
    user = open_lens(options=THESIS, of=hymn)
    pane = user.lens.context
    assert len(set(tops(pane, 0, 6))) == 1
    assert pane.passages[0].flow is None
    assert not any(cell.pointed for passage in pane.passages for cell in passage.cells)
    user.press("F6")
    assert user.view.translation.isHidden()
    assert "Read" not in [each.text() for each in user.lens.findChildren(QToolButton)]


def test_reading_shows_the_running_text_and_a_word_on_pointing(qtbot, open_lens, hymn):
    user = open_lens(of=hymn)
    shell = user.shell
    keys(qtbot, shell, "F9")
    view = shell.window.views.currentWidget()
    pane = view.pane
    assert not user.lens.isVisible()
    assert not any(cell.lines for cell in pane.passages[0].cells)
    # Three lines, two of a refrain, and two sentences of prose in one row.
    assert len(set(tops(pane, 0, 15))) == 6
    qtbot.mouseMove(pane.viewport(), pane.word_rect(0, 0).center().toPoint())
    qtbot.mouseMove(pane.viewport(), pane.word_rect(0, 1).center().toPoint())
    qtbot.waitUntil(view.card.isVisible)
    assert any("noun" in each.text() for each in view.card.labels)
    assert read_vowels(view.card.labels[1].text()).has_vowels
    qtbot.mouseClick(pane.viewport(), Qt.LeftButton, pos=pane.word_rect(0, 10).center().toPoint())
    keys(qtbot, shell, "F6")
    qtbot.keyClicks(QApplication.focusWidget(), "He wrote to him.")
    keys(qtbot, shell, "Return")
    assert translated(hymn.store) == {10: "He wrote to him."}
    assert len(set(tops(pane, 0, 15))) == 7
    keys(qtbot, shell, "Left", "Left", "Return")
    user.wait()
    assert (user.sheet.head.label, user.sheet.index) == ("4", 0)
    assert not action(shell, "Reading Mode").isChecked()


def test_reading_a_long_text_shows_each_word_once(qtbot, open_lens, make_project):
    lines = [sentence("ܟܬܒ ܡܠܟܐ ܠܗ\n" * (1 + n % 3) ** 4, str(n)) for n in range(1, 70)]
    user = open_lens(64, of=make_project(lines, analyzer=None), solver=None)
    keys(qtbot, user.shell, "F9")
    view = user.shell.window.views.currentWidget()
    assert "Stanza 65, line 1" in view.status.text()
    assert sum(len(each.cells) for each in view.pane.passages) == sum(map(len, lines))


def test_go_to_names_places_in_words_and_no_two_alike(qtbot, open_lens, hymn):
    user = open_lens(of=hymn)
    keys(qtbot, user.shell, "F5")
    asking = dialog(qtbot, user.shell)

    def names():
        return [
            asking.places.topLevelItem(n).text(0) for n in range(asking.places.topLevelItemCount())
        ]

    for typed, expected in [
        ("2", ["Sentence 2", "Section 2"]),
        ("stanza 1", ["Stanza 1, folio 137v"]),
        ("folio 137", ["Stanza 1, folio 137v"]),
        ("sentence 2", ["Sentence 2"]),
    ]:
        asking.field.setText(typed)
        qtbot.waitUntil(lambda expected=expected: names() == expected, timeout=10_000)


def test_editing_and_notes_are_in_the_menus(open_lens, hymn):
    user = open_lens(of=hymn)
    items = {each.text().partition("\t")[0]: each for each in user.shell.menu("edit").actions()}
    assert {"Add a Note…", "Edit or Split the Word…", "Begin a Sentence Here"} <= set(items)
    user.press("Ctrl+Left")
    items["Delete the Word"].trigger()
    words = hymn.sentences()[0].words
    assert [(each.form, each.after) for each in words[:2]] == [("ܟܬܒ", "\n"), ("ܟܬܒܐ", " ")]
    user.shell.show_view("texts")
    assert not items["Delete the Word"].isEnabled()
