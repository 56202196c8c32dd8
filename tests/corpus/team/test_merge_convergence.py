"""Copies with random work on them agree, in whatever order and grouping they are merged.

Set NUHARA_SEEDS to try more than the usual few.
"""

import os
import random
from contextlib import suppress
from itertools import permutations

import pytest
from sqlalchemy import select

from nuhara.corpus.editing import structure
from nuhara.corpus.editing.notes import write_note
from nuhara.corpus.editing.word_edits import delete_word, insert_words, join_with_next, rewrite_word
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.text import texts, words
from nuhara.corpus.team.conflicts import keep_all, settle_conflict
from nuhara.corpus.team.merge import merge
from nuhara.errors import NuharaError
from tests.corpus.store.builders import decided
from tests.corpus.team.copies import conflicts

SEEDS = range(int(os.environ.get("NUHARA_SEEDS", "4")))
SHOWN = ("texts", "text_sizes", "words", "sentences", "annotations", "notes", "commits")
STORED = metadata.tables.keys() - {"revisions"}


def rows(editor, names=SHOWN):
    with editor.store.read() as db:
        return {name: set(db.execute(select(metadata.tables[name]))) for name in names}


def outcome(editor):
    assert check_project(editor.store) == []
    return rows(editor), conflicts(editor)


def edit(editor, rng):
    """At one of a few words, and with few letters, so that the copies' edits meet."""
    with editor.store.read() as db:
        present = db.scalars(select(words.c.id).order_by(words.c.position)).all()
        text_id = db.scalar(select(texts.c.id))
    word = rng.choice(present[:6] or [0])
    typed = " ".join(rng.choices("ܐܒ", k=rng.choice([1, 1, 2])))
    on_text = [
        lambda: structure.rename_text(editor, text_id, typed),
        lambda: structure.remove_text(editor, text_id),
    ]
    deeds = [
        lambda: editor.annotate("Accept", {word: decided(typed)}),
        lambda: write_note(editor, word, typed),
        lambda: insert_words(editor, word, typed),
        lambda: insert_words(editor, word, typed, before=True),
        lambda: rewrite_word(editor, word, typed),
        lambda: delete_word(editor, word),
        lambda: join_with_next(editor, word),
        lambda: structure.split_sentence(editor, word),
        lambda: structure.join_with_previous(editor, word),
        rng.choice(on_text),
        editor.undo,
        editor.undo,
        editor.redo,
    ]
    with suppress(NuharaError):
        rng.choice(deeds)()


def decide(editor, rng):
    if waiting := conflicts(editor):
        conflict = rng.choice(waiting)
        if conflict.runs and rng.random() < 0.3:
            keep_all(editor, conflict)
        else:
            settle_conflict(editor, conflict, rng.choice(conflict.sides))


@pytest.fixture(params=SEEDS)
def team(request, copy, mary):
    """With every other seed, they also merge and decide conflicts along the way."""
    rng = random.Random(request.param)
    team = [copy(name, mary) for name in ("Anna", "John", rng.choice(["Peter", "John"]))]
    for _ in range(rng.choice([8, 20, 40])):
        editor, other = rng.sample(team, 2)
        if request.param % 2 and rng.random() < 0.2:
            merge(editor, [other.store])
            while rng.random() < 0.5:
                decide(editor, rng)
        else:
            edit(editor, rng)
    return team


def test_copies_agree_in_any_order_and_grouping(copy, mary, team):
    def merged(first, *groups):
        target = copy("Lead", first)
        for group in groups:
            merge(target, [each.store for each in group])
        return target

    expected = outcome(merged(mary, team))
    for one, two, three in permutations(team):
        assert outcome(merged(one, [two], [three])) == expected
    one, two, three = team
    assert outcome(merged(one, [merged(two, [three])])) == expected
    assert outcome(merged(merged(one, [two]), [merged(three, [two])], [one])) == expected

    for editor, other in ((one, two), (two, three), (three, one), (one, two), (two, one)):
        merge(editor, [other.store])
    assert [outcome(each) for each in team] == [expected] * 3
    everything = rows(one, STORED)
    assert merge(one, [two.store, three.store, mary.store]).gestures == 0
    assert rows(one, STORED) == everything


def test_a_copy_that_has_nothing_new_changes_nothing_and_gains_everything(copy, mary, team):
    for editor in team:
        before, behind = rows(editor), copy("Lead", mary)
        merge(behind, [editor.store])
        merge(editor, [mary.store])
        assert rows(editor) == rows(behind) == before
