"""The Help menu."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence

from nuhara.app.shell.shell import Shell
from nuhara.places import log_folder
from nuhara.resources import manual_folder
from nuhara.ui.window.about import about_dialog, shortcuts_dialog
from nuhara.ui.window.manual import Manual


def install(shell: Shell) -> None:
    logs = QUrl.fromLocalFile(log_folder())
    for text, run, keys in (
        ("&Manual", lambda: show_manual(shell), "F1"),
        ("&Keyboard Shortcuts", lambda: _show_shortcuts(shell), "Ctrl+/"),
        ("Show the &Log", lambda: QDesktopServices.openUrl(logs), ""),
        ("&About Nuhara", lambda: about_dialog(shell.window).open(), ""),
    ):
        shell.add_action("help", text, run, keys, needs_project=False)


def show_manual(shell: Shell, page: str = "") -> None:
    """`page` is a file of `docs/`, such as "projects.md"."""
    manual = shell.window.findChild(Manual) or Manual(shell.window, manual_folder())
    if page:
        manual.show_page(page)
    manual.show()
    manual.raise_()
    manual.activateWindow()


def _show_shortcuts(shell: Shell) -> None:
    groups = dict(shell.shortcuts)
    for menu in shell.window.menus.values():
        keys = [
            (
                action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
                action.iconText().rstrip("…"),
            )
            for action in menu.actions()
            if action.isVisible() and not action.shortcut().isEmpty()
        ]
        if keys:
            groups[f"{menu.menuAction().iconText()} menu"] = keys
    shortcuts_dialog(shell.window, groups).open()
