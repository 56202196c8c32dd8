"""Which analyzer serves the open project."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QObject, QTimer, Signal

from nuhara.app.jobs.analyzer_loader import AnalyzerLoader, analyzer_with_lexemes, shipped_analyzer
from nuhara.app.jobs.threads import in_thread
from nuhara.app.shell.open_project import OpenProject
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.dictionary_words import DictionaryWords
from nuhara.morph.scheme_file import syriac_scheme

AnalyzerSource: TypeAlias = Callable[[OpenProject], Callable[[], Analyzer] | None]
"""Answers with a picklable function that loads an analyzer, or None to leave it to the others."""


class Analyzers(QObject):
    changed = Signal()
    failed = Signal(object)
    loading = Signal(object)
    """The `AnalyzerLoader` that has begun to load."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Analyzer | None = None
        """None until it has loaded, and for a scheme that has none."""
        self.loader: AnalyzerLoader | None = None
        self._project: OpenProject | None = None
        self._providers: list[AnalyzerSource] = [_shipped]
        self._offered: list[Callable[[], Analyzer]] = []
        self._fallbacks: list[Callable[[], Analyzer]] = []
        self._words = DictionaryWords()

    def add_provider(self, provider: AnalyzerSource) -> None:
        """The latest provider with an answer wins. If its analyzer fails to load, the next does."""
        self._providers.insert(0, provider)

    def serve(self, project: OpenProject | None) -> None:
        self._project = project
        self.current, self._words = None, DictionaryWords()
        self.reload()

    def use_dictionary(self, words: DictionaryWords) -> None:
        """Have the analyzer know these words too."""
        if words != self._words:
            self._words = words
            self._load_first()

    def reload(self) -> None:
        """Ask the providers again. The old analyzer serves until the new one is ready."""
        project = self._project
        answers = [provider(project) for provider in self._providers] if project else []
        self._offered = [each for each in answers if each]
        self._load_first()

    def _load_first(self) -> None:
        self._fallbacks = [
            partial(analyzer_with_lexemes, each, self._words) for each in self._offered
        ]
        self._load_next()

    def _load_next(self) -> None:
        self.loader = AnalyzerLoader(self._fallbacks.pop(0)) if self._fallbacks else None
        if self.loader is None:
            self.current = None
            self.changed.emit()
            return
        # Later, or the thread would share the interpreter with the building of the first view.
        QTimer.singleShot(0, self, partial(self._start_loading, self.loader))
        self.loading.emit(self.loader)

    def _start_loading(self, loader: AnalyzerLoader) -> None:
        if loader == self.loader:
            loaded, failed = partial(self._on_loaded, loader), partial(self._on_load_failed, loader)
            in_thread(self, loader.load, loaded, failed)

    def _on_loaded(self, loader: AnalyzerLoader, analyzer: Analyzer) -> None:
        if loader == self.loader:
            self.current = analyzer
            self.changed.emit()

    def _on_load_failed(self, loader: AnalyzerLoader, error: Exception) -> None:
        if loader == self.loader:
            self.failed.emit(error)
            self._load_next()


def _shipped(project: OpenProject) -> Callable[[], Analyzer] | None:
    return shipped_analyzer if project.store.scheme.name == syriac_scheme().name else None
