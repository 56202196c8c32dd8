"""What the main window logs and writes while nobody works in it. The test moves the clock."""

import pytest
from PySide6.QtWidgets import QWidget
from sqlalchemy import event

from nuhara.corpus.events import HEARTBEAT_SECONDS, IDLE_SECONDS, SECOND, Kind
from nuhara.study.timing.everyday_log import everyday_rows

HOUR = 3600


class Sitter:
    def __init__(self, qtbot, project, open_lens):
        self.qtbot, self.project, self.now, self.writes = qtbot, project, 0, 0
        project.editor.events.clock = lambda: self.now
        self.user = open_lens()
        self.shell, self.window = self.user.shell, self.user.shell.window
        self._heartbeat = self.user.view._activity.heartbeat
        with project.store.read() as db:
            event.listen(db.engine, "before_cursor_execute", self._note)
        qtbot.addWidget(other := QWidget())
        self.other = other

    def _note(self, db, cursor, statement, *_):
        self.writes += statement.startswith(("INSERT", "UPDATE", "DELETE"))

    def wait(self, seconds):
        """The heartbeat comes on time, and after each the window saves whatever is pending."""
        for _ in range(seconds // HEARTBEAT_SECONDS):
            self.now += HEARTBEAT_SECONDS * SECOND
            self._heartbeat.start(0)
            self.qtbot.waitSignal(self._heartbeat.timeout).wait()
            self._heartbeat.start(HOUR * 1000)
            self.project.editor.flush()

    def turn_to(self, window):
        window.show()
        window.activateWindow()
        self.qtbot.waitUntil(window.isActiveWindow)

    def accept(self):
        self.user.wait()
        self.user.press("Space")
        return everyday_rows(self.project.store)[-1]


@pytest.fixture
def person(qtbot, project, open_lens):
    return Sitter(qtbot, project, open_lens)


def test_a_window_that_is_not_in_front_writes_nothing_and_loses_no_time(person):
    person.wait(10)
    person.turn_to(person.other)
    person.wait(5)
    writes = person.writes
    person.wait(300)
    person.now += HOUR * SECOND
    person.wait(200)
    # As when a colleague's work arrives: the sentence is read and shown again.
    person.shell.notify()
    person.user.wait()
    person.wait(100)
    assert person.writes == writes > 0
    person.turn_to(person.window)
    person.wait(5)
    row = person.accept()
    assert (row.seconds, row.away_seconds, row.suspended_seconds) == (15, 600, HOUR + 5)
    assert len(person.project.events(Kind.HEARTBEAT)) < 10


def test_a_window_without_input_stops_writing_at_the_idle_limit(person):
    person.wait(IDLE_SECONDS - 5)
    writes = person.writes
    person.wait(5)
    assert person.writes > writes
    writes = person.writes
    person.wait(600)
    assert person.writes == writes
    row = person.accept()
    assert row.seconds == row.idle_seconds == IDLE_SECONDS + 600
    assert row.suspended_seconds == 0
    writes = person.writes
    person.wait(5)
    assert person.writes > writes


def test_a_pause_writes_nothing(person):
    person.user.press("Ctrl+P")
    writes = person.writes
    person.wait(60)
    assert person.writes == writes
    person.user.press("Ctrl+P")
    assert person.accept().paused_seconds == 60


def test_closing_an_unattended_window_writes_what_was_held(person):
    person.user.press("Space", "Ctrl+Right")
    person.turn_to(person.other)
    person.wait(60)
    person.shell.open_project(person.project.path, person.shell.author)
    assert [row.away_seconds for row in everyday_rows(person.shell.store)] == [60]


def test_a_sentence_that_begins_behind_another_window_begins_away(person):
    person.turn_to(person.other)
    person.shell.go_to_word(person.project.sentences()[1].words[0].id)
    person.user.wait()
    person.wait(30)
    person.turn_to(person.window)
    person.wait(5)
    row = person.accept()
    assert (row.seconds, row.away_seconds) == (5, 30)


def test_a_long_job_that_holds_the_project_is_time_away(person):
    person.shell.block_edits(True)
    person.wait(30)
    person.shell.block_edits(False)
    person.wait(5)
    row = person.accept()
    assert (row.seconds, row.away_seconds) == (5, 30)
