"""Runs the searches that the Search tab asks for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu
from sqlalchemy import Connection

from nuhara.app.features.concordance import jobs
from nuhara.app.features.concordance.correct_everywhere import correct_like, correct_matches
from nuhara.app.features.concordance.index_service import IndexService, read_lines
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.lazy_refresh import LazyRefresh
from nuhara.app.shell.shell import Shell
from nuhara.corpus.search.counts import Cell, Counts, Question, count
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import Line
from nuhara.corpus.search.selection import Selection
from nuhara.corpus.search.summaries import describe_cell, describe_counts, describe_matches
from nuhara.errors import NuharaError
from nuhara.ui.concordance.kwic_table import PAGE, KwicTable
from nuhara.ui.concordance.search_pane import INVITATION, SearchPane
from nuhara.ui.concordance.subcorpus_button import SubcorpusButton
from nuhara.ui.widgets.file_dialogs import ask_target

T = TypeVar("T")

_STOPPED = "The search was stopped. Press Enter to try again."
_NONE_COUNTED = "This count is 0, so it has no lines."
_PREFIX_HINT = "A word with a prefix, such as ܘ or ܕ, needs * before it."


class SearchController(QObject):
    def __init__(self, shell: Shell, pane: SearchPane, subcorpus: SubcorpusButton) -> None:
        super().__init__(pane)
        self._shell, self._pane, self._subcorpus = shell, pane, subcorpus
        self._opened: tuple[Question, Cell] | None = None
        self._opened_name = ""
        self._selection: Selection | None = None
        """Of the lines on show."""
        refresh = LazyRefresh(shell, pane, partial(self._ask, stay=True))
        subcorpus.changed.connect(self._close_count)
        subcorpus.changed.connect(refresh.invalidate)
        for signal in (pane.form.changed, pane.form.submitted, pane.view_chosen):
            signal.connect(self._ask_anew)
        pane.counts.changed.connect(self._ask_anew)
        pane.counts.cell_chosen.connect(self._open_count)
        pane.order.currentIndexChanged.connect(self._arrange)
        pane.texts.row_changed.connect(self._arrange)
        pane.texts.cell_chosen.connect(self._arrange)
        pane.export_requested.connect(self._export)
        pane.change_requested.connect(self._correct)
        open_lines_in_lens(shell, pane.lines)

    @property
    def _order(self) -> Order:
        return Order(self._pane.order.currentData())

    def _open_count(self, cell: Cell) -> None:
        pane, counts = self._pane, self._pane.counts.table.counts
        assert counts is not None, "an empty table has no cells"
        self._opened = counts.question, cell
        self._opened_name = describe_cell(counts, cell)
        pane.show_view(None, opened_from=counts.question.kind)
        pane.show_nothing("Searching…")
        pane.lines.setFocus()
        self._ask()

    def _close_count(self) -> None:
        self._opened, self._opened_name = None, ""
        self._pane.show_view(self._pane.kind)

    def _ask_anew(self) -> None:
        if self._opened:
            self._close_count()
        self._ask()

    def _ask(self, *, stay: bool = False) -> None:
        pane = self._pane
        try:
            search = pane.form.search(self._subcorpus.text_ids)
        except NuharaError as error:
            self._refuse(str(error))
            return
        if pane.kind is not None:
            question = pane.counts.question(search)
            self._request(partial(count, question=question), self._show_counts)
        elif search.is_blank and not self._opened:
            self._refuse(INVITATION)
        else:
            selection = Selection(self._opened[0].search if self._opened else search, self._opened)
            pane.lines.set_placeholder("Searching…")
            work = partial(_first_page, selection, self._order)
            self._request(work, partial(self._show_lines, selection, stay))

    def _refuse(self, message: str) -> None:
        """By way of the queue too, so that no earlier answer comes after it."""
        self._pane.show_nothing(message)
        self._request(lambda db, index: message, self._pane.show_nothing)

    def _request(self, work: Callable[[Connection, Index], T], show: Callable[[T], None]) -> None:
        pane = self._pane

        def answer(db: Connection, index: Index) -> tuple[Callable[[], None], list[str]]:
            try:
                outcome = partial(show, work(db, index))
            except NuharaError as error:
                outcome = partial(pane.show_nothing, str(error))
            return outcome, sorted(index.vocabulary.authors.texts[1:])

        def done(found: tuple[Callable[[], None], list[str]]) -> None:
            outcome, annotators = found
            pane.form.set_annotators(annotators)
            outcome()

        IndexService.of(self._shell).ask(self, answer, done, partial(pane.show_nothing, _STOPPED))

    def _show_counts(self, counts: Counts) -> None:
        self._pane.counts.show_counts(counts, self._subcorpus.description)
        self._pane.summary.setText(describe_counts(counts))
        self._pane.allow_actions(len(counts) > 0)

    def _show_lines(self, selection: Selection, stay: bool, by_text: Counts) -> None:
        pane, stay = self._pane, stay and selection == self._selection
        self._selection = selection
        pane.show_texts(by_text, stay)
        pane.summary.setText(describe_matches(by_text, self._opened_name) if len(by_text) else "")
        pane.lines.annotator = selection.search.annotator
        where = "" if selection.search.text_ids is None else " in the chosen texts"
        nothing = f"Nothing matches{where}. {_PREFIX_HINT}"
        pane.lines.set_placeholder(_NONE_COUNTED if selection.opened else nothing)
        self._arrange(stay=stay)

    def _arrange(self, _: object = None, *, stay: bool = False) -> None:
        pane, cell = self._pane, self._pane.texts.cell
        if (by_text := pane.texts.counts) is not None:
            # All the matches are those whose first page has been put in order already.
            hits = by_text.matches if cell == Cell() else by_text.lines(cell)
            load = partial(read_lines, self._shell.store, hits, self._order)
            pane.lines.show_lines(hits.total, load, stay=stay)
            pane.allow_actions(hits.total > 0)
            if len(by_text):
                pane.lines.set_placeholder(_NONE_COUNTED)

    def _narrowed(self) -> Selection:
        assert self._selection is not None, "the buttons are enabled only by matches"
        return replace(self._selection, text=self._pane.texts.cell)

    def _export(self) -> None:
        window, counts = self._shell.window, self._pane.counts.table.counts
        if self._pane.kind is None:
            write = partial(_export_lines, self._shell, self._narrowed(), self._order)
            ask_target(window, "Export the Lines", "Concordance", ".xlsx", write)
        elif counts is not None:
            name = counts.question.kind.capitalize()
            write = partial(_export_counts, self._shell, counts.question)
            ask_target(window, f"Export the {name}", name, ".xlsx", write)

    def _correct(self) -> None:
        by_text = self._pane.texts.counts
        assert by_text is not None, "the button is enabled only by matches"
        correct_matches(self._shell, self._narrowed(), by_text.matches.length)


def _first_page(selection: Selection, order: Order, db: Connection, index: Index) -> Counts:
    by_text = selection.by_text(db, index)
    by_text.matches.rows(order, 0, PAGE)
    return by_text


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


def _export_lines(shell: Shell, lines: Selection, order: Order, target: Path) -> None:
    job = shell.project.store_job(jobs.export, lines, order, target, report_progress)
    shell.run("Exporting the lines", job, done=partial(_report_export, shell, "lines", target))


def _export_counts(shell: Shell, question: Question, target: Path) -> None:
    job = shell.project.store_job(jobs.export_counts, question, target, report_progress)
    shell.run("Exporting the counts", job, done=partial(_report_export, shell, "counts", target))


def _report_export(shell: Shell, what: str, target: Path, outcome: None) -> None:
    shell.status(f"The {what} are in {target}.")
