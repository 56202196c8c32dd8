import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nuhara.app.features.analysis.sources import load_source
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import SECOND, Event, EventLog, Kind, list_sittings
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import sentences_after
from nuhara.corpus.worksheet import Worksheet
from nuhara.morph.model_file import load_model
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.timing import everyday_log
from nuhara.study.timing.durations import derive
from nuhara.study.timing.everyday_log import everyday_rows
from nuhara.study.timing.rows import rows_of
from tests.app.features.planning.test_budget import work
from tests.app.features.planning.test_next_best import LINES
from tests.corpus.store.builders import document
from tests.study.builders import Timed, at_end, go_until


def test_returning_to_a_draft_adds_to_its_time_however_often_it_was_saved(study):
    person = Timed(study)
    person.sleep(3)
    person.sheet.shown()
    person.wait(6)
    person.sheet.accept_row()
    person.wait(4)
    person.sheet.choose("category", "verb")
    person.course.editor.flush()
    person.sheet.focus(1)
    person.wait(2)
    person.sheet.focus(0, "category")
    person.wait(5)
    person.sheet.accept_word()
    first, second, *_ = person.finish()
    assert (first.seconds, second.seconds) == (15, 2)
    assert first.field_seconds == {"segmentation": 6, "category": 9}
    assert (first.corrected, second.corrected, second.accuracy) == (True, False, 1)
    assert first.accuracy < 1


def test_five_words_opened_together_share_one_minute(study):
    person = Timed(study)
    person.sheet.shown()
    for index in range(5):
        person.sheet.focus(index)
        person.wait(1)
    person.wait(55)
    assert [row.seconds for row in person.finish()] == [1, 1, 1, 1, 56]


def test_pauses_absence_and_suspension_stand_apart_and_the_wall_clock_changes_nothing(study):
    person = Timed(study)
    person.sheet.shown()
    person.wait(4)
    person.sheet.set_paused(True)
    person.wait(300)
    person.sheet.set_paused(False)
    person.wall -= 3600 * SECOND
    person.sheet.log(Kind.WINDOW_LEFT)
    person.wait(40)
    person.sheet.log(Kind.WINDOW_ENTERED)
    person.sleep(7200)
    person.sheet.log(Kind.KEY)
    person.wall += 86_400 * SECOND
    person.wait(3)
    row = person.finish()[0]
    assert (row.seconds, row.idle_seconds, row.keys) == (7, 0, 1)
    assert (row.paused_seconds, row.away_seconds, row.suspended_seconds) == (300, 40, 7200)


def test_a_key_that_waited_in_the_queue_counts_from_when_it_was_pressed(study):
    person = Timed(study)
    person.sheet.shown()
    person.wait(3)
    pressed = person.now
    person.wait(0.25)
    person.course.events.input_at = pressed
    person.sheet.accept_word()
    person.course.events.input_at = None
    person.wait(1)
    assert [row.seconds for row in person.finish()[:2]] == [3, 1.25]


def test_leaving_the_desk_is_flagged_and_never_cut(study):
    person = Timed(study)
    person.sheet.shown()
    person.wait(100)
    person.sheet.log(Kind.CLICK)
    person.wait(600)
    row = person.finish()[0]
    assert (row.seconds, row.idle_seconds, row.clicks, row.interrupted) == (700, 600, 1, False)


def test_a_sentence_resumed_another_day_keeps_both_sittings_time(study):
    person = Timed(study)
    person.sheet.shown()
    person.wait(8)
    person.sheet.leave()
    person.course.editor.flush()
    person.now, person.wall = 5, person.wall + 86_400 * SECOND
    person.sit_down()
    person.sheet.shown()
    person.wait(2)
    row = person.finish()[0]
    assert (row.seconds, row.suspended_seconds, row.interrupted) == (10, 0, True)


