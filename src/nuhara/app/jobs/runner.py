"""Long work in child processes, with progress and Cancel, so that the window never waits."""

import atexit
import multiprocessing
import shutil
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from nuhara.app.jobs.job import Job, R
from nuhara.app.jobs.threads import sender_to
from nuhara.app.jobs.worker import GRACE_SECONDS, Kind, serve
from nuhara.errors import NuharaError

_IDLE_MILLISECONDS = 120_000
_STOPPED = (
    "The work stopped before it was finished, perhaps for lack of memory. "
    "Close other programs and try again."
)


class TaskCrashed(Exception):
    """An unexpected error in a child process. The message is its traceback."""


class Task(QObject):
    """One job. Every signal arrives on the window's thread, and `ended` always comes last."""

    progressed = Signal(object, float)
    done = Signal(object)
    failed = Signal(object)
    ended = Signal()

    def __init__(self, worker: "_Worker", parent: QObject) -> None:
        super().__init__(parent)
        self.is_running = True
        self.is_cancelled = False
        self._worker = worker
        self._send = sender_to(self)

    def cancel(self) -> None:
        """Stop the work. Nothing but `ended` follows, once the child is gone."""
        if self.is_running and not self.is_cancelled:
            self.is_cancelled = True
            self._worker.stop()

    def deliver(self, kind: Kind, value: object) -> None:
        """Deliver a report from any thread. It is dropped if the window has closed."""
        self._send(self._receive, (kind, value))

    def _receive(self, report: tuple[Kind, Any]) -> None:
        kind, value = report
        if kind == "progress":
            if not self.is_cancelled:
                self.progressed.emit(*value)
            return
        self.is_running = False
        if not self.is_cancelled:
            if kind == "done":
                self.done.emit(value)
            else:
                self.failed.emit((NuharaError if kind == "refused" else TaskCrashed)(value))
        self.ended.emit()
        self.deleteLater()


class Tasks(QObject):
    """Starts jobs. One child outlives its job, so the next finds the libraries loaded."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workers: list[_Worker] = []
        self._running: set[Task] = set()
        self._warm_up_job: Job[Any] | None = None
        self.idle_timer = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        """After this long without a job a fresh child takes over, which frees the last's memory."""
        self.idle_timer.timeout.connect(lambda: self._keep_idle(0))

    def start(
        self,
        job: Job[R],
        done: Callable[[R], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> Task:
        worker = self._idle_worker()
        task = Task(worker, self)
        self._running.add(task)
        task.ended.connect(self._drop_ended_tasks)
        worker.submit(task, job)
        if done:
            task.done.connect(done)
        if failed:
            task.failed.connect(failed)
        return task

    def prepare(self, job: Job[Any]) -> None:
        """Have the child that gets the next job run this first. Its outcome is dropped."""
        self._warm_up_job = job
        self._idle_worker().submit(None, job)

    @property
    def is_busy(self) -> bool:
        return any(task.is_running for task in self._running)

    def cancel_all(self) -> None:
        for task in list(self._running):
            task.cancel()

    def close(self) -> None:
        """Cancel everything, and end the children."""
        self._warm_up_job = None
        self.cancel_all()
        for worker in self._workers:
            worker.stop()

    def _idle_worker(self) -> "_Worker":
        self._workers = [worker for worker in self._workers if worker.is_alive]
        if not any(worker.is_idle for worker in self._workers):
            self._workers.append(_Worker())
        return next(worker for worker in self._workers if worker.is_idle)

    def _drop_ended_tasks(self) -> None:
        self._running = {task for task in self._running if task.is_running}
        self._keep_idle(1)
        self.idle_timer.start()

    def _keep_idle(self, wanted: int) -> None:
        for spare in [worker for worker in self._workers if worker.is_idle][wanted:]:
            spare.stop()
        if self._warm_up_job and not any(worker.is_alive for worker in self._workers):
            self.prepare(self._warm_up_job)


class _Worker:
    """A child process, and the thread that does all the waiting on it."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, child_pipe = context.Pipe()
        stop_pipe, self._stop_pipe = context.Pipe(duplex=False)
        # Not a daemon, because a job may start processes of its own.
        self._process = context.Process(
            target=serve, args=(child_pipe, stop_pipe), name="Nuhara worker"
        )
        self._process.start()
        child_pipe.close()
        stop_pipe.close()
        self._drafts: list[Path] = []
        self._ending = threading.Lock()
        self._queue: SimpleQueue[tuple[Task | None, object] | None] = SimpleQueue()
        self._busy = False
        self._stopped = False
        self._has_started = False
        threading.Thread(target=self._relay, daemon=True).start()
        atexit.register(self._end)

    @property
    def is_alive(self) -> bool:
        return not self._stopped and self._process.is_alive()

    @property
    def is_idle(self) -> bool:
        return not self._stopped and not self._busy

    def submit(self, task: Task | None, job: Job[Any]) -> None:
        if task:
            self._busy = True
            task.done.connect(self._release)
            task.failed.connect(self._release)
        self._queue.put((task, job.call))

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._queue.put(None)
            threading.Thread(target=self._end, daemon=True).start()

    def _release(self) -> None:
        self._busy = False

    def _end(self) -> None:
        with self._ending:
            self._stop_pipe.close()
            self._process.join(GRACE_SECONDS)
            self._process.kill()
            self._process.join()
            # A child that was killed within a library's long call has not removed them.
            while self._drafts:
                _remove(self._drafts.pop())
        atexit.unregister(self._end)

    def _await_start(self) -> None:
        """On Windows the pipe stays open if the child dies before it has taken its end."""
        if not self._has_started:
            if self._pipe not in wait([self._pipe, self._process.sentinel]):
                raise EOFError
            self._pipe.recv()
            self._has_started = True

    def _relay(self) -> None:
        while item := self._queue.get():
            task, job = item
            deliver = task.deliver if task else lambda kind, value: None
            try:
                self._await_start()
                self._pipe.send(job)
                while (report := self._pipe.recv())[0] in ("progress", "draft"):
                    if report[0] == "draft":
                        self._drafts.append(report[1])
                    else:
                        deliver(*report)
                self._drafts = []
            except (EOFError, OSError):
                self.stop()
                self._end()
                report = ("refused", _STOPPED)
            except Exception:
                report = ("crashed", traceback.format_exc())
            deliver(*report)
            del item, job, report
        self._pipe.close()


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
