"""Runs the searches that the Search tab asks for."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu
from sqlalchemy import Connection

from nuhara.app.features.concordance import jobs
from nuhara.app.features.concordance.correct_everywhere import correct_like, correct_matches
from nuhara.app.features.concordance.index_service import IndexService, read_lines
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.lazy_refresh import LazyRefresh
from nuhara.app.shell.shell import Shell
from nuhara.corpus.search.hits import Hits, Order
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import Line
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search
from nuhara.errors import NuharaError
from nuhara.ui.concordance.kwic_table import PAGE, KwicTable
from nuhara.ui.concordance.view import INVITATION, SearchPane
from nuhara.ui.widgets.controls import counted
from nuhara.ui.widgets.file_dialogs import ask_target


class SearchController(QObject):
    def __init__(self, shell: Shell, pane: SearchPane) -> None:
        super().__init__(pane)
        self._shell, self._pane = shell, pane
        self._search: Search | None = None
        self._hits: Hits | None = None
        LazyRefresh(shell, pane, partial(self._ask, stay=True))
        pane.form.changed.connect(self._ask)
        pane.form.submitted.connect(self._ask)
        pane.order.currentIndexChanged.connect(self._arrange)
        pane.texts.row_changed.connect(self._arrange)
        pane.export_requested.connect(self._export)
        pane.change_requested.connect(self._correct)
        open_lines_in_lens(shell, pane.lines)

    @property
    def _order(self) -> Order:
        return Order(self._pane.order.currentData())

    def _ask(self, *, stay: bool = False) -> None:
        pane, order = self._pane, self._order
        try:
            search, message = pane.form.search(), INVITATION
        except NuharaError as error:
            search, message = None, str(error)
        if search is None:
            pane.show_nothing(message)
        elif not pane.lines.rows.count:
            pane.lines.set_placeholder("Searching…")

        def work(db: Connection, index: Index) -> tuple[Hits | None, list[str]]:
            hits = find(db, index, search) if search else None
            if hits:
                hits.counts_by_text()
                hits.rows(order, 0, PAGE)
            return hits, sorted(index.vocabulary.authors.texts[1:])

        def show(found: tuple[Hits | None, list[str]]) -> None:
            is_same = stay and search == self._search
            self._search, self._hits = search, found[0]
            pane.form.set_annotators(found[1])
            self._show(is_same)

        stopped = partial(pane.show_nothing, "The search was stopped. Press Enter to try again.")
        IndexService.of(self._shell).ask(self, work, show, stopped)

    def _show(self, stay: bool) -> None:
        pane, hits = self._pane, self._hits
        if hits is None or self._search is None:
            return
        counts = hits.counts_by_text()
        pane.show_counts(counts, IndexService.of(self._shell).titles, stay)
        matches = counted(hits.total, "match", "matches")
        pane.summary.setText(f"{matches} in {counted(len(counts), 'text')}" if counts else "")
        pane.lines.annotator = self._search.annotator
        pane.lines.set_placeholder(
            "Nothing matches. A word with a prefix, such as ܘ or ܕ, needs * before it."
        )
        self._arrange(stay=stay)

    def _arrange(self, _: int = 0, *, stay: bool = False) -> None:
        if (hits := self._hits) and self._pane.texts.rows.count:
            text_id = self._pane.text_id
            hits = hits if text_id is None else hits.within(text_id)
            load = partial(read_lines, self._shell.store, hits, self._order)
            self._pane.lines.show_lines(hits.total, load, stay=stay)
        else:
            self._pane.lines.clear(self._pane.lines.placeholder)

    def _narrowed(self) -> Search:
        assert self._search is not None, "the buttons are enabled only by matches"
        text_id = self._pane.text_id
        return (
            self._search
            if text_id is None
            else replace(self._search, text_ids=frozenset([text_id]))
        )

    def _export(self) -> None:
        shell, arguments = self._shell, (self._narrowed(), self._order)

        def write(target: Path) -> None:
            job = shell.project.store_job(jobs.export, *arguments, target, report_progress)
            done = partial(_report_export, shell, target)
            shell.run("Exporting the lines", job, done=done)

        ask_target(shell.window, "Export the Lines", "Concordance", ".xlsx", write)

    def _correct(self) -> None:
        correct_matches(self._shell, self._narrowed())


def open_lines_in_lens(shell: Shell, table: KwicTable) -> None:
    """And give each line its menu."""

    def open_line(line: Line) -> None:
        shell.go_to_word(line.words[0].id)

    def show_menu(point: QPoint) -> None:
        row = table.rowAt(point.y())
        if row >= 0 and (line := table.line(row)).words:
            menu = QMenu(table)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Open", partial(open_line, line))
            menu.addAction(
                "Correct Others Like This…", partial(correct_like, shell, line.words[0].id)
            )
            quoted = f"{line.before} {line.match} {line.after}\t{line.title}, {line.reference}"
            menu.addAction("Copy Line", partial(QApplication.clipboard().setText, quoted))
            menu.popup(table.viewport().mapToGlobal(point))

    table.line_chosen.connect(open_line)
    table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    table.customContextMenuRequested.connect(show_menu)


def _report_export(shell: Shell, target: Path, outcome: None) -> None:
    shell.status(f"The lines are in {target}.")
