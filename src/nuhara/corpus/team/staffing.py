"""The lead's table of people: what each costs, and when they can work."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

from nuhara.corpus.records import LAYERS
from nuhara.corpus.store.settings import LEAD_ONLY, get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.move_project import require_lead
from nuhara.errors import NuharaError

_NAME = "people"
LIMITS = {"rate": (0, 1e7), "hours": (0, 168), "pace": (0.1, 3600), "accuracy": (1, 99.9)}


def read_day(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise NuharaError(f"“{typed}” is not a date. Write it as 2030-01-31.") from None


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    """As they annotate, so that their times and their work are found."""
    rate: float | None = None
    """For an hour, a word or a sentence, as the plan says. A volunteer's is 0."""
    hours: float = 10.0
    """A week. With none, the person takes no part."""
    starts: str = ""
    """A date in ISO 8601, for someone who is not at work yet."""
    pace: float | None = None
    """The seconds a word that the lead expects, until some are measured."""
    accuracy: float | None = None
    """Likewise the per cent of words right."""

    def __post_init__(self) -> None:
        if not self.name.strip() or self.name in LAYERS:
            raise NuharaError(
                f"“{self.name}” cannot be a person's name. Give the name under which they annotate."
            )
        if self.starts:
            object.__setattr__(self, "starts", read_day(self.starts).isoformat())
        for field, (least, most) in LIMITS.items():
            if (value := getattr(self, field)) is not None and not least <= value <= most:
                raise NuharaError(
                    f"The {field} of {self.name} cannot be {value:g}. "
                    f"Give a number from {least:,g} to {most:,.10g}."
                )

    def weeks_until_start(self, today: date) -> float:
        return max((date.fromisoformat(self.starts) - today).days / 7, 0) if self.starts else 0.0


def load_people(store: Store) -> list[Person]:
    """Empty for an annotator on a server, and in a copy that was made for a colleague."""
    with store.read() as db:
        return [Person(**each) for each in get_setting(db, _NAME, LEAD_ONLY, [])]


def save_people(store: Store, people: Sequence[Person]) -> None:
    """Not as a gesture, since colleagues can read the journal and the table holds their pay."""
    require_lead(store, "change the table of people")
    with store.write() as db:
        set_setting(db, _NAME, [asdict(each) for each in people], LEAD_ONLY)


def put_person(store: Store, person: Person, instead_of: str = "") -> None:
    """Add them, or replace the row that has their name or the name `instead_of`."""
    people = {each.name: each for each in load_people(store)}
    if instead_of not in ("", person.name):
        if person.name in people:
            raise NuharaError(f"{person.name} is in the table already. Choose another name.")
        people.pop(instead_of, None)
    save_people(store, list((people | {person.name: person}).values()))


def remove_person(store: Store, name: str) -> None:
    save_people(store, [each for each in load_people(store) if each.name != name])
