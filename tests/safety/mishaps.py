"""Lets a mishap befall a process in the middle of a workload, and checks what it leaves.

An unbroken run first records what the project holds each time a change is shown as done. A process
that is killed after it has shown n changes must leave just what the project held then, or at the
next one: nothing that was shown is lost, and no change is half made. One whose file is copied,
replaced or renamed must end with all its work in the one file, as another computer would read it.
"""

import io
import logging
import multiprocessing
import os
import shutil
import time
from contextlib import contextmanager, redirect_stdout
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from nuhara.app.cli import main
from nuhara.corpus.store.file import working_copy
from nuhara.corpus.store.file.project_file import recovered_files
from nuhara.corpus.store.settings import set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts

_FILE = "work.nuhara"
_PATIENCE_SECONDS = 300
_SHOWN, _CLOSED = "shown", "closed"

# A server with the libraries loaded starts each process in milliseconds. Windows has none.
_processes = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_processes.set_forkserver_preload(
    ["tests.safety.mishaps", "tests.safety.workloads", "nuhara.app.features.annotate.view"]
)


class Trials:
    """Each mishap raises if anything is amiss, and returns whether it fell inside a transaction.

    With `as_large`, the file is saved page by page, as a large one is.
    """

    def __init__(self, workload, folder):
        self._workload, self._folder = workload, folder
        self._start = folder / "start" / _FILE
        self._start.parent.mkdir()
        workload.prepare(self._start)
        self._states, self._seconds = self._record()

    def kill(self, chance, as_large=False):
        with self._copy() as path:
            with self._at_random_moment(path, chance, as_large) as victim:
                pass
            self._verify(path, victim.shown)
        return victim.was_writing

    def kill_and_restore(self, chance, as_large=False):
        """A colleague's copy is put in the place of the file."""
        with self._copy() as path:
            with self._at_random_moment(path, chance, as_large) as victim:
                pass
            with _another_computer():
                other = shutil.copy(self._start, path.with_stem("other"))
                with Store.open(other, kind=None) as store, store.write() as db:
                    set_setting(db, "colleague", True)
            chance.choice([shutil.copyfile, os.replace])(other, path)
            _require_sound(path)
            _require(self._workload.state(path) == self._states[0], "The copy is not whole.")
            offered = [self._workload.state(each) for each in recovered_files(path)]
            wanted = self._states[victim.shown : victim.shown + 2]
            if offered:
                _require(offered[0] in wanted, "The work on offer is not what was shown.")
            else:
                _require(not victim.shown, "No work is on offer.")
        return victim.was_writing

    def copy(self, chance, as_large=False):
        with self._copy() as path:
            with self._at_random_moment(path, chance, as_large=False) as victim:
                was_writing, taken = victim.was_writing, shutil.copy(path, path.with_stem("taken"))
                victim.finish()
            with _another_computer():
                _require_sound(taken)
                _require(self._workload.state(taken) in self._states, "The copy has half a change.")
            self._require_all_work(path)
        return was_writing

    def replace(self, chance, as_large=False):
        """As a sync client does, with a copy that may be out of date by then."""
        with self._copy() as path:
            with self._at_random_moment(path, chance, as_large) as victim:
                taken = shutil.copy(path, path.with_stem("taken"))
                was_writing = victim.was_writing
                time.sleep(chance.uniform(0, 0.05))
                taken.replace(path)
                victim.finish()
            self._require_all_work(path)
        return was_writing

    def rename(self, chance, as_large=False):
        """And then a new project is given the old name."""
        with self._copy() as path:
            with self._at_random_moment(path, chance, as_large, earliest=1) as victim:
                was_writing, renamed = victim.was_writing, path.rename(path.with_stem("renamed"))
                victim.finish()
            with Store.create(path) as new, new.read() as db:
                _require(not list_texts(db), "The new project has the old one's texts.")
            _require_sound(path)
            self._require_all_work(renamed)
        return was_writing

    @contextmanager
    def _at_random_moment(self, path, chance, as_large, earliest=0):
        moments = range(earliest, len(self._seconds))
        [target] = chance.choices(moments, self._seconds[earliest:])
        with _Victim(self._workload, path, as_large=as_large) as victim:
            for _ in range(target + 1):
                victim.next_report()
            time.sleep(chance.uniform(0, self._seconds[target]))
            yield victim

    def _require_all_work(self, path):
        with _another_computer():
            _require_sound(path)
            _require(self._workload.state(path) == self._states[-1], "The file lacks work.")

    def _verify(self, path, shown):
        _require_sound(path)
        if self._workload.state(path) not in self._states[shown : shown + 2]:
            raise AssertionError(f"After {shown} changes were shown, the file holds other work.")
        with _Victim(self._workload, path) as again:
            again.finish()
        _require_sound(path)
        if self._workload.resumes and self._workload.state(path) != self._states[-1]:
            raise AssertionError(f"Going on after {shown} changes ends with other work.")

    def _record(self):
        """What the file holds at each report, and how long the work takes from one to the next."""
        states, seconds = [], []
        with self._copy() as path, _Victim(self._workload, path, waits=True) as victim:
            report = victim.next_report()
            while report != _CLOSED:
                states.append(self._workload.state(path))
                began = time.perf_counter()
                victim.go_on()
                report = victim.next_report()
                seconds.append(time.perf_counter() - began)
            states.append(self._workload.state(path))
        *at_reports, at_end = states
        if at_end != at_reports[-1] or any(old == new for old, new in pairwise(at_reports)):
            raise AssertionError("A change was shown as done before it was in the file.")
        return at_reports, seconds

    @contextmanager
    def _copy(self):
        with TemporaryDirectory(dir=self._folder) as scratch, _home(Path(scratch, "home")):
            yield shutil.copytree(self._folder / "start", Path(scratch, "work")) / _FILE


