import os
import re
import runpy
import shlex
import shutil
import subprocess
from configparser import RawConfigParser
from pathlib import Path

import pytest

from nuhara.corpus.store.store import PROJECT_SUFFIX
from nuhara.study import PACKET_SUFFIX, STUDY_SUFFIX
from nuhara.ui.theme.icons import ICONS

PACKAGING = Path(__file__).parents[2] / "packaging"
SUFFIXES = {PROJECT_SUFFIX, STUDY_SUFFIX, PACKET_SUFFIX}


def desktop_entry(path):
    parser = RawConfigParser()
    parser.read(path, encoding="utf-8")
    return parser["Desktop Entry"]


def test_each_system_claims_the_files_that_the_window_opens():
    # macOS's are read from Linux's.
    kinds = runpy.run_path(PACKAGING / "desktop.py")["document_types"]()
    assert {f".{each}" for kind in kinds for each in kind["CFBundleTypeExtensions"]} == SUFFIXES
    types = re.findall(r'mime-type type="(.+)"', (PACKAGING / "linux" / "nuhara.xml").read_text())
    assert (
        desktop_entry(PACKAGING / "linux" / "nuhara.desktop")["MimeType"].split(";")[:-1] == types
    )
    installer = (PACKAGING / "windows" / "nuhara.nsi").read_text()
    assert set(re.findall(r"\{action\} (\S+)", installer)) == SUFFIXES


@pytest.mark.skipif(os.name == "nt", reason="a script for Linux")
def test_the_menu_entry_starts_the_application_until_it_is_removed(tmp_path):
    folder = shutil.copytree(PACKAGING / "linux", tmp_path / 'My "programs" & 100% $5')
    shutil.copy(ICONS / "nuhara.svg", folder)
    (folder / "nuhara").write_text('#!/bin/sh\necho "opened $1"\n')
    (folder / "nuhara").chmod(0o755)
    home = tmp_path / "Mara bar Serapion"
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}

    subprocess.run([folder / "install.sh"], env=environment, check=True)
    entry = desktop_entry(home / ".local/share/applications/nuhara.desktop")
    assert subprocess.check_output(shlex.split(entry["Exec"]), text=True) == "opened %f\n"
    assert list(home.rglob(f"{entry['Icon']}.svg"))

    subprocess.run([folder / "install.sh", "--remove"], env=environment, check=True)
    assert list(home.rglob("*nuhara*")) == []
