"""A copy of a project that is made for one colleague."""

from pathlib import Path
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Integer,
    MetaData,
    Select,
    Table,
    exists,
    false,
    func,
    or_,
    select,
    union_all,
)

from nuhara.corpus.store.assigned_ranges import blind_ranges
from nuhara.corpus.store.change_markers import stamp_everything
from nuhara.corpus.store.settings import COPY_FOR, get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.annotation import analyses, annotations, commits, suggestions
from nuhara.corpus.store.tables.history import changes, events, gestures, settings, undo_steps
from nuhara.corpus.store.tables.models import models
from nuhara.corpus.store.tables.team import forks
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.team.assignments import drop_taught_suggestions
from nuhara.corpus.team.move_project import move_project
from nuhara.progress import Progress, silent

_BLIND = Table(
    "blind_ranges",
    MetaData(),
    *(Column(name, Integer, primary_key=True) for name in ("text_id", "start", "stop")),
    prefixes=["TEMPORARY"],
)


def save_copy_for(store: Store, person: str, target: Path, progress: Progress = silent) -> None:
    """A copy to send to someone, without anyone else's work where it is blind."""
    move_project(store, target, progress, trim=lambda db: _withhold(db, person))


def name_to_offer(store: Store, user: str) -> str | None:
    """The name that the copy was made for, if it is not the user's and they have yet to choose."""
    with store.read() as db:
        meant, chosen = (get_setting(db, COPY_FOR, whose) for whose in ("", user))
    return str(meant) if store.path and meant and meant != user and not chosen else None


def choose_name(store: Store, user: str, name: str) -> None:
    """Have the user annotate under that name in this copy. Other projects need no such note."""
    with store.read() as db:
        is_personal = get_setting(db, COPY_FOR)
    if is_personal:
        with store.write() as db:
            set_setting(db, COPY_FOR, name, user)


def _withhold(db: Connection, person: str) -> None:
    db.exec_driver_sql("PRAGMA secure_delete=ON")
    drop_taught_suggestions(db)
    if blind := blind_ranges(db):
        _BLIND.create(db)
        db.execute(
            _BLIND.insert(), [dict(zip(_BLIND.c.keys(), b, strict=True)) for b in set(blind)]
        )
        _drop_blind_work(db, person)
        _BLIND.drop(db)
    for table in (events, undo_steps, models):
        db.execute(table.delete().where(table.c.author != person))
    db.execute(settings.delete().where(settings.c.author.not_in(("", person))))
    emptied = gestures.c.id.not_in(select(changes.c.gesture_id))
    db.execute(gestures.delete().where(emptied))
    _drop_unused_analyses(db)
    db.execute(settings.delete().where(settings.c.name == COPY_FOR))
    set_setting(db, COPY_FOR, person)
    stamp_everything(db)


def _drop_blind_work(db: Connection, person: str) -> None:
    row = func.coalesce(changes.c.after, changes.c.before)
    of_others = func.json_extract(row, "$.author") != person
    places = [(commits, "sentence_id", sentences)]
    places += [(t, t.info["word"], words) for t in metadata.sorted_tables if "word" in t.info]
    for table, column, place in (each for each in places if "author" in each[0].c):
        hidden = table.c[column].not_in(_open_ids(place))
        db.execute(table.delete().where(table.c.author != person, hidden))
        hidden = func.json_extract(row, f"$.{column}").not_in(_open_ids(place))
        db.execute(changes.delete().where(changes.c.table_name == table.name, of_others, hidden))
        # A conflict whose sides are withheld cannot be shown. The next merge finds them anew.
        db.execute(forks.delete().where(forks.c.table_name == table.name))


def _open_ids(table: Table) -> Select[Any]:
    """The words or sentences, deleted ones too, that have never stood in a blind range."""
    paths = ("$.id", "$.text_id", "$.position")
    recorded = (
        select(*(func.json_extract(side, path) for path in paths)).where(
            changes.c.table_name == table.name, side.is_not(None)
        )
        for side in (changes.c.before, changes.c.after)
    )
    homes = union_all(select(*table.c["id", "text_id", "position"]), *recorded).subquery()
    is_blind = exists().where(
        _BLIND.c.text_id == homes.c.text_id,
        _BLIND.c.start <= homes.c.position,
        _BLIND.c.stop > homes.c.position,
    )
    return select(homes.c.id).group_by(homes.c.id).having(func.max(is_blind) == false())


def _drop_unused_analyses(db: Connection) -> None:
    """An analysis spells out its word, so one left behind would give the choice away."""
    used = [
        select(suggestions.c.analysis_id),
        select(annotations.c.analysis_id),
        select(annotations.c.shown_id).where(annotations.c.shown_id.is_not(None)),
    ]
    for side in (changes.c.before, changes.c.after):
        for column in ("$.analysis_id", "$.shown_id"):
            mentioned = func.json_extract(side, column)
            used.append(select(mentioned).where(mentioned.is_not(None)))
    db.execute(analyses.delete().where(~or_(*(analyses.c.id.in_(each) for each in used))))
