import json
from itertools import permutations

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editing import structure
from nuhara.corpus.editing.notes import write_note
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import Kind, read_events
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.models import model_content, model_info, put_model
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.assignments import assign
from nuhara.corpus.team.conflict_text import outcomes_of
from nuhara.corpus.team.conflicts import settle_conflict
from nuhara.corpus.team.merge import merge
from nuhara.corpus.team.personal_copy import save_copy_for
from nuhara.corpus.team.plan import Plan
from nuhara.errors import NuharaError
from nuhara.morph.scheme_file import parse_scheme
from tests.corpus.store.builders import decided, document, stored_words
from tests.corpus.team.copies import conflicts, state


def respell(editor, word_id, form):
    with editor.gesture("Correct word", word_id) as gesture:
        gesture.update(words, (word_id,), form=form)


def test_each_persons_work_texts_and_events_arrive(copy, mary, ids):
    john = copy("John", mary)
    mary.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    john.events.log(Kind.KEY)
    john.annotate("Accept", {ids[0]: decided("ܐܡܪ", "verb")})
    import_documents(john, [document(["ܫܠܡܐ ܠܟ"])])
    merged = merge(mary, [john.store])
    assert (merged.gestures, merged.texts, merged.conflicts) == (2, 1, 0)
    first = stored_words(mary.store.location)[0]
    assert {a.author: a.analysis["category"] for a in first.annotations} == {
        "Mary": "noun",
        "John": "verb",
    }
    with mary.store.read() as db:
        assert [event.author for event in read_events(db)] == ["John"]


def test_projects_begun_apart_from_the_same_text_merge(copy, mary, ids):
    john = copy("John")
    import_documents(john, [document(annotator="John")])
    assert merge(mary, [john.store]).conflicts == 0
    assert all(word.annotation_by("John") for word in stored_words(mary.store.location))
    assert len(stored_words(mary.store.location)) == len(ids)


def test_an_old_copy_does_not_bring_back_what_was_undone_since(copy, mary, ids):
    mary.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    old = copy("John", mary)
    mary.undo()
    structure.join_with_previous(mary, ids[4])
    before = state(mary)
    assert merge(mary, [old.store]).conflicts == 0
    assert state(mary) == before


def test_a_merge_names_a_text_that_a_copy_removed(copy, mary, ids):
    john = copy("John", mary)
    structure.remove_text(john, stored_words(mary.store.location)[0].text_id)
    assert "had removed: A letter." in merge(mary, [john.store]).summary


def test_a_text_that_is_removed_renamed_and_worked_on_stays_under_its_new_title(copy, mary, ids):
    john, anna = copy("John", mary), copy("Anna", mary)
    text_id = stored_words(mary.store.location)[0].text_id
    structure.rename_text(anna, text_id, "A reply")
    structure.remove_text(mary, text_id)
    john.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    for first, *others in permutations((mary, john, anna)):
        lead = copy("Lead", first)
        for other in others:
            merge(lead, [other.store])
        with lead.store.read() as db:
            assert [text.title for text in list_texts(db)] == ["A reply"]
    structure.remove_text(lead, text_id)
    merge(lead, [john.store])
    assert state(lead) == []


def test_a_text_removed_here_stays_if_a_colleague_wrote_a_note_on_it(copy, mary, ids):
    john = copy("John", mary)
    write_note(john, ids[0], "Faint")
    structure.remove_text(mary, stored_words(mary.store.location)[0].text_id)
    assert merge(mary, [john.store]).texts == 1


def test_a_text_removed_here_stays_if_a_colleague_worked_on_it(copy, mary, ids):
    john, idle = copy("John", mary), copy("Anna", mary)
    john.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    structure.remove_text(mary, stored_words(mary.store.location)[0].text_id)
    merge(mary, [idle.store])
    assert state(mary) == []
    merge(mary, [john.store])
    assert stored_words(mary.store.location)[0].annotation_by("John")


