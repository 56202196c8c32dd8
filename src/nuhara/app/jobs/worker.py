"""The child process's side of `runner`: run each job that arrives, and report on it."""

import gc
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Literal, TypeAlias

from nuhara.bulk_work import OBJECTS_BETWEEN_COLLECTIONS
from nuhara.errors import NuharaError
from nuhara.files import draft_listeners
from nuhara.progress import Progress, silent

Kind: TypeAlias = Literal["started", "progress", "draft", "done", "refused", "crashed"]

_REPORT_SECONDS = 0.05
_RETRY_SECONDS = 0.05
GRACE_SECONDS = 2.0
"""How long a stopped job has to roll back and remove its half-written files."""
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_sending = threading.Lock()
_reporter: Progress = silent


def report_progress(stage: str, finished: float) -> None:
    """Pass this as a job's `progress`. In the child, it reports to that job's task."""
    _reporter(stage, finished)


def serve(pipe: Connection, stop_pipe: Connection) -> None:
    """`stop_pipe` closes when the parent cancels or dies. Windows has no signal for that."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    _handle_stop_signals(_stop)
    sys.unraisablehook = _retry_lost_exit
    draft_listeners.append(partial(_report_draft, pipe))
    threading.Thread(target=_end_when_closed, args=(stop_pipe,), daemon=True).start()
    with suppress(EOFError, ConnectionError):
        _send(pipe, "started", None)
        while True:
            _run(pipe, pipe.recv())
    _handle_stop_signals(signal.SIG_IGN)


def _run(pipe: Connection, call: Callable[[], object]) -> None:
    global _reporter
    _reporter = _ProgressSender(pipe)
    try:
        _send(pipe, "done", call())
    except NuharaError as error:
        _send(pipe, "refused", str(error))
    except Exception:
        _send(pipe, "crashed", traceback.format_exc())


def _send(pipe: Connection, kind: Kind, value: object) -> None:
    with _sending:
        pipe.send((kind, value))


def _report_draft(pipe: Connection, draft: Path) -> None:
    # The last save must go on when the window has gone.
    with suppress(OSError):
        _send(pipe, "draft", draft.absolute())


def _handle_stop_signals(handler: Callable[..., None] | signal.Handlers) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, handler)


def _interrupt() -> None:
    """From another thread, in the way that wakes the main thread from a wait."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)


def _stop(*_: object) -> None:
    # A second signal would break into the cleaning up.
    _handle_stop_signals(signal.SIG_IGN)
    sys.exit()


def _retry_lost_exit(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exit that falls within a finalizer or a callback from C."""
    if lost.exc_type is SystemExit:
        _handle_stop_signals(_stop)
        again = threading.Timer(_RETRY_SECONDS, _interrupt)
        again.daemon = True
        again.start()
    else:
        sys.__unraisablehook__(lost)


def _end_when_closed(stop_pipe: Connection) -> None:
    wait([stop_pipe])
    _interrupt()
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
                _send(self._pipe, "progress", (stage, float(finished)))
