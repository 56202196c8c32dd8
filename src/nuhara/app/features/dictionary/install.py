"""The Dictionary view, and the lens's glosses, homographs and completions."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from nuhara.app.features.annotate.hooks import WordAction, hooks_of
from nuhara.app.features.dictionary.dictionary_service import DictionaryService
from nuhara.app.shell.shell import Shell
from nuhara.corpus.dictionary.entry import HEADWORD
from nuhara.corpus.records import Changed
from nuhara.ui.widgets.controls import Page

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView

_VIEW = "dictionary"


def install(shell: Shell) -> None:
    service = DictionaryService(shell)
    look_up = WordAction(
        "Look Up in the Dictionary", partial(_look_up, shell, service), "Ctrl+Shift+D"
    )
    hooks = hooks_of(shell)
    hooks.entries = service.entries
    hooks.completions.append(service.complete)
    hooks.actions.append(look_up)
    hooks.on_built.append(partial(_refresh_on_change, service))
    shell.add_view(_VIEW, partial(_build, shell))
    shell.add_shortcuts("Dictionary", [(look_up.keys, look_up.text)])


def _refresh_on_change(service: DictionaryService, view: "AnnotateView") -> None:
    # The timer dies with the view, and its connection with it.
    soon = QTimer(view, singleShot=True)
    soon.timeout.connect(lambda: view.refresh(Changed()))
    service.changed.connect(soon.start)


def _build(shell: Shell) -> QWidget:
    from nuhara.app.features.dictionary.controller import DictionaryController
    from nuhara.ui.dictionary.view import DictionaryView

    scheme = shell.store.scheme
    if HEADWORD not in scheme:
        page = Page("Dictionary", f"This task has no field “{HEADWORD}”, so it has no dictionary.")
        page.body.addStretch()
        return page
    view = DictionaryView(scheme)
    DictionaryController(shell, view)
    return view


def _look_up(shell: Shell, service: DictionaryService, view: "AnnotateView") -> None:
    from nuhara.app.features.dictionary.controller import DictionaryController

    draft = view.sheet.current if view.sheet else None
    entry = service.dictionary.entry_for(draft.values, draft.entry) if draft else None
    if entry is None:
        view.tell("This word has no headword yet.")
    elif controller := shell.show_view(_VIEW).findChild(DictionaryController):
        controller.go_to(entry.id)
