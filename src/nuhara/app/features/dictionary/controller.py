"""Fills the Dictionary view, and makes its changes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from sqlalchemy import Connection

from nuhara.app.features.concordance.controller import open_lines_in_lens
from nuhara.app.features.concordance.index_service import IndexService, read_lines
from nuhara.app.features.texts.public_corpora import ask_corpora
from nuhara.app.shell.lazy_refresh import LazyRefresh
from nuhara.app.shell.shell import ROWS_AT_ONCE, Shell
from nuhara.corpus.analysis_text import isolated
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import Entry, EntryId
from nuhara.corpus.dictionary.entry_edits import forget_entry, merge_entries, new_entry, save_entry
from nuhara.corpus.dictionary.glossary_import import GlossaryResult, import_glossary
from nuhara.corpus.search.entry_usage import EntryUsage
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.index import Index
from nuhara.corpus.sources.catalogue import MEANINGS, corpora, meaning_credits, missing_meanings
from nuhara.errors import NuharaError
from nuhara.ui.dictionary.entry_list import EntryList
from nuhara.ui.dictionary.view import DictionaryView
from nuhara.ui.editing.dialogs import SubmitDialog
from nuhara.ui.widgets.file_dialogs import ask_file


class DictionaryController(QObject):
    def __init__(self, shell: Shell, view: DictionaryView) -> None:
        super().__init__(view)
        self._shell, self._view = shell, view
        self._usage: EntryUsage | None = None
        self._wanted: EntryId | None = None
        self._order = Order.TEXT
        self._lazy_refresh = LazyRefresh(shell, view, self._ask)
        view.entries.chosen.connect(self._show_entry)
        view.forms.row_changed.connect(self._narrow)
        view.lines.order_chosen.connect(self._sort)
        view.card.edited.connect(self._save)
        view.card.merge_requested.connect(self._merge)
        view.card.forget_requested.connect(self._forget)
        view.add_requested.connect(self._add)
        view.glossary_requested.connect(self._ask_glossary)
        view.sources_requested.connect(self._get_meanings)
        shell.project_closing.connect(view.card.save)
        open_lines_in_lens(shell, view.lines)

    def go_to(self, wanted: EntryId) -> None:
        self._wanted = wanted
        self._lazy_refresh.invalidate()

    def _ask(self) -> None:
        def work(db: Connection, index: Index) -> EntryUsage:
            return EntryUsage(index, Dictionary.load(db))

        self._view.show_sources(meaning_credits(), is_complete=not missing_meanings())
        IndexService.of(self._shell).ask(self, work, self._show)

    def _show(self, usage: EntryUsage) -> None:
        wanted, self._wanted, self._usage = self._wanted, None, usage
        self._view.entries.fill(usage.uses, wanted)

    def _show_entry(self) -> None:
        view, usage, use = self._view, self._usage, self._view.entries.current
        is_same = bool(use and view.card.entry and use.entry.id == view.card.entry.id)
        view.card.show_use(use, len(usage.homographs(use.entry.headword)) if use and usage else 0)
        scheme = self._shell.store.scheme
        view.show_forms(usage.attested(use.entry, scheme) if use and usage else (), is_same)
        self._narrow(stay=is_same)

    def _narrow(self, _: int = 0, *, stay: bool = False) -> None:
        view, use = self._view, self._view.entries.current
        if use is None or self._usage is None:
            view.lines.clear("")
            return
        hits = self._usage.occurrences(use.entry, view.attested)
        load = partial(read_lines, self._shell.store, hits, self._order)
        view.lines.show_lines(hits.total, load, stay=stay)

    def _sort(self, order: Order) -> None:
        self._order = order
        self._narrow()

    def _save(self, entry: Entry) -> None:
        save_entry(self._shell.editor, entry)

    def _add(self) -> None:
        words = "If the headword has an entry already, the new one is its homograph."
        dialog = SubmitDialog(self._shell.window, "New entry", words, "Add")
        headword = dialog.add_wording(self._shell.store.scheme, "Headword, with or without vowels")

        def add() -> None:
            entry = new_entry(headword.text())
            beside = self._usage.homographs(entry.headword) if self._usage else []
            save_entry(self._shell.editor, entry, beside)
            self.go_to(entry.id)

        dialog.run(add)

    def _merge(self) -> None:
        entry, usage = self._view.card.entry, self._usage
        if entry is None or usage is None:
            return
        words = "Its words, meanings and note move to the entry that you choose. You can undo this."
        dialog = SubmitDialog(
            self._shell.window, f"Merge {isolated(entry.title)} into…", words, "Merge"
        )
        dialog.setMinimumSize(640, 560)
        others = EntryList(self._shell.store.scheme)
        others.fill([use for use in usage.uses if use.entry.id != entry.id])
        if len(usage.homographs(entry.headword)) > 1:
            others.headword.setText(entry.headword)
        dialog.body.addWidget(others, 100)
        others.setFocus()

        def merge() -> None:
            if others.current is None:
                raise NuharaError("No entry is chosen. Find one, and select it.")
            into, word_ids = others.current.entry, usage.annotated(entry)
            if len(word_ids) <= ROWS_AT_ONCE:
                merge_entries(self._shell.editor, entry, into, word_ids)
                self.go_to(into.id)
            else:
                job = self._shell.project.editor_job(merge_entries, entry, into, word_ids)
                self._shell.change("Merging", job, done=lambda _: self.go_to(into.id))

        dialog.run(merge)

    def _forget(self) -> None:
        if entry := self._view.card.entry:
            forget_entry(self._shell.editor, entry)

    def _ask_glossary(self) -> None:
        title, kinds = (
            "Table with the Columns headword and gloss",
            "Tables (*.tsv *.csv *.xlsx *.txt)",
        )
        ask_file(self._shell.window, title, kinds, self._import_glossary)

    def _import_glossary(self, path: Path) -> None:
        def done(result: GlossaryResult) -> None:
            self._shell.inform(f"{path.name} is imported", result.summary())

        job = self._shell.project.editor_job(import_glossary, path)
        self._shell.change("Importing the glossary", job, done=done)

    def _get_meanings(self) -> None:
        if missing_meanings():
            ask_corpora(self._shell, MEANINGS, then=self._shell.notify)
        else:
            terms = (f"{corpora()[name].title}. {corpora()[name].terms}" for name in MEANINGS)
            self._shell.inform("The sources of the meanings", "\n\n".join(terms))
