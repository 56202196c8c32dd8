"""Gestures on the dictionary."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import replace

from nuhara.corpus.dictionary.dictionary import WRITTEN, Dictionary
from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.senses import read_senses, write_senses
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.store.annotation_writer import put_annotations
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.dictionary import entries, merged_entries
from nuhara.errors import NuharaError
from nuhara.morph.script import consonants, has_syriac


def plain(text: str) -> str:
    """A headword or a root as analyses hold it."""
    return consonants(text) if has_syriac(text) else text.strip()


def new_entry(typed: str) -> Entry:
    """Not saved yet. Marks that were typed with the headword become its vocalised form."""
    headword = plain(typed)
    if not headword:
        raise NuharaError("An entry needs a headword. Type one.")
    vocalised = "" if typed.strip() == headword else typed.strip()
    # Keys sort by age, so that unlinked words stay with the older homograph.
    return Entry(headword, f"x{time.time_ns() >> 20:x}{secrets.token_hex(1)}", vocalised)


def save_entry(editor: Editor, entry: Entry, beside: Sequence[Entry] = ()) -> Changed:
    """`beside` are a new entry's homographs. They are saved too, so as to keep their words."""
    with editor.gesture("Save entry") as gesture:
        dictionary = Dictionary.load(gesture.db)
        for each in (*beside, replace(entry, root=plain(entry.root))):
            put_entry(gesture, dictionary, each)
    return gesture.changed


def forget_entry(editor: Editor, entry: Entry) -> Changed:
    """Remove what the project has written. What SEDRA or the analyses say of the headword stays."""
    with editor.gesture("Remove entry") as gesture:
        gesture.delete(entries, [entry.id])
    return gesture.changed


def merge_entries(editor: Editor, entry: Entry, into: Entry, word_ids: Sequence[int]) -> Changed:
    """Every word that refers to `entry` now refers to `into`, which gains its glosses and note.

    Of `word_ids`, its occurrences, the author's own analyses also take the new headword.
    """
    if entry.id == into.id:
        raise NuharaError("An entry cannot be merged into itself. Choose another.")
    with editor.gesture("Merge entries") as gesture:
        dictionary = Dictionary.load(gesture.db)
        for batch in batches(word_ids):
            _relink(gesture, dictionary, entry, into, batch)
        gained = "" if entry.source else entry.glosses
        united = replace(
            into,
            glosses=write_senses(read_senses(into.glosses) + read_senses(gained)),
            note=" ".join(dict.fromkeys(filter(None, (into.note, entry.note)))),
        )
        put_entry(gesture, dictionary, united)
        link = {**entry.id._asdict(), "into_headword": into.headword, "into_key": into.key}
        gesture.delete(merged_entries, [into.id])
        gesture.put(merged_entries, [link])
    return gesture.changed


def put_entry(gesture: Gesture, dictionary: Dictionary, entry: Entry) -> None:
    """Projects get mailed, so of a SEDRA entry they hold only what a person has changed."""
    base = dictionary.unedited(entry)
    values = {name: getattr(entry, name).strip() for name in WRITTEN}
    if entry.source and values["glosses"] == dictionary.glosses_of(entry):
        values["glosses"] = base.glosses
    own = {name: "" if value == getattr(base, name) else value for name, value in values.items()}
    is_needed = any(own.values()) or entry.id not in dictionary.sedra
    gesture.set_rows(entries, {entry.id: {**entry.id._asdict(), **own} if is_needed else None})


def _relink(
    gesture: Gesture, dictionary: Dictionary, entry: Entry, into: Entry, word_ids: Sequence[int]
) -> None:
    made = []
    for word in load_words(gesture.db, word_ids, [gesture.author]).values():
        for own in word.annotations:
            linked = dictionary.entry_for(own.analysis, own.entry)
            if linked and linked.id == entry.id:
                relinked = replace(own, analysis=into.apply_to(own.analysis), entry=into.key)
                made.append((word.id, relinked))
    put_annotations(gesture, made)
