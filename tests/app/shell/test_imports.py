import subprocess
import sys

BUILDS_EVERY_VIEW = """
import sys
from PySide6.QtWidgets import QApplication
from nuhara.app.launch import start
from nuhara.corpus.store.store import Store
from nuhara.ui.window.views import VIEWS

Store.create(sys.argv[1]).close()
application = QApplication([])
shell = start(sys.argv[1])
print(*sys.modules)
for name in VIEWS:
    shell.show_view(name)
shell.close()
print(*sys.modules)
"""


def test_no_view_makes_the_window_wait_for_what_it_does_not_need_yet(tmp_path):
    command = [sys.executable, "-c", BUILDS_EVERY_VIEW, tmp_path / "work.nuhara"]
    at_start, loaded = (
        set(each.split()) for each in subprocess.check_output(command, text=True).splitlines()
    )
    assert not at_start & {"nuhara.corpus.formats", "nuhara.morph.model_file", "nuhara.ui.plots"}
    assert "nuhara.ui.plots" in loaded
    assert not loaded & {"pyqtgraph", "rapidfuzz"}
    assert not loaded & {"pymc", "sklearn", "scipy.optimize", "scipy.sparse", "scipy.special"}
