"""Real keys from an X server whose only layout is Syriac."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nuhara.corpus.editor import set_default_author
from tests.corpus.worksheet.samples import AUTHOR

ROOT = Path(__file__).parents[4]
TYPIST = "tests.app.features.annotate.syriac_typist"
TOOLS = ("xvfb-run", "setxkbmap", "xdotool")


@pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}")
def test_shortcuts_and_type_ahead_work_under_a_syriac_layout(project):
    set_default_author(AUTHOR)
    # A display of its own, because the layout belongs to the whole server.
    subprocess.run(
        [
            "xvfb-run",
            "-a",
            "-s",
            "-noreset -screen 0 1400x900x24",
            sys.executable,
            "-m",
            TYPIST,
            project.path,
        ],
        cwd=ROOT,
        env={**os.environ, "QT_QPA_PLATFORM": "xcb"},
        check=True,
        timeout=200,
    )
    first, second, third = project.annotations()
    assert (first.analysis["category"], first.analysis["headword"]) == ("idiom", "ܫܣܝ")
    assert first.analysis["suffix_gender"] == "masculine"
    assert first.status.is_decided
    assert (second, third) == (None, None)
    assert [len(each.words) for each in project.sentences()] == [3, 4, 3]
