"""Giving texts and passages to people, openly or blind."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from sqlalchemy import Connection, bindparam, exists, func, select

from nuhara.corpus.editor import Editor
from nuhara.corpus.ranges import TEXT_END, TEXT_START, Assignment, Range
from nuhara.corpus.records import LAYERS, Changed
from nuhara.corpus.store.assigned_ranges import covers, list_assignments, ranges_row, setting_name
from nuhara.corpus.store.change_markers import stamp_words
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.models import model_names
from nuhara.corpus.store.tables.annotation import suggestions
from nuhara.corpus.store.tables.history import settings
from nuhara.corpus.store.tables.team import assignments
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.team.division import Passage, divide
from nuhara.corpus.team.move_project import require_lead
from nuhara.errors import NuharaError

BLIND_TEXT_IDS = select(assignments.c.text_id).where(assignments.c.blind)
"""Those of which any range is blind."""
_WORDS_BEFORE = select(func.count()).where(
    words.c.text_id == bindparam("text_id"), words.c.position < bindparam("end")
)


def assign(
    editor: Editor, text_ids: Collection[int], people: Collection[str], *, blind: bool
) -> Changed:
    """Give the whole texts to exactly these people."""
    return assign_passages(editor, [Passage(each) for each in text_ids], list(people), blind=blind)


def assign_passages(
    editor: Editor,
    passages: Sequence[Passage],
    people: Sequence[str],
    *,
    blind: bool,
    overlap: float | None = None,
) -> Changed:
    """Give them to exactly these people. Work so far stays, as does what is assigned elsewhere.

    Everyone gets all of them, or given the share to be done twice, they are divided.
    """
    require_lead(editor.store, "assign texts")
    if taken := set(LAYERS).intersection(people):
        raise NuharaError(f"“{min(taken)}” is the name of a layer. Type another name.")
    with editor.gesture("Assign text") as gesture:
        db = gesture.db
        scope, ranges = defaultdict(list), defaultdict(list)
        for text_id, start, stop in passages:
            scope[text_id].append(Range(start, stop))
        for each in list_assignments(db):
            if each.text_id in scope:
                ranges[each.text_id, each.person] = _without(each.ranges, scope[each.text_id])
        if overlap is None or not people:
            shares: Iterable[tuple[str, Passage]] = ((p, each) for p in people for each in passages)
        else:
            shares = divide(db, passages, people, overlap)
        for person, (text_id, start, stop) in shares:
            ranges[text_id, person].append(Range(start, stop, blind))
        _store(gesture, [Assignment(*key, _joined(each)) for key, each in ranges.items()])
        drop_taught_suggestions(db)
    return gesture.changed


def _store(gesture: Gesture, given: Sequence[Assignment]) -> None:
    rows = (
        {"text_id": each.text_id, "person": each.person, "blind": each.blind}
        for each in given
        if each.ranges
    )
    gesture.put(assignments, rows)
    gesture.delete(assignments, [(each.text_id, each.person) for each in given if not each.ranges])
    partial = {each for each in given if each.ranges and not each.is_whole}
    gesture.put(settings, [ranges_row(gesture.db, each) for each in given if each in partial])
    others = (each for each in given if each not in partial)
    gesture.delete(settings, [("", setting_name(each.text_id, each.person)) for each in others])


def _without(ranges: Iterable[Range], removed: Iterable[Range]) -> list[Range]:
    left = list(ranges)
    for start, stop, _ in removed:
        before = [each._replace(stop=min(each.stop, start)) for each in left]
        after = [each._replace(start=max(each.start, stop)) for each in left]
        left = [each for each in before + after if each.start < each.stop]
    return left


def _joined(ranges: Iterable[Range]) -> tuple[Range, ...]:
    joined: list[Range] = []
    for each in sorted(ranges):
        if joined and each.start <= joined[-1].stop and each.blind == joined[-1].blind:
            joined[-1] = joined[-1]._replace(stop=max(each.stop, joined[-1].stop))
        else:
            joined.append(each)
    return tuple(joined)


def is_for_others(db: Connection, person: str, text_id: int, position: int) -> bool:
    """Whether the place is assigned, but not to this person."""
    people = {
        each.person for each in list_assignments(db, text_id) if covers(each.ranges, position)
    }
    return bool(people) and person not in people


def assigned_words(db: Connection, person: str) -> Iterator[tuple[int, slice, bool]]:
    """A text's id, a slice of its words in order, and whether they are this person's.

    For the rest of them, `is_for_others` holds.
    """
    theirs: dict[int, list[Range]] = defaultdict(list)
    own: dict[int, list[Range]] = defaultdict(list)
    for each in list_assignments(db):
        ranges = (part._replace(blind=False) for part in each.ranges)
        (own if each.person == person else theirs)[each.text_id] += ranges
    for text_id in theirs.keys() | own.keys():
        for part in (*own[text_id], *_without(_joined(theirs[text_id]), own[text_id])):
            start, stop = (
                None
                if end in (TEXT_START, TEXT_END)
                else db.scalar(_WORDS_BEFORE, {"text_id": text_id, "end": end})
                for end in (part.start, part.stop)
            )
            yield text_id, slice(start, stop), part in own[text_id]


def drop_taught_suggestions(db: Connection) -> None:
    """On blind texts. A model that has learnt someone's answers would pass them on."""
    if not (names := model_names(db)):
        return
    # A deleted word counts as blind, because undo would bring it back with its suggestion.
    is_open = exists().where(
        words.c.id == suggestions.c.word_id, words.c.text_id.not_in(BLIND_TEXT_IDS)
    )
    taught = (~is_open, suggestions.c.model.in_(names))
    stamp_words(
        db, db.scalars(suggestions.delete().where(*taught).returning(suggestions.c.word_id))
    )
