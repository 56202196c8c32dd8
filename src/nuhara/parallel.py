"""Mapping a function over a stream in several processes, in order and in bounded memory."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from nuhara.errors import NuharaError

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 3
"""Items waiting for each process, so that none idles behind a slow one."""
WORTH_A_PROCESS = 60_000
"""Words that take about as long to analyse as a process takes to start."""
_function: Callable[[Any], Any]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usual_processes() -> int:
    """For analysing. Each holds a model and its caches, and a third would pass 1 GB."""
    return min(usable_cores(), 2)


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    processes: int,
    *,
    ahead: int = 0,
    here: Callable[[Item], Result] | None = None,
) -> Generator[Result, None, None]:
    """Each process gets `function` once, so what it loads or caches lasts. One is this process.

    `ahead` limits how many items are taken beyond the oldest result that is still awaited.
    With `here`, this process is one of them, and does with it what the others have no time for.
    That saves a process's memory, but suits only small results, which it is slow to collect.
    """
    if processes < 2:
        yield from map(here or function, items)
        return
    context = multiprocessing.get_context("spawn")
    others, ahead = processes - bool(here), ahead or processes * _AHEAD
    pool = ProcessPoolExecutor(others, context, _begin, (function, gc.get_threshold()))
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            if here and sum(not each.done() for each in pending) >= processes * _AHEAD:
                pending.append(Future())
                pending[-1].set_result(here(item))
            else:
                pending.append(pool.submit(_call, item))
            while pending and (len(pending) > ahead or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise NuharaError(
            "A process was stopped from outside, perhaps for lack of memory, so the work is not "
            "finished. Close other programs and try again."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(function: Callable[[Any], Any], collection: tuple[int, int, int]) -> None:
    global _function
    _function = function
    gc.set_threshold(*collection)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent winds up.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(item: Any) -> Any:
    return _function(item)
