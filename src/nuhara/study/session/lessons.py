"""The training: which controls a study must teach, and noticing that each has been tried."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nuhara.corpus.events import Kind
from nuhara.morph.scheme import SEGMENTATION, Scheme
from nuhara.study.design.design import Design
from nuhara.study.design.design_file import CONTENT


@dataclass(frozen=True, slots=True)
class Task:
    text: str
    event: str
    field: str = ""
    """A field's role: segmentation, caption, tag or text."""
    by: str = ""
    """key or click."""
    detail: tuple[str, ...] = ()
    """Details of the event that must be true."""


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str
    title: str
    text: str
    tasks: tuple[Task, ...]


def lessons_for(design: Design, scheme: Scheme) -> list[Lesson]:
    conditions = design.all_conditions
    features = {"", scheme.target, *(_role(scheme, each.name) for each in scheme.fields)}
    features |= {aid for each in conditions for aid in each.aids}
    present = {
        "words": scheme.target != "sentence",
        "keyboard": scheme.right_to_left and "text" in features,
        "links": "tag" in features and any(each.propagation for each in conditions),
        "dictionary": any(each.dictionary for each in conditions),
    }
    features |= {name for name, holds in present.items() if holds}
    entries = tomllib.loads((CONTENT / "lessons.toml").read_text(encoding="utf-8"))["lesson"]
    return [
        Lesson(each["name"], each["title"], each["text"], tuple(map(_task, each.get("task", ()))))
        for each in entries
        if each.get("needs", "") in features
    ]


class Checklist:
    """Ticks off a lesson's tasks as their events are logged."""

    def __init__(self, lesson: Lesson, scheme: Scheme) -> None:
        self.lesson, self._scheme = lesson, scheme
        self.done: set[Task] = set()
        self._by = ""
        self._word: int | None = None

    @property
    def is_complete(self) -> bool:
        return self.done.issuperset(self.lesson.tasks)

    def notice(self, kind: str, word: int | None, field: str, detail: Mapping[str, object]) -> None:
        if kind in (Kind.KEY, Kind.CLICK):
            self._by = kind
        facts = {**detail, "other_word": self._word not in (None, word)}
        self._word = word
        self.done.update(
            task
            for task in self.lesson.tasks
            if task.event == kind
            and task.field in ("", _role(self._scheme, field))
            and task.by in ("", self._by)
            and all(map(facts.get, task.detail))
        )


def _task(entry: Mapping[str, Any]) -> Task:
    return Task(**{**entry, "detail": tuple(entry.get("detail", ()))})


def _role(scheme: Scheme, name: str) -> str:
    if name not in scheme:
        return name
    if name == scheme.caption:
        return "caption"
    return {"segment": SEGMENTATION, "choice": "tag", "text": "text"}[scheme[name].kind]
