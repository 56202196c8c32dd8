"""Cutting texts into clauses, drawing some, and finding the words around them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.given_context import context_in, with_context
from nuhara.errors import NuharaError

_STOP = regex.compile(r"[\p{Terminal_Punctuation}]")
_OLD_CONTEXT = regex.compile(r"context (?:before|after) (clause \d+)")
"""Nuhara 0.1.0 stored a drawn clause's context as sentences, which have only this label."""


class Excerpt(NamedTuple):
    """Some words of one sentence of a text."""

    document: Document
    number: int
    start: int
    end: int
    label: str

    @property
    def sentence(self) -> Sentence:
        return self.document.sentences[self.number]

    @property
    def words(self) -> list[Word]:
        return self.sentence.words[self.start : self.end]

    def fits(self, longest: int) -> bool:
        return not longest or self.end - self.start <= longest

    def context(self, size: int) -> tuple[str, str]:
        """Up to `size` words on either side."""
        before, after = self.sentence.words[: self.start], self.sentence.words[self.end :]
        if given := given_context(self.sentence):
            earlier, later = ([Word(form) for form in text.split()] for text in given)
            before, after = earlier + before, after + later
        else:
            sentences = self.document.sentences
            for at in range(self.number - 1, -1, -1):
                if len(before) >= size or not self._adjoins(sentences[at]):
                    break
                before = sentences[at].words + before
            for at in range(self.number + 1, len(sentences)):
                if len(after) >= size or not self._adjoins(sentences[at]):
                    break
                after = after + sentences[at].words
        return _running_text(before[max(len(before) - size, 0) :]), _running_text(after[:size])

    def _adjoins(self, other: Sentence) -> bool:
        """Among drawn clauses, each has its own context, and the rest lies far away."""
        if any(map(_clause_served_by, self.document.sentences[:2])):
            return _clause_served_by(other) == self.sentence.label
        return given_context(other) is None


def given_context(sentence: Sentence) -> tuple[str, str] | None:
    return context_in(word.extra for word in sentence.words)


def is_drawn(document: Document) -> bool:
    return any(map(given_context, document.sentences))


def _clause_served_by(sentence: Sentence) -> str:
    found = _OLD_CONTEXT.fullmatch(sentence.label)
    return found[1] if found else ""


def _running_text(words: Sequence[Word]) -> str:
    return "".join(word.form + word.after for word in words).strip()


def excerpts(documents: Sequence[Document], *, clauses: bool) -> Iterator[Excerpt]:
    for document in documents:
        for number, sentence in enumerate(document.sentences):
            if _clause_served_by(sentence) or not sentence.words:
                continue
            ends = [*(_clause_ends(sentence.words) if clauses else ()), len(sentence.words)]
            for part, (start, end) in enumerate(zip([0, *ends], ends, strict=False), 1):
                label = f"{sentence.label} ({part})" if len(ends) > 1 else sentence.label
                yield Excerpt(document, number, start, end, label)


def draw_clauses(
    documents: Sequence[Document], count: int, seed: int, context_words: int, longest: int = 0
) -> Document:
    """Clauses to annotate as a gold standard, each with its own context."""
    clauses = [each for each in excerpts(documents, clauses=True) if each.fits(longest)]
    if len(clauses) < count:
        raise NuharaError(
            f"The text has only {len(clauses)} clauses, and the study needs {count}. Choose a "
            "longer text, or fewer sentences."
        )
    sentences = []
    for number, clause in enumerate(random.Random(seed).sample(clauses, count), 1):
        words = [replace(word, place="", labels=()) for word in clause.words]
        words = with_context(words, *clause.context(context_words))
        sentences.append(Sentence(f"clause {number}", words))
    return Document(f"Clauses from {documents[0].title}", sentences)


def has_stops(words: Iterable[Word]) -> bool:
    """Without any, a text cannot be cut into clauses."""
    return any(_STOP.search(word.after) for word in words)


def _clause_ends(words: Sequence[Word]) -> Iterator[int]:
    reach = 0
    for at, word in enumerate(words[:-1]):
        reach = max([reach, *(at + label.length for label in word.labels)])
        if reach <= at + 1 and _STOP.search(word.after):
            yield at + 1
