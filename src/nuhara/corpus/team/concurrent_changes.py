"""Branches in a row's history: changes that copies made without knowing of each other."""

from collections.abc import Sequence

from nuhara.corpus.store.journal import GestureKind
from nuhara.corpus.store.row_history import JournalRecord, RowHistory
from nuhara.corpus.store.rows import Row

# Copies that differ only in these have made the same decision.
_METADATA = {
    *("made_at", "added_at", "shown_id", "model", "confidence", "fixed"),
    *("place", "position"),
}


def branch_heads(history: RowHistory) -> list[JournalRecord]:
    """The changes that no later one built on, one for each different outcome."""
    # Each end is the changes by which one copy or several came to the same outcome.
    ends: list[list[JournalRecord]] = []
    for record in history.records:
        if record.change.is_move:
            continue
        _, before, after = record.change
        continued, repeated = _branch_ending_in(ends, before), _branch_ending_in(ends, after)
        if record.kind is GestureKind.REPAIR:
            # A repair is nobody's side. It carries on the outcome that it changed.
            if continued and not repeated:
                continued[:] = [
                    e._replace(change=e.change._replace(after=after)) for e in continued
                ]
        elif continued:
            ends.remove(continued)
            # An undo takes back its author's change, and not the same one made by a colleague.
            others = [each for each in continued if each.author != record.author]
            if record.kind is GestureKind.UNDO and 0 < len(others) < len(continued):
                ends.append(others)
            ends.append([record])
        elif repeated:
            ends.remove(repeated)
            ends.append([*repeated, record])
        else:
            ends.append([record])
    return [end[-1] for end in ends if end is _branch_ending_in(ends, end[-1].change.after)]


def _branch_ending_in(ends: Sequence[list[JournalRecord]], row: Row | None) -> list[JournalRecord]:
    """The latest end with that outcome, or an empty list."""
    wanted = _content(row)
    return next((end for end in reversed(ends) if _content(end[-1].change.after) == wanted), [])


def _content(row: Row | None) -> Row | None:
    return row and {name: value for name, value in row.items() if name not in _METADATA}
