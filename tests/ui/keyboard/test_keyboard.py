import os
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QToolButton

from nuhara.morph.script import ALPHABET, SEYAME
from nuhara.ui.annotate.key_bindings import rank_of, typed_letter
from nuhara.ui.keyboard import SyriacLineEdit, physical
from nuhara.ui.keyboard.layouts import LAYOUTS, ROWS, chosen_layout
from nuhara.ui.keyboard.physical import is_command, latin_key
from tests.app.harness import open_shell, shell  # noqa: F401

on_a_pc = pytest.mark.skipif(sys.platform == "darwin", reason="uses the PC's key codes")
HELD = Qt.KeyboardModifier
ALTGR = {
    "win32": HELD.ControlModifier | HELD.AltModifier,
    "darwin": HELD.AltModifier,
    "linux": HELD.GroupSwitchModifier,
}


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


def scan_code(x11_code):
    return x11_code - 8 * (os.name == "nt")


def real_key(field, text, code, held=HELD.NoModifier):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), held, scan_code(code), 0, 0, text)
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


@on_a_pc
def test_a_system_layout_and_caps_lock_type_what_they_should(field):
    chosen_layout().choose("Standard")
    real_key(field, "ܡ", 46)
    real_key(field, ".", 58)  # the full stop of the system's Syriac layout
    real_key(field, ".", 60)  # that of a US keyboard, where the layout has zain
    real_key(field, "L", 46)
    assert field.text() == "ܡ.ܙܡ"


@on_a_pc
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_letter_key_is_known_by_its_place_under_a_syriac_layout(layout):
    for first, row in zip((24, 38, 52), ROWS, strict=True):
        for code, latin in enumerate(row, first):
            key, control = ord(LAYOUTS[layout][latin]), Qt.KeyboardModifier.ControlModifier
            event = QKeyEvent(QEvent.Type.KeyPress, key, control, scan_code(code), 0, 0)
            assert latin_key(event) == ord(latin.upper())


@pytest.fixture(params=ALTGR)
def altgr(request, monkeypatch):
    """What each system reports for it."""
    monkeypatch.setattr(physical, "sys", SimpleNamespace(platform=request.param))
    return ALTGR[request.param]


def test_altgr_types_the_letters_that_stand_on_brackets(field, altgr):
    chosen_layout().choose("Standard")
    real_key(field, "]", 18, altgr)  # German: AltGr+9
    real_key(field, "}", 19, altgr)
    real_key(field, "[", 41, altgr)  # Czech: AltGr+F
    assert field.text() == "ܕ\u074aܓ"


def test_altgr_is_no_command_and_takes_no_analysis(altgr):
    bracket = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_6, altgr, "]")
    assert (typed_letter(bracket), is_command(bracket)) == ("]", False)
    assert not is_command(QKeyEvent(QEvent.Type.KeyPress, ord("Ł"), altgr, "ł"))
    if altgr != HELD.GroupSwitchModifier:  # X11 reports the bracket's key, and not the digit's.
        assert rank_of(bracket, is_typing=True) is None


@pytest.mark.usefixtures("altgr")
def test_real_commands_stay_commands():
    both = HELD.ControlModifier | HELD.AltModifier
    assert is_command(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, both, "\r"))
    assert is_command(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_A, both, "a"))
    assert is_command(QKeyEvent(QEvent.Type.KeyPress, ord("]"), HELD.ControlModifier, "]"))
    first = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, HELD.AltModifier, "¡")  # as on a Mac
    assert rank_of(first, is_typing=True) == 0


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