DIES_AT_THE_EIGHTH = """
import os, sys
from pathlib import Path
from nuhara.corpus.worksheet import Worksheet
from nuhara.study.participants.roster import find_participant
from nuhara.study.study import Study
from tests.study.builders import at_main, go_until

study = Study.open(Path(sys.argv[1]))
course = go_until(study, find_participant(study, "Ana"), at_main(7))
trial = course.step.trial
sheet = Worksheet(course.editor, trial.head, course.aids(trial)[1])
sheet.shown()
sheet.choose("category", "idiom")
print(course.condition(trial), flush=True)
with study.store.write() as db:
    db.exec_driver_sql("DELETE FROM commits")
    os._exit(9)
"""


def test_killed_after_seven_of_twenty_the_eighth_resumes_as_interrupted(study):
    person = enrol(study, "Ana")
    command = [sys.executable, "-c", DIES_AT_THE_EIGHTH, study.store.location]
    died = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert died.returncode == 9, died.stderr
    main = study.trials(Phase.MAIN)
    assert {row.sentence for row in rows_of(study, ["main"])} == {each.label for each in main[:7]}
    course = ParticipantProgress(study, person)
    assert course.step.trial == main[7]
    assert str(course.condition(main[7])) == died.stdout.strip()
    assert course.answers("entrance")["language"]
    assert study.annotations("Ana", main[7])[0].analysis["category"] == "idiom"

    go_until(study, person, at_end)
    rows = rows_of(study, ["main"])
    assert len({row.sentence for row in rows}) == 20
    assert {row.sentence for row in rows if row.interrupted} == {main[7].label}
    assert check_project(study.store) == []


@given(
    st.lists(st.tuples(st.sampled_from(Kind), st.integers(1, 4), st.integers(-3, 30)), max_size=40)
)
def test_no_moment_is_counted_twice(happenings):
    now, events = 200 * SECOND, []
    for number, (kind, word, gap) in enumerate(happenings):
        now += gap * SECOND
        events.append(Event(1, number, "a", now, -now, kind, 1, word, "category", {}))
    times = [each.monotonic_ns for each in events] or [0]
    span = max(times) - min(times)
    words = derive(events, 15).words.values()
    assert sum(each.active + each.paused + each.away + each.suspended for each in words) <= span
    assert all(0 <= each.idle <= each.active for each in words)


def test_a_projects_everyday_log_gives_rows_for_decided_words(tmp_path):
    now = [0]
    with Store.create(tmp_path / "p.nuhara") as store:
        editor = Editor(store, "Ana", EventLog("Ana", lambda: now[0]))
        [text] = import_documents(editor, read_documents(SAMPLE), as_suggestions=True).text_ids
        with store.read() as db:
            sheet = Worksheet(editor, sentences_after(db, text)[0])
        sheet.shown()
        for seconds, gesture in [
            (2, sheet.accept_word),
            (3, lambda: sheet.choose("category", "adverb")),
            (1, sheet.accept_word),
            (9, sheet.leave),
        ]:
            now[0] += seconds * SECOND
            gesture()
        editor.flush()
        rows = everyday_rows(store)
    facts = [(row.position, row.category, row.seconds, row.corrected) for row in rows]
    assert facts == [(0, "noun", pytest.approx(2), False), (1, "adverb", pytest.approx(4), True)]
    assert {(row.phase, row.condition, row.accuracy) for row in rows} == {
        ("everyday", "everyday", None)
    }


def test_of_a_long_log_only_each_persons_latest_sittings_are_read(tmp_path, monkeypatch):
    with Store.create(tmp_path / "p.nuhara") as store:
        import_documents(Editor(store, "Ann"), [document(LINES * 3)], load_model())
        work(store, "Bob", slice(1), 7)
        for first, seconds in ((0, 2), (8, 3), (4, 4)):
            work(store, "Ann", slice(first, first + 4), seconds)
        whole = load_source(store.location)
        with store.read() as db:
            monkeypatch.setattr(everyday_log, "MOST_EVENTS_READ", 2 * list_sittings(db)[-1].last)
        cut = load_source(store.location)
    assert [row.seconds for row in whole.data.rows][:45] == [2] * 15 + [3] * 15 + [4] * 15
    assert cut.data.rows == whole.data.rows[30:]
    assert {row.annotator for row in cut.data.rows} == {"Ann", "Bob"}
    assert ["latest work" in " ".join(each.cautions) for each in (whole, cut)] == [False, True]
