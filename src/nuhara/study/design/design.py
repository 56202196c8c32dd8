"""Everything that a researcher decides about a study."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from nuhara.corpus.events import IDLE_SECONDS
from nuhara.errors import NuharaError
from nuhara.study.design.conditions import (
    PUBLISHED_LEVELS,
    Condition,
    best_condition,
    cross,
    effective,
    parse_condition,
)
from nuhara.study.design.counterbalancing import Order
from nuhara.study.design.locations import Location
from nuhara.study.design.surveys import Question, check_survey

TEXTS = {
    "welcome": "Welcome",
    "roadmap": "What lies ahead",
    "agreement": "How your data are used",
    "conventions": "Conventions",
    "reference": "Reference sheet",
    "practice": "Practice",
    "main": "The main sentences",
    "extra": "Further sentences",
    "thanks": "Thank you",
}
"""Each text's name and heading."""
AT_RANDOM = "random"
"""Stands in place of the further sentences' condition."""
MOST_CONDITIONS = 200
MOST_SENTENCES = 2000
MOST_PRACTICE = 100
MOST_WORDS = 500
MOST_MISTAKES = 1000
MOST_SEED = 2**31 - 1
MOST_IDLE_SECONDS = 86_400


class Selection(StrEnum):
    FIRST = "first"
    RANDOM = "random"
    CLAUSES = "clauses"
    """At random, after cutting sentences at their punctuation."""


@dataclass(frozen=True)
class Design:
    """The defaults are the published design (Felt 2012)."""

    title: str = "Annotation study"
    seed: int = 0
    scheme: str = ""
    """A shipped scheme's name, its file, or a project. Else the gold project's, or Syriac."""
    gold: Location | None = None
    training: tuple[Location, ...] = ()
    glossary: Path | None = None
    """A table of headwords and their glosses, for conditions that show them."""
    selection: Selection = Selection.CLAUSES
    practice: int = 4
    main: int = 30
    extra: int = 30
    """At most: as many as the gold sentences leave over."""
    longest: int = 0
    """Sentences with more words are passed over. 0 sets no limit."""
    context_words: int = 30
    conditions: tuple[Condition, ...] = field(default_factory=lambda: cross(PUBLISHED_LEVELS))
    extra_condition: Condition | None = None
    extras_at_random: bool = False
    """The further sentences take the main conditions in a random order, and not one condition."""
    order: Order = Order.LATIN
    words_with_mistakes: int = 2
    """How many the last practice sentence may have."""
    idle_seconds: int = IDLE_SECONDS
    texts: Mapping[str, str] = field(default_factory=dict)
    surveys: Mapping[str, tuple[Question, ...]] = field(default_factory=dict)
    """A text or a survey that is not given is the default one."""

    @property
    def extra_conditions(self) -> tuple[Condition, ...]:
        if self.extras_at_random:
            return self.conditions
        return (self.extra_condition or best_condition(self.conditions),)

    @property
    def all_conditions(self) -> tuple[Condition, ...]:
        """Those that a participant can meet."""
        extra = self.extra_conditions if self.extra else ()
        return tuple(dict.fromkeys((*self.conditions, *extra)))

    @property
    def extras_setting(self) -> str:
        """As it is typed. Empty leaves it to the default."""
        return AT_RANDOM if self.extras_at_random else str(self.extra_condition or "")

    def with_extras_setting(self, typed: str) -> "Design":
        at_random = typed.strip().casefold() == AT_RANDOM
        condition = parse_condition(typed) if typed.strip() and not at_random else None
        return replace(self, extra_condition=condition, extras_at_random=at_random)

    def check(self, place: str = "The design") -> None:
        if not 1 <= len(self.conditions) <= MOST_CONDITIONS:
            raise NuharaError(
                f"{place} has {len(self.conditions)} conditions. Give it from 1 to "
                f"{MOST_CONDITIONS}."
            )
        if not 0 <= self.seed <= MOST_SEED:
            raise NuharaError(f"{place} has the seed {self.seed}. Use one from 0 to {MOST_SEED}.")
        for each in (*self.conditions, *self.extra_conditions):
            if each != effective(each):
                raise NuharaError(
                    f"{place}: the condition {each} asks for help that only a trained model can "
                    f"give. Write {effective(each)}, or give it a level from 1 to 99."
                )
            if self.conditions.count(each) > 1:
                raise NuharaError(f"{place} lists the condition {each} twice. Remove one.")
        for name, questions in self.surveys.items():
            check_survey(questions, f"{place}, {name} survey")
