import contextlib
import random

import pytest
from sqlalchemy import select

from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.entry_edits import merge_entries, new_entry, save_entry
from nuhara.corpus.document import Flag
from nuhara.corpus.editing import notes, structure, word_edits
from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editing.spans import mark_span
from nuhara.corpus.editing.text_metadata import edit_metadata
from nuhara.corpus.editing.translations import write_translation
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.store.tables import annotation, dictionary, editing, text, translations
from nuhara.corpus.worksheet.own_vowels import set_vowels
from nuhara.errors import NuharaError
from tests.corpus.search.projects import reading

TABLES = [
    *(text.texts, text.words, text.sentences, annotation.annotations),
    *(editing.notes, editing.doubts, editing.word_flags, editing.word_vowels, editing.editions),
    *(editing.apparatus, editing.metadata_edits, translations.translations),
    *(dictionary.entries, dictionary.merged_entries, dictionary.word_glosses),
]


def rows(project):
    with project.store.read() as db:
        return {table.name: set(db.execute(select(table))) for table in TABLES}


def deeds(project, chance):
    editor, words = project.editor, project.words()
    word, typed = chance.choice(words), " ".join(chance.choices("ܟܠܡܢ", k=chance.randint(1, 2)))
    ids = [each.id for each in words]
    [edition] = read_pasted(f"{typed} {' '.join(project.wording())}".replace(word.form, "ܩ", 1))
    implied = [Entry.implied_by(reading(each.form)) for each in chance.sample(words, 2)]
    return [
        lambda: project.decide(words.index(word), chance.choice(["noun", "verb"])),
        lambda: correct_words(editor, chance.sample(ids, 3), Correction({"root": typed[0]})),
        lambda: word_edits.rewrite_word(editor, word.id, typed),
        lambda: word_edits.insert_words(editor, word.id, typed, before=chance.random() < 0.5),
        lambda: word_edits.join_with_next(editor, word.id),
        lambda: word_edits.delete_word(editor, word.id),
        lambda: write_translation(editor, word.id, typed),
        lambda: set_vowels(editor, word, word.form + "\u0730"),
        lambda: mark_span(editor, ids[ids.index(word.id) :][:3], Flag.NAME),
        lambda: edit_metadata(editor, [word.text_id], {"author": typed}),
        lambda: structure.split_sentence(editor, word.id),
        lambda: structure.join_with_previous(editor, word.id),
        lambda: notes.write_note(editor, word.id, typed),
        lambda: notes.set_flag(editor, word.id, chance.choice(list(Flag)), True),
        lambda: notes.set_second_analysis(editor, word.id, reading(word.form, "adverb")),
        lambda: notes.swap_analyses(editor, word.id),
        lambda: save_entry(editor, new_entry(typed)),
        lambda: merge_entries(editor, *implied, ids),
        lambda: import_edition(editor, word.text_id, edition),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_every_kind_of_edit_in_any_order_undoes_and_redoes_step_by_step(project, seed):
    chance = random.Random(seed)
    project.add("ܐ ܒ ܓ. ܕ. ܗ ܘ ܙ ܚ. ܛ ܝ ܐ ܒ.")
    for at in range(0, 12, 2):
        project.decide(at, author="Addai")
    states = [rows(project)]
    for _ in range(60):
        with contextlib.suppress(NuharaError):
            chance.choice(deeds(project, chance))()
        if (state := rows(project)) != states[-1]:
            states.append(state)
    assert len(states) > 40
    for step, expected in [
        (project.editor.undo, states[-2::-1]),
        (project.editor.redo, states[1:]),
    ]:
        for state in expected:
            step()
            assert rows(project) == state
