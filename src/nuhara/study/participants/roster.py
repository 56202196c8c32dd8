"""The participants: enrolling them, their status, and the balance that they make."""

import itertools
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass
from enum import StrEnum

from sqlalchemy import Connection, select

from nuhara.corpus.records import LAYERS
from nuhara.corpus.store.ids import random_id
from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.tables.annotation import commits
from nuhara.errors import NuharaError
from nuhara.study.design.conditions import Condition
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.study import Study
from nuhara.study.tables import participants

LONGEST_PSEUDONYM = 40
_NUMBERED = re.compile(r"[Pp](\d+)")
_ERASURES, _HIGHEST_NUMBER = "erased.count", "erased.highest_number"


class ParticipantStatus(StrEnum):
    COUNTED = "counted"
    PILOT = "pilot"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Participant:
    author: str
    """The pseudonym."""
    seat: int
    """Picks the order of conditions. Only a counted participant keeps it from others."""
    standing: ParticipantStatus
    """Named as its column is."""
    simulated: bool
    remote: bool
    """A packet has been made for them."""
    token: int
    enrolled_at: int


def list_participants(study: Study) -> list[Participant]:
    with study.store.read() as db:
        return _participants(db)


def find_participant(study: Study, pseudonym: str) -> Participant:
    for each in list_participants(study):
        if each.author == pseudonym:
            return each
    raise NuharaError(f"{study.store.name} has no participant {pseudonym!r}. Check the pseudonym.")


def free_pseudonym(study: Study, stem: str = "P") -> str:
    everyone = list_participants(study)
    taken = {each.author.casefold() for each in everyone}
    with study.store.read() as db:
        passed = max(len(everyone), get_setting(db, _HIGHEST_NUMBER, default=0))
    names = (f"{stem}{number:02}" for number in itertools.count(passed + 1))
    return next(name for name in names if name.casefold() not in taken)


def erasures(study: Study) -> int:
    """How many real participants have been erased."""
    with study.store.read() as db:
        return int(get_setting(db, _ERASURES, default=0))


def note_erasures(db: Connection, pseudonyms: Collection[str]) -> None:
    """Keeps a count, and the highest number in anyone's pseudonym. Neither says who was erased."""
    real = [each.author for each in _participants(db) if not each.simulated]
    if count := len(set(real).intersection(pseudonyms)):
        numbers = [int(found[1]) for name in real if (found := _NUMBERED.fullmatch(name))]
        highest = max([get_setting(db, _HIGHEST_NUMBER, default=0), *numbers])
        set_setting(db, _HIGHEST_NUMBER, highest)
        set_setting(db, _ERASURES, get_setting(db, _ERASURES, default=0) + count)


def enrol(
    study: Study, pseudonym: str, *, pilot: bool = False, simulated: bool = False
) -> Participant:
    """In the first seat that no counted participant holds."""
    pseudonym = unicodedata.normalize("NFC", " ".join(pseudonym.split()))
    if not 0 < len(pseudonym) <= LONGEST_PSEUDONYM or not pseudonym.isprintable():
        raise NuharaError(f"A pseudonym has 1 to {LONGEST_PSEUDONYM} printable characters.")
    with study.store.write() as db:
        everyone = _participants(db)
        taken = {name.casefold() for name in (*LAYERS, *(each.author for each in everyone))}
        if pseudonym.casefold() in taken:
            raise NuharaError(f"The pseudonym {pseudonym!r} is taken. Choose another.")
        if any(each.simulated != simulated for each in everyone):
            raise NuharaError(_mixing(study, simulated))
        held = {each.seat for each in everyone if each.standing is ParticipantStatus.COUNTED}
        seat = next(seat for seat in itertools.count() if seat not in held)
        status = ParticipantStatus.PILOT if pilot else ParticipantStatus.COUNTED
        latest = max([time.time_ns(), *(each.enrolled_at + 1 for each in everyone)])
        new = Participant(pseudonym, seat, status, simulated, False, random_id(), latest)
        db.execute(participants.insert(), asdict(new))
    return new


def set_status(study: Study, pseudonym: str, status: ParticipantStatus) -> None:
    """Whoever is counted again keeps their order, in a later round if its seat is taken."""
    with study.store.write() as db:
        everyone = {each.author: each for each in _participants(db)}
        seat = everyone.pop(pseudonym).seat
        held = {
            each.seat for each in everyone.values() if each.standing is ParticipantStatus.COUNTED
        }
        while status is ParticipantStatus.COUNTED and seat in held:
            seat += study.round_size
        update = participants.update().where(participants.c.author == pseudonym)
        db.execute(update.values(standing=status.value, seat=seat))


def committed_sentences(study: Study) -> dict[str, set[int]]:
    done: dict[str, set[int]] = {}
    with study.store.read() as db:
        for row in db.execute(select(commits)):
            done.setdefault(row.author, set()).add(row.sentence_id)
    return done


def balance(study: Study) -> dict[Condition, tuple[int, int]]:
    """For each condition, the main sentences that counted participants have done, and are due."""
    done, assigned = Counter[Condition](), Counter[Condition]()
    committed = committed_sentences(study)
    counted = (
        each for each in list_participants(study) if each.standing is ParticipantStatus.COUNTED
    )
    for person, trial in itertools.product(counted, study.trials(Phase.MAIN)):
        condition = study.condition(person.seat, trial)
        assigned[condition] += 1
        done[condition] += trial.head.id in committed.get(person.author, ())
    return {each: (done[each], assigned[each]) for each in study.design.conditions}


def _participants(db: Connection) -> list[Participant]:
    rows = db.execute(select(participants).order_by(participants.c.enrolled_at)).mappings()
    return [Participant(**{**row, "standing": ParticipantStatus(row["standing"])}) for row in rows]


def _mixing(study: Study, simulated: bool) -> str:
    if simulated:
        return (
            f"{study.store.name} has real participants, so it takes no simulated ones. Create "
            "another study from the same design for the dry run."
        )
    return (
        f"{study.store.name} holds a dry run, so it takes no real participants. Erase the "
        "simulated ones, or create the study again."
    )


def counted_and_finished(study: Study) -> list[str]:
    """The counted participants who have committed every main sentence."""
    committed = committed_sentences(study)
    main = {each.head.id for each in study.trials(Phase.MAIN)}
    return [
        each.author
        for each in list_participants(study)
        if each.standing is ParticipantStatus.COUNTED and main <= committed.get(each.author, set())
    ]
