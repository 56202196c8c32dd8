import os
import subprocess
import sys

import psutil
import pytest
from PySide6.QtCore import QTimer

from nuhara.app.jobs import runner
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.runner import TaskCrashed, Tasks
from nuhara.app.jobs.worker import report_progress
from nuhara.errors import NuharaError
from tests.app.harness import PATIENCE
from tests.app.jobs import sample_jobs


@pytest.fixture
def tasks(qtbot):
    tasks = Tasks()
    yield tasks
    tasks.close()


def listen(task):
    heard = []
    task.progressed.connect(lambda *report: heard.append(("progress", report)))
    task.done.connect(lambda result: heard.append(("done", result)))
    task.failed.connect(lambda error: heard.append(("failed", error)))
    return heard


def outcome(qtbot, task):
    heard = listen(task)
    with qtbot.waitSignal(task.ended, timeout=PATIENCE):
        pass
    return dict(heard)


def test_jobs_report_from_one_reused_child_without_qt(qtbot, tasks):
    first = outcome(qtbot, tasks.start(Job(sample_jobs.identify, report_progress)))
    assert first["progress"] == ("Looking", 0.5)
    pid, has_qt = first["done"]
    assert pid != os.getpid()
    assert not has_qt
    assert outcome(qtbot, tasks.start(Job(sample_jobs.identify, report_progress)))["done"][0] == pid


def test_each_kind_of_failure_arrives_and_the_next_job_runs(qtbot, tasks):
    for job, kind, words in [
        (sample_jobs.refuse, NuharaError, "That will not do."),
        (sample_jobs.crash, TaskCrashed, "ZeroDivisionError"),
        (sample_jobs.unsendable, TaskCrashed, "unsendable"),
        (lambda progress: None, TaskCrashed, "lambda"),
        (sample_jobs.vanish, NuharaError, "stopped before it was finished"),
    ]:
        error = outcome(qtbot, tasks.start(Job(job, report_progress)))["failed"]
        assert type(error) is kind
        assert words in str(error)
        assert "done" in outcome(qtbot, tasks.start(Job(sample_jobs.identify, report_progress)))


def test_cancel_leaves_no_half_written_file(qtbot, tasks, tmp_path):
    task = tasks.start(Job(sample_jobs.write_slowly, tmp_path / "out.txt", report_progress))
    with qtbot.waitSignal(task.progressed, timeout=PATIENCE):
        pass
    assert "done" in outcome(
        qtbot, tasks.start(Job(sample_jobs.identify, report_progress))
    )  # beside it, not after it
    task.cancel()
    assert outcome(qtbot, task) == {}
    assert list(tmp_path.iterdir()) == []


def cancel_once_begun(qtbot, task):
    task.progressed.connect(task.cancel)
    assert "done" not in outcome(qtbot, task)


def test_cancel_within_a_finalizer_is_quiet_and_still_tidies(qtbot, tasks, tmp_path, capfd):
    cancel_once_begun(
        qtbot,
        tasks.start(Job(sample_jobs.linger_in_a_finalizer, tmp_path / "out.txt", report_progress)),
    )
    assert list(tmp_path.iterdir()) == []
    assert "SystemExit" not in capfd.readouterr().err


def test_a_job_that_must_be_killed_leaves_no_half_written_file(qtbot, tasks, tmp_path):
    job = Job(sample_jobs.write_in_one_long_call, tmp_path / "out.pdf", report_progress)
    task = tasks.start(job)
    task.progressed.connect(lambda: QTimer.singleShot(200, task.cancel))
    assert "done" not in outcome(qtbot, task)
    assert list(tmp_path.iterdir()) == []


def test_a_child_that_is_killed_as_it_starts_still_ends_its_task(qtbot, tasks, monkeypatch):
    monkeypatch.setattr(runner, "GRACE_SECONDS", 0)
    task = tasks.start(Job(len, bytes(1 << 20)))
    task.cancel()
    assert outcome(qtbot, task) == {}


def test_a_second_signal_does_not_break_into_the_tidying(qtbot, tasks, tmp_path):
    cancel_once_begun(
        qtbot, tasks.start(Job(sample_jobs.be_stopped_twice, tmp_path / "out.txt", report_progress))
    )
    assert (tmp_path / "out.txt").read_text() == "tidied"


def test_a_child_that_has_rested_gives_way_to_a_fresh_one(qtbot, tasks):
    tasks.idle_timer.setInterval(10)
    used, _ = outcome(qtbot, tasks.start(Job(sample_jobs.identify, report_progress)))["done"]
    qtbot.waitUntil(lambda: not psutil.pid_exists(used), timeout=PATIENCE)
    assert "done" in outcome(qtbot, tasks.start(Job(sample_jobs.identify, report_progress)))


def test_a_result_that_is_on_its_way_is_dropped_by_cancel(qtbot, tasks):
    cancel_once_begun(qtbot, tasks.start(Job(sample_jobs.identify, report_progress)))


ABANDON = """
import os, pathlib, sys
from PySide6.QtCore import QCoreApplication
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.worker import report_progress
from nuhara.app.jobs.runner import Tasks
from tests.app.jobs import sample_jobs as jobs
app, tasks = QCoreApplication([]), Tasks()
task = tasks.start(Job(jobs.write_slowly, pathlib.Path(sys.argv[1]), report_progress))
task.progressed.connect(lambda: print(flush=True))
app.exec()
"""


def test_children_end_with_a_killed_window(qtbot, tmp_path, pytestconfig):
    command = [sys.executable, "-c", ABANDON, tmp_path / "out.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as window:
        window.stdout.readline()
        children = psutil.Process(window.pid).children()
        window.kill()
    assert children

    def is_gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    qtbot.waitUntil(lambda: all(map(is_gone, children)), timeout=20_000)
    assert list(tmp_path.iterdir()) == []
