"""The sides of a conflict, in words that a scholar can choose between."""

import json
from collections.abc import Iterable

from sqlalchemy import Connection, select

from nuhara.corpus.ranges import Range
from nuhara.corpus.store.analyses import decode_analysis
from nuhara.corpus.store.assigned_ranges import RANGES
from nuhara.corpus.store.journal import changes_of, current_rows
from nuhara.corpus.store.row_history import JournalRecord
from nuhara.corpus.store.rows import Row
from nuhara.corpus.store.tables.annotation import analyses, annotations
from nuhara.corpus.store.tables.dictionary import word_glosses
from nuhara.corpus.store.tables.editing import notes, word_vowels
from nuhara.corpus.store.tables.history import settings
from nuhara.corpus.store.tables.text import POSITION_STEP, sentences, texts, words
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.team.conflicts import Conflict
from nuhara.corpus.team.range_progress import describe_range
from nuhara.morph.scheme import Scheme

_SUBJECTS = {
    "words": "The wording",
    "sentences": "A sentence break",
    "texts": "A text's title or weight",
    "annotations": "One person's analysis",
    "assignments": "An assignment",
    "entries": "A dictionary entry",
    "merged_entries": "A merger of entries",
    "editions": "A corrected edition",
    "metadata_edits": "A text's details",
    "apparatus": "The edition's variants and notes",
    "notes": "A note",
    "word_glosses": "One person's meaning of a word",
    "word_vowels": "One person's vowels",
    "translations": "A translation",
    "settings": "A setting",
}
_LONGEST = 120


def subject_of(conflict: Conflict) -> str:
    if owner := _owner_of_ranges(conflict):
        return f"An assignment ({owner[1]})"
    subject = _SUBJECTS.get(conflict.table.name, "A record")
    names = [part for part in conflict.key if isinstance(part, str) and part]
    return f"{subject} ({', '.join(names)})" if names else subject


def place_of(db: Connection, conflict: Conflict) -> int | None:
    """The word in question, or for a sentence break or a deleted word, the nearest."""
    if conflict.table not in (words, sentences):
        return conflict.word_id
    row = conflict.sides[-1].change.row
    position, query = words.c.position, select(words.c.id).where(words.c.text_id == row["text_id"])
    found: int | None = (
        db.scalar(query.where(words.c.id == conflict.word_id))
        or db.scalar(query.where(position >= row["position"]).order_by(position).limit(1))
        or db.scalar(query.order_by(position.desc()).limit(1))
    )
    return found


def text_of(conflict: Conflict) -> int | None:
    if owner := _owner_of_ranges(conflict):
        return owner[0]
    return conflict.sides[-1].change.row.get("id" if conflict.table is texts else "text_id")


def outcomes_of(db: Connection, conflict: Conflict, scheme: Scheme) -> list[str]:
    """What each side made of the row, or inserted."""
    if conflict.runs:
        found = (current_rows(db, words, [(key,) for key in run]) for run in conflict.runs)
        return [_written(each.values()) for each in found]
    if conflict.work:
        deletion = conflict.sides[-1]
        return [_written([deletion.change.row]), _wording(db, deletion)]
    if conflict.table is words:
        return [_wording(db, side) for side in conflict.sides]
    rows = [side.change.after for side in conflict.sides]
    if owner := _owner_of_ranges(conflict):
        return [_ranges(db, owner[0], row) for row in rows]
    if conflict.table is settings:
        rows = [row and json.loads(row["value"]) for row in rows]
    present = [row for row in rows if row]
    differing = [
        name
        for name in next(iter(present), ())
        if not name.endswith(("_at", "id")) and name != "position"
        if len(present) == 1 or len({row[name] for row in present}) > 1
    ]

    def outcome(row: Row) -> str:
        if conflict.table is translations:
            return str(row["text"])
        if "analysis_id" in row:
            return _analysis(db, row, scheme)
        if conflict.table is word_glosses:
            return str(row["text"][:_LONGEST])
        return "; ".join(f"{name}: {str(row[name])[:_LONGEST]}" for name in differing)

    return [outcome(row) if row else "(deleted)" for row in rows]


def work_of(db: Connection, conflict: Conflict, scheme: Scheme) -> list[tuple[str, str]]:
    """What goes with a deleted word: whose it is and of what kind, and what it says."""
    described = []
    for record in conflict.work:
        table, row = record.change.table, record.change.row
        if table is annotations:
            described.append((f"{record.author}'s analysis", _analysis(db, row, scheme)))
        elif table is translations:
            described.append((f"{record.author}'s translation", row["text"][:_LONGEST]))
        elif table is notes:
            described.append((f"{record.author}'s note", row["text"][:_LONGEST]))
        elif table is word_glosses:
            described.append((f"{record.author}'s meaning", row["text"][:_LONGEST]))
        elif table is word_vowels:
            described.append((f"{record.author}'s vowels", row["form"]))
        else:
            described.append((f"{record.author}'s flag", "doubt"))
    return described


def _owner_of_ranges(conflict: Conflict) -> tuple[int, str] | None:
    """The text's id and the person, if the conflict is over their ranges."""
    name = str(conflict.key[-1])
    if conflict.table is not settings or not name.startswith(RANGES):
        return None
    text_id, _, person = name.removeprefix(RANGES).partition(".")
    return int(text_id), person


def _ranges(db: Connection, text_id: int, row: Row | None) -> str:
    stored = json.loads(row["value"])["ranges"] if row else ()
    described = (
        describe_range(db, text_id, Range(each["start"], each["stop"])) + " (blind)" * each["blind"]
        for each in stored
    )
    return "; ".join(described) or "(no ranges)"


def _analysis(db: Connection, row: Row, scheme: Scheme) -> str:
    content = db.scalar(select(analyses.c.content).where(analyses.c.id == row["analysis_id"]))
    said = decode_analysis(content or "{}")
    written = (said[each.name] for each in scheme.fields if each.kind != "choice")
    return f"{scheme.describe_tags(said)}, {' '.join(filter(None, written))} ({row['status']})"


def _wording(db: Connection, side: JournalRecord) -> str:
    """With the other part of a split, or the word into which this one was joined."""
    place = side.change.row["position"]
    written = [
        after
        for table, before, after in changes_of(db, side.gesture_id)
        if table is words and after and abs(after["position"] - place) <= POSITION_STEP
        if after["id"] == side.change.word_id or not before or before["form"] != after["form"]
    ]
    return _written(written)


def _written(rows: Iterable[Row]) -> str:
    written = sorted(rows, key=lambda row: row["position"])
    return "".join(row["form"] + row["after"] for row in written).strip() or "(deleted)"
