"""The earlier annotations of some words, from the journal."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from nuhara.corpus.document import Flag, Label, Status
from nuhara.corpus.store.analyses import load_analyses
from nuhara.corpus.store.journal import decode_change
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.dictionary import word_glosses
from nuhara.corpus.store.tables.editing import doubts, notes, word_flags
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.morph.analysis import Analysis


class RowContent(NamedTuple):
    """What a row of a file says of its word, apart from whose it is and how sure."""

    analysis: Analysis
    entry: str
    length: int

    def fill(self, label: Label, columns: Collection[str]) -> Label:
        """The label with these values in those columns, which its table lacked."""
        fields = {name: value for name, value in self.analysis.pairs if name in columns}
        return replace(
            label,
            analysis=label.analysis.replace(fields),
            entry=self.entry if "entry" in columns else label.entry,
            length=self.length if "length" in columns else label.length,
        )


class AnnotationVersion(NamedTuple):
    """One state of a person's annotation."""

    author: str
    slot: int
    content: RowContent
    status: Status
    made_at: int
    """As the annotation has it."""
    stored_at: int
    """When the project first had it, which an undo does not change."""
    is_imported: bool


class AnnotationHistory:
    def __init__(self, db: Connection, word_ids: Collection[int]) -> None:
        self.versions: dict[int, list[AnnotationVersion]] = defaultdict(list)
        """Oldest first."""
        self.withdrawn: set[tuple[int, str]] = set()
        """The notes, flags and glosses that a person has removed or rewritten, by word."""
        tables = [table.name for table in (annotations, notes, doubts, word_flags, word_glosses)]
        query = (
            select(changes, gestures.c.made_at, gestures.c.word_id.label("focus"))
            .join(gestures, gestures.c.id == changes.c.gesture_id)
            .where(changes.c.word_id.in_(word_ids), changes.c.table_name.in_(tables))
            .order_by(gestures.c.made_at, gestures.c.id, changes.c.number)
        )
        first: dict[tuple[tuple[str, Any], ...], tuple[int, bool]] = {}
        for entry in db.execute(query) if word_ids else ():
            change = decode_change(entry)
            # A person's gesture is made at a word. An import is not, and nor is undoing one.
            is_import = entry.focus is None
            if change.table is annotations and change.after:
                first.setdefault(tuple(sorted(change.after.items())), (entry.made_at, is_import))
            elif change.table is not annotations and change.before and not is_import:
                remark = change.before.get("text") or change.before.get("flag", Flag.DOUBT)
                self.withdrawn.add((entry.word_id, remark))
        rows = [(dict(items), origin) for items, origin in first.items()]
        known = load_analyses(db, (row["analysis_id"] for row, _ in rows))
        for row, origin in rows:
            # On a blind text, a server hides analyses that nobody holds any longer.
            analysis = known.get(row["analysis_id"], Analysis())
            content = RowContent(analysis, row["entry"], row["length"])
            said = row["author"], row["slot"], content, Status(row["status"]), row["made_at"]
            self.versions[row["word_id"]].append(AnnotationVersion(*said, *origin))
