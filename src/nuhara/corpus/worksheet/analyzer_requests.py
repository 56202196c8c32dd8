"""Asking the analyzer about the current sentence, and taking in answers that may come late."""

import itertools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Suggestion, spelling_of
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.progress_queries import precedents
from nuhara.corpus.worksheet.draft import Draft
from nuhara.corpus.worksheet.drafts import Drafts
from nuhara.corpus.worksheet.options import Options, Propagation
from nuhara.corpus.worksheet.span_precedents import Spans, labelled_spans, with_spans
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import WORDS_BEFORE, Analyzer, Query, Ranking, Reading
from nuhara.morph.homographs import Decided, precedents_for
from nuhara.morph.text_context import TextContext
from nuhara.morph.vowels import load_vocaliser
from nuhara.morph.vowels.vocaliser import CONTRADICTION

READINGS = 9
"""One for each digit key."""
_REACH = 40
"""A long sentence is solved only this far on either side of the cursor."""
_serials = itertools.count(1)


@dataclass(frozen=True, slots=True)
class Answer:
    serial: int
    model: str
    rankings: Sequence[Ranking]
    free_rankings: Sequence[Ranking]


@dataclass(frozen=True, slots=True)
class Request:
    """Shares nothing with the worksheet, so any thread may answer it."""

    serial: int
    queries: Sequence[Query]
    limit: int
    pointed: Sequence[int] = ()
    """The places of the words whose vowels a person has given."""
    spans: Spans = field(default_factory=dict)

    def answer(self, analyzer: Analyzer) -> Answer:
        rankings = analyzer.analyse(self.queries, self.limit)
        for query, ranked in zip(self.queries, rankings, strict=True):
            for at in self.pointed:
                ranked[at] = fitting_vowels(query.words[at], ranked[at])
            if self.spans:
                ranked[:] = [each[: self.limit] for each in with_spans(query, ranked, self.spans)]
        return Answer(self.serial, analyzer.name, rankings[0], rankings[-1])


