"""The analyzer's thread. Of the requests made while it works, only the latest is answered."""

import threading
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from nuhara.app.jobs.latest import LatestRequests
from nuhara.corpus.worksheet import Worksheet
from nuhara.corpus.worksheet.analyzer_requests import Answer, Request
from nuhara.morph.analyzer import Analyzer

_LOCKS: dict[int, threading.Lock] = {}


def lock_of(analyzer: Analyzer | None) -> threading.Lock:
    """Held by any thread that uses it, since two at once would corrupt its caches."""
    return _LOCKS.setdefault(id(analyzer), threading.Lock())


class AnalyzerThread(QObject):
    answered = Signal(object)
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._requests = LatestRequests(self)
        self._waiting: tuple[Worksheet, Analyzer] | None = None
        # After the paint, which would otherwise share the interpreter with the analyzer.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._start)

    @property
    def is_busy(self) -> bool:
        return bool(self._requests.pending) or self._waiting is not None

    def serve(self, sheet: Worksheet, analyzer: Analyzer | None) -> None:
        """Answer whatever the worksheet has to ask."""
        if analyzer is not None and sheet.awaits_answer:
            self._waiting = sheet, analyzer
            self._soon.start()

    def _start(self) -> None:
        if self._waiting:
            (sheet, analyzer), self._waiting = self._waiting, None
            if request := sheet.take_request():
                self._requests.in_thread(
                    partial(_answer, request, analyzer), self._finish, self._finish
                )

    def _finish(self, outcome: Answer | Exception) -> None:
        self._start()
        if not self._requests.pending:
            (self.answered if isinstance(outcome, Answer) else self.failed).emit(outcome)


def _answer(request: Request, analyzer: Analyzer) -> Answer:
    with lock_of(analyzer):
        return request.answer(analyzer)
