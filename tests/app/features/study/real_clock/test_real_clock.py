"""Every column of the timing table, from the whole program under a window manager.

Each duration must lie between the bounds that the test's own clock gives for it.
"""

import shutil
import signal
import time
from itertools import pairwise

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editor import set_default_author
from nuhara.corpus.events import HEARTBEAT_SECONDS, SUSPENSION_SECONDS
from nuhara.corpus.store.store import Store
from nuhara.study.participants.packets import export_packet, import_packet
from nuhara.study.participants.passphrase import set_passphrase
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.study import Study
from nuhara.study.timing.everyday_log import everyday_rows
from nuhara.study.timing_table import read_timings
from tests.app.features.study.real_clock.desktop import TOOLS, Desktop, Program, Span, until
from tests.corpus.worksheet.fixtures import make_project, project  # noqa: F401
from tests.corpus.worksheet.samples import AUTHOR
from tests.study.builders import design, go_until

pytestmark = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {TOOLS}")

IDLE_SECONDS = 2
"""The design's own setting, in place of the usual 120."""
A_WHILE = 0.8
ACCEPT, COMMIT = "ctrl+Return", "ctrl+alt+Return"


@pytest.fixture
def desktop():
    with Desktop() as desktop:
        yield desktop


@pytest.fixture
def study(tmp_path):
    """Ana has come to the first main sentence of five words."""
    path = tmp_path / "clock.nuhara-study"
    create_study(path, design("60+cp", practice=0, main=6, extra=0, idle_seconds=IDLE_SECONDS))
    with Study.open(path) as study:
        set_passphrase(study, "sesame")
        trial = next(each for each in study.trials(Phase.MAIN) if len(each.words) == 5)
        go_until(study, enrol(study, "Ana"), lambda step: step.trial == trial)
    return path, trial


def exported(path, trial):
    table = path.with_suffix(".csv")
    assert main(["study", "export", str(path), "-o", str(table)]) == 0
    return [row for row in read_timings(table) if row.sentence == trial.label]


def seat_here(desktop, path):
    nuhara = Program(desktop, path)
    nuhara.point_of("Unlock")
    desktop.xdotool("key", *"sesame", "Return")
    nuhara.click("Seat Here")
    return nuhara


def begin(nuhara):
    """The participant takes a while to sit down."""
    nuhara.point_of("I am ready")
    time.sleep(A_WHILE)
    assert "sentence_shown" not in nuhara.kinds
    return nuhara.click("I am ready", "sentence_shown")


def away(nuhara, window, *words):
    """Leave by those words of xdotool's, and come back."""
    left = nuhara.cause("window_left", *words)
    time.sleep(A_WHILE)
    return nuhara.cause("window_entered", "windowactivate", window) - left


def commit_while_stalled(nuhara):
    """The key counts from when it was pressed, unless it waits for over two seconds."""
    nuhara.look()
    nuhara.process.send_signal(signal.SIGSTOP)
    began = time.monotonic()
    nuhara.desktop.xdotool("key", COMMIT)
    time.sleep(A_WHILE)
    stalled_until = time.monotonic()
    nuhara.process.send_signal(signal.SIGCONT)
    heard = nuhara.await_event("sentence_committed")
    return Span(began, stalled_until - A_WHILE / 4 if heard - began < 2 else heard)


