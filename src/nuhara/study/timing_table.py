"""The timing table: one annotated word a row, in the order of work."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from math import inf
from pathlib import Path

from nuhara.corpus.formats.spreadsheet.reader import Sheet, open_sheet
from nuhara.corpus.formats.spreadsheet.writer import Cell, write_sheet
from nuhara.errors import NuharaError

AIDS = ("ranked", "confidence", "gloss", "root", "learning", "vowels")
ANALYSED_PHASES = ("main", "extra", "everyday")
PHASES = (*ANALYSED_PHASES, "practice", "pilot", "withdrawn")
_FIELD_PREFIX = "seconds_"
_AWAY_RECORDED = "away_recorded"
_LARGEST = 1_000_000
_LEVEL = re.compile(r"(100|[1-9][0-9]?)(?:[.,]0+)?%?")
_DICTIONARY = re.compile(r"dict(100|[1-9][0-9]?)")
_TRUTHS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


@dataclass(frozen=True, slots=True)
class ConditionLabel:
    """What help was given: `none`, `58`, `58+cp`, `90+cp+ranked`, or `everyday` for a log."""

    level: int | None = None
    propagation: bool = False
    aids: tuple[str, ...] = ()
    dictionary: int | None = None
    """The coverage of a tag dictionary, in per cent: `none+dict60`."""
    everyday: bool = False

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "ConditionLabel":
        """Raises `ValueError` for text that names no condition."""
        head, *added = "".join(text.casefold().split()).split("+")
        level = _LEVEL.fullmatch(head)
        dictionary = next(filter(None, map(_DICTIONARY.fullmatch, added)), None)
        if dictionary and head != "everyday":
            added.remove(dictionary[0])
        allowed = {"cp", *AIDS} if level else {"none": set(AIDS), "everyday": set()}.get(head)
        if allowed is None or not allowed.issuperset(added):
            raise ValueError(f"{text!r} is not a condition")
        aids = tuple(aid for aid in AIDS if aid in added)
        numbers = [int(found[1]) if found else None for found in (level, dictionary)]
        return ConditionLabel(numbers[0], "cp" in added, aids, numbers[1], head == "everyday")

    @property
    def extras(self) -> list[str]:
        """The parts of the label that follow its level and propagation."""
        dictionary = [f"dict{self.dictionary}"] if self.dictionary else []
        return [aid for aid in AIDS if aid in self.aids] + dictionary

    def __str__(self) -> str:
        head = "everyday" if self.everyday else str(self.level or "none")
        return "+".join([head, *["cp"] * self.propagation, *self.extras])

    def __lt__(self, other: "ConditionLabel") -> bool:
        mine, theirs = (
            (c.everyday, c.level or 0, c.propagation, c.aids, c.dictionary or 0)
            for c in (self, other)
        )
        return mine < theirs


@dataclass(frozen=True, slots=True)
class TimingRow:
    annotator: str
    sentence: str
    position: int
    condition: str
    category: str
    seconds: float
    accuracy: float | None = None
    """Unknown where there are no gold answers."""
    links_shown: int = 0
    links_clicked: int = 0
    corrected: bool | None = None
    phase: str = "main"
    simulated: bool = False
    word: str = ""
    started: str = ""
    """In ISO 8601."""
    keys: int | None = None
    clicks: int | None = None
    idle_seconds: float | None = None
    """The part of `seconds` that passed in long gaps without a key or a click."""
    paused_seconds: float | None = None
    """This and the next two are no part of `seconds`."""
    away_seconds: float | None = None
    suspended_seconds: float | None = None
    interrupted: bool = False
    field_seconds: Mapping[str, float] = field(default_factory=dict)
    includes_away: bool = field(default=False, repr=False)
    """Time away is known not to have been recorded, and so is part of `seconds`."""
    wrong_suggested: tuple[str, ...] = field(default=(), repr=False)
    """The fields whose first suggestion was wrong."""
    wrong_accepted: tuple[str, ...] = field(default=(), repr=False)
    """Those of them that the person left as they were."""
    lessons_skipped: int | None = field(default=None, repr=False)
    """This and the next two are the person's, and the same in all their rows."""
    practice_attempts: int | None = field(default=None, repr=False)
    practice_failed: bool = field(default=False, repr=False)


