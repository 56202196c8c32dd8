"""The command line.

Each module of `nuhara.app.cli.commands` is a command, and each package there a group of them. A
module's docstring is its help, `configure(parser)` declares its arguments, and `run(args)` does
the work. Only the named command is imported, so none pays for another's libraries.
"""

import argparse
import errno
import gc
import importlib
import io
import multiprocessing
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from nuhara.app.cli import commands
from nuhara.app.cli.wildcards import expand_paths
from nuhara.bulk_work import OBJECTS_BETWEEN_COLLECTIONS
from nuhara.errors import NuharaError

INTERRUPTED, OUTPUT_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    _print_in_utf8()
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if _asks_for_window(words):
            return _open_window(words[0] if words else None)
        parser = argparse.ArgumentParser(prog="nuhara", description=commands.__doc__)
        _add_commands(parser, commands, words)
        args = parser.parse_args(words)
        expand_paths(args)
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        status = args.run(args) or 0
        print(end="", flush=True)
        return status
    except NuharaError as error:
        print(f"nuhara: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("nuhara: interrupted.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        if not _is_output_closed(error):
            raise
        # As with `| head`. Python would fail again as it flushes at its exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OUTPUT_CLOSED


def _is_output_closed(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_invalid


def _print_in_utf8() -> None:
    """Windows gives a file or a pipe its local code page, which has no Syriac."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _open_window(project: str | None) -> int:
    from nuhara.app.cli.qt_libraries import require_qt_libraries

    require_qt_libraries()
    # Starting makes no garbage worth finding, and the window then collects it itself.
    gc.disable()
    from nuhara.app.launch import open_window

    return open_window(project)


def _asks_for_window(words: Sequence[str]) -> bool:
    if len(words) != 1:
        return not words
    word = words[0]
    # A bare word that names no file is a mistyped command, which the parser explains.
    looks_like_project = Path(word).exists() or Path(word).stem != word
    return looks_like_project and not word.startswith("-") and word not in _names(commands)


def _names(group: ModuleType) -> list[str]:
    return [module.name for module in pkgutil.iter_modules(group.__path__)]


def _add_commands(parser: argparse.ArgumentParser, group: ModuleType, words: Sequence[str]) -> None:
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    names = _names(group)
    for name in [words[0]] if words and words[0] in names else names:
        module = importlib.import_module(f"{group.__name__}.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        child = subparsers.add_parser(name, help=summary, description=module.__doc__)
        if hasattr(module, "__path__"):
            _add_commands(child, module, words[1:])
        else:
            module.configure(child)
            child.set_defaults(run=module.run)
