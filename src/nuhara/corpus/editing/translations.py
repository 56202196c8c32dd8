"""Writing translations, importing them, and keeping them when their words go."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import select

from nuhara.corpus.document import Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.store.journal import Gesture, current_rows, decode_change
from nuhara.corpus.store.rows import Row
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.store.translations import line_around
from nuhara.corpus.verse import translation_of
from nuhara.errors import NuharaError
from nuhara.messages import counted


def write_translation(editor: Editor, word_id: int, text: str) -> Changed:
    """Of the word's line of verse, or else of its sentence. An empty text removes it."""
    text = _one_line(text)
    with editor.gesture("Translate" if text else "Remove translation", word_id) as gesture:
        if not (line := line_around(gesture.db, word_id)):
            raise NuharaError("That word has been deleted. Open the sentence again.")
        _put(gesture, line, text)
    return gesture.changed


def import_translations(
    gesture: Gesture, text_id: int, given: Iterable[tuple[int, Word]], *, is_bare: bool
) -> list[str]:
    """Returns notices. A bare text has only just been stored, so it has none to replace."""
    texts = {key: text for key, word in given if (text := _one_line(word.translation))}
    if is_bare:
        gesture.put(translations, [_row(key, text_id, text) for key, text in texts.items()])
        return []
    replaced = kept = 0
    while texts:
        key = next(iter(texts))
        line = line_around(gesture.db, key)
        text = " ".join(texts.pop(row.id) for row in line if row.id in texts)
        texts.pop(key, None)
        if text == (present := translation_of(line)):
            continue
        if text in _withdrawn(gesture, line):
            kept += 1
        else:
            replaced += bool(present)
            _put(gesture, line, text)
    notices = (
        (replaced, "The file's wording replaced {}. Undo brings back what the project had."),
        (kept, "The file has older wording for {}, so the project's stays."),
    )
    return [notice.format(counted(count, "translation")) for count, notice in notices if count]


def hand_on_translations(
    gesture: Gesture, lines: Iterable[Sequence[int]], new: Sequence[Row], gone: Sequence[int]
) -> None:
    """Those of words that are gone pass to a word of the same line, or else to the nearest.

    `lines` has the ids of the words as they were, and `new` has the rows that replace them.
    """
    orphans = current_rows(gesture.db, translations, [(key,) for key in gone])
    if not orphans:
        return
    lines = list(lines)
    old = {key for line in lines for key in line}
    places = {row["id"]: at for at, row in enumerate(new)}
    reached = -1
    for line in lines:
        staying = [key for key in line if key in places]
        if any((key,) in orphans for key in line):
            following = new[min(reached + 1, len(new) - 1)]["id"]
            nearest = new[max(reached, 0)]["id"] if following in old else following
            heir = staying[0] if staying else nearest
            keys = [(key,) for key in (line if staying else (heir, *line))]
            held = current_rows(gesture.db, translations, keys)
            text = " ".join(held[key]["text"] for key in keys if key in held)
            kept = _row(heir, new[0]["text_id"], text)
            gesture.set_rows(translations, {**dict.fromkeys(held), (heir,): kept})
        reached = places[staying[-1]] if staying else reached


def _put(gesture: Gesture, line: Sequence[Any], text: str) -> None:
    if text != translation_of(line):
        rows: dict[tuple[Any, ...], Row | None] = {(w.id,): None for w in line if w.translation}
        if text:
            rows[line[0].id,] = _row(line[0].id, line[0].text_id, text)
        gesture.set_rows(translations, rows)


def _withdrawn(gesture: Gesture, line: Sequence[Any]) -> set[str]:
    """What the line had before it was rewritten or removed. Undoing an import withdraws nothing."""
    keys = {line[0].id, *(row.id for row in line if row.translation)}
    query = (
        select(changes, gestures.c.word_id.label("focus"))
        .join(gestures, gestures.c.id == changes.c.gesture_id)
        .where(changes.c.word_id.in_(keys), changes.c.table_name == translations.name)
    )
    found = ((entry.focus, decode_change(entry)) for entry in gesture.db.execute(query))
    return {change.before["text"] for focus, change in found if change.before and focus is not None}


def _row(word_id: int, text_id: int, text: str) -> Row:
    return {"word_id": word_id, "text_id": text_id, "text": text}


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())
