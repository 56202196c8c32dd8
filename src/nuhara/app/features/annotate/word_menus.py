"""The current word's actions, as items of the window's menus."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QAction

from nuhara.app.features.annotate.hooks import ANALYSIS, WordAction, hooks_of
from nuhara.app.shell.shell import Shell
from nuhara.ui.annotate.key_bindings import key_name

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView

_LENS = "annotate"


def add_word_menus(shell: Shell) -> None:
    """Once every feature has given its actions. Their keys stay the lens's, and are only named."""
    actions, items = hooks_of(shell).actions, []
    for group in dict.fromkeys(each.group for each in actions):
        menu = shell.menu("text" if group == ANALYSIS else "edit")
        menu.addSeparator()
        for action in (each for each in actions if each.group == group):
            text = f"{action.text}\t{key_name(action.keys)}" if action.keys else action.text
            items.append(menu.addAction(text, partial(_run, shell, action)))
    shell.view_changed.connect(partial(_enable, items))
    _enable(items, shell.current_view)


def _enable(items: list[QAction], view: str) -> None:
    for item in items:
        item.setEnabled(view == _LENS)


def _run(shell: Shell, action: WordAction) -> None:
    if not shell.edits_blocked:
        cast("AnnotateView", shell.show_view(_LENS)).run_word_action(action.run)
