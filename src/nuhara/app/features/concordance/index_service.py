"""The open project's search index, which is brought up to date before each use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from shiboken6 import delete, isValid
from sqlalchemy import Connection

from nuhara.app.features.concordance import jobs
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.search.cache import QUICK_BACKLOG, cached_index
from nuhara.corpus.search.hits import Hits, Order
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import Line, load_lines
from nuhara.corpus.search.string_table import Numbers
from nuhara.corpus.store.store import Store

T = TypeVar("T")

_NEEDS_CHILD = object()


@dataclass(frozen=True)
class _Request:
    work: Callable[[Connection, Index], Any]
    done: Callable[[Any], object]
    unanswered: Callable[[], object]


class IndexService(QObject):
    """A queue of requests, which run one at a time on a thread."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._store = shell, shell.store
        self._index: Index | None = None
        self._waiting: dict[QObject, _Request] = {}
        self._requests = LatestRequests(self)
        self._requests.task_ended.connect(self._resume)
        self._is_indexing = False
        shell.project_closing.connect(self._close)

    @classmethod
    def of(cls, shell: Shell) -> "IndexService":
        return shell.findChild(cls) or cls(shell)

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    def ask(
        self,
        owner: QObject,
        work: Callable[[Connection, Index], T],
        done: Callable[[T], object],
        unanswered: Callable[[], object] = lambda: None,
    ) -> None:
        """Only an owner's latest request is answered, and only while the owner lives."""
        self._waiting[owner] = _Request(work, done, unanswered)
        if not self._is_indexing:
            self._submit(owner, force=False)

    def _submit(self, owner: QObject, *, force: bool) -> None:
        work = partial(self._work, self._waiting[owner], force)
        self._requests.in_thread(work, partial(self._answer, owner), self._fail, key=owner)

    def _work(self, request: _Request, force: bool) -> object:
        # If this fails, an index that is half updated must not be kept.
        index, self._index = self._index, None
        if index is None:
            index = cached_index(self._store)
        with self._store.read() as db:
            backlog = index.backlog(db)
            if backlog.size > QUICK_BACKLOG and not force:
                return _NEEDS_CHILD
            self._index = index.catch_up(db, backlog)
            return request.work(db, self._index)

    def _answer(self, owner: QObject, outcome: object) -> None:
        if outcome is _NEEDS_CHILD:
            self._is_indexing = True
            self._requests.cancel()
            job = self._shell.project.store_job(jobs.update_index, report_progress)
            self._requests.add_task(self._shell.run("Indexing the texts", job))
            return
        request = self._waiting.pop(owner)
        if isValid(owner):
            request.done(outcome)

    def _resume(self, _: object, is_cancelled: bool) -> None:
        self._is_indexing = False
        if is_cancelled:
            self._drop_requests()
        for owner in self._waiting:
            self._submit(owner, force=True)

    def _fail(self, error: Exception) -> None:
        self._drop_requests()
        self._shell.report(error)

    def _drop_requests(self) -> None:
        self._requests.cancel()
        waiting, self._waiting = self._waiting, {}
        for owner, request in waiting.items():
            if isValid(owner):
                request.unanswered()

    def _close(self) -> None:
        delete(self)


def read_lines(store: Store, hits: Hits, order: Order, start: int, stop: int) -> list[Line]:
    return read_rows(store, hits, hits.rows(order, start, stop), 0, stop - start)


def read_rows(store: Store, hits: Hits, rows: Numbers, start: int, stop: int) -> list[Line]:
    """For lines that are in an order of their own."""
    with store.read() as db:
        return load_lines(db, hits, rows[start:stop])
