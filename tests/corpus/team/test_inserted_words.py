"""The text is ܐܡܪ ܡܠܟܐ ܠܗ | ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ | ܘܩܪܐ ܡܠܟܐ."""

import sqlite3
from contextlib import ExitStack, closing
from itertools import permutations

import pytest
from sqlalchemy import select

from nuhara.corpus.editing.word_edits import delete_word, insert_words, rewrite_word
from nuhara.corpus.editor import Editor, StaleStepError
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.team.conflict_text import outcomes_of
from nuhara.corpus.team.conflicts import keep_all, settle_conflict
from nuhara.corpus.team.merge import merge
from tests.corpus.store.builders import decided, stored_sentences, stored_words
from tests.corpus.team.copies import conflicts, state
from tests.safety.test_stored_formats import FORMATS

REST = "ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ"


@pytest.fixture
def john(copy, mary):
    return copy("John", mary)


@pytest.fixture
def merged(mary, john, ids):
    insert_words(mary, ids[3], "ܐ ܒ ܓ")
    insert_words(john, ids[3], "ܕ ܒ")
    john.annotate("Accept", {find(john, "ܕ").id: decided("ܕ")})
    return merge(mary, [john.store])


def find(editor, form):
    return next(word for word in stored_words(editor.store.location) if word.form == form)


def line(editor):
    assert check_project(editor.store) == []
    return "".join(w.form + w.after for w in stored_sentences(editor.store.location)[1].words)


def offered(editor):
    with editor.store.read() as db:
        return [outcomes_of(db, each, editor.store.scheme) for each in conflicts(editor)]


def choose(editor, side):
    [conflict] = conflicts(editor)
    settle_conflict(editor, conflict, conflict.sides[side])


def test_both_stand_and_are_offered_alike_on_either_copy(mary, john, merged):
    assert (merged.conflicts, merged.to_read) == (1, ())
    assert line(mary).startswith(f"ܟܬܒ ܐ ܒ ܓ ܕ ܒ {REST}")
    merge(john, [mary.store])
    assert state(john) == state(mary)
    assert offered(john) == offered(mary) == [["ܐ ܒ ܓ", "ܕ ܒ"]]


@pytest.mark.parametrize(("side", "kept"), [(0, "ܐ ܒ ܓ"), (1, "ܕ ܒ"), (None, "ܐ ܒ ܓ ܕ ܒ")])
def test_a_decision_can_be_undone_and_reaches_the_other_copy(mary, john, merged, side, kept):
    before = state(mary)
    keep_all(mary, *conflicts(mary)) if side is None else choose(mary, side)
    mary.undo()
    assert (state(mary), len(conflicts(mary))) == (before, 1)
    mary.redo()
    assert merge(mary, [john.store]).conflicts == merge(john, [mary.store]).conflicts == 0
    assert line(john) == line(mary)
    assert line(mary).startswith(f"ܟܬܒ {kept} {REST}")


def test_opposite_decisions_lose_neither_version(mary, john, merged):
    merge(john, [mary.store])
    before = state(mary)
    choose(mary, 0)
    choose(john, 1)
    assert merge(mary, [john.store]).conflicts == merge(john, [mary.store]).conflicts == 1
    assert state(john) == state(mary) == before


def test_later_edits_at_the_place_raise_nothing_again(mary, john, ids, merged):
    choose(mary, 1)
    insert_words(mary, ids[3], "ܗ")
    assert merge(mary, [john.store]).conflicts == 0
    for form in "ܗܕܒ":
        delete_word(mary, find(mary, form).id)
    assert merge(mary, [john.store]).conflicts == 0
    assert line(mary).startswith(f"ܟܬܒ {REST}")


