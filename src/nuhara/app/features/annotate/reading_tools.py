"""The commands for reading a text: translating it, showing its vowels, and the reading view."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QToolButton, QWidget

from nuhara.app.features.annotate.hooks import hooks_of
from nuhara.app.shell.shell import Shell
from nuhara.ui.annotate.vowel_display import suggested_vowels

if TYPE_CHECKING:
    from nuhara.app.features.annotate.reading_view import ReadingView
    from nuhara.app.features.annotate.view import AnnotateView

READING, _LENS = "reading", "annotate"
_KEYS = (
    ("Left, Right", "Point at the next word, or the previous one"),
    ("Up, Down, Space", "Scroll"),
    ("Enter, Esc", "Annotate the marked word"),
)


def install(shell: Shell) -> None:
    shown = suggested_vowels()
    translate = shell.add_action("text", "&Translate", partial(_translate, shell), "F6")
    translate.setToolTip("Translate this sentence or line")
    vowels = shell.add_action(
        "view", "Suggested &Vowels", lambda: shown.set_shown(not shown.is_shown), "F7"
    )
    vowels.setIconText("Vowels")
    vowels.setToolTip("Show the text with suggested vowels")
    read = shell.add_action("view", "&Reading Mode", partial(_toggle_reading, shell), "F9")
    read.setIconText("Read")
    read.setToolTip("Show only the text and its translation")
    for action in (vowels, read):
        action.setCheckable(True)
    vowels.setChecked(shown.is_shown)
    shell.view_changed.connect(lambda name: read.setChecked(name == READING))
    actions = translate, vowels, read
    for action in actions:
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.toolTip()} ({keys})")
    hooks_of(shell).on_built.append(partial(_add_to_lens, actions))
    shell.add_view(READING, partial(_build, shell, actions))
    shell.add_shortcuts("Reading", _KEYS)
    read.triggered.connect(lambda: read.setChecked(shell.current_view == READING))


def show_reading(shell: Shell) -> None:
    """At the lens's word. A project with no text has nothing to read."""
    if (lens := _lens(shell)) and (word := lens.word):
        cast("ReadingView", shell.show_view(READING)).open(word.id)
        shell.window.sidebar.mark(_LENS)


def _lens(shell: Shell) -> "AnnotateView | None":
    view = shell.show_view(_LENS)
    return cast("AnnotateView", view) if shell.current_view == _LENS else None


def _toggle_reading(shell: Shell) -> None:
    if shell.current_view == READING:
        cast("ReadingView", shell.show_view(READING)).annotate()
    else:
        show_reading(shell)


def _translate(shell: Shell) -> None:
    if shell.current_view == READING:
        cast("ReadingView", shell.show_view(READING)).translate()
    elif lens := _lens(shell):
        lens.translate()


def _build(shell: Shell, actions: tuple[QAction, ...]) -> QWidget:
    from nuhara.app.features.annotate.reading_view import ReadingView

    view = ReadingView(shell)
    _add_buttons(view.bar, actions)
    return view


def _add_to_lens(actions: tuple[QAction, ...], view: "AnnotateView") -> None:
    if view.options.verse:
        _add_buttons(view.lens.tools, actions)


def _add_buttons(bar: QBoxLayout, actions: tuple[QAction, ...]) -> None:
    for action in actions:
        # `setDefaultAction` would have the action's wrapper die with the project's view.
        button = QToolButton()
        button.setCheckable(action.isCheckable())
        button.setChecked(action.isChecked())
        button.setText(action.iconText())
        button.setToolTip(action.toolTip())
        button.clicked.connect(action.trigger)
        action.toggled.connect(button.setChecked)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar.addWidget(button)
