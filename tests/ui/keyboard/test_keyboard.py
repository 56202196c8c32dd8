import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QToolButton

from nuhara.morph.script import ALPHABET, SEYAME
from nuhara.ui.keyboard import SyriacLineEdit
from nuhara.ui.keyboard.layouts import LAYOUTS, ROWS, chosen_layout
from nuhara.ui.keyboard.physical import latin_key
from tests.app.harness import open_shell, shell  # noqa: F401

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="uses X11's key codes")


@pytest.fixture
def field(qtbot, shell):  # noqa: F811
    """The dictionary's search field."""
    view = shell.show_view("dictionary")
    field = next(each for each in view.findChildren(SyriacLineEdit) if each.isVisible())
    qtbot.waitUntil(shell.window.isActiveWindow)
    qtbot.mouseClick(field, Qt.MouseButton.LeftButton)
    assert field.hasFocus()
    yield field
    chosen_layout().choose("Phonetic")


def click(qtbot, keyboard, text):
    [switch] = [each for each in keyboard.findChildren(QToolButton) if each.text() == text]
    qtbot.mouseClick(switch, Qt.MouseButton.LeftButton)


def real_key(field, text, code):
    plain = Qt.KeyboardModifier.NoModifier
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), plain, code, 0, 0, text)
    QApplication.sendEvent(field, event)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_has_every_letter_and_vowel(layout):
    vowels = "".join(map(chr, range(0x730, 0x740)))
    assert set(LAYOUTS[layout].values()) >= set(ALPHABET + vowels + SEYAME)


@pytest.mark.parametrize(("layout", "keys"), [("Phonetic", "mQlIka"), ("Standard", "lQgI;h")])
def test_latin_keys_type_syriac_and_wildcards_stay(qtbot, field, layout, keys):
    chosen_layout().choose(layout)
    qtbot.keyClicks(field, f"{keys} *?-1")
    assert field.text() == "ܡ\u0730ܠ\u0308ܟܐ *?-1"
    qtbot.keyClick(field, "a", Qt.KeyboardModifier.ControlModifier)
    assert field.selectedText() == field.text()


@on_x11
def test_a_system_layout_and_caps_lock_type_what_they_should(field):
    chosen_layout().choose("Standard")
    real_key(field, "ܡ", 46)
    real_key(field, ".", 58)  # the full stop of the system's Syriac layout
    real_key(field, ".", 60)  # that of a US keyboard, where the layout has zain
    real_key(field, "L", 46)
    assert field.text() == "ܡ.ܙܡ"


@on_x11
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_letter_key_is_known_by_its_place_under_a_syriac_layout(layout):
    for first, row in zip((24, 38, 52), ROWS, strict=True):
        for code, latin in enumerate(row, first):
            key, control = ord(LAYOUTS[layout][latin]), Qt.KeyboardModifier.ControlModifier
            event = QKeyEvent(QEvent.Type.KeyPress, key, control, code, 0, 0)
            assert latin_key(event) == ord(latin.upper())


def test_the_drawn_keyboard_types_without_taking_the_focus(qtbot, field):
    edits = []
    field.textEdited.connect(edits.append)
    qtbot.keyClick(field, Qt.Key.Key_Escape)
    keyboard = field.keyboard
    assert field.window().rect().contains(keyboard.geometry())
    click(qtbot, keyboard, "Standard")
    for character in ("ܡ", SEYAME, "ܠ", "ܠ"):
        qtbot.mouseClick(keyboard.key_for(character), Qt.MouseButton.LeftButton)
    click(qtbot, keyboard, "Backspace")
    click(qtbot, keyboard, "Shift")
    qtbot.mouseClick(keyboard.key_for("\u0731"), Qt.MouseButton.LeftButton)
    click(qtbot, keyboard, "Hyphen")
    assert field.text() == edits[-1] == "ܡ\u0308ܠ\u0731-"
    assert field.hasFocus()
    assert chosen_layout().name == "Standard"
    qtbot.keyClick(field, Qt.Key.Key_Tab)
    assert field.keyboard is None
