"""What the analyzer is told of the text around a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import WORDS_BEFORE, Query
from nuhara.morph.mark_levels import Marking
from nuhara.morph.recurring_names import TextSample

MARKING_SAMPLE = 2_000


@dataclass(frozen=True, slots=True)
class TextContext:
    """One place in a text. Its parts are those of a `Query`."""

    marking: Marking
    sample: TextSample | None = None
    before: tuple[str, ...] = ()

    @classmethod
    def of(cls, forms: Sequence[str]) -> "TextContext":
        """At the start of a text with these words."""
        return cls(Marking.of(forms[:: max(len(forms) // MARKING_SAMPLE, 1)]), TextSample(forms))

    def after(self, forms: Sequence[str]) -> "TextContext":
        return replace(self, before=(*self.before, *forms[-WORDS_BEFORE:])[-WORDS_BEFORE:])

    def query(
        self,
        forms: Sequence[str],
        constraints: Sequence[Constraints] = (),
        precedents: Sequence[Sequence[Analysis]] = (),
    ) -> Query:
        return Query(forms, constraints, precedents, self.marking, self.before, self.sample)

    def queries(self, sentences: Sequence[Sequence[str]]) -> list[Query]:
        """For sentences that follow one another from here."""
        queries, before = [], self.before
        for forms in sentences:
            queries.append(Query(forms, (), (), self.marking, before, self.sample))
            before = (*before, *forms)[-WORDS_BEFORE:]
        return queries


def text_queries(sentences: Sequence[Sequence[str]]) -> list[Query]:
    """For the sentences of a whole text."""
    return TextContext.of([form for forms in sentences for form in forms]).queries(sentences)
