"""The text is ܐܡܪ ܡܠܟܐ ܠܗ | ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ | ܘܩܪܐ ܡܠܟܐ."""

from itertools import permutations

import pytest

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.entry_edits import merge_entries, save_entry
from nuhara.corpus.editing import structure
from nuhara.corpus.editing.notes import load_remarks, write_note
from nuhara.corpus.editing.word_edits import delete_word, insert_words, join_with_next, rewrite_word
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.team.conflict_text import outcomes_of, place_of
from nuhara.corpus.team.conflicts import settle_conflict
from nuhara.corpus.team.merge import merge
from tests.corpus.store.builders import LINES, analysis, decided, stored_sentences, stored_words
from tests.corpus.team.copies import conflicts


@pytest.fixture
def john(copy, mary):
    return copy("John", mary)


def lines(editor):
    assert check_project(editor.store) == []
    return [" ".join(w.form for w in s.words) for s in stored_sentences(editor.store.location)]


def test_a_word_added_after_a_deleted_first_word_is_in_the_sentence(mary, john, ids):
    insert_words(mary, ids[0], "ܕܝܢ")
    delete_word(john, ids[0])
    merge(mary, [john.store])
    assert lines(mary)[0] == "ܕܝܢ ܡܠܟܐ ܠܗ"


def test_a_sentence_that_two_people_emptied_between_them_goes(mary, john, ids):
    delete_word(mary, ids[7])
    delete_word(john, ids[8])
    merge(mary, [john.store])
    assert lines(mary) == list(LINES[:2])


def test_added_words_keep_to_their_own_sentence_and_their_own_word(mary, john, ids):
    insert_words(mary, ids[3], "ܗܝܕܝܢ", before=True)
    insert_words(john, ids[2], "ܬܘܒ")
    insert_words(mary, ids[4], "ܚܕ")
    rewrite_word(john, ids[4], "ܣܦܪ ܐ")
    merged = merge(mary, [john.store])
    assert (merged.conflicts, merged.to_read) == (0, ("A letter, 1", "A letter, 2"))
    assert lines(mary)[:2] == ["ܐܡܪ ܡܠܟܐ ܠܗ ܬܘܒ", "ܗܝܕܝܢ ܟܬܒ ܣܦܪ ܐ ܚܕ ܐܓܪܬܐ ܠܡܠܟܐ"]


@pytest.mark.parametrize("remove", [delete_word, join_with_next])
def test_a_removal_that_loses_is_taken_back_whole(copy, mary, ids, remove):
    mary.annotate("Accept", {ids[3]: decided("ܟܬܒ")})
    write_note(mary, ids[3], "Faint")
    john = copy("John", mary)
    rewrite_word(john, ids[3], "ܟܬܒܘ")
    remove(mary, ids[3])
    merge(mary, [john.store])
    (conflict,) = conflicts(mary)
    settle_conflict(mary, conflict, conflict.sides[0])
    assert lines(mary) == [LINES[0], "ܟܬܒܘ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ", LINES[2]]
    assert stored_words(mary.store.location)[3].annotation_by("Mary")
    with mary.store.read() as db:
        assert list(load_remarks(db, ids)) == [ids[3]]


def test_notes_and_entries_arrive_and_opposite_mergers_leave_an_entry(mary, john, ids):
    one, other = Entry("ܩܩܐ", "a", glosses="one"), Entry("ܩܩܒ", "b", glosses="other")
    for editor, pair in ((mary, (one, other)), (john, (other, one))):
        write_note(editor, ids[0], f"From {editor.author}")
        save_entry(editor, *pair[:1], pair[1:])
        merge_entries(editor, *pair, [])
    merge(mary, [john.store])
    with mary.store.read() as db:
        assert [n.text for n in load_remarks(db, ids)[ids[0]].notes] == ["From Mary", "From John"]
        dictionary = Dictionary.load(db)
    assert dictionary.entry_for(analysis("ܩܩܐ"), "a") in dictionary.entries()


