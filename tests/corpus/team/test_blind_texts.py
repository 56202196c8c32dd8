"""Work on a blind text stays hidden, on a server and in a copy, whatever happens to the text."""

import pytest
from sqlalchemy import select

from nuhara.corpus.document import Flag
from nuhara.corpus.editing import notes, structure, word_edits
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Suggestion
from nuhara.corpus.store.annotation_writer import put_suggestions
from nuhara.corpus.store.assigned_ranges import RANGES
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.models import put_model
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.text import POSITION_STEP, sentences, words
from nuhara.corpus.team.assignments import assign, assign_passages
from nuhara.corpus.team.division import Passage
from nuhara.corpus.team.merge import merge
from nuhara.corpus.team.personal_copy import save_copy_for
from tests.corpus.store.builders import LINES, analysis, decided, document, stored_words

SECRET = "ܛܛܛ"


def work(editor, word, mark):
    """On a word that begins a sentence."""
    echo = {word: Suggestion(analysis("ܟܬܒ", root=mark), 1.0, "model")}
    editor.annotate("Correct", {word: decided("ܟܬܒ", root=f"{mark}ܐ")})
    editor.bookmark = word
    editor.annotate("Accept", {word: decided("ܟܬܒ", root=mark)}, suggested=echo, commit=word)
    notes.write_note(editor, word, mark)
    notes.set_flag(editor, word, Flag.DOUBT, True)


def move_to_another_text(editor, team):
    with editor.gesture("Move") as gesture:
        for table in (words, sentences):
            gesture.update(table, (team.ids[3],), text_id=1)


def move_sentence_start(editor, team):
    with editor.gesture("Move") as gesture:
        gesture.update(sentences, (team.ids[3],), position=4 * POSITION_STEP)


def replace_edition(editor, team):
    import_edition(editor, team.text_id, document([f"{LINES[0]} ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ", LINES[2]]))


EVENTS = {
    "nothing": lambda editor, team: None,
    "deleted": lambda editor, team: word_edits.delete_word(editor, team.ids[3]),
    "joined": lambda editor, team: word_edits.join_with_next(editor, team.ids[3]),
    "sentences joined": lambda editor, team: structure.join_with_previous(editor, team.ids[3]),
    "new edition": replace_edition,
    "text removed": lambda editor, team: structure.remove_text(editor, team.text_id),
    "moved": move_to_another_text,
    "sentence shortened": move_sentence_start,
}


def readable(store):
    """The rows of each table, but for the one that names those who were given the text."""
    with store.read() as db:
        tables = (table for table in metadata.sorted_tables if table.name != "assignments")
        rows = [f"{table.name} {row}" for table in tables for row in db.execute(select(table))]
    return [row for row in rows if "'assignments'" not in row and RANGES not in row]


def traces(store):
    return [row for row in readable(store) if SECRET in row or "john" in row]


def assign_second_sentence(team):
    passage = Passage(team.text_id, 3 * POSITION_STEP, 7 * POSITION_STEP)
    assign_passages(team.lead, [passage], ["john", "anna"], blind=True)


@pytest.mark.parametrize(("by", "is_whole"), [("anna", True), ("lead", True), ("anna", False)])
@pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)
def test_nothing_shows_of_a_colleagues_blind_work(team, tmp_path, event, by, is_whole):
    if is_whole:
        assign(team.lead, [team.text_id], ["john", "anna"], blind=True)
    else:
        assign_second_sentence(team)
    work(team.john, team.ids[3], SECRET)
    event(getattr(team, by), team)
    assert any(SECRET in row for row in traces(team.john.store))
    assert traces(team.anna.store) == []
    path = tmp_path / "anna.nuhara"
    save_copy_for(team.lead.store, "anna", path)
    assert SECRET.encode() not in path.read_bytes()
    with Store.open(path) as copy:
        assert traces(copy) == []
        assert (
            check_project(copy) == check_project(team.anna.store) == check_project(team.lead.store)
        )
        before = [row for row in traces(team.lead.store) if not row.startswith("forks")]
        merge(team.lead, [copy])
    assert set(traces(team.lead.store)) >= set(before)


@pytest.mark.parametrize("event", ["nothing", "deleted", "sentences joined"])
def test_work_on_an_open_text_shows_beside_a_blind_one(team, tmp_path, event):
    other = import_documents(team.lead, [document(["ܫܠܡܐ ܠܟ"])]).text_ids
    assign(team.lead, other, ["john", "anna"], blind=True)
    work(team.john, team.ids[3], SECRET)
    EVENTS[event](team.anna, team)
    shared = {row for row in traces(team.lead.store) if not row.startswith(("undo", "settings"))}
    assert set(traces(team.anna.store)) == shared
    save_copy_for(team.lead.store, "anna", tmp_path / "anna.nuhara")
    with Store.open(tmp_path / "anna.nuhara") as copy:
        assert set(traces(copy)) == shared


def test_work_shows_on_either_side_of_a_blind_range(team, tmp_path):
    assign_second_sentence(team)
    word_edits.insert_words(team.john, team.ids[3], "ܕܝܢ", before=True)
    everything = {word.id: decided(word.form) for word in stored_words(team.url("john"))}
    team.john.annotate("Accept", everything)
    save_copy_for(team.lead.store, "anna", path := tmp_path / "anna.nuhara")
    for location in (team.url("anna"), path):
        seen = [bool(word.annotations) for word in stored_words(location)]
        assert seen == [True] * 3 + [False] * 5 + [True] * 2


def test_two_people_may_choose_the_same_analysis_unseen(team):
    assign(team.lead, [team.text_id], ["john", "anna"], blind=True)
    for editor in (team.john, team.anna):
        editor.annotate("Accept", {team.ids[0]: decided("ܐܡܪ")})
    assert len(stored_words(team.url("anna"))[0].annotations) == 1
    assert len(stored_words(team.url("lead"))[0].annotations) == 2


def test_a_deleted_word_does_not_return_with_what_a_colleagues_model_suggested(new_location):
    with Store.create(new_location) as store:
        mary = Editor(store, "Mary")
        text_ids = import_documents(mary, [document()]).text_ids
        word = stored_words(new_location)[1].id
        with store.write() as db:
            put_model(db, "Mary", "taught", b"")
            put_suggestions(db, {word: Suggestion(analysis("ܡܠܟܐ"), 1.0, "taught")})
        john = Editor(store, "John")
        word_edits.delete_word(john, word)
        assign(mary, text_ids, ["Mary", "John"], blind=True)
        john.undo()
    returned = stored_words(new_location)[1]
    assert (returned.id, returned.suggestion) == (word, None)
