"""The open project's dictionary, kept loaded for the lens and the Dictionary view."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.threads import report_unhandled
from nuhara.app.shell.shell import Shell
from nuhara.corpus.dictionary.citation_forms import dictionary_words
from nuhara.corpus.dictionary.dictionary import TABLES, Dictionary
from nuhara.corpus.dictionary.lookup import Remembered, entry_lookup, load_remembered
from nuhara.corpus.records import Changed
from nuhara.corpus.sources.catalogue import missing_meanings
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.dictionary import word_glosses
from nuhara.corpus.worksheet import EntrySummary
from nuhara.morph.analysis import Analysis
from nuhara.morph.dictionary_words import DictionaryWords
from nuhara.morph.scheme_file import is_syriac

_RETRY_MILLISECONDS = 2000


class DictionaryService(QObject):
    changed = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._requests, self._recalls = LatestRequests(self), LatestRequests(self)
        self._remembered: Remembered = {}
        self.missing: list[str] = []
        """The sources of meanings that were not here when it was loaded."""
        self.dictionary = Dictionary()
        self._entries: Callable[[Analysis], Sequence[EntrySummary]] = lambda analysis: ()
        # Later, or the thread would share the interpreter with the building of the first view.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._start_loading)
        shell.project_opened.connect(self.reload)
        shell.project_closing.connect(self._forget)
        shell.data_changed.connect(self._on_data_changed)
        shell.view_changed.connect(self._look_for_sources)

    def entries(self, analysis: Analysis) -> Sequence[EntrySummary]:
        return self._entries(analysis)

    def complete(self, field: str, typed: str) -> Iterable[str]:
        return self.dictionary.complete(field, typed)

    def reload(self) -> None:
        self.missing = missing_meanings()
        self._soon.start(0)

    def _start_loading(self) -> None:
        self._requests.in_thread(
            partial(_load, self._shell.store), self._on_loaded, self._on_failed
        )
        self._recall()

    def _on_data_changed(self, changed: Changed | None) -> None:
        if changed is None or changed.tables & TABLES:
            self.reload()
        elif word_glosses.name in changed.tables:
            self._recall()

    def _look_for_sources(self) -> None:
        """They may have come with other corpora, which changes nothing in the project."""
        if self._shell.has_project and self.missing and self.missing != missing_meanings():
            self.reload()

    def _forget(self) -> None:
        self._soon.stop()
        self._requests.cancel()
        self._recalls.cancel()
        self._remembered = {}
        self.dictionary = Dictionary()
        self._entries = lambda analysis: ()

    def _on_loaded(self, loaded: tuple[Dictionary, DictionaryWords]) -> None:
        dictionary, words = loaded
        self._shell.analyzers.use_dictionary(words)
        self._use(dictionary)

    def _on_failed(self, error: Exception) -> None:
        if isinstance(error, ServerUnavailableError):
            self._soon.start(_RETRY_MILLISECONDS)
        else:
            report_unhandled(error)

    def _use(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._entries = entry_lookup(dictionary, self._remembered)
        self.changed.emit()

    def _recall(self) -> None:
        work = partial(_load_remembered, self._shell.store, self._shell.editor.author)
        self._recalls.in_thread(work, self._on_recalled, self._on_failed)

    def _on_recalled(self, remembered: Remembered) -> None:
        if remembered != self._remembered:
            self._remembered = remembered
            self._use(self.dictionary)


def _load(store: Store) -> tuple[Dictionary, DictionaryWords]:
    with store.read() as db:
        dictionary = Dictionary.load(db)
    return dictionary, dictionary_words(dictionary.entries() if is_syriac(store.scheme) else ())


def _load_remembered(store: Store, author: str) -> Remembered:
    with store.read() as db:
        return load_remembered(db, author)
