"""The pins are resolved for other systems through the package index that pip is set to use."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

import run
from run import NEWEST_PYTHON, OLDEST_PYTHON, ROOT, System

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
WANTED = [*PROJECT["dependencies"], *EXTRAS["dev"], *EXTRAS["installer"]]
PINS = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
MACOS_BEHIND_DARWIN = 9


@pytest.fixture(scope="module")
def index():
    """uv does not read pip's settings."""
    command = [sys.executable, "-m", "pip", "config", "get", "global.index-url"]
    url = (
        os.environ.get("PIP_INDEX_URL")
        or subprocess.run(command, capture_output=True, text=True).stdout
    )
    return {"UV_DEFAULT_INDEX": url.strip()} if url.strip() else {}


def applying(lines, system, python):
    """The lines for that system, as pip would choose them."""
    markers = {
        "sys_platform": system.name,
        "platform_machine": system.machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    found = [
        each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(markers)
    ]
    for each in found:
        each.marker = None
    return found


def resolve(system, python, folder, index):
    pins = applying(PINS, system, python)
    for name, lines in ("pins.txt", pins), ("wanted.txt", applying(WANTED, system, python)):
        (folder / name).write_text("\n".join(map(str, lines)), encoding="utf-8")
    machine = {"arm64": "aarch64", "amd64": "x86_64"}.get(system.machine, system.machine)
    kinds = {"darwin": "apple-darwin", "win32": "pc-windows-msvc"}
    kind = kinds.get(system.name) or "manylinux_{}_{}".format(*system.release)
    environment = index | dict(os.environ)
    if system.name == "darwin":
        environment["MACOSX_DEPLOYMENT_TARGET"] = f"{system.release[0] - MACOS_BEHIND_DARWIN}.0"
    command = [find_uv_bin(), "pip", "compile", "wanted.txt", "-c", "pins.txt", "--quiet"]
    command += ["--python", sys.executable, "--python-version", python, "-o", "found.txt"]
    command += ["--python-platform", f"{machine}-{kind}", "--only-binary", ":all:"]
    (folder / "found.txt").unlink(missing_ok=True)
    command += ["--no-header", "--no-annotate"]
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, errors="replace"
    )
    if "Failed to fetch" in done.stderr and not os.environ.get("CI"):
        pytest.skip("the package index cannot be reached")
    if done.returncode:
        return done.stderr
    found = map(Requirement, (folder / "found.txt").read_text(encoding="utf-8").splitlines())
    unpinned = {each.name for each in found} - {canonicalize_name(each.name) for each in pins}
    return f"Not pinned: {unpinned}" if unpinned else ""


@pytest.mark.parametrize("system", NEWEST_PYTHON, ids=lambda each: "-".join(map(str, each)))
def test_every_pin_has_a_wheel_where_that_is_promised(system, tmp_path, index):
    for minor in range(OLDEST_PYTHON[1], NEWEST_PYTHON[system][1] + 1):
        assert resolve(system, f"3.{minor}", tmp_path, index) == ""


@pytest.mark.parametrize(
    ("system", "python", "lacking", "advice"),
    [
        (System("darwin", "x86_64", (24,)), (3, 14), "numba", "Install Python 3.13"),
        (System("darwin", "arm64", (22,)), (3, 12), "pyside6", "macOS 14 or later"),
        (System("linux", "x86_64", (2, 31)), (3, 12), "pyside6", "glibc 2.34"),
        (System("win32", "arm64", ()), (3, 13), "wheels", "Python for Intel"),
        (System("win32", "amd64", ()), (3, 15), "wheels", "Install Python 3.14"),
    ],
)
def test_what_is_refused_does_lack_a_wheel(system, python, lacking, advice, tmp_path, index):
    assert advice in run.why_unsupported(system, python)
    assert lacking in resolve(system, "{}.{}".format(*python), tmp_path, index)


def test_this_computer_and_later_releases_are_supported():
    assert run.why_unsupported(run.this_system(), sys.version_info[:2]) == ""
    assert run.why_unsupported(System("darwin", "arm64", (25, 1, 0)), (3, 14)) == ""
    assert "this is 3.9" in run.why_unsupported(System("darwin", "arm64", (25, 1, 0)), (3, 9))


def test_the_network_is_blamed_only_for_its_own_faults():
    lacking = "ERROR: No matching distribution found for numba==0.68.1"
    assert "network" not in run.why_not_installed(lacking)
    assert "network" in run.why_not_installed(f"WARNING: Retrying NewConnectionError\n{lacking}")
    assert "disk is full" in run.why_not_installed("OSError: [Errno 28] No space left on device")
    assert "cause above" in run.why_not_installed("error: something else")
