"""The open project's search index, which is brought up to date before each use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from shiboken6 import delete, isValid
from sqlalchemy import Connection

from nuhara.app.features.concordance import jobs
from nuhara.app.jobs.runner import Task
from nuhara.app.jobs.threads import in_thread
from nuhara.app.shell.shell import Shell
from nuhara.corpus.search.cache import QUICK_BACKLOG, cached_index
from nuhara.corpus.search.hits import Hits, Order
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import Line, load_lines
from nuhara.corpus.search.string_table import Numbers
from nuhara.corpus.store.store import Store

T = TypeVar("T")

_TOO_MUCH = object()


@dataclass(frozen=True)
class _Request:
    work: Callable[[Connection, Index], Any]
    done: Callable[[Any], object]
    unanswered: Callable[[], object]


class Keeper(QObject):
    """Requests are served one at a time beside the window's thread."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._store = shell, shell.store
        self._index: Index | None = None
        self._waiting: dict[QObject, _Request] = {}
        self.titles: dict[int, str] = {}
        self.is_busy = False
        shell.project_closing.connect(self._close)

    @classmethod
    def of(cls, shell: Shell) -> "Keeper":
        return shell.findChild(cls) or cls(shell)

    def ask(
        self,
        owner: QObject,
        work: Callable[[Connection, Index], T],
        done: Callable[[T], object],
        unanswered: Callable[[], object] = lambda: None,
    ) -> None:
        """Only an owner's latest request is answered, and only while the owner lives."""
        self._waiting[owner] = _Request(work, done, unanswered)
        if not self.is_busy:
            self._serve()

    def _serve(self, *, at_any_cost: bool = False) -> None:
        self.is_busy = bool(self._waiting)
        if self._waiting:
            owner, request = next(iter(self._waiting.items()))
            work = partial(self._work, request, at_any_cost)
            in_thread(self, work, partial(self._answer, owner, request), self._fail)

    def _work(self, request: _Request, at_any_cost: bool) -> object:
        index = cached_index(self._store) if self._index is None else self._index
        with self._store.read() as db:
            backlog = index.backlog(db)
            if backlog.size > QUICK_BACKLOG and not at_any_cost:
                self._index = None
                return _TOO_MUCH
            self._index = index.catch_up(db, backlog)
            self.titles = {text.id: text.title for text in backlog.texts}
            return request.work(db, self._index)

    def _answer(self, owner: QObject, request: _Request, outcome: object) -> None:
        if outcome is _TOO_MUCH:
            task = self._shell.run("Indexing the texts", jobs.update_index, self._store.location)
            task.ended.connect(partial(self._resume, task))
            return
        is_latest = self._waiting.get(owner) is request
        if is_latest:
            del self._waiting[owner]
        self._serve()
        if is_latest and isValid(owner):
            request.done(outcome)

    def _resume(self, task: Task) -> None:
        if isValid(self) and task.is_cancelled:
            self._give_up()
        elif isValid(self):
            self._serve(at_any_cost=True)

    def _fail(self, error: Exception) -> None:
        # It may have been half brought up to date.
        self._index = None
        self._give_up()
        self._shell.report(error)

    def _give_up(self) -> None:
        waiting, self._waiting, self.is_busy = self._waiting, {}, False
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
