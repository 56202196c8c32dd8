import gc
import threading
import weakref

from sqlalchemy import event

from nuhara.corpus.events import Kind, read_events
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.worksheet import THESIS
from nuhara.errors import NuharaError
from tests.corpus.worksheet.samples import KING, SAID, WRITING, Agreeing


class Gated(Agreeing):
    def __init__(self):
        super().__init__()
        self.gate = threading.Event()
        self.gate.set()
        self.is_waiting = False

    def analyse(self, queries, limit=1):
        self.is_waiting = not self.gate.is_set()
        assert self.gate.wait(120)
        return super().analyse(queries, limit)


class Dead:
    name = "dead"

    def analyse(self, queries, limit=1):
        raise NuharaError("The provider does not answer.")


def test_the_log_tells_what_happened_by_the_injected_clock(project, open_lens):
    user = open_lens(options=THESIS)
    user.press("Tab", "Ctrl+P")
    assert not user.lens.context.isVisible()
    assert not user.lens.form.isVisible()
    user.press("Ctrl+Return", "Ctrl+P")
    user.click_word(0, 1)
    logged = project.events()
    assert [each.kind for each in logged] == [
        *(Kind.SENTENCE_REQUESTED, Kind.SENTENCE_SHOWN, Kind.FOCUS, Kind.SUGGESTION_SHOWN),
        *(Kind.KEY, Kind.FIELD_CHOSEN, Kind.FOCUS, Kind.KEY, Kind.PAUSED),
        *(Kind.KEY, Kind.KEY, Kind.RESUMED, Kind.CLICK, Kind.FOCUS, Kind.SUGGESTION_SHOWN),
    ]
    assert [each.monotonic_ns for each in logged] == [n * 1_000_000 for n in range(1, 16)]
    assert (logged[4].detail, logged[6].field) == ({"key": "Tab"}, "category")


def test_a_sentence_counts_as_shown_once_painted_with_its_suggestions(qtbot, project, open_lens):
    slow = Gated()
    user = open_lens(options=THESIS, solver=slow)
    slow.gate.clear()
    user.view.presenter.suggestion_timeout.setInterval(120_000)  # As in a study.
    user.view.open(project.heads[1])
    qtbot.waitUntil(lambda: slow.is_waiting)
    with qtbot.waitSignal(user.lens.context.painted):
        user.lens.context.viewport().update()
    assert len(project.events(Kind.SENTENCE_SHOWN)) == 1
    with qtbot.waitSignal(user.view.sentence_shown):
        slow.gate.set()
    assert user.lens.form.rows["category"].state.value == "verb"
    assert project.events(Kind.SENTENCE_SHOWN)[-1].sentence_id == project.heads[1].id


def test_work_goes_on_while_the_analyzer_is_busy_and_the_latest_wins(qtbot, project, open_lens):
    slow = Gated()
    user = open_lens(1, solver=slow)
    slow.gate.clear()
    slow.queries.clear()
    for key in ("Tab", "Tab", "Tab", "P", "A", "Tab"):
        user.press(key, wait=False)
        qtbot.waitUntil(lambda: slow.is_waiting)
    assert project.analyses(1)[0]["aspect"] == "participle"
    slow.gate.set()
    user.wait()
    assert len(slow.queries) == 2
    assert user.sheet.drafts[2].values == WRITING
    assert user.lens.form.rows["participle_type"].state.updated


def test_a_dead_analyzer_leaves_the_lens_usable_and_says_so(project, open_lens):
    user = open_lens(solver=Dead())
    assert "does not answer" in user.lens.status.text()
    user.press("Space")
    assert project.analyses()[0] == SAID


def test_the_host_chooses_what_follows_a_commit(project, open_lens):
    user = open_lens()
    user.view.committed.connect(lambda _: user.view.open(project.heads[2], context=("ܐ ܒ", "")))
    user.press("Return")
    assert user.sheet.head == project.heads[2]
    assert [len(each.cells) for each in user.view.presenter.context.passages] == [2, 3]


def test_undo_returns_to_the_word_in_another_sentence(project, open_lens):
    user = open_lens()
    user.press("Space", "Return")
    project.editor.undo()
    user.wait()
    assert (user.sheet.head, user.sheet.index) == (project.heads[0], 1)
    assert user.sheet.drafts.open == {1, 2}
    project.editor.redo()
    assert user.sheet.drafts[1].values == KING
    assert not user.sheet.drafts.open


def test_a_change_made_elsewhere_keeps_the_place_the_typing_and_the_pause(project, open_lens):
    user = open_lens()
    user.press("Ctrl+Left", "Down", "V")
    user.view.refresh()
    user.wait()
    user.press("Tab", "Ctrl+P")
    assert project.analyses()[1]["category"] == "verb"
    user.view.refresh()
    assert not user.lens.context.isVisible()
    user.press("Return")
    assert user.sheet.is_live


def test_a_heartbeat_puts_the_log_on_disk(qtbot, project, open_lens, monkeypatch):
    monkeypatch.setattr("nuhara.app.features.annotate.activity_log.HEARTBEAT_SECONDS", 0)
    open_lens()

    def kinds():
        with project.store.read() as db:
            return {each.kind for each in read_events(db)}

    qtbot.waitUntil(lambda: {Kind.SENTENCE_SHOWN, Kind.HEARTBEAT} <= kinds())


def test_no_key_makes_the_store_scan_a_table_that_grows_with_the_project(project, open_lens):
    asked = {}

    def note(db, cursor, statement, values, context, many):
        is_waited_for = threading.current_thread() is threading.main_thread()
        if statement.startswith(("SELECT", "UPDATE", "DELETE")) and is_waited_for and not many:
            asked[statement] = values

    user = open_lens()
    with project.store.read() as db:
        event.listen(db.engine, "before_cursor_execute", note)
        user.view.open(project.heads[0])
        user.wait()
        user.press("Tab", "F8", "2", "Ctrl+R", "PgUp", "Return", "Ctrl+Right", "Ctrl+Right")
        project.editor.undo()
        event.remove(db.engine, "before_cursor_execute", note)
        plans = [db.exec_driver_sql(f"EXPLAIN QUERY PLAN {s}", v).all() for s, v in asked.items()]
    assert len(plans) > 10
    scanned = {step[3].split()[1] for plan in plans for step in plan if step[3].startswith("SCAN")}
    assert scanned <= {"texts", "CONSTANT"}


def test_the_cursor_survives_the_deletion_of_its_whole_sentence(project, open_lens):
    user = open_lens(1)
    with project.editor.gesture("Delete") as gesture:
        gesture.delete(words, [(word_id,) for word_id in user.sheet.drafts.words.ids])
    user.wait()
    assert (user.sheet.head, user.sheet.index) == (project.heads[2], 0)
    for key, sentence in (("PgUp", 0), ("PgDown", 2)):
        user.press(key)
        assert user.sheet.head == project.heads[sentence]


def test_a_sentence_that_is_left_is_freed_without_waiting_for_a_collection(qtbot, open_lens):
    user = open_lens()
    held = [weakref.ref(each) for each in (user.sheet, user.sheet.drafts.words)]
    gc.disable()
    try:
        user.press("PgDown")
        qtbot.waitUntil(lambda: not any(each() for each in held))
    finally:
        gc.enable()
