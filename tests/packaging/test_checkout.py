import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from run import link_source


def test_a_checkout_starts_whatever_its_folder_is_called(tmp_path):
    """Python 3.11 reads the link in the system's code page, which here is ASCII."""
    clone = tmp_path / "Müller ܝ"
    (clone / "src").mkdir(parents=True)
    (clone / "src" / "checkout.py").write_text("print('started')", encoding="utf-8")
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": clone / ".venv"}))
    libraries.mkdir(parents=True)
    (libraries / "_editable_impl_nuhara.pth").write_text(str(clone / "src"), encoding="utf-8")
    link_source(clone / ".venv", clone / "src")
    script = "import site, sys; site.addsitedir(sys.argv[1]); import checkout"
    environment = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-c", script, libraries]
    assert subprocess.check_output(command, env=environment, text=True) == "started\n"
