"""Judging a sample: the auditor analyses each word blind, and then settles any difference."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from nuhara.corpus.audit.records import Answer, Audit, Verdict, add_answer, add_verdict
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed, SentenceHead
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import sentence_of
from nuhara.corpus.worksheet.options import THESIS, Propagation
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import LENGTH, Scheme

BLIND = replace(
    THESIS, suggestions=False, propagation=Propagation.OFF, glosses=True, permanent_commits=False
)
"""The lens with nothing that hints at the corpus's analysis."""


class BlindEditor(Editor):
    """For a lens that shows nobody's work and stores nothing, so the corpus stays as it is."""

    is_blind = True

    def annotate(self, *arguments: Any, **options: Any) -> Changed:
        return Changed()

    def flush(self) -> None:
        self.events.pending.clear()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        raise NuharaError("An audit changes nothing in the corpus. Close it to make this change.")
        yield


class Judging:
    """Goes through the words in their drawn order, from where the audit stopped."""

    def __init__(self, store: Store, audit: Audit, auditor: str) -> None:
        self._store, self.audit, self._auditor = store, audit, auditor

    def next_sentence(self) -> SentenceHead | None:
        """That of the next word to be judged, having passed those that need no person."""
        while not self.audit.is_finished:
            sampled = self.audit.draw.words[self.audit.judged]
            with self._store.read() as db:
                head = sentence_of(db, sampled.word_id)
                word = load_words(db, [sampled.word_id], ()).get(sampled.word_id)
            if not sampled.held and self._store.scheme.target != "span":
                self.decide(Verdict.WRONG)
            elif head is None or word is None or word.form != sampled.form:
                self.decide(Verdict.UNDECIDED)
            else:
                return head
        return None

    def answer(self, analysis: Analysis) -> None:
        """It is stored before the corpus's is shown, so that it cannot be changed to match."""
        at = self.audit.judged
        add_answer(self._store, self.audit, at, Answer(self._auditor, analysis.as_dict()))
        if not differences(self._store.scheme, self.audit, at):
            self.decide(Verdict.RIGHT)

    def decide(self, verdict: Verdict) -> None:
        at = self.audit.judged
        if at not in self.audit.answers:
            add_answer(self._store, self.audit, at, Answer(self._auditor, None))
        add_verdict(self._store, self.audit, at, verdict)


def differences(scheme: Scheme, audit: Audit, at: int) -> list[tuple[str, str, str]]:
    """Each scored field in which they differ: its label, the auditor's value and the corpus's."""
    if at not in audit.answers or (given := audit.answers[at].analysis) is None:
        return []
    answer, held = Analysis.of(given), audit.held(at)
    labels = {each.name: each.label for each in scheme.fields if each.scored} | {LENGTH: "Words"}
    return [
        (label, answer[name], held[name])
        for name, label in labels.items()
        if answer[name] != held[name]
    ]
