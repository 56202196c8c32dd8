"""What commands print and ask: progress on standard error, results on standard output."""

import getpass
import json
import sys
import time
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Never

from nuhara.errors import NuharaError

if TYPE_CHECKING:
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
            from tqdm import tqdm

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


def ask_password(person: str) -> str:
    """Without a terminal, it is the first line of standard input."""
    prompt = f"A password for {person}: "
    try:
        # There `getpass` would wait at the console, even if there is none.
        if sys.platform == "win32" and not sys.stdin.isatty():
            return _read_line()
        with warnings.catch_warnings(action="ignore", category=getpass.GetPassWarning):
            return getpass.getpass(prompt)
    except EOFError:
        raise NuharaError(
            f"{person} needs a password, and none was typed. Nothing was changed. Run this in a "
            "terminal, or give the password on standard input."
        ) from None
    except UnicodeDecodeError:
        raise NuharaError(
            "The password is not in UTF-8. Nothing was changed. Type it in a terminal."
        ) from None


def _read_line() -> str:
    """Not in the local code page, which would store another password than was meant."""
    if not (line := sys.stdin.buffer.readline()):
        raise EOFError
    return line.decode("utf-8-sig").rstrip("\r\n")
