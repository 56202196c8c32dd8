"""Audits as the project keeps them. Rows are only ever added, so nothing can be undone or redone.

They hold the corpus's analyses, which colleagues must not see, so they are the lead's settings.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import select

from nuhara.corpus.store.rows import insert_new
from nuhara.corpus.store.settings import LEAD_ONLY, setting_row
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.history import settings
from nuhara.corpus.team.move_project import require_lead
from nuhara.morph.analysis import Analysis

_PREFIX = "audit"


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNDECIDED = "undecided"


class SampledWord(NamedTuple):
    """As it stood when the sample was drawn."""

    word_id: int
    form: str
    held: Mapping[str, str]
    """The analysis that the corpus gave it: a person's, or else the analyzer's."""
    authors: Sequence[str]
    """Who had decided it."""
    confidence: float | None
    """The analyzer's, if nobody had."""


class Draw(NamedTuple):
    seed: int
    drawn_at: str
    """In ISO 8601."""
    population: int
    reviewed: int
    fingerprint: int
    """Of all the corpus's analyses."""
    words: Sequence[SampledWord]
    """In the random order in which they are judged. There are more than were first asked for."""


class Answer(NamedTuple):
    auditor: str
    analysis: Mapping[str, str] | None
    """Given blind. None if the word was skipped or needed no answer."""


@dataclass(frozen=True)
class Audit:
    draw: Draw
    sizes: list[int]
    """The size that was chosen first, and each to which the sample was extended."""
    answers: dict[int, Answer]
    """By place in the sample, as the verdicts are."""
    verdicts: dict[int, Verdict]

    @property
    def judged(self) -> int:
        """Words are judged in order, so this is also the place of the next."""
        return next((at for at in range(self.sizes[-1]) if at not in self.verdicts), self.sizes[-1])

    @property
    def is_finished(self) -> bool:
        return self.judged == self.sizes[-1]

    def held(self, at: int) -> Analysis:
        return Analysis.of(self.draw.words[at].held)


def load_audits(store: Store) -> list[Audit]:
    """The oldest first."""
    query = select(*settings.c["name", "value"]).where(
        settings.c.author == LEAD_ONLY, settings.c.name.startswith(f"{_PREFIX}.")
    )
    parts: dict[str, dict[str, dict[int, Any]]] = {}
    with store.read() as db:
        for name, value in db.execute(query):
            _, seed, kind, number = name.split(".")
            parts.setdefault(seed, {}).setdefault(kind, {})[int(number)] = json.loads(value)
    audits = [
        Audit(
            _draw(Draw(*own["draw"][0])),
            sorted(own["size"]),
            {at: Answer(*each) for at, each in own.get("answer", {}).items()},
            {at: Verdict(each) for at, each in own.get("verdict", {}).items()},
        )
        for own in parts.values()
    ]
    return sorted(audits, key=lambda each: each.draw.drawn_at)


def add_audit(store: Store, draw: Draw, size: int) -> None:
    _add(store, draw, {("draw", 0): draw, ("size", size): True})


def add_size(store: Store, audit: Audit, size: int) -> None:
    _add(store, audit.draw, {("size", size): True})
    audit.sizes.append(size)


def add_answer(store: Store, audit: Audit, at: int, answer: Answer) -> None:
    _add(store, audit.draw, {("answer", at): answer})
    audit.answers.setdefault(at, answer)


def add_verdict(store: Store, audit: Audit, at: int, verdict: Verdict) -> None:
    _add(store, audit.draw, {("verdict", at): verdict})
    audit.verdicts.setdefault(at, verdict)


def _draw(stored: Draw) -> Draw:
    return stored._replace(words=[SampledWord(*each) for each in stored.words])


def _add(store: Store, draw: Draw, parts: Mapping[tuple[str, int], object]) -> None:
    require_lead(store, "audit the corpus")
    rows = [
        setting_row(f"{_PREFIX}.{draw.seed}.{kind}.{number}", value, LEAD_ONLY)
        for (kind, number), value in parts.items()
    ]
    with store.write() as db:
        insert_new(db, settings, rows)