def test_a_word_joined_both_ways_is_pointed_out_once(mary, john, ids):
    join_with_next(mary, ids[2])
    join_with_next(john, ids[1])
    for editor in (mary, john):
        join_with_next(editor, ids[7])
    assert merge(mary, [john.store]).to_read == ("A letter, 1",)
    assert merge(mary, [john.store]).to_read == ()


def test_a_conflict_over_a_deleted_word_shows_its_place_and_the_whole_split(mary, john, ids):
    rewrite_word(john, ids[4], "ܐ ܣܦܪ")
    delete_word(mary, ids[4])
    merge(mary, [john.store])
    (conflict,) = conflicts(mary)
    with mary.store.read() as db:
        assert place_of(db, conflict) == ids[5]
        assert outcomes_of(db, conflict, mary.store.scheme) == ["ܐ ܣܦܪ", "(deleted)"]


def either_way(copy, *team):
    """The lines, which are the same in every order of merging."""
    found = []
    for first, *others in permutations(team):
        lead = copy("Lead", first)
        for other in others:
            merge(lead, [other.store])
        found.append(lines(lead))
    assert all(each == found[0] for each in found)
    return found[0]


@pytest.mark.parametrize("take_back", ["undo", "delete"])
def test_a_new_first_word_stays_first_when_its_rival_is_taken_back(
    copy, mary, john, ids, take_back
):
    insert_words(john, ids[3], "ܐ ܓ", before=True)
    insert_words(mary, ids[3], "ܒ", before=True)
    if take_back == "undo":
        mary.undo()
    else:
        delete_word(mary, stored_words(mary.store.location)[3].id)
    assert either_way(copy, mary, john) == [LINES[0], f"ܐ ܓ {LINES[1]}", LINES[2]]


@pytest.mark.parametrize("before", [False, True])
@pytest.mark.parametrize("deleted_first", [False, True])
def test_a_word_beside_a_deleted_first_word_keeps_its_sentence(
    copy, mary, john, ids, before, deleted_first
):
    deeds = [
        lambda: insert_words(john, ids[3], "ܐ", before=before),
        lambda: delete_word(mary, ids[3]),
    ]
    for deed in reversed(deeds) if deleted_first else deeds:
        deed()
    assert either_way(copy, mary, john) == [LINES[0], "ܐ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ", LINES[2]]


@pytest.mark.parametrize("before", [False, True])
def test_a_sentence_that_one_emptied_and_another_added_to_stays(copy, mary, john, ids, before):
    insert_words(john, ids[7], "ܐ", before=before)
    delete_word(mary, ids[8])
    delete_word(mary, ids[7])
    assert either_way(copy, mary, john) == [*LINES[:2], "ܐ"]


def test_sentences_that_one_joined_stay_joined_though_another_added_a_word(copy, mary, john, ids):
    structure.join_with_previous(mary, ids[3])
    insert_words(john, ids[3], "ܐ", before=True)
    assert either_way(copy, mary, john) == [f"{LINES[0]} ܐ {LINES[1]}", LINES[2]]


def test_two_copies_insert_one_word_and_a_third_another(copy, mary, john, ids):
    anna = copy("Anna", mary)
    for editor, form in ((mary, "ܐ"), (anna, "ܒ"), (john, "ܐ")):
        insert_words(editor, ids[0], form)
    assert either_way(copy, mary, john, anna)[0] == "ܐܡܪ ܐ ܒ ܡܠܟܐ ܠܗ"


def test_making_room_for_a_word_does_not_take_back_its_correction(copy, mary, john, ids):
    insert_words(mary, ids[0], "ܐ")
    insert_words(john, ids[0], "ܒ")
    later = copy("John", john)
    rewrite_word(later, stored_words(john.store.location)[1].id, "ܓ")
    merge(mary, [john.store])
    rewrite_word(mary, ids[8], "ܕ")
    assert either_way(copy, mary, later)[0] == "ܐܡܪ ܐ ܓ ܡܠܟܐ ܠܗ"


def test_a_sentence_whose_start_a_merge_moves_is_named_once(mary, john, ids):
    insert_words(john, ids[3], "ܐ")
    delete_word(mary, ids[3])
    assert merge(mary, [john.store]).to_read == ("A letter, 2",)
    john.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    assert merge(mary, [john.store]).to_read == ()