MISHAPS = (Trials.kill, Trials.kill_and_restore, Trials.copy, Trials.replace, Trials.rename)


def _home(folder):
    return mock.patch.dict(os.environ, NUHARA_HOME=str(folder))


@contextmanager
def _another_computer():
    with TemporaryDirectory() as folder, _home(folder):
        yield


def _require(condition, fault):
    if not condition:
        raise AssertionError(fault)


def _require_sound(path):
    with redirect_stdout(io.StringIO()):
        if main(["project", "check", str(path)]):
            raise AssertionError("`project check` found faults.")


class _Victim:
    """A process at work, which is killed as the block ends. Its first report is its start."""

    def __init__(self, workload, path, *, waits=False, as_large=False):
        self.reports = []
        self._pipe, far_end = _processes.Pipe()
        self._writing = _processes.RawValue("b")
        arguments = (workload, path, far_end, self._writing, waits, as_large)
        self._process = _processes.Process(target=_work, args=arguments)
        self._process.start()
        far_end.close()

    @property
    def was_writing(self):
        return bool(self._writing.value)

    @property
    def shown(self):
        return self.reports.count(_SHOWN) - 1

    def finish(self):
        self.go_on()
        while _CLOSED not in self.reports:
            self.next_report()

    def next_report(self):
        if not self._pipe.poll(_PATIENCE_SECONDS):
            raise TimeoutError("The work has stalled.")
        self.reports.append(self._pipe.recv())
        return self.reports[-1]

    def go_on(self):
        self._pipe.send(None)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.kill()
        self._process.join()
        try:
            while True:
                self.next_report()
        except (EOFError, ConnectionError):
            self._pipe.close()


def _work(workload, path, pipe, writing, waits, as_large):
    os.environ["NUHARA_HOME"] = str(path.parent.with_name("home"))
    logging.getLogger("nuhara").setLevel(logging.ERROR)
    if as_large:
        working_copy.LARGE_BYTES = 0
    write = Store.write

    @contextmanager
    def watched_write(store):
        writing.value = True
        with write(store) as db:
            yield db
        writing.value = False

    def shown():
        pipe.send(_SHOWN)
        if waits:
            pipe.recv()

    Store.write = watched_write
    # As a window does, which stays open until its user has finished.
    with Store.open(path, kind=None):
        shown()
        workload.work(path, shown)
        if not waits:
            pipe.recv()
    pipe.send(_CLOSED)
    pipe.recv()
