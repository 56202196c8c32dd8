"""Survey questions, which of them are asked, and what counts as an answer."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from nuhara.errors import NuharaError

Answer: TypeAlias = str | float | list[str]
"""A scale's answer is the number of its point, from 1."""
Answers: TypeAlias = Mapping[str, Answer]

ENTRANCE, EXIT = "entrance", "exit"


class QuestionKind(StrEnum):
    CHOICE = "choice"
    CHOICES = "choices"
    SCALE = "scale"
    NUMBER = "number"
    TEXT = "text"

    @property
    def has_options(self) -> bool:
        return self not in (QuestionKind.NUMBER, QuestionKind.TEXT)


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: str
    kind: QuestionKind = QuestionKind.TEXT
    options: tuple[str, ...] = ()
    """A scale has one for each point, and may leave some empty."""
    required: bool = False
    follows: str = ""
    """An earlier question's id. This one is asked only if that got one of the answers `when`."""
    when: tuple[str, ...] = ()
    least: float = 0.0
    most: float = math.inf

    @property
    def answers(self) -> tuple[str, ...]:
        """What can be answered, as `when` spells it."""
        if self.kind is QuestionKind.SCALE:
            return tuple(str(point + 1) for point in range(len(self.options)))
        return self.options

    def fault(self, answer: Answer | None) -> str:
        """What the participant must put right, or ""."""
        if not (given := spelled(answer)):
            return "Please answer this question." if self.required else ""
        if self.kind is QuestionKind.NUMBER:
            is_number = isinstance(answer, int | float) and math.isfinite(answer)
            if is_number and self.least <= float(given[0]) <= self.most:
                return ""
            upper = f"to {self.most:g}" if math.isfinite(self.most) else "up"
            return f"Please give a number from {self.least:g} {upper}."
        if self.kind.has_options and not set(given) <= set(self.answers):
            return "Please choose from the answers offered."
        return ""


def spelled(answer: Answer | None) -> list[str]:
    if isinstance(answer, int | float):
        return [f"{answer:.15g}"]
    items = [answer] if isinstance(answer, str) else answer or []
    return [item for item in items if item.strip()]


def as_text(answer: Answer | None) -> str:
    return "; ".join(spelled(answer))


def column_name(survey: str, question: Question) -> str:
    """In the exported table, and as a covariate."""
    return f"{survey}_{question.id}"


def asked(questions: Sequence[Question], answers: Answers) -> list[Question]:
    """All but the follow-ups that these answers do not call for."""
    found: dict[str, Question] = {}
    for each in questions:
        given = spelled(answers.get(each.follows)) if each.follows in found else []
        if not each.follows or (given and (not each.when or set(given) & set(each.when))):
            found[each.id] = each
    return list(found.values())


def faults(questions: Sequence[Question], answers: Answers) -> dict[str, str]:
    checked = {each.id: each.fault(answers.get(each.id)) for each in asked(questions, answers)}
    return {key: fault for key, fault in checked.items() if fault}


def check_survey(questions: Sequence[Question], place: str) -> None:
    earlier: dict[str, Question] = {}
    for number, question in enumerate(questions, 1):
        if mistake := _mistake(question, earlier):
            raise NuharaError(f"{place}, question {number}: {mistake}.")
        earlier[question.id] = question


def _mistake(question: Question, earlier: Mapping[str, Question]) -> str:
    if not question.id or not question.text.strip():
        return "its id or its text is empty. Give it both"
    if question.id in earlier:
        return f"the id {question.id!r} is taken. Give each question its own"
    if question.kind.has_options and len(set(question.answers)) < max(len(question.answers), 2):
        return "it needs at least two options, all different. Add or change some"
    if not question.least <= question.most:
        return "no number lies between least and most. Correct them"
    if not question.follows:
        return "it has `when` but no `follows`. Name the question it follows" * bool(question.when)
    if question.follows not in earlier:
        return f"it follows {question.follows!r}, which is not an earlier question. Correct the id"
    leading = earlier[question.follows]
    if leading.kind.has_options and (strange := set(question.when) - set(leading.answers)):
        return (
            f"{min(strange)!r} is not an answer to {leading.id!r}. "
            f"Choose from: {', '.join(leading.answers)}"
        )
    return ""
