"""Runs the consistency report."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from sqlalchemy import Connection

from nuhara.app.features.concordance import jobs
from nuhara.app.features.concordance.controller import open_lines_in_lens
from nuhara.app.features.concordance.index_service import IndexService, read_rows
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.lazy_refresh import LazyRefresh
from nuhara.app.shell.shell import Shell
from nuhara.corpus.analysis_text import contrast, describe
from nuhara.corpus.editing.consistency import LONGEST_REPORT, Finding
from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import Line, shown_label
from nuhara.corpus.search.matcher import find_words
from nuhara.ui.concordance.view import ConsistencyPane
from nuhara.ui.widgets.controls import counted


class ConsistencyController(QObject):
    def __init__(self, shell: Shell, pane: ConsistencyPane) -> None:
        super().__init__(pane)
        self._shell, self._pane = shell, pane
        self._findings: list[Finding] = []
        self._listed: list[Finding] = []
        LazyRefresh(shell, pane, partial(self._list, stay=True))
        pane.check_requested.connect(self._check)
        pane.take_requested.connect(self._take)
        pane.lines.remark = self._remark
        pane.lines.row_changed.connect(self._explain)
        open_lines_in_lens(shell, pane.lines)

    def _check(self) -> None:
        shell, pane = self._shell, self._pane
        annotator = shell.author if pane.whose.currentIndex() else None
        job = shell.project.store_job(
            jobs.check, shell.analyzers.loader, annotator, report_progress
        )
        task = shell.run("Checking consistency", job, done=self._receive)
        pane.lines.annotator = annotator
        pane.check.setEnabled(False)
        task.ended.connect(self._allow_another)

    def _allow_another(self) -> None:
        self._pane.check.setEnabled(True)

    def _receive(self, findings: list[Finding]) -> None:
        self._findings = findings
        summary = f"{counted(len(findings), 'word')} to look at"
        self._pane.summary.setText(
            summary + ", and there are more" * (len(findings) == LONGEST_REPORT)
        )
        self._pane.lines.clear("" if findings else "No inconsistent analysis was found.")
        self._list(stay=False)

    def _list(self, stay: bool) -> None:
        findings, store = self._findings, self._shell.store

        def work(db: Connection, index: Index) -> Hits:
            return find_words(index, [])

        def show(hits: Hits) -> None:
            rows = hits.index.places.rows_of(
                np.array([each.word_id for each in findings], np.int64)
            )
            self._listed = [each for each, row in zip(findings, rows, strict=True) if row >= 0]
            load = partial(read_rows, store, hits, rows[rows >= 0])
            self._pane.lines.show_lines(len(self._listed), load, stay=stay)
            self._explain(self._pane.lines.row)

        if findings:
            IndexService.of(self._shell).ask(self, work, show)
        else:
            self._explain(-1)

    def _is_open(self, row: int) -> bool:
        words = self._pane.lines.line(row).words
        label = shown_label(words[0], self._pane.lines.annotator) if words else None
        return label is not None and label.analysis == self._listed[row].analysis

    def _remark(self, row: int, line: Line) -> tuple[str, str]:
        finding = self._listed[row]
        change = contrast(self._shell.store.scheme, finding.analysis, finding.alternative)
        return (change, finding.reason) if self._is_open(row) else ("", "Changed since the check")

    def _explain(self, row: int) -> None:
        is_open = row >= 0 and self._is_open(row)
        self._pane.take.setEnabled(is_open)
        self._pane.detail.clear()
        if is_open:
            finding, scheme = self._listed[row], self._shell.store.scheme
            now, other = (
                describe(scheme, each) for each in (finding.analysis, finding.alternative)
            )
            self._pane.detail.setText(f"Now: {now}      The other: {other}\n{finding.reason}")

    def _take(self) -> None:
        finding = self._listed[self._pane.lines.row]
        values = {name: finding.alternative[name] for name in self._shell.store.scheme.columns}
        correct_words(self._shell.editor, [finding.word_id], Correction(values, confirms=True))