CONDUCT_COLUMNS = (
    "wrong_suggested",
    "wrong_accepted",
    "lessons_skipped",
    "practice_attempts",
    "practice_failed",
)
"""They stand last, so that the first release's columns keep their places."""
_APART = ("field_seconds", "includes_away", *CONDUCT_COLUMNS)
_COLUMNS = [f.name for f in fields(TimingRow) if f.name not in _APART]
_REQUIRED = _COLUMNS[:6]


def write_timings(path: Path, rows: Iterable[TimingRow], *, phases: bool = True) -> None:
    """`phases=False` leaves out the `phase` column, for a table of main sentences alone."""
    write_sheet(path, *timing_sheet(rows, phases=phases))


def timing_sheet(
    rows: Iterable[TimingRow], *, phases: bool = True
) -> tuple[list[str], Iterable[list[Cell]]]:
    """The table's header, and each row's cells."""
    rows = list(rows)
    columns = [name for name in _COLUMNS if phases or name != "phase"]
    timed = list(dict.fromkeys(name for row in rows for name in row.field_seconds))

    def cells(row: TimingRow) -> list[Cell]:
        if row.includes_away:
            row = replace(row, away_seconds=None)
        is_known = row.includes_away or row.away_seconds is not None
        values = [getattr(row, name) for name in columns]
        values += [row.field_seconds.get(name) for name in timed]
        values.append(not row.includes_away if is_known else None)
        values += [" ".join(row.wrong_suggested), " ".join(row.wrong_accepted)]
        values += [row.lessons_skipped, row.practice_attempts, row.practice_failed]
        return [
            int(v) if isinstance(v, bool) else round(v, 6) if isinstance(v, float) else v
            for v in values
        ]

    header = [*columns, *(_FIELD_PREFIX + name for name in timed), _AWAY_RECORDED, *CONDUCT_COLUMNS]
    return header, map(cells, rows)


def read_timings(path: Path) -> list[TimingRow]:
    optional = [*_COLUMNS[len(_REQUIRED) :], _AWAY_RECORDED, *CONDUCT_COLUMNS]
    with open_sheet(path, _REQUIRED, optional) as sheet:
        reader = _Reader(sheet)
        rows = [reader.row(number, cells) for number, cells in sheet.records()]
    if not rows:
        raise NuharaError(f"{path.name} has a header but no rows. Choose a table with timings.")
    # The first release had no `away_recorded`, and wrote 0 for all the time that it missed.
    if not any(rows[at].away_seconds for at in reader.unmarked):
        for at in reader.unmarked:
            rows[at] = replace(rows[at], includes_away=rows[at].away_seconds == 0)
    return rows


