"""The vowels or the full spelling that a person gives a word. The text stays as it was written."""

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import MAIN, Changed, StoredWord
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.editing import word_vowels
from nuhara.errors import NuharaError
from nuhara.morph.letter_marks import with_marks_of
from nuhara.morph.manuscripts.marks import may_stand_for


def set_vowels(editor: Editor, word: StoredWord, pointed: str, *, reset: bool = False) -> Changed:
    """An empty `pointed` removes them. With `reset`, the author's analysis goes with them."""
    if pointed and not with_marks_of(word.form, pointed):
        raise NuharaError(
            "Those vowels are on other letters than the word's. To change its letters, use Edit "
            "or Split the Word."
        )
    label = "Correct vowels" if pointed else "Reset word" if reset else "Remove vowels"
    return _put(editor, label, word, pointed, reset=reset)


def set_expansion(editor: Editor, word: StoredWord, full: str) -> Changed:
    """What an abbreviation or a damaged word stands for. An empty `full` removes it."""
    if (full := full.strip()) and not may_stand_for(word.form, full):
        raise NuharaError("The full word must have the letters that are written, and more.")
    return _put(editor, "Write word out" if full else "Remove full word", word, full, reset=False)


def _put(editor: Editor, label: str, word: StoredWord, pointed: str, *, reset: bool) -> Changed:
    with editor.gesture(label, word.id) as gesture:
        key = word.id, editor.author
        row = {"word_id": word.id, "author": editor.author, "form": pointed}
        gesture.set_rows(
            word_vowels, {key: row | {"made_at": gesture.made_at} if pointed else None}
        )
        if reset:
            gesture.delete(annotations, [(*key, MAIN)])
    return gesture.changed
