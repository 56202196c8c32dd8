import random

import pytest

from nuhara.corpus.document import Status
from nuhara.corpus.editing import structure
from nuhara.corpus.editor import Editor, StaleStepError
from nuhara.corpus.events import EventLog, Kind, read_events
from nuhara.corpus.records import Annotation, Suggestion
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.progress_queries import decided_words, next_open_word, precedents
from nuhara.corpus.store.store import Store
from tests.corpus.store.builders import analysis, decided, stored_sentences, stored_words


def test_a_gesture_is_stored_at_once_with_what_was_shown(editor, ids):
    shown = Suggestion(analysis("ܐܡܪ"), 0.4, "model-a")
    made = Annotation(analysis("ܐܡܪ", "verb"), Status.CORRECTED, frozenset({"category"}), shown)
    assert editor.annotate("Accept", {ids[0]: made}).words == {ids[0]}
    stored = stored_words(editor.store.location)[0].annotation_by("Mary")
    assert (stored.analysis, stored.shown, stored.fixed) == (made.analysis, shown, {"category"})


def test_undo_and_redo_work_after_a_restart(editor, ids):
    location = editor.store.location
    start = stored_words(location)
    editor.annotate("Accept two", {ids[0]: decided("ܐܡܪ"), ids[1]: decided("ܡܠܟܐ")})
    end = stored_words(location)
    with Store.open(location) as again:
        later = Editor(again, "Mary")
        assert later.undo_label() == "Accept two"
        assert later.undo().focus == ids[0]
        assert stored_words(location) == start
        later.redo()
    assert stored_words(location) == end


def test_a_new_gesture_ends_redo(editor, ids):
    editor.annotate("First", {ids[0]: decided("ܐܡܪ")})
    editor.undo()
    editor.annotate("Second", {ids[1]: decided("ܡܠܟܐ")})
    assert not editor.redo()


def test_a_failed_gesture_changes_nothing(editor, ids):
    start = stored_sentences(editor.store.location)
    with pytest.raises(Exception, match="deleted"):
        editor.annotate("Accept", {ids[0]: decided("ܐܡܪ"), 1: decided("ܠܗ")})
    assert stored_sentences(editor.store.location) == start
    assert editor.undo_label() == "Import"


def test_each_author_undoes_only_their_own(editor, ids):
    editor.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    Editor(editor.store, "John").annotate("Accept", {ids[0]: decided("ܐܡܪ", "verb")})
    editor.undo()
    assert [each.author for each in stored_words(editor.store.location)[0].annotations] == ["John"]


def test_undo_never_overwrites_a_colleagues_later_change(editor, ids):
    text_id = stored_words(editor.store.location)[0].text_id
    structure.rename_text(editor, text_id, "Mine")
    structure.rename_text(Editor(editor.store, "John"), text_id, "His")
    with pytest.raises(StaleStepError, match="Rename text"):
        editor.undo()
    assert editor.undo_label() == "Import"


def test_a_permanent_commit_ends_undo(editor, ids):
    editor.annotate("Commit", {ids[0]: decided("ܐܡܪ")}, commit=ids[0], permanent=True)
    assert not editor.undo()
    assert stored_sentences(editor.store.location)[0].committed_by == {"Mary"}


def test_split_and_join_keep_words_and_analyses(editor, ids):
    location = editor.store.location
    editor.annotate("Accept", {ids[5]: decided("ܐܓܪܬܐ")})
    start = stored_words(location)
    structure.split_sentence(editor, ids[5])
    shape = [(s.head.label, len(s.words)) for s in stored_sentences(location)]
    assert shape == [("1", 3), ("2", 2), ("2b", 2), ("3", 2)]
    assert not structure.split_sentence(editor, ids[5])
    structure.join_with_previous(editor, ids[4])
    assert not structure.join_with_previous(editor, ids[0])
    assert [len(s.words) for s in stored_sentences(location)] == [5, 2, 2]
    assert stored_words(location) == start


@pytest.mark.parametrize("seed", range(4))
def test_any_gestures_undo_to_the_start_and_redo_to_the_end(editor, ids, seed):
    rng = random.Random(seed)
    start = stored_sentences(editor.store.location)
    gestures = [
        lambda word: editor.annotate("Set", {word: decided(rng.choice("ܐܒܓ"))}),
        lambda word: editor.annotate("Clear", {word: None}),
        lambda word: structure.split_sentence(editor, word),
        lambda word: structure.join_with_previous(editor, word),
    ]
    steps = sum(bool(rng.choice(gestures)(rng.choice(ids))) for _ in range(30))
    end = stored_sentences(editor.store.location)
    assert all(editor.undo() for _ in range(steps))
    assert stored_sentences(editor.store.location) == start
    assert all(editor.redo() for _ in range(steps))
    assert stored_sentences(editor.store.location) == end
    assert check_project(editor.store) == []


def test_events_and_the_bookmark_reach_the_disk(store, ids):
    editor = Editor(store, "Mary", EventLog("Mary", clock=iter([5, 9]).__next__))
    editor.events.log(Kind.FOCUS, word_id=ids[2], field="category")
    editor.events.log(Kind.KEY, key="Tab")
    editor.bookmark = ids[2]
    editor.flush()
    with store.read() as db:
        logged = [(each.monotonic_ns, each.kind, each.detail) for each in read_events(db, "Mary")]
    assert logged == [(5, "focus", {}), (9, "key", {"key": "Tab"})]
    assert Editor(store, "Mary").bookmark == ids[2]
    assert Editor(store, "John").bookmark is None


def test_precedents_are_ones_own_decisions(editor, ids):
    draft = Annotation(analysis("ܡܠܟܐ", "verb"), Status.DRAFT, frozenset({"category"}))
    editor.annotate("Accept", {ids[1]: decided("ܡܠܟܐ"), ids[8]: draft})
    Editor(editor.store, "John").annotate("Accept", {ids[1]: decided("ܡܠܟܐ", "adjective")})
    with editor.store.read() as db:
        assert [each for _, each in precedents(db, "Mary", "ܡܠܟܐ")] == [analysis("ܡܠܟܐ")]
        assert not precedents(db, "Mary", "ܠܗ")


def test_progress_and_the_next_doubtful_word(editor, ids):
    sure = {word: Suggestion(analysis("ܐ"), 0.3 if word == ids[4] else 0.99, "m") for word in ids}
    editor.annotate("Accept", {ids[0]: decided("ܐܡܪ")}, suggested=sure)
    text_id = stored_words(editor.store.location)[0].text_id
    with editor.store.read() as db:
        assert decided_words(db, "Mary") == decided_words(db) == {text_id: 1}
        assert next_open_word(db, "Mary", text_id) == ids[1]
        assert next_open_word(db, "Mary", text_id, confidence_below=0.9) == ids[4]
