"""One word on the worksheet: what the machine says, and what the person has fixed."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from nuhara.corpus.document import Status
from nuhara.corpus.records import SEDRA, Annotation, StoredWord, Suggestion, WordGloss
from nuhara.corpus.store.precedence import own_vowels
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import DOUBT_BELOW, Ranking
from nuhara.morph.scheme import LENGTH

_NOTHING = Analysis()


@dataclass(frozen=True)
class Draft:
    form: Form
    word: StoredWord
    suggestion: Suggestion | None = None
    """What fills the fields that are not fixed."""
    first: Suggestion | None = None
    """What Reset brings back."""
    shown: Suggestion | None = None
    """The suggestion at the person's first choice."""
    proposal: Analysis | None = None
    """An update that waits as links."""
    fixed: Constraints = field(default_factory=dict)
    decided: bool = False
    is_published: bool = False
    """Its fields are SEDRA's, and the person has neither accepted nor changed them."""
    review: bool = False
    entry: str = ""
    gloss: WordGloss | None = None
    free_readings: Ranking | None = None
    """The ranking without this word's own constraints. None until the analyzer has answered."""
    fixed_readings: Ranking = ()

    @cached_property
    def values(self) -> Analysis:
        """What the fields show."""
        return self.form.fill(self.word.form, self.analysis_in(self.suggestion), self.fixed)

    @property
    def vowels(self) -> str:
        """The word as the person has pointed it, if they have."""
        return own_vowels(self.word)

    @property
    def length(self) -> int:
        return int(self.values[LENGTH] or 1)

    @property
    def readings(self) -> Ranking:
        narrowed = self.fixed_readings if self.fixed and not self.decided else ()
        return narrowed or self.free_readings or ()

    @property
    def is_doubtful(self) -> bool:
        if self.decided or self.suggestion is None:
            return False
        confidence = self.suggestion.confidence
        return self.suggestion.guessed or (confidence is not None and confidence < DOUBT_BELOW)

    @property
    def is_own_decision(self) -> bool:
        return self.decided and not self.is_published

    @property
    def constraints(self) -> Constraints:
        return {name: self.values[name] for name in self.form.names} if self.decided else self.fixed

    @property
    def links(self) -> dict[str, dict[str, str]]:
        """For each row that the analyzer would now fill otherwise, the new values."""
        if self.proposal is None or self.decided:
            return {}
        rows = (row for row in self.form.rows(self.values) if not self.is_fixed(row))
        offered = {row: self.form.part(self.proposal, row) for row in rows}
        return {row: part for row, part in offered.items() if not self.values.meets(part)}

    def is_fixed(self, row: str) -> bool:
        return self.decided or all(name in self.fixed for name in self.form.names_in(row))

    def analysis_in(self, suggestion: Suggestion | None) -> Analysis:
        if suggestion is None:
            return _NOTHING
        return self._with_length(suggestion.analysis, suggestion.length)

    def choosing(self, choices: Constraints, *, may_decide: bool = True) -> "Draft":
        """The word is decided once each of its rows is fixed."""
        if self.decided and self.values.meets(choices):
            return self
        fixed = self.form.fix(self.values, self.fixed, choices)
        draft = self._touched(fixed)
        is_whole = all(map(draft.is_fixed, self.form.rows(draft.values)))
        if may_decide and is_whole and not self.form.missing(draft.values):
            return draft.deciding(draft.values)
        return draft

    def deciding(self, values: Analysis) -> "Draft":
        values = self.form.fill(self.word.form, values, {})
        if self.form.has_spans and not self.form.is_span(values):
            values = Analysis.of({LENGTH: "1"})
        draft = self._touched(self.form.part(values, *self.form.rows(values)))
        return replace(draft, suggestion=None, proposal=None, decided=True, review=False)

    def reset(self) -> "Draft":
        return Draft(self.form, self.word, self.first, self.first, free_readings=self.free_readings)

    def restoring(self, annotation: Annotation | None) -> "Draft":
        """With the person's part as the store has it."""
        blank = replace(self.reset(), suggestion=self.suggestion or self.first, gloss=self.gloss)
        if annotation is None:
            return blank
        values = self._with_length(annotation.analysis, annotation.length)
        is_whole = annotation.status.is_decided
        names = self.form.part(values, *self.form.rows(values)) if is_whole else annotation.fixed
        fixed = {name: values[name] for name in (*names, *(values.as_dict() if is_whole else ()))}
        # An edit to the text can leave segments that no longer spell the word.
        if not (spells := self.form.spells(values, self.word.form)):
            fixed = {name: fixed[name] for name in fixed if name not in self.form.scheme.segments}
        decided = is_whole and spells and not annotation.review
        first = annotation.shown or self.first
        return replace(
            blank,
            suggestion=None if decided else blank.suggestion or first,
            first=self.first or first,
            shown=annotation.shown,
            fixed=fixed,
            decided=decided,
            is_published=annotation.author == SEDRA,
            review=annotation.review,
            entry=annotation.entry,
        )

    def own_annotation(self) -> Annotation | None:
        """What the store keeps under the person's name."""
        return None if self.is_published else self.annotation()

    def annotation(self) -> Annotation | None:
        """The fixed fields alone, and beside them what was suggested."""
        if not self.fixed:
            return None
        status = Status.DRAFT
        if self.decided:
            suggested = self.form.fill(self.word.form, self.analysis_in(self.shown), {})
            changed = self.shown is not None and suggested != self.values
            status = Status.CORRECTED if changed else Status.ACCEPTED
        return Annotation(
            Analysis.of({**self.fixed, LENGTH: ""} if self.form.has_spans else self.fixed),
            status,
            fixed=frozenset(() if self.decided else self.fixed),
            shown=self.shown,
            entry=self.entry,
            length=self.length,
            review=self.review,
        )

    def _touched(self, fixed: Constraints) -> "Draft":
        headword = self.form.headword or ""
        is_same_headword = fixed.get(headword, self.values[headword]) == self.values[headword]
        return replace(
            self,
            fixed=fixed,
            decided=False,
            is_published=False,
            shown=self.shown if self.fixed else self.suggestion,
            entry=self.entry if is_same_headword else "",
        )

    def _with_length(self, analysis: Analysis, length: int) -> Analysis:
        if self.form.has_spans and not analysis[LENGTH]:
            return analysis.replace({LENGTH: str(length)})
        return analysis
