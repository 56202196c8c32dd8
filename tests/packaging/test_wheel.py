import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from nuhara.resources import RESOURCES

USES_WHAT_SHIPS = """
from nuhara.app.launch import start
from nuhara.app.features.window.help import show_manual
from nuhara.resources import RESOURCES
from nuhara.ui.window.manual import Manual
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

application = QApplication([])
shell = start(None)
show_manual(shell)
print(RESOURCES)
print(shell.window.findChild(Manual).browser.toPlainText().splitlines()[0])
print(sum(family.startswith("Nuhara") for family in QFontDatabase.families()))
shell.close()
"""


@pytest.fixture(scope="module")
def installed(pytestconfig, tmp_path_factory):
    """The wheel, unpacked outside the checkout."""
    folder = tmp_path_factory.mktemp("installed")
    builder = WheelBuilder(str(pytestconfig.rootpath))
    [wheel] = builder.build(directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def files_in(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path.as_posix() for path in found if "__pycache__" not in path.parts}


def python(installed, folder, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(installed)}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).splitlines()


def test_it_holds_the_package_and_the_manual_and_nothing_else(installed, pytestconfig):
    manual = {f"resources/manual/{name}" for name in files_in(pytestconfig.rootpath / "docs")}
    assert files_in(installed / "nuhara") == files_in(RESOURCES.parent) | manual
    assert [path.name.partition("-")[0] for path in installed.iterdir()] == ["nuhara"] * 2


def test_it_annotates_its_sample_with_its_model(installed, tmp_path):
    sample = installed / "nuhara" / "resources" / "samples" / "sample.tsv"
    words = (row.split("\t")[1] for row in sample.read_text(encoding="utf-8").splitlines()[1:6])
    (tmp_path / "text.txt").write_text(" ".join(words), encoding="utf-8")
    python(installed, tmp_path, "-m", "nuhara", "annotate", "text.txt", "-o", "out.tsv")
    assert (tmp_path / "out.tsv").read_text(encoding="utf-8").count("\tsuggested") == 5


def test_its_window_has_the_fonts_and_opens_the_manual_at_the_tour(installed, tmp_path):
    resources = installed / "nuhara" / "resources"
    printed = python(installed, tmp_path, "-c", USES_WHAT_SHIPS)
    assert printed == [str(resources), "A ten-minute tour", "3"]
