"""Build the self-contained application for this system, into `dist/`: `python packaging/build.py`.

It needs only Python 3.11 to 3.14, and installs the rest into `.venv-build`. On Windows it also
needs NSIS, and makes the installer.
"""

import runpy
import subprocess
import sys
from pathlib import Path

from installer import find_nsis, make_installer

HERE = Path(__file__).resolve().parent


def main() -> int:
    if sys.platform == "win32":
        find_nsis()  # before the long work
    python = runpy.run_path(str(HERE.parent / "run.py"))["prepare"](".venv-build", "[installer]")
    command = [python, "-m", "PyInstaller", "--noconfirm", HERE / "nuhara.spec", *sys.argv[1:]]
    failed = subprocess.call(command, cwd=HERE.parent)
    if sys.platform == "win32" and not failed:
        make_installer()
    return failed


if __name__ == "__main__":
    sys.exit(main())
