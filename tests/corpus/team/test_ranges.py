"""Assigning parts of texts, and what becomes of them as the texts change."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from nuhara.app.features.planning.project_planning import _load_pool
from nuhara.corpus.editing import structure, word_edits
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import SEDRA
from nuhara.corpus.store.assigned_ranges import covers, list_assignments
from nuhara.corpus.store.progress_queries import lens_authors, next_open_word
from nuhara.corpus.team.assignments import assign, assign_passages, is_for_others
from nuhara.corpus.team.conflict_text import outcomes_of, subject_of
from nuhara.corpus.team.division import Passage
from nuhara.corpus.team.merge import merge
from nuhara.corpus.team.plan import Offer, Queue
from nuhara.corpus.team.range_progress import describe_range
from nuhara.corpus.worksheet.reference_lookup import find_range
from nuhara.errors import NuharaError
from nuhara.progress import silent
from tests.corpus.store.builders import decided, stored_sentences, stored_words
from tests.corpus.team.chapters import chapters
from tests.corpus.team.copies import conflicts


@pytest.fixture
def lead(copy):
    editor = copy("Lead")
    import_documents(editor, [chapters()])
    return editor


def give(editor, first, last, *people, blind=False, overlap=None):
    text_id = stored_words(editor.store.location)[0].text_id
    with editor.store.read() as db:
        passage = Passage(text_id, *find_range(db, text_id, first, last)[:2])
    assign_passages(editor, [passage], people, blind=blind, overlap=overlap)


def named(editor):
    with editor.store.read() as db:
        return {
            each.person: [describe_range(db, each.text_id, r) + "!" * r.blind for r in each.ranges]
            for each in list_assignments(db)
        }


def owners(editor):
    """By word id, in text order."""
    with editor.store.read() as db:
        given = list_assignments(db)
    return {
        word.id: {
            each.person
            for each in given
            if each.text_id == word.text_id and covers(each.ranges, word.position)
        }
        for word in stored_words(editor.store.location)
    }


@pytest.mark.parametrize(
    ("first", "last", "name"),
    [
        ("3:1", "7:2", "3:1 to 7:2"),
        ("3", "4", "3:1 to 4:5"),
        ("sentence 3", "sentence 4", "1:3 to 1:4"),
        ("", "1:2", "1:1 to 1:2"),
        ("8:5", "", "8:5"),
        ("1", "8", "the whole text"),
    ],
)
def test_a_range_takes_in_both_its_ends(lead, first, last, name):
    give(lead, first, last, "Anna")
    assert named(lead) == {"Anna": [name]}


@pytest.mark.parametrize(("first", "last"), [("9:1", ""), ("3:1", "2:5"), ("%", ""), ("", "3:6")])
def test_a_place_that_is_not_there_is_refused(lead, first, last):
    with pytest.raises(NuharaError, match="before it begins" if first and last else "There is no"):
        give(lead, first, last, "Anna")


def test_a_range_that_cuts_into_a_section_is_named_by_its_sentences(copy):
    text, lead = chapters(), copy("Lead")
    for word in text.words():
        word.ref = f"{word.ref[0]}, p. 7"
    import_documents(lead, [text])
    give(lead, "2", "3", "Anna")
    give(lead, "sentence 22", "6", "John")
    assert named(lead) == {"Anna": ["sections 2 to 3"], "John": ["sentences 22 to 30"]}


def test_a_range_replaces_only_what_was_assigned_there(lead):
    give(lead, "", "", "Anna", blind=True)
    give(lead, "3", "4", "John")
    give(lead, "4", "5", "Anna")
    before = named(lead)
    assert before == {"Anna": ["1:1 to 2:5!", "4:1 to 5:5", "6:1 to 8:5!"], "John": ["3:1 to 3:5"]}
    give(lead, "3", "5", "Anna", blind=True)
    assert named(lead) == {"Anna": ["the whole text!"]}
    lead.undo()
    assert named(lead) == before


@pytest.mark.parametrize("seed", range(6))
def test_a_division_covers_all_in_equal_shares_with_the_overlap_asked_for(copy, seed):
    chance, lead = random.Random(seed), copy("Lead")
    texts = [chapters(f"{n}", n, lambda: chance.randint(1, 12)) for n in (1, 20, 2, 35)]
    passages = list(map(Passage, import_documents(lead, texts).text_ids))
    people, overlap = ["Anna", "John", "Zoe"][: 2 + seed % 2], (0, 0.1, 0.1, 0.5, 1, 1)[seed]
    assign_passages(lead, passages, people, blind=True, overlap=overlap)
    given = owners(lead)
    assert all(1 <= len(each) <= 2 for each in given.values())
    for sentence in stored_sentences(lead.store.location):
        assert len({frozenset(given[word.id]) for word in sentence.words}) == 1
    twice = [tuple(sorted(each)) for each in given.values() if len(each) == 2]
    assert len(twice) / len(given) == pytest.approx(overlap, abs=0.01)
    assert set(twice) == set(combinations(people, 2) if overlap else ())
    for load in Counter(person for each in given.values() for person in each).values():
        assert load == pytest.approx(len(given) * (1 + overlap) / len(people), rel=0.05)


def test_a_division_that_cannot_be_made_changes_nothing(lead):
    give(lead, "", "", "Anna")
    with pytest.raises(NuharaError, match="too few sentences"):
        give(lead, "1:1", "1:2", "Anna", "John", "Zoe", overlap=0.1)
    with pytest.raises(NuharaError, match="One person"):
        give(lead, "", "", "John", overlap=0.1)
    assert named(lead) == {"Anna": ["the whole text"]}


@pytest.mark.parametrize("seed", range(2))
def test_words_keep_their_owners_through_edits_in_a_copy(lead, copy, seed):
    give(lead, "", "", "Anna", "John", "Zoe", overlap=0.3)
    before, chance, anna = owners(lead), random.Random(seed), copy("Anna", of=lead)
    for _ in range(12):
        now = owners(anna)
        ids = list(now)
        ends = [at for at in range(1, len(ids)) if now[ids[at]] != now[ids[at - 1]]]
        word = ids[chance.choice(ends) - chance.randrange(2)]
        match chance.randrange(3):
            case 0:
                word_edits.insert_words(anna, word, "ܕܝܢ", before=chance.random() < 0.5)
                new = {key: each for key, each in owners(anna).items() if key not in now}
                assert list(new.values()) == [now[word]]
            case 1:
                word_edits.delete_word(anna, word)
            case 2:
                structure.split_sentence(anna, word)
    structure.join_with_previous(anna, next(k for k, v in owners(anna).items() if "Zoe" in v))
    merge(lead, [anna.store])
    after = owners(lead)
    assert all(after.values())
    assert all(after[key] == before[key] for key in before.keys() & after.keys())


def test_a_corrected_edition_that_moves_a_ranges_first_sentence_leaves_the_range(lead):
    give(lead, "", "4", "Anna")
    give(lead, "5", "", "John")
    before, edition = owners(lead), chapters()
    moved = edition.sentences.pop(20)
    edition.sentences.insert(35, moved)
    edition.sentences[0].words.insert(0, replace(moved.words[0], form="ܕܝܢ"))
    del edition.sentences[19]
    import_edition(lead, stored_words(lead.store.location)[0].text_id, edition)
    after = owners(lead)
    assert next(iter(after.values())) == {"Anna"}
    assert all(after[key] == before[key] for key in before.keys() & after.keys())


def test_ranges_that_two_copies_gave_one_person_are_a_conflict(lead, copy):
    other = copy("Deputy", of=lead)
    give(lead, "1", "2", "Anna")
    give(other, "3", "4", "Anna", "John")
    merge(lead, [other.store])
    assert named(lead) == {"Anna": ["3:1 to 4:5"], "John": ["3:1 to 4:5"]}
    [conflict] = conflicts(lead)
    with lead.store.read() as db:
        assert outcomes_of(db, conflict, lead.store.scheme) == ["1:1 to 2:5", "3:1 to 4:5"]
    assert subject_of(conflict) == "An assignment (Anna)"


def offered(lead):
    """The chapters from which Next Best would choose."""
    project = _load_pool(lead.store, "Lead", silent)
    ids = set(project.words.ids_at(project.pool.is_open.nonzero()[0]))
    return {word.ref[0] for word in stored_words(lead.store.location) if word.id in ids}


def test_a_person_is_offered_their_own_ranges_and_then_what_nobody_has(lead):
    give(lead, "2", "3", "John")
    give(lead, "3", "3", "Lead", "John")
    give(lead, "5", "5", "Lead")
    words = stored_words(lead.store.location)
    text_id, barred = words[0].text_id, [word.ref.startswith("2:") for word in words]
    assert offered(lead) == {"3", "5"}
    queue = Queue(lead.store, "Lead")
    queue.replace([Offer(words[at].id, "", 0) for at in (15, 30)])
    assert queue.take().word_id == words[30].id
    lead.annotate("Accept", {word.id: decided(word.form) for word in words[30:45]})
    with lead.store.read() as db:
        assert [is_for_others(db, "Lead", text_id, word.position) for word in words] == barred
        assert next_open_word(db, "Lead", text_id) == words[60].id
        shows = [SEDRA in lens_authors(db, "Lead", text_id, words[at].position) for at in (29, 30)]
    assert shows == [True, False]
    lead.annotate("Accept", {word.id: decided(word.form) for word in words[60:75]})
    assert offered(lead) == {word.ref[0] for word in words} - {"2", "3", "5"}
    assign(lead, [text_id], [], blind=False)
    assert named(lead) == {}