@pytest.mark.parametrize("side", [0, 1])
def test_conflicting_edits_await_a_decision_which_travels(copy, mary, ids, side):
    john = copy("John", mary)
    respell(mary, ids[1], "ܡܠܟܬܐ")
    respell(john, ids[1], "ܡܠܐܟܐ")
    assert merge(mary, [john.store]).conflicts == 1
    (conflict,) = conflicts(mary)
    forms = [(each.author, each.change.after["form"]) for each in conflict.sides]
    assert forms == [("Mary", "ܡܠܟܬܐ"), ("John", "ܡܠܐܟܐ")]
    settle_conflict(mary, conflict, conflict.sides[side])
    mary.undo()
    assert len(conflicts(mary)) == 1
    mary.redo()
    assert merge(mary, [john.store]).conflicts == merge(john, [mary.store]).conflicts == 0
    assert stored_words(john.store.location)[1].form == forms[side][1]


def test_the_same_edit_on_both_copies_is_no_conflict(copy, mary, ids):
    john = copy("John", mary)
    for editor in (mary, john):
        respell(editor, ids[1], "ܡܠܟܬܐ")
        structure.split_sentence(editor, ids[5])
    assert merge(mary, [john.store]).conflicts == 0
    assert len(state(mary)) == 4


def test_one_name_on_two_copies_loses_neither_analysis(copy, mary, ids):
    laptop = copy("Mary", mary)
    mary.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    laptop.annotate("Accept", {ids[0]: decided("ܐܡܪ", "verb")})
    merge(mary, [laptop.store])
    (conflict,) = conflicts(mary)
    settle_conflict(mary, conflict, conflict.sides[0])
    assert stored_words(mary.store.location)[0].annotation_by("Mary").analysis["category"] == "noun"


def test_another_task_is_refused(mary, tmp_path):
    scheme = parse_scheme(
        'format = 1\nname = "mood"\n[[field]]\nname = "mood"\nvalues = ["a", "b"]'
    )
    with (
        Store.create(tmp_path / "mood.nuhara", scheme) as other,
        pytest.raises(NuharaError, match="another task"),
    ):
        merge(mary, [other])


def test_a_copy_for_a_blind_annotator_holds_no_trace_of_others_answers(mary, ids, tmp_path):
    assign(mary, [stored_words(mary.store.location)[0].text_id], ["Mary", "John"], blind=True)
    mary.annotate("Accept", {ids[0]: decided("ܐܡܪ", root="ܛܛܛ")})
    path = tmp_path / "for John.nuhara"
    save_copy_for(mary.store, "John", path)
    assert "ܛܛܛ".encode() not in path.read_bytes()
    assert not stored_words(path)[0].annotations
    with Store.open(path) as store:
        assert check_project(store) == []
        Editor(store, "John").annotate("Accept", {ids[0]: decided("ܐܡܪ")})
        merge(mary, [store])
    assert len(stored_words(mary.store.location)[0].annotations) == 2


def test_the_command_merges_all_copies_or_none(copy, mary, ids, capsys):
    john = copy("John", mary)
    john.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    command = ["project", "merge", mary.store.location, john.store.location]
    assert main([*command, "absent.nuhara"]) == 1
    assert main([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "gestures": 1,
        "texts": 0,
        "conflicts": 0,
        "to_read": [],
        "deleted_with_work": 0,
        "removed_texts": [],
    }


def test_of_one_persons_models_on_two_copies_the_newer_serves(copy, mary):
    laptop = copy("Mary", mary)
    for editor, name in ((mary, "a"), (laptop, "b")):
        with editor.store.write() as db:
            put_model(db, "Mary", name, name.encode())
    merge(mary, [laptop.store])
    with mary.store.read() as db:
        assert (model_info(db, "Mary").name, model_content(db, "Mary")) == ("b", b"b")


def test_a_later_plan_reaches_a_colleague_and_rival_plans_are_a_conflict(copy, mary):
    Plan(gold_share=0.1).save(mary)
    john = copy("John", mary)
    Plan(gold_share=0.2).save(mary)
    assert merge(john, [mary.store]).conflicts == 0
    assert Plan.load(john.store).gold_share == 0.2
    Plan("qbu").save(john)
    Plan("nqbu").save(mary)
    merge(john, [mary.store])
    with john.store.read() as db:
        outcomes = outcomes_of(db, *conflicts(john), john.store.scheme)
    assert (outcomes, check_project(john.store)) == (["strategy: qbu", "strategy: nqbu"], [])
