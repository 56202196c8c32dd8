"""Lint, type-check and test a checkout: `python check.py [PYTEST ARGUMENTS]`.

It needs only Python 3.11 to 3.14, and installs the rest into `.venv-check`.
"""

import os
import subprocess
import sys

from run import ROOT, prepare

QT_PROBE = """
from nuhara.app.cli.qt_libraries import NuharaError, require_qt_libraries
try:
    require_qt_libraries()
except NuharaError as error:
    raise SystemExit(error)
"""


def main() -> int:
    python = prepare(".venv-check", "[dev]")
    # Tests run side by side, one to a core, so each keeps to one thread.
    environment = {"QT_QPA_PLATFORM": "offscreen", "OMP_NUM_THREADS": "1", **os.environ}
    if subprocess.call([python, "-c", QT_PROBE], env=environment):
        return 1
    steps = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["lint-imports"],
        ["pytest", "-q", "-n", "auto", "--dist", "loadfile", *sys.argv[1:]],
    ]
    failed = []
    for tool, *arguments in steps:
        print("$", tool, *arguments, flush=True)
        if subprocess.call([python.with_name(tool), *arguments], cwd=ROOT, env=environment):
            failed.append(tool)
    if failed:
        print("Failed:", ", ".join(failed))
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
