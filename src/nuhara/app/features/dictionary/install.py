"""The Dictionary view, and the lens's glosses, homographs and completions."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices

from nuhara.app.features.annotate.hooks import WordAction, hooks_of
from nuhara.app.features.dictionary.dictionary_service import DictionaryService
from nuhara.app.shell.shell import Building, Shell
from nuhara.corpus.dictionary.entry import HEADWORD
from nuhara.corpus.dictionary.links import CAL, SEDRA_IV
from nuhara.corpus.document import has_glosses
from nuhara.corpus.records import Changed
from nuhara.corpus.worksheet import MEANING
from nuhara.ui.widgets.controls import Page

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView

_VIEW = "dictionary"


def install(shell: Shell) -> None:
    service = DictionaryService(shell)
    look_up = WordAction(
        "Look Up in the Dictionary", partial(_look_up, shell, service), "Ctrl+Shift+D"
    )
    meaning = WordAction("Choose or Type the Meaning", _enter_meaning, "Ctrl+M")
    links = [WordAction(f"Open in {name}", partial(_open_link, name)) for name in (SEDRA_IV, CAL)]
    hooks = hooks_of(shell)
    hooks.entries = service.entries
    hooks.completions.append(service.complete)
    hooks.actions.extend([meaning, look_up, *links])
    hooks.on_built.append(partial(_refresh_on_change, service))
    hooks.on_built.append(partial(_add_notice, shell, service))
    shell.add_view(_VIEW, partial(_build, shell))
    shell.add_shortcuts("Dictionary", [(each.keys, each.text) for each in (meaning, look_up)])


def _refresh_on_change(service: DictionaryService, view: "AnnotateView") -> None:
    # The timer dies with the view, and its connection with it.
    soon = QTimer(view, singleShot=True)
    soon.timeout.connect(lambda: view.refresh(Changed()))
    service.changed.connect(soon.start)


def _add_notice(shell: Shell, service: DictionaryService, view: "AnnotateView") -> None:
    from nuhara.app.features.dictionary.missing_meanings import MissingMeanings
    from nuhara.ui.dictionary.missing_notice import MissingMeaningsNotice

    if has_glosses(shell.store.scheme) and shell.store.scheme.right_to_left:
        view.lens.notices.addWidget(notice := MissingMeaningsNotice())
        MissingMeanings(shell, service, notice)


def _enter_meaning(view: "AnnotateView") -> None:
    if view.sheet and MEANING in view.sheet.rows():
        view.enter_row(MEANING)
    else:
        view.tell("This task has no headwords, so its words have no meanings.")


def _open_link(lexicon: str, view: "AnnotateView") -> None:
    sheet = view.sheet
    entry = sheet.entry_of(sheet.current.values, sheet.current.entry) if sheet else None
    if entry and (address := dict(entry.links).get(lexicon)):
        QDesktopServices.openUrl(address)
    else:
        view.tell("This word has no Syriac headword yet.")


def _build(shell: Shell) -> Building:
    from nuhara.app.features.dictionary.controller import DictionaryController
    from nuhara.ui.dictionary.view import DictionaryView

    yield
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