def away_caution(includes_away: Sequence[bool], things: str = "words") -> str:
    """What a reader must know of any figure that comes from these things' times, or nothing."""
    count, total = sum(includes_away), len(includes_away)
    if not count:
        return ""
    share = "any of the" if count == total else f"{count:,} of the {total:,}"
    return (
        f"Time away was not recorded for {share} timed {things}. An earlier version of Nuhara "
        "counted time in other windows as work, so those times may be too long."
    )


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._timed = [name for name in sheet.columns if name.startswith(_FIELD_PREFIX)]
        self._decimal_marks: dict[str, str] = {}
        self._annotators: dict[str, str] = {}
        self._number, self._cells = 0, dict[str, str]()
        self._rows_read = 0
        self.unmarked: list[int] = []
        """The places of the rows that do not say whether time away was recorded."""

    def row(self, number: int, cells: dict[str, str]) -> TimingRow:
        self._number, self._cells = number, cells
        for name in ("annotator", "sentence", "position", "condition", "seconds"):
            if not cells[name]:
                raise self._error(f"{name} is empty", "Fill it in, or remove the row")
        self._check_decimal_mark(cells["seconds"])
        if (is_away_recorded := self._truth(_AWAY_RECORDED)) is None:
            self.unmarked.append(self._rows_read)
        self._rows_read += 1
        wrong, accepted = (tuple(cells.get(name, "").split()) for name in CONDUCT_COLUMNS[:2])
        if stray := set(accepted) - set(wrong):
            raise self._error(
                f"wrong_accepted has {min(stray)!r}, and wrong_suggested has not",
                "Name the field in both columns, or remove it",
            )
        return TimingRow(
            self._annotator(),
            cells["sentence"],
            self._count("position") or 0,
            self._condition(),
            cells["category"].casefold(),
            self._amount("seconds") or 0.0,
            self._amount("accuracy", most=1),
            self._count("links_shown") or 0,
            self._count("links_clicked") or 0,
            self._truth("corrected"),
            self._phase(),
            bool(self._truth("simulated")),
            cells.get("word", ""),
            cells.get("started", ""),
            self._count("keys"),
            self._count("clicks"),
            self._amount("idle_seconds"),
            self._amount("paused_seconds", most=inf),
            self._amount("away_seconds", most=inf),
            self._amount("suspended_seconds", most=inf),
            bool(self._truth("interrupted")),
            {
                name.removeprefix(_FIELD_PREFIX): seconds
                for name in self._timed
                if (seconds := self._amount(name)) is not None
            },
            includes_away=is_away_recorded is False,
            wrong_suggested=wrong,
            wrong_accepted=accepted,
            lessons_skipped=self._count("lessons_skipped"),
            practice_attempts=self._count("practice_attempts"),
            practice_failed=bool(self._count("practice_failed")),
        )

    def _error(self, cause: str, cure: str) -> NuharaError:
        return self._sheet.error(self._number, cause, cure)

    def _annotator(self) -> str:
        """A slip of the Shift key would otherwise make two people of one."""
        name = self._cells["annotator"]
        if name != (first := self._annotators.setdefault(name.casefold(), name)):
            raise self._error(
                f"the annotator {name!r} differs from {first!r} only in capitals",
                "Write one person's name in one way, and give two people different names",
            )
        return name

    def _check_decimal_mark(self, text: str) -> None:
        """Among times such as 12.5, one of 1,234 may well be over a thousand."""
        for mark in ".,":
            if mark in text:
                self._decimal_marks.setdefault(mark, f"{text!r} in row {self._number}")
        if len(self._decimal_marks) > 1:
            examples = " and ".join(dict.fromkeys(self._decimal_marks.values()))
            raise self._error(
                f"seconds has both points and commas ({examples})",
                "Use one decimal mark throughout, and no thousands separator",
            )

    def _amount(self, name: str, most: float = _LARGEST) -> float | None:
        if not (text := self._cells.get(name)):
            return None
        value = self._sheet.number(self._number, name, text)
        if not 0 <= value <= most:
            fault = "negative" if value < 0 else f"more than {most:,}"
            raise self._error(
                f"{name} is {text}, which is {fault}", "Correct it, or remove the row"
            )
        return value

    def _count(self, name: str) -> int | None:
        value = self._amount(name)
        if value is not None and not value.is_integer():
            raise self._error(f"{name} is {self._cells[name]}", "Write a whole number")
        return None if value is None else int(value)

    def _truth(self, name: str) -> bool | None:
        text = self._cells.get(name, "")
        truth = _TRUTHS.get(text.casefold().removesuffix(".0"))
        if text and truth is None:
            raise self._error(f"{name} is {text!r}", "Write 1 or 0")
        return truth

    def _condition(self) -> str:
        try:
            return str(ConditionLabel.parse(self._cells["condition"]))
        except ValueError:
            raise self._error(
                f"the condition {self._cells['condition']!r} is unknown",
                "Write none, or the suggestions' accuracy in per cent, with +cp where "
                "corrections propagate, as in 58 or 58+cp",
            ) from None

    def _phase(self) -> str:
        phase = self._cells.get("phase", "").casefold() or "main"
        if phase not in PHASES:
            raise self._error(
                f"the phase {phase!r} is unknown", f"Write one of {', '.join(PHASES)}"
            )
        return phase
