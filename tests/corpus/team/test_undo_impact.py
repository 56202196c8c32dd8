"""No undo or redo hides a colleague's work in silence."""

from dataclasses import replace

import pytest

from nuhara.corpus.dictionary.entry_edits import new_entry, save_entry
from nuhara.corpus.editing import structure
from nuhara.corpus.editing.notes import write_note
from nuhara.corpus.editing.word_edits import delete_word, insert_words, rewrite_word
from nuhara.corpus.editor import Editor, MergeNotUndoneError, StaleStepError
from nuhara.corpus.importing import import_documents
from nuhara.corpus.team.assignments import assign
from nuhara.corpus.team.merge import merge
from tests.corpus.store.builders import decided, document, stored_words
from tests.corpus.team.copies import conflicts, state

WORK = {
    "analysis": lambda editor, word: editor.annotate("Accept", {word: decided("ܐ")}),
    "note": lambda editor, word: write_note(editor, word, "Faint"),
}


@pytest.fixture(params=["one file", "a server"])
def pair(request):
    if request.param == "a server":
        team = request.getfixturevalue("team")
        return team.anna, team.john
    mary = request.getfixturevalue("mary")
    return mary, Editor(mary.store, "john")


def last_word(editor):
    return stored_words(editor.store.location)[-1]


def assert_skipped(editor, step):
    before = state(editor)
    with pytest.raises(StaleStepError, match="would hide the work of john"):
        step()
    assert state(editor) == before


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_undo_and_redo_skip_a_step_that_a_colleague_has_built_on(pair, work):
    own, john = pair
    import_documents(own, [document(["ܫܠܡܐ ܠܟ ܡܪܝ"])])
    work(john, last_word(own).id)
    assert_skipped(own, own.undo)

    insert_words(own, last_word(own).id, "ܒ")
    work(john, last_word(own).id)
    assert_skipped(own, own.undo)

    insert_words(own, last_word(own).id, "ܓ")
    delete_word(own, last_word(own).id)
    own.undo()
    work(john, last_word(own).id)
    assert_skipped(own, own.redo)

    insert_words(own, last_word(own).id, "ܕ")
    structure.remove_text(own, last_word(own).text_id)
    own.undo()
    work(john, last_word(own).id)
    assert_skipped(own, own.redo)


def test_undo_keeps_a_text_that_a_colleague_corrected_and_an_entry_that_they_use(pair):
    own, john = pair
    import_documents(own, [document(["ܫܠܡܐ ܠܟ ܡܪܝ"])])
    rewrite_word(john, last_word(own).id, "ܡܪܢ")
    assert_skipped(own, own.undo)
    save_entry(own, entry := new_entry("ܡܪܢ"))
    john.annotate("Accept", {last_word(own).id: replace(decided("ܡܪܢ"), entry=entry.key)})
    assert_skipped(own, own.undo)


def test_an_annotator_cannot_undo_the_import_of_a_text_whose_work_is_hidden_from_them(team):
    text_ids = import_documents(team.anna, [document(["ܫܠܡܐ ܠܟ"])]).text_ids
    assign(team.lead, text_ids, ["john"], blind=True)
    assert_skipped(team.lead, team.anna.undo)


def test_a_removal_is_redone_over_work_that_was_there_before(mary, ids):
    WORK["analysis"](Editor(mary.store, "John"), ids[0])
    structure.remove_text(mary, last_word(mary).text_id)
    mary.undo()
    mary.redo()
    assert state(mary) == []


def test_undo_goes_back_as_far_as_a_merge_that_brought_something(copy, mary, ids):
    john = copy("John", mary)
    merge(mary, [john.store])
    assert mary.undo_label() == "Import"
    WORK["analysis"](john, ids[0])
    merge(mary, [john.store])
    merged = state(mary)
    WORK["analysis"](mary, ids[1])
    assert mary.undo()
    for _ in range(2):
        with pytest.raises(MergeNotUndoneError):
            mary.undo()
    assert state(mary) == merged
    assert mary.redo()


@pytest.mark.parametrize(
    "deed", [structure.split_sentence, lambda editor, word: insert_words(editor, word, "ܐ")]
)
def test_undoing_an_edit_that_a_colleague_also_made_is_a_conflict(copy, mary, ids, deed):
    john = copy("John", mary)
    for editor in (mary, john):
        deed(editor, ids[5])
    mary.undo()
    assert merge(mary, [john.store]).conflicts == 1
    assert [side.author for side in conflicts(mary)[0].sides] == ["John", "Mary"]
