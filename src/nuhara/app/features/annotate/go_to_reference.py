"""Going to a sentence, verse or page of the text that is being annotated."""

from functools import partial

from PySide6.QtCore import QObject

from nuhara.app.features.annotate.reading_tools import READING, show_reading
from nuhara.app.jobs.threads import in_thread
from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.store import Store
from nuhara.corpus.worksheet import navigation
from nuhara.corpus.worksheet.reference_lookup import Destination, find_destinations
from nuhara.errors import NuharaError
from nuhara.ui.annotate.go_to_dialog import GoToDialog


def ask_destination(shell: Shell) -> None:
    bookmark = shell.editor.bookmark
    with shell.store.read() as db:
        found = navigation.nearest(db, [bookmark])
    if found is None:
        raise NuharaError("The project has no text yet. Import one first.")
    _DestinationSearch(shell, found[0].text_id)


class _DestinationSearch(QObject):
    """Lives as long as its dialog, and runs one search at a time."""

    def __init__(self, shell: Shell, text_id: int) -> None:
        self._dialog = GoToDialog(shell.window)
        super().__init__(self._dialog)
        self._shell = shell
        self._find = partial(_find, shell.store, shell.author, text_id)
        self._is_searching = self._is_chosen = False
        self._dialog.field.textChanged.connect(self._search)
        self._dialog.chosen.connect(self._go)
        self._dialog.open()
        self._search()

    def _search(self) -> None:
        if not self._is_searching:
            self._is_searching, typed = True, self._dialog.field.text()
            in_thread(self, partial(self._find, typed), partial(self._show, typed), self._fail)

    def _show(self, typed: str, found: list[Destination]) -> None:
        self._is_searching = False
        if typed != self._dialog.field.text():
            self._search()
            return
        self._dialog.show_places(found)
        if self._is_chosen:
            self._go()

    def _go(self) -> None:
        self._is_chosen = self._is_searching
        if not self._is_searching and self._dialog.isVisible() and (word := self._dialog.word_id):
            self._dialog.close()
            was_reading = self._shell.current_view == READING
            self._shell.go_to_word(word)
            if was_reading:
                show_reading(self._shell)

    def _fail(self, error: Exception) -> None:
        self._dialog.close()
        self._shell.report(error)


def _find(store: Store, author: str, text_id: int, typed: str) -> list[Destination]:
    with store.read() as db:
        return find_destinations(db, author, text_id, typed)