def test_three_copies_merge_alike_in_any_order_though_one_typed_word_by_word(copy, mary, john, ids):
    anna = copy("Anna", mary)
    insert_words(mary, ids[3], "ܐ")
    insert_words(mary, find(mary, "ܐ").id, "ܒ")
    insert_words(john, ids[3], "ܓ ܕ")
    insert_words(john, find(john, "ܓ").id, "ܙ")
    insert_words(anna, ids[4], "ܗ ܘ", before=True)
    for first, *others in permutations((mary, john, anna)):
        lead = copy("Lead", first)
        for other in others:
            merge(lead, [other.store])
        assert line(lead).startswith(f"ܟܬܒ ܐ ܒ ܓ ܙ ܕ ܗ ܘ {REST}")
        assert offered(lead) == [["ܐ ܒ", "ܓ ܙ ܕ", "ܗ ܘ"]]


def test_the_same_words_or_a_replaced_insertion_are_no_conflict(mary, john, ids):
    insert_words(mary, ids[3], "ܓ")
    mary.undo()
    insert_words(mary, ids[3], "ܐ")
    insert_words(john, ids[3], "ܐ ܒ")
    assert merge(mary, [john.store]).conflicts == 0
    assert line(mary).startswith(f"ܟܬܒ ܐ ܒ {REST}")


def test_punctuation_that_the_loser_took_over_returns(copy, mary, ids):
    rewrite_word(mary, ids[3], "ܟܬܒ", ": ")
    john = copy("John", mary)
    insert_words(mary, ids[3], "ܐ")
    insert_words(john, ids[4], "ܒ", before=True)
    merge(mary, [john.store])
    choose(mary, 1)
    assert line(mary).startswith(f"ܟܬܒ: ܒ {REST}")


@pytest.mark.parametrize(("side", "kept"), [(0, "ܐ"), (1, "ܒ")])
def test_rival_first_words_of_a_sentence(mary, john, ids, side, kept):
    insert_words(mary, ids[3], "ܐ", before=True)
    insert_words(john, ids[3], "ܒ", before=True)
    merge(mary, [john.store])
    choose(mary, side)
    assert line(mary).startswith(f"{kept} ܟܬܒ {REST}")


def test_redo_puts_no_word_where_a_colleague_has_put_another(mary, ids):
    insert_words(mary, ids[3], "ܐ ܒ")
    mary.undo()
    insert_words(Editor(mary.store, "John"), ids[3], "ܓ ܕ")
    with pytest.raises(StaleStepError):
        mary.redo()
    assert line(mary).startswith(f"ܟܬܒ ܓ ܕ {REST}")


def test_undo_leaves_no_sentence_empty_that_a_colleague_has_shortened(mary, ids):
    insert_words(mary, ids[7], "ܐ")
    for word_id in (ids[8], ids[7]):
        delete_word(Editor(mary.store, "John"), word_id)
    with pytest.raises(StaleStepError):
        mary.undo()
    assert check_project(mary.store) == []


def test_opposite_decisions_made_in_format_1_are_asked_again(mary, john, merged):
    merge(john, [mary.store])
    before = state(mary)
    choose(mary, 0)
    choose(john, 1)
    with ExitStack() as stack:
        first, second = (stack.enter_context(Store.open(as_format_1(e))) for e in (mary, john))
        lead = Editor(first, "Mary")
        assert merge(lead, [second]).conflicts == 1
        assert state(lead) == before


def as_format_1(editor):
    path = editor.store.path.with_stem(f"old {editor.author}")
    with closing(sqlite3.connect(path)) as old, old, editor.store.read() as db:
        old.executescript((FORMATS / "1.sql").read_text(encoding="utf-8"))
        old.execute("INSERT INTO alembic_version VALUES ('1')")
        for table in metadata.sorted_tables:
            names = [row[1] for row in old.execute(f"PRAGMA table_info({table.name})")]
            if names and table.name != "alembic_version":
                rows = map(tuple, db.execute(select(*table.c[tuple(names)])))
                marks = ", ".join("?" * len(names))
                old.executemany(f"INSERT INTO {table.name} VALUES ({marks})", rows)
    return path
