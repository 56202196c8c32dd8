"""The child process's side of `runner`: run each job that arrives, and report on it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Literal, TypeAlias

from nuhara.app.jobs import OBJECTS_BETWEEN_COLLECTIONS
from nuhara.errors import NuharaError
from nuhara.progress import Progress, silent

Kind: TypeAlias = Literal["progress", "done", "refused", "crashed"]

_REPORT_SECONDS = 0.05
_RETRY_SECONDS = 0.05
GRACE_SECONDS = 2.0
"""How long a stopped job has to roll back and remove its half-written files."""

_reporter: Progress = silent


def report_progress(stage: str, finished: float) -> None:
    """Pass this as a job's `progress`. In the child, it reports to that job's task."""
    _reporter(stage, finished)


def serve(pipe: Connection) -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop)
    sys.unraisablehook = _retry_lost_exit
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            _run(pipe, pipe.recv())
    signal.signal(signal.SIGTERM, signal.SIG_IGN)


def _run(pipe: Connection, call: Callable[[], object]) -> None:
    global _reporter
    _reporter = _ProgressSender(pipe)
    try:
        pipe.send(("done", call()))
    except NuharaError as error:
        pipe.send(("refused", str(error)))
    except Exception:
        pipe.send(("crashed", traceback.format_exc()))


def _stop(*_: object) -> None:
    # A second signal would break into the cleaning up.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


def _retry_lost_exit(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exit that falls within a finalizer or a callback from C."""
    if lost.exc_type is SystemExit:
        signal.signal(signal.SIGTERM, _stop)
        again = threading.Timer(_RETRY_SECONDS, os.kill, (os.getpid(), signal.SIGTERM))
        again.daemon = True
        again.start()
    else:
        sys.__unraisablehook__(lost)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)


class _ProgressSender:
    """A `Progress` that sends no more than the window can show."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()
        self._stage = ""
        self._next = 0.0

    def __call__(self, stage: str, finished: float) -> None:
        with self._lock:
            if stage != self._stage or time.monotonic() >= self._next:
                self._stage, self._next = stage, time.monotonic() + _REPORT_SECONDS
                self._pipe.send(("progress", (stage, float(finished))))