class AnalyzerRequests:
    """Only the answer to the latest request counts, and serial numbers are never used twice."""

    def __init__(
        self, editor: Editor, drafts: Drafts, options: Options, context: TextContext
    ) -> None:
        self._editor, self._drafts, self._options, self._context = editor, drafts, options, context
        self._precedents: dict[str, Decided] = {}
        self._spans: dict[str, Spans] = {}
        self._window = range(0)
        self._serial = 0
        self._is_due = False
        self._cause: int | None = None
        self.is_awaited = False

    def ask(self, cursor: int, cause: int | None = None) -> None:
        """`cause` is the word at which the person has just made a choice."""
        if not self._options.suggestions or not self._drafts.words:
            return
        size = len(self._drafts.words)
        if len(self._drafts) < size or size <= 2 * _REACH:
            self._window = range(size)
        else:
            self._window = range(max(cursor - _REACH, 0), min(cursor + _REACH + 1, size))
        self._serial, self._cause = next(_serials), cause
        self._is_due = self.is_awaited = True

    def follow(self, cursor: int) -> None:
        """Ask again if the cursor nears the end of what was asked about."""
        last = len(self._drafts) - 1
        near = max(cursor - _REACH // 4, 0), min(cursor + _REACH // 2, last)
        if not all(index in self._window for index in near):
            self.ask(cursor)

    def propagate(self, cursor: int, cause: int | None, changed: Iterable[Draft]) -> None:
        for draft in changed:
            self._precedents.pop(spelling_of(draft.word.form), None)
            self._spans.pop(spelling_of(draft.word.form), None)
        if self._options.propagation is not Propagation.OFF:
            self.ask(cursor, cause)

    def forget_precedents(self) -> None:
        self._precedents.clear()
        self._spans.clear()

    def take_request(self) -> Request | None:
        if not self._is_due:
            return None
        self._is_due = False
        forms = [self._drafts.words[index].form for index in self._window]
        drafts = [self._drafts[index] for index in self._units()]
        forms[: len(drafts)] = [draft.vowels or draft.word.form for draft in drafts]
        passed = self._drafts.words[: self._window.start][-WORDS_BEFORE:]
        context = self._context.after([word.form for word in passed])
        free = context.query(forms, (), self._precedents_of(forms))
        if any(expansions := [draft.word.expansion for draft in drafts]):
            free = replace(free, expansions=expansions + [""] * (len(forms) - len(drafts)))
        queries = [free]
        if self._options.propagation is not Propagation.OFF and any(d.fixed for d in drafts):
            padding: list[Constraints] = [{}] * (len(forms) - len(drafts))
            queries = [replace(free, constraints=[*(d.constraints for d in drafts), *padding])]
            # A word that was chosen before any answer still needs its alternatives.
            if any(draft.fixed and draft.free_readings is None for draft in drafts):
                queries.append(free)
        pointed = [at for at, draft in enumerate(drafts) if draft.vowels]
        limit = READINGS if self._options.ranked else 1
        return Request(self._serial, queries, limit, pointed, self._spans_in(forms))

    def receive(self, answer: Answer) -> dict[int, Draft] | None:
        """The drafts as they were before, or None if the answer is out of date."""
        if answer.serial != self._serial or not self.is_awaited:
            return None
        self.is_awaited = False
        before = {}
        for index, ranking, free in zip(
            self._units(), answer.rankings, answer.free_rankings, strict=False
        ):
            before[index] = self._drafts[index]
            self._drafts[index] = self._updated(index, answer.model, ranking, free)
            self._store_if_pointed(index)
        return before

    def _store_if_pointed(self, index: int) -> None:
        """Exports and searches read the stored suggestion, which must follow the vowels too.

        Not on a server, where it is everyone's and would give away blind work.
        """
        draft, store = self._drafts[index], self._editor.store
        if not draft.word.vowels or draft.fixed or not draft.suggestion or not store.path:
            return
        if draft.analysis_in(draft.word.suggestion) != draft.suggestion.analysis:
            self._editor.annotate("", {}, suggested={draft.word.id: draft.suggestion})
            word = replace(draft.word, suggestion=draft.suggestion)
            self._drafts[index] = replace(draft, word=word)

    def _updated(self, index: int, model: str, ranking: Ranking, free: Ranking) -> Draft:
        draft = self._drafts[index]
        is_first_answer = draft.free_readings is None
        first = draft.first
        if is_first_answer and not (draft.fixed and first):
            first = _suggestion(free if draft.fixed else ranking, model)
        free_readings = (
            (free if is_first_answer else draft.free_readings) if draft.fixed else ranking
        )
        suggestion, proposal = _suggestion(ranking, model), None
        if draft.decided:
            suggestion = None
        elif index == self._cause and not draft.fixed:
            # It has just been reset, and stays so.
            suggestion = draft.suggestion
        elif index == self._cause and self._options.propagation is Propagation.LINKS:
            proposal = draft.analysis_in(suggestion) if ranking else None
            suggestion = draft.suggestion
        return replace(
            draft,
            suggestion=suggestion,
            proposal=proposal,
            first=first,
            free_readings=free_readings,
            fixed_readings=ranking if draft.fixed and not draft.decided else (),
        )

    def _units(self) -> range:
        return range(self._window.start, min(self._window.stop, len(self._drafts)))

    def _precedents_of(self, forms: Sequence[str]) -> Sequence[Sequence[Analysis]]:
        if not self._options.learning or self._drafts.form.scheme.target != "word":
            return ()
        spellings = [spelling_of(form) for form in forms]
        if unknown := set(spellings) - self._precedents.keys():
            with suppress(ServerUnavailableError), self._editor.store.read() as db:
                # A word's own gold analysis would give away a gold question.
                author, hidden = self._editor.author, self._drafts.index_of
                for spelling in unknown:
                    self._precedents[spelling] = precedents(db, author, spelling, hidden)
        return precedents_for(forms, [self._precedents.get(each, {}) for each in spellings])

    def _spans_in(self, forms: Sequence[str]) -> Spans:
        if not self._options.learning or not self._drafts.form.has_spans:
            return {}
        spellings = set(map(spelling_of, forms))
        if unknown := spellings - self._spans.keys():
            with suppress(ServerUnavailableError), self._editor.store.read() as db:
                for spelling in unknown:
                    self._spans[spelling] = labelled_spans(db, self._editor.author, spelling)
        return {own: label for s in spellings for own, label in self._spans.get(s, {}).items()}


def fitting_vowels(pointed: str, ranking: Ranking) -> Ranking:
    """The readings that can have those vowels. If none can, the vowels decide nothing."""
    fits = load_vocaliser().fit([(pointed, each.analysis) for each in ranking], complete=True)
    kept = [each for each, fit in zip(ranking, fits, strict=True) if fit >= CONTRADICTION]
    whole, share = (sum(each.probability for each in part) for part in (ranking, kept))
    if not share:
        return ranking
    return [each._replace(probability=each.probability * whole / share) for each in kept]


def _suggestion(ranking: Sequence[Reading], model: str) -> Suggestion | None:
    return Suggestion.of(ranking[0], model) if ranking else None
