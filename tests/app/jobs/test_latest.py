import threading

import pytest
from PySide6.QtCore import QObject

from nuhara.app.jobs.job import Job
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.runner import Tasks
from nuhara.app.jobs.worker import report_progress
from tests.app.harness import PATIENCE
from tests.app.jobs import sample_jobs


@pytest.fixture
def requests(qtbot):
    parent = QObject()
    yield LatestRequests(parent)
    parent.deleteLater()


def test_only_each_keys_latest_thread_request_is_answered(qtbot, requests):
    gate, started, answered = threading.Event(), [], []

    def ask(name, key):
        def work():
            started.append(name)
            gate.wait()
            return name

        requests.in_thread(work, answered.append, key=key)

    for name, key in (("running", 1), ("skipped", 1), ("other", 2), ("latest", 1)):
        ask(name, key)
    gate.set()
    qtbot.waitUntil(lambda: not requests.pending, timeout=PATIENCE)
    assert started == ["running", "latest", "other"]
    assert answered == ["latest", "other"]


def test_a_new_task_stops_the_earlier_one(qtbot, requests, tmp_path):
    tasks, ended, answered = Tasks(), [], []
    requests.task_ended.connect(lambda *report: ended.append(report))
    slow = Job(sample_jobs.write_slowly, tmp_path / "out", report_progress)
    requests.add_task(tasks.start(slow, answered.append), "key")
    requests.add_task(tasks.start(Job(abs, -2), answered.append), "key")
    qtbot.waitUntil(lambda: not tasks.is_busy, timeout=PATIENCE)
    tasks.close()
    assert answered == [2]
    assert ended == [("key", False)]
