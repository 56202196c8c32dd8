"""Runs the searches that the Parallels tab asks for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from PySide6.QtCore import QObject
from sqlalchemy import Connection

from nuhara.app.features.annotate.analyzer_thread import lock_of
from nuhara.app.features.concordance.index_service import IndexService
from nuhara.app.jobs.job import Job
from nuhara.app.shell.lazy_refresh import LazyRefresh
from nuhara.app.shell.shell import Shell
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.parallels.finder import find_parallels
from nuhara.corpus.parallels.lines import ParallelLine, export_parallels, load_parallels
from nuhara.corpus.parallels.passage import (
    Passage,
    cited_passage,
    longer_passage,
    sentence_passage,
    typed_passage,
)
from nuhara.corpus.parallels.word_keys import WordKeys
from nuhara.corpus.search.index import Index
from nuhara.errors import NuharaError
from nuhara.ui.concordance.parallels_pane import INVITATION, ParallelsPane
from nuhara.ui.widgets.file_dialogs import ask_target

Source: TypeAlias = Callable[[Connection, WordKeys], Passage]


class _Found(NamedTuple):
    passage: Passage
    lines: list[ParallelLine]
    word_ids: list[int]
    """The passage's, if it stands in the project."""


class ParallelsController(QObject):
    def __init__(self, shell: Shell, pane: ParallelsPane) -> None:
        super().__init__(pane)
        self._shell, self._pane = shell, pane
        self._source: Source | None = None
        self._shown: Source | None = None
        self._found: _Found | None = None
        self._refresh = LazyRefresh(shell, pane, self._ask)
        shell.analyzers.changed.connect(self._refresh.invalidate)
        pane.scope_changed.connect(self._refresh.invalidate)
        pane.sentence_requested.connect(self._take_sentence)
        pane.neighbour_requested.connect(self._take_neighbour)
        pane.longer_requested.connect(self._take_more)
        pane.words_submitted.connect(self._take_words)
        pane.reference_submitted.connect(self._take_reference)
        pane.export_requested.connect(self._export)
        pane.table.line_chosen.connect(self._open)

    def _take_sentence(self, word_id: int) -> None:
        self._pane.reference.clear()
        self._pane.table.setFocus()
        self._take(partial(sentence_passage, word_id=word_id))

    def _take_neighbour(self, step: int) -> None:
        if self._found and (word_ids := self._found.word_ids):
            self._pane.reference.clear()
            self._take(partial(sentence_passage, word_id=word_ids[-(step > 0)], step=step))

    def _take_more(self) -> None:
        if self._found and (word_ids := self._found.word_ids):
            self._pane.reference.clear()
            self._take(partial(longer_passage, first_id=word_ids[0], last_id=word_ids[-1]))

    def _take_words(self) -> None:
        text, shell = self._pane.words.text(), self._shell
        scheme, analyzers = shell.store.scheme, shell.analyzers
        if self._found and self._found.word_ids and text == " ".join(self._found.passage.words):
            return
        self._pane.reference.clear()

        def analysed(db: Connection, keys: WordKeys) -> Passage:
            with lock_of(analyzer := analyzers.current):
                return typed_passage(keys, text, scheme, analyzer)

        self._take(analysed if text.strip() else None)

    def _take_reference(self) -> None:
        if reference := self._pane.reference.text().strip():
            self._take(partial(cited_passage, reference=reference))

    def _take(self, source: Source | None) -> None:
        self._source, self._found = source, None
        if source is None:
            self._pane.show_nothing(INVITATION)
        elif not self._pane.table.lines:
            self._pane.table.set_placeholder("Searching…")
        self._refresh.invalidate()

    def _ask(self) -> None:
        if (source := self._source) is None:
            return
        scope = self._pane.scope

        def work(db: Connection, index: Index) -> _Found | NuharaError:
            keys = WordKeys(index, Merges.load(db))
            try:
                passage = source(db, keys)
            except NuharaError as error:
                return error
            lines = load_parallels(db, index, find_parallels(keys, passage, scope))
            return _Found(passage, lines, index.places.ids_at(np.array(passage.rows, int)).tolist())

        stopped = partial(self._pane.show_nothing, "The search was stopped.")
        IndexService.of(self._shell).ask(self, work, partial(self._show, source), stopped)

    def _show(self, source: Source, found: _Found | NuharaError) -> None:
        if source is not self._source:
            return
        if isinstance(found, NuharaError):
            self._pane.show_nothing(str(found))
        else:
            self._pane.show_parallels(found.passage, found.lines, stay=source is self._shown)
            self._found, self._shown = found, source

    def _open(self, line: ParallelLine) -> None:
        self._shell.go_to_word(line.word_id)

    def _export(self) -> None:
        if (found := self._found) is None:
            return
        shell = self._shell

        def write(target: Path) -> None:
            job = Job(export_parallels, target, found.passage, found.lines)
            done = f"The parallels are in {target}."
            shell.run("Exporting the parallels", job, done=lambda _: shell.status(done))

        ask_target(shell.window, "Export the Parallels", "Parallels", ".xlsx", write)
