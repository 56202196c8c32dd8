"""The latest request wins: a new request replaces the earlier one with the same key."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from nuhara.app.jobs.runner import Task
from nuhara.app.jobs.threads import in_thread, report_unhandled

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class _ThreadRequest:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]


class LatestRequests(QObject):
    """A replaced request calls neither its `done` nor its `failed`."""

    task_ended = Signal(object, bool)
    """The key of a task that was not replaced, and whether it was cancelled."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tasks: dict[Hashable, Task] = {}
        self._queue: dict[Hashable, _ThreadRequest] = {}
        self._is_thread_running = False

    @property
    def pending(self) -> set[Hashable]:
        """The keys whose latest request has no outcome yet."""
        return {*self._queue, *(key for key, task in self._tasks.items() if task.is_running)}

    def add_task(self, task: Task, key: Hashable = None) -> None:
        """For work in a child process. The earlier task is stopped."""
        if earlier := self._tasks.get(key):
            earlier.cancel()
        self._tasks[key] = task
        task.ended.connect(self._drop_ended_tasks)

    def in_thread(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] = report_unhandled,
        key: Hashable = None,
    ) -> None:
        """A thread cannot be stopped, so these requests run one at a time, whatever their keys."""
        self._queue[key] = _ThreadRequest(work, done, failed)
        self._start_thread()

    def cancel(self) -> None:
        self._queue.clear()
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def _drop_ended_tasks(self) -> None:
        ended = {key: self._tasks.pop(key) for key in self._tasks.keys() - self.pending}
        for key, task in ended.items():
            self.task_ended.emit(key, task.is_cancelled)

    def _start_thread(self) -> None:
        if self._queue and not self._is_thread_running:
            self._is_thread_running = True
            key, request = next(iter(self._queue.items()))
            finish = partial(self._finish_thread, key, request)
            in_thread(
                self, request.work, partial(finish, request.done), partial(finish, request.failed)
            )

    def _finish_thread(
        self,
        key: Hashable,
        request: _ThreadRequest,
        callback: Callable[[Any], object],
        outcome: object,
    ) -> None:
        self._is_thread_running = False
        is_latest = self._queue.get(key) is request
        if is_latest:
            del self._queue[key]
        self._start_thread()
        if is_latest:
            callback(outcome)
