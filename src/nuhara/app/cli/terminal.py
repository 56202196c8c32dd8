"""What commands print: progress on standard error, results on standard output."""

import json
import sys
import time
from collections.abc import Mapping
from typing import Never

from tqdm import tqdm

_QUIET_SECONDS = 1.0


class TerminalProgress:
    """A `Progress` that draws one bar for each stage. Work that ends quickly draws nothing."""

    def __init__(self) -> None:
        self._stage = ""
        self._bar: tqdm[Never] | None = None
        self._started = time.monotonic()

    def __enter__(self) -> "TerminalProgress":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def __call__(self, stage: str, finished: float) -> None:
        if time.monotonic() - self._started < _QUIET_SECONDS:
            return
        if self._bar is None or stage != self._stage:
            self.__exit__()
            self._stage = stage
            self._bar = tqdm(
                desc=stage,
                total=1.0,
                file=sys.stderr,
                leave=False,
                mininterval=0.1 if sys.stderr.isatty() else 2.0,
                bar_format="{desc}: {percentage:3.0f}% |{bar}| {elapsed}",
            )
        self._bar.update(min(finished, 1.0) - self._bar.n)


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, allow_nan=False))
