"""For each field of a word: what was suggested, what was answered, and what is right."""

from collections.abc import Iterable
from typing import NamedTuple

from nuhara.corpus.events import Event, Kind
from nuhara.corpus.records import Annotation
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import with_length
from nuhara.study.scores import Verdict


class Decision(NamedTuple):
    field: str
    suggested: str
    answered: str
    gold: str

    @property
    def was_misleading(self) -> bool:
        return self.suggested not in ("", self.gold)


def first_suggestions(events: Iterable[Event]) -> dict[int, Analysis]:
    """By word. An annotation keeps a later one, if propagation changed it between two visits."""
    found: dict[int, Analysis] = {}
    for event in events:
        if event.kind == Kind.SUGGESTION_SHOWN and event.word_id and event.word_id not in found:
            found[event.word_id] = Analysis.of(event.detail["values"])
    return found


def decisions_of(
    form: Form, verdict: Verdict, first: Analysis | None, made: Annotation | None
) -> list[Decision]:
    """For the fields that were asked. A word with no visit, or no suggestion, has no `first`."""
    if first is None:
        shown = made.shown if made else None
        first = with_length(form.scheme, shown.analysis, shown.length) if shown else Analysis()
    return [Decision(n, first[n], verdict.answer[n], verdict.gold[n]) for n in form.names]
