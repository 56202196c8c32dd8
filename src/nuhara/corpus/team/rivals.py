"""The rival outcomes in a row's history: changes that copies made without knowing of each other."""

from collections.abc import Sequence

from nuhara.corpus.store.journal import GestureKind
from nuhara.corpus.store.row_history import Entry, RowHistory
from nuhara.corpus.store.rows import Row

# Copies that differ only in these have made the same decision.
_CIRCUMSTANCES = {
    *("made_at", "added_at", "shown_id", "model", "confidence", "fixed"),
    *("place", "position"),
}


def loose_ends(history: RowHistory) -> list[Entry]:
    """The changes that no later one built on, one for each different outcome."""
    # Each end is the changes by which one copy or several came to the same outcome.
    ends: list[list[Entry]] = []
    for entry in history.entries:
        if entry.change.is_move:
            continue
        _, before, after = entry.change
        continued, repeated = _leaving(ends, before), _leaving(ends, after)
        if entry.kind is GestureKind.FITTING:
            # A fitting is nobody's side. It carries on the outcome that it changed.
            if continued and not repeated:
                continued[:] = [
                    e._replace(change=e.change._replace(after=after)) for e in continued
                ]
        elif continued:
            ends.remove(continued)
            # An undo takes back its author's change, and not the same one made by a colleague.
            others = [each for each in continued if each.author != entry.author]
            if entry.kind is GestureKind.UNDO and 0 < len(others) < len(continued):
                ends.append(others)
            ends.append([entry])
        elif repeated:
            ends.remove(repeated)
            ends.append([*repeated, entry])
        else:
            ends.append([entry])
    return [end[-1] for end in ends if end is _leaving(ends, end[-1].change.after)]


def _leaving(ends: Sequence[list[Entry]], row: Row | None) -> list[Entry]:
    """The latest end with that outcome, or an empty list."""
    wanted = _substance(row)
    return next((end for end in reversed(ends) if _substance(end[-1].change.after) == wanted), [])


def _substance(row: Row | None) -> Row | None:
    return row and {name: value for name, value in row.items() if name not in _CIRCUMSTANCES}
