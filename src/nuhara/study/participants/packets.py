"""A study for one person far away, and taking their work back in."""

from dataclasses import asdict, replace
from pathlib import Path

from sqlalchemy import Connection, select, true

from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import text
from nuhara.corpus.store.tables.history import events, gestures
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.study import tables
from nuhara.study.design.conditions import GOLD_LEVEL
from nuhara.study.participants.erasure import copy_rows, copy_work, delete_work
from nuhara.study.participants.roster import (
    Participant,
    ParticipantStatus,
    find_participant,
    list_participants,
)
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.study import PACKET, Study
from nuhara.study.tables import FROZEN

_SOURCE = "packet of"
# A packet is built up from these, so nothing of other people's has ever been in its file.
_SHARED = (
    *(text.texts, text.sources, text.text_sizes, text.sentences, text.words),
    *(tables.trials, tables.levels, tables.dictionaries),
)


def export_packet(study: Study, pseudonym: str, path: Path) -> None:
    """With whatever the person has done so far, and only the gold answers that they will see."""
    person = find_participant(study, pseudonym)
    if path.exists():
        raise NuharaError(f"{path} exists, and may hold someone's work. Choose another name.")
    with replacing(path) as draft:
        draft.unlink()
        packet = Store.create(draft, study.scheme, kind=PACKET, more_tables=tables.metadata)
        packet.name = str(path)
        with packet, packet.write() as target, study.store.read() as source:
            target.exec_driver_sql("PRAGMA secure_delete=ON")
            for table in _SHARED:
                copy_rows(source, target, table, true())
            hidden = [
                trial.head.id
                for trial in (*study.trials(Phase.MAIN), *study.trials(Phase.EXTRA))
                if study.condition(person.seat, trial).level != GOLD_LEVEL
            ]
            unseen = tables.trials.c.sentence_id.in_(hidden)
            target.execute(tables.trials.update().where(unseen).values(gold="[]"))
            copy_work(source, target, pseudonym)
            remote_person = replace(person, standing=ParticipantStatus.COUNTED, remote=True)
            target.execute(tables.participants.insert(), asdict(remote_person))
            set_setting(target, FROZEN, study.frozen)
            set_setting(target, _SOURCE, study.store.project_id)
    with study.store.write() as db:
        own = tables.participants.c.author == pseudonym
        db.execute(tables.participants.update().where(own).values(remote=True))


def owner_of(packet: Study) -> Participant:
    people = list_participants(packet)
    if len(people) != 1:
        raise NuharaError(f"{packet.store.name} has no participant. Ask for a new packet.")
    return people[0]


def import_packet(study: Study, path: Path) -> tuple[str, bool]:
    """Whose work it is, and whether any of it was new."""
    with Study.open(path, PACKET) as packet, packet.store.read() as source:
        person = owner_of(packet)
        if get_setting(source, _SOURCE) != study.store.project_id:
            raise NuharaError(
                f"{path.name} belongs to another study, “{packet.design.title}”. Import it there."
            )
        if not any(
            (each.author, each.token) == (person.author, person.token)
            for each in list_participants(study)
        ):
            raise NuharaError(
                f"{path.name} is the work of {person.author}, who has been erased from this "
                "study, so it was not imported. Delete the file."
            )
        with study.store.write() as target:
            theirs, ours = (_history(db, person.author) for db in (source, target))
            if theirs <= ours:
                return person.author, False
            if not ours <= theirs:
                raise NuharaError(
                    f"{person.author} has worked in two copies: this study has work of theirs "
                    f"that {path.name} lacks. Nothing was imported. Export a new packet for them, "
                    "which continues from the work that is here."
                )
            delete_work(target, person.author)
            copy_work(source, target, person.author)
    return person.author, True


def _history(db: Connection, author: str) -> set[tuple[int, ...]]:
    """Whatever a participant does leaves an event or a gesture, and neither is ever removed."""
    logged = select(events.c.sitting, events.c.number).where(events.c.author == author)
    made = select(gestures.c.id).where(gestures.c.author == author)
    return {tuple(row) for query in (logged, made) for row in db.execute(query)}
