"""The text is ܐܡܪ ܡܠܟܐ ܠܗ | ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ | ܘܩܪܐ ܡܠܟܐ, and ܟܬܒ gets deleted."""

import pytest

from nuhara.app.cli import main
from nuhara.corpus.document import Flag
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editing.notes import load_remarks, set_flag, write_note
from nuhara.corpus.editing.word_edits import delete_word, join_with_next
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.team.conflicts import open_conflicts, settle_conflict
from nuhara.corpus.team.merge import merge
from tests.corpus.store.builders import LINES, decided, document, stored_sentences, stored_words
from tests.corpus.team.copies import conflicts, state


def by_edition(editor, word_id):
    text_id = stored_words(editor.store.location)[0].text_id
    import_edition(editor, text_id, document([line.replace("ܟܬܒ ", "") for line in LINES]))


def analyse(editor, word_id, category="verb"):
    editor.annotate("Accept", {word_id: decided("ܟܬܒ", category)})


def doubt(editor, word_id):
    set_flag(editor, word_id, Flag.DOUBT, True)


def note(editor, word_id):
    write_note(editor, word_id, "Faint")


def everything(editor, ids):
    assert check_project(editor.store) == []
    with editor.store.read() as db:
        remarks = load_remarks(db, ids)
    sentences = stored_sentences(editor.store.location)
    return [[(word.form, word.annotations) for word in each.words] for each in sentences], remarks


def choose(editor, *, keep):
    (conflict,) = conflicts(editor)
    settle_conflict(editor, conflict, conflict.sides[0 if keep else 1])


@pytest.fixture
def john(copy, mary):
    return copy("John", mary)


@pytest.mark.parametrize("remove", [delete_word, join_with_next, by_edition])
@pytest.mark.parametrize("work", [analyse, note, doubt])
def test_either_copy_is_told_and_can_keep_the_word(copy, mary, john, ids, remove, work):
    work(john, ids[3])
    expected = everything(john, ids)
    remove(mary, ids[3])
    for own, other in ((mary, john), (john, mary)):
        target = copy(own.author, own)
        merged = merge(target, [other.store])
        assert (merged.conflicts, merged.deleted_with_work) == (1, 1)
        choose(target, keep=True)
        assert merge(target, [other.store]).conflicts == 0
        assert everything(target, ids) == expected


@pytest.mark.parametrize("keep", [True, False])
@pytest.mark.parametrize("corrected", ["never", "before", "after"])
def test_deleting_a_colleagues_analysis_is_one_conflict(copy, mary, ids, keep, corrected):
    analyse(mary, ids[3])
    john = copy("John", mary)
    if corrected == "before":
        analyse(mary, ids[3], "noun")
    delete_word(john, ids[3])
    if corrected == "after":
        analyse(mary, ids[3], "noun")
    expected = everything(mary if keep else john, ids)
    assert merge(mary, [john.store]).deleted_with_work == 1
    choose(mary, keep=keep)
    mary.undo()
    with mary.store.read() as db:
        assert len(open_conflicts(db, "Mary")) == 1
    mary.redo()
    assert merge(john, [mary.store]).conflicts == merge(mary, [john.store]).conflicts == 0
    assert everything(mary, ids) == everything(john, ids) == expected


def test_nobody_is_asked_about_their_own_deletion_of_work_that_they_had(mary, john, ids):
    analyse(john, ids[3])
    analyse(john, ids[4])
    delete_word(john, ids[4])
    assert merge(mary, [john.store]).conflicts == 0
    delete_word(mary, ids[3])
    assert merge(mary, [john.store]).conflicts == 0
    assert merge(john, [mary.store]).conflicts == 1


def test_a_note_that_a_join_hands_on_is_not_lost(copy, mary, ids):
    note(mary, ids[3])
    john = copy("John", mary)
    join_with_next(john, ids[3])
    assert merge(mary, [john.store]).conflicts == 0


def test_if_one_keeps_the_word_and_another_does_not_it_stays_with_its_analysis(mary, john, ids):
    analyse(john, ids[3])
    expected = state(john)
    delete_word(mary, ids[3])
    merge(mary, [john.store])
    merge(john, [mary.store])
    choose(john, keep=True)
    choose(mary, keep=False)
    merge(mary, [john.store])
    assert state(mary) == expected


@pytest.mark.parametrize("order", [(3, 4), (4, 3)])
@pytest.mark.parametrize("kept", [3, 4])
def test_a_kept_word_returns_to_its_own_sentence(mary, john, ids, order, kept):
    analyse(john, ids[kept])
    for at in order:
        delete_word(mary, ids[at])
    merge(mary, [john.store])
    choose(mary, keep=True)
    second = stored_sentences(mary.store.location)[1]
    assert [word.id for word in second.words] == [ids[kept], *ids[5:7]]


def test_the_command_says_so(mary, john, ids, capsys):
    analyse(john, ids[3])
    delete_word(mary, ids[3])
    assert main(["project", "merge", mary.store.location, john.store.location]) == 0
    assert "another had analysed, noted or doubted: 1." in capsys.readouterr().out


def test_on_a_server_the_lead_is_asked_when_an_annotator_deletes_the_word(team):
    analyse(team.anna, team.ids[3])
    delete_word(team.john, team.ids[3])
    choose(team.lead, keep=True)
    assert stored_words(team.lead.store.location)[3].annotation_by("anna")
    assert conflicts(team.lead) == []
