"""Run Nuhara from a checkout: `python run.py [ARGUMENTS]`. It needs only Python 3.11 to 3.14.

The first run installs the libraries into `.venv`, and later runs start at once.
"""

from __future__ import annotations  # An older Python must get as far as its refusal.

import hashlib
import os
import platform
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)


class System(NamedTuple):
    name: str
    machine: str
    release: tuple[int, ...]
    """Darwin's on a Mac, and glibc's on Linux."""


NEWEST_PYTHON = {
    System("darwin", "arm64", (23,)): (3, 14),
    System("darwin", "x86_64", (23,)): (3, 13),
    System("linux", "aarch64", (2, 39)): (3, 14),
    System("linux", "x86_64", (2, 34)): (3, 14),
    System("win32", "amd64", ()): (3, 14),
}
"""Where every pin has a wheel, which a test checks. Each row also serves for later releases."""

_NEEDED = {
    "darwin": "macOS 14 or later",
    "linux": "glibc 2.34 or later on x86-64 (Debian 12, Ubuntu 22.04), or glibc 2.39 on Arm",
    "win32": "the 64-bit Python for Intel and AMD processors, also on a computer with Arm",
}
_CAUSES = {
    "No space left|not enough space": "The disk is full. Make room for 2 GB",
    "CERTIFICATE_VERIFY_FAILED": "The package server's certificate could not be verified. Check "
    "the computer's date, or try another network",
    "NewConnectionError|NameResolutionError|ProxyError|timed out|Connection (broken|reset)": (
        "The package server could not be reached. Check the network"
    ),
    "No matching distribution|ResolutionImpossible": "The package server lacks a library that is "
    "named above, at least for this Python. Use an ordinary build of Python and pip's usual server",
}


def this_system() -> System:
    if sys.platform == "win32":  # `platform.machine` tells of the processor, and not of Python.
        return System("win32", sysconfig.get_platform().replace("win-", ""), ())
    release = platform.release() if sys.platform == "darwin" else platform.libc_ver()[1]
    return System(sys.platform, platform.machine(), tuple(map(int, re.findall(r"\d+", release))))


def why_unsupported(system: System, python: tuple[int, int]) -> str:
    """Empty if the libraries exist for that system and Python."""
    rows = [row for row in NEWEST_PYTHON if row[:2] == system[:2] and row.release <= system.release]
    if not rows:
        needed = _NEEDED.get(system.name, "Windows, macOS or Linux")
        return f"Nuhara's libraries are not made for this system. They need {needed}."
    newest = NEWEST_PYTHON[max(rows)]
    if OLDEST_PYTHON <= python <= newest:
        return ""
    return (
        f"On this computer Nuhara's libraries need Python 3.{OLDEST_PYTHON[1]} to 3.{newest[1]}, "
        f"and this is {python[0]}.{python[1]}. Install Python 3.{newest[1]}, and run this with it."
    )


def why_not_installed(said_by_pip: str) -> str:
    causes = (cause for sign, cause in _CAUSES.items() if re.search(sign, said_by_pip))
    cause = next(causes, "pip gives the cause above. Put that right")
    return f"The libraries could not be installed. {cause}, and run this again."


def prepare(folder: str, extras: str = "") -> Path:
    """Make or update an environment with Nuhara in it, and return its Python."""
    home = ROOT / folder
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = ROOT / "constraints.txt"
    wanted = (ROOT / "pyproject.toml").read_bytes() + pins.read_bytes() + os.fsencode(ROOT)
    fingerprint = hashlib.sha256(wanted).hexdigest()
    stamp = home / "installed"
    if python.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return python
    refusal = why_unsupported(this_system(), sys.version_info[:2])
    if refusal:
        sys.exit(refusal)
    print(f"Installing the libraries into {home}. This takes a few minutes, once.", file=sys.stderr)
    try:
        venv.create(home, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"{home} could not be made: {error}. Check that the folder is not read-only. On Debian "
            "or Ubuntu, Python also needs: sudo apt install python3-venv"
        )
    install = ["-m", "pip", "install", "--quiet", "--prefer-binary", "--disable-pip-version-check"]
    command = [python, *install, "-c", pins, "-e", f".{extras}"]
    pip = subprocess.run(command, cwd=ROOT, stdout=2, stderr=subprocess.PIPE, errors="replace")
    print(pip.stderr, end="", file=sys.stderr)
    if pip.returncode:
        sys.exit(why_not_installed(pip.stderr))
    link_source(home, ROOT / "src")
    stamp.write_text(fingerprint)
    return python


def link_source(home: Path, source: Path) -> None:
    """By a relative path, since Python 3.11 on Windows misreads Müller in a .pth file."""
    for link in home.glob("**/site-packages/*nuhara.pth"):
        link.write_text(os.path.relpath(source, link.parent), encoding="ascii")


if __name__ == "__main__":
    sys.exit(subprocess.call([prepare(".venv"), "-m", "nuhara", *sys.argv[1:]]))
