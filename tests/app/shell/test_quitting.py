import subprocess
import sys

import pytest

from nuhara.app.shell.error_reporting import log_file

# Threads that report without pause make a race likely that is rare in real use.
ENDS_WHILE_THREADS_REPORT = """
import threading, time
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication
from nuhara.app.jobs.threads import sender_to

application = QApplication([])
send = sender_to(QObject())

def report_for_ever():
    while True:
        send(print, "never shown")

for _ in range(8):
    threading.Thread(target=report_for_ever, daemon=True).start()
time.sleep(0.02)
"""


def test_the_program_ends_cleanly_while_threads_still_report():
    command = [sys.executable, "-c", ENDS_WHILE_THREADS_REPORT]
    for _ in range(8):
        ending = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert (ending.returncode, ending.stdout, ending.stderr) == (0, "", "")


FAILS = """
import sys
from PySide6.QtCore import QTimer
from nuhara.app import launch
from nuhara.ui.widgets.dialogs import Dialog

install_features = launch._install_features

def fail():
    raise ValueError("a fault of ours")

def install(shell):
    install_features(shell)
    if sys.argv[1] == "starting":
        fail()
    shell.project_closing.connect(fail)
    QTimer.singleShot(0, shell.window.close)
    dismissing = QTimer(shell, interval=50)
    dismissing.timeout.connect(lambda: [d.accept() for d in shell.window.findChildren(Dialog)])
    dismissing.start()

launch._install_features = install
launch.open_window(None)
"""


@pytest.mark.parametrize(("moment", "status"), [("starting", 1), ("quitting", 0)])
def test_a_fault_at_either_end_is_on_record_and_the_program_ends(moment, status):
    command = [sys.executable, "-c", FAILS, moment]
    ending = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert "ValueError: a fault of ours" in log_file().read_text(encoding="utf-8")
    assert ending.returncode == status
    assert ("a fault of ours" in ending.stderr) == bool(status)
