"""Gestures on whole texts and on sentence boundaries."""

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.store.ids import random_id
from nuhara.corpus.store.journal import current_rows
from nuhara.corpus.store.loading import load_sentence, load_words
from nuhara.corpus.store.tables.annotation import commits
from nuhara.corpus.store.tables.text import REMOVED, sentences, texts
from nuhara.corpus.store.texts import (
    find_sentence,
    sentence_of,
    sentences_before,
    sentences_labelled,
)


def rename_text(editor: Editor, text_id: int, title: str) -> Changed:
    return _change_text(editor, "Rename text", text_id, title=title)


def weigh_text(editor: Editor, text_id: int, weight: float) -> Changed:
    """Say how much an error in this text matters, beside the usual 1."""
    return _change_text(editor, "Set text's weight", text_id, weight=float(weight))


def remove_text(editor: Editor, *text_ids: int) -> Changed:
    """Hide texts, as one step. Undo, or importing one again, brings it back with its analyses."""
    label = "Remove text" if len(text_ids) == 1 else f"Remove {len(text_ids):,} texts"
    with editor.gesture(label) as gesture:
        for text_id in text_ids:
            gesture.update(texts, (text_id,), state=REMOVED)
    return gesture.changed


def split_sentence(editor: Editor, word_id: int) -> Changed:
    """Begin a new sentence at a word. Nothing changes if one begins there already."""
    with editor.gesture("Split sentence", word_id) as gesture:
        db = gesture.db
        head = sentence_of(db, word_id)
        if head and load_sentence(db, head, ()).words[0].id != word_id:
            # Tables tell sentences apart by their labels alone.
            label = f"{head.label}b"
            while any(each.text_id == head.text_id for each in sentences_labelled(db, label)):
                label += "b"
            row = {
                # The word's own id, so that two colleagues who make the same split agree.
                "id": random_id() if find_sentence(db, word_id) else word_id,
                "text_id": head.text_id,
                "position": load_words(db, [word_id], ())[word_id].position,
                "label": label,
            }
            gesture.put(sentences, [row])
    return gesture.changed


def join_with_previous(editor: Editor, word_id: int) -> Changed:
    """Join the word's sentence to the one before it, if there is one."""
    with editor.gesture("Join sentences", word_id) as gesture:
        db = gesture.db
        head = sentence_of(db, word_id)
        if head and (earlier := sentences_before(db, head.text_id, head.position, 1)):
            gesture.delete(sentences, [(head.id,)])
            keys = [(earlier[0].id, editor.author), (head.id, editor.author)]
            committed = current_rows(db, commits, keys)
            # The whole is committed only if both halves were.
            gesture.delete(commits, keys[1:] if keys[1] in committed else keys)
    return gesture.changed


def _change_text(editor: Editor, label: str, text_id: int, **values: object) -> Changed:
    with editor.gesture(label) as gesture:
        gesture.update(texts, (text_id,), **values)
    return gesture.changed