def test_every_column_of_a_sentence_done_in_one_sitting(desktop, study):
    other = Program(desktop).window()
    nuhara = seat_here(desktop, study[0])
    moves = [begin(nuhara)]
    stage = nuhara.window()

    def accept():
        moves.append(nuhara.press(ACCEPT, "word_accepted"))

    # The first word has two fields, a pause, and another window in front during the pause.
    time.sleep(A_WHILE)
    tab = nuhara.press("Tab", "focus")
    pause = nuhara.press("ctrl+p", "paused")
    away(nuhara, stage, "windowactivate", other)
    pause = nuhara.press("ctrl+p", "resumed") - pause
    accept()
    # The second has another window in front, and then a minimised one.
    absence = away(nuhara, stage, "windowactivate", other)
    absence += away(nuhara, stage, "windowminimize", stage)
    accept()
    # The third has a long gap, in which the reference sheet is read.
    desktop.xdotool("key", "F1")
    time.sleep(IDLE_SECONDS + A_WHILE)
    accept()
    # At the fourth the computer sleeps.
    nuhara.look()
    stopped = time.monotonic()
    nuhara.process.send_signal(signal.SIGSTOP)
    time.sleep(SUSPENSION_SECONDS + A_WHILE)
    slept = time.monotonic() - stopped
    nuhara.process.send_signal(signal.SIGCONT)
    nuhara.await_event("heartbeat")
    time.sleep(A_WHILE)
    accept()
    # The fifth is corrected with the mouse.
    nuhara.click("category pronoun", "link_shown")
    links = until(lambda: [name for name in nuhara.look()["points"] if name.startswith("link")])
    nuhara.click(links[0], "link_taken")
    nuhara.press(ACCEPT, "word_accepted")
    shown = nuhara.kinds.count("link_shown")
    moves.append(commit_while_stalled(nuhara))
    nuhara.await_event("sentence_shown")
    nuhara.look()
    nuhara.process.kill()

    rows = first, second, third, fourth, fifth = exported(*study)
    took = [end - start for start, end in pairwise(moves)]
    assert first.paused_seconds in pause
    assert first.seconds in took[0] - pause
    assert first.field_seconds["segmentation"] in tab - moves[0]
    assert first.field_seconds["category"] in moves[1] - tab - pause
    assert second.away_seconds in absence
    assert second.seconds in took[1] - absence
    assert third.seconds in took[2]
    assert third.idle_seconds == pytest.approx(third.seconds, abs=1e-5)
    assert fourth.suspended_seconds >= slept - A_WHILE / 2
    assert fourth.seconds >= A_WHILE / 2
    assert fourth.seconds + fourth.suspended_seconds in took[3]
    assert fifth.seconds in took[4]
    # A sum cancels the doubt about each boundary between two words.
    apart = sum(row.paused_seconds + row.away_seconds + row.suspended_seconds for row in rows)
    assert sum(row.seconds for row in rows) + apart in moves[-1] - moves[0]
    for row in rows:
        assert sum(row.field_seconds.values()) == pytest.approx(row.seconds, abs=0.005)
        assert row.idle_seconds == 0 or row.seconds >= row.idle_seconds > IDLE_SECONDS
        assert (row.interrupted, row.simulated, row.includes_away) == (False, False, False)
    assert [bool(row.paused_seconds) for row in rows] == [1, 0, 0, 0, 0]
    assert [bool(row.away_seconds) for row in rows] == [0, 1, 0, 0, 0]
    assert [bool(row.suspended_seconds) for row in rows] == [0, 0, 0, 1, 0]
    assert [row.keys for row in rows] == [3, 1, 1, 1, 2]
    assert [row.clicks for row in rows] == [0, 0, 0, 0, 2]
    assert [row.links_shown for row in rows] == [0, 0, 0, 0, shown]
    assert [row.links_clicked for row in rows] == [0, 0, 0, 0, 1]
    assert [row.corrected for row in rows] == [False, False, False, False, True]


def test_a_sentence_adds_up_its_sittings_across_a_crash_and_a_packet(desktop, study, tmp_path):
    path, trial = study
    nuhara = seat_here(desktop, path)
    began = begin(nuhara)
    nuhara.await_event("heartbeat")
    nuhara.look()
    nuhara.process.kill()
    nuhara.process.wait()
    # The heartbeat is all that the crash leaves, and Qt's timers can be 5% early.
    spent = Span(0.9 * HEARTBEAT_SECONDS, time.monotonic() - began.least)

    nuhara = seat_here(desktop, path)
    began = begin(nuhara)
    time.sleep(A_WHILE)
    spent += nuhara.press("F4", "paused") - began
    nuhara.point_of("Unlock")
    nuhara.cause("sentence_left", "key", *"sesame", "Return")
    nuhara.point_of("Seat Here")
    nuhara.process.kill()
    nuhara.process.wait()

    with Study.open(path) as opened:
        export_packet(opened, "Ana", packet := tmp_path / "ana.nuhara-packet")
    nuhara = Program(desktop, packet)
    began = begin(nuhara)
    spent += nuhara.press(ACCEPT, "word_accepted") - began
    for _ in trial.words[1:]:
        nuhara.press(ACCEPT, "word_accepted")
    nuhara.press(COMMIT, "sentence_shown")
    nuhara.press("F4", "paused")
    nuhara.click("Leave", "sentence_left")
    until(lambda: "Pause" not in nuhara.look()["points"] and nuhara.look()["window"])
    with Study.open(path) as opened:
        assert import_packet(opened, packet) == ("Ana", True)

    rows = exported(path, trial)
    assert rows[0].seconds in spent
    assert [row.interrupted for row in rows] == [True] * 5


def test_everyday_work_leaves_out_other_windows_and_views(desktop, project):  # noqa: F811
    set_default_author(AUTHOR)
    project.store.close()
    other = Program(desktop).window()
    nuhara = Program(desktop, project.path)
    nuhara.await_event("sentence_shown")
    window = nuhara.window()
    # The first word's clock began with the program, which the test cannot time.
    began = nuhara.press(ACCEPT, "word_accepted")
    absence = away(nuhara, window, "windowactivate", other)
    absence += away(nuhara, window, "windowminimize", window)
    absence += away(nuhara, window, "key", "F1")
    left = nuhara.press("ctrl+slash", "window_left")
    time.sleep(A_WHILE)
    until(lambda: nuhara.window() != window)
    absence += nuhara.press("Escape", "window_entered") - left
    left = nuhara.press("ctrl+2", "sentence_left")
    time.sleep(A_WHILE)
    elsewhere = nuhara.press("ctrl+1", "sentence_shown") - left
    took = nuhara.press(ACCEPT, "word_accepted") - began
    desktop.xdotool("key", "ctrl+q")
    assert nuhara.process.wait(90) == 0

    with Store.open(project.path) as store:
        _, row = everyday_rows(store)
    assert row.away_seconds in absence
    assert row.seconds in took - absence - elsewhere
    assert (row.suspended_seconds, row.interrupted) == (0, False)
