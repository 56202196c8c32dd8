"""Cutting texts into clauses, drawing some, and finding the words around them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.errors import NuharaError

_STOP = regex.compile(r"[\p{Terminal_Punctuation}]")
_BEFORE, _AFTER = "context before ", "context after "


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

    def context(self, size: int) -> tuple[list[Word], list[Word]]:
        """Up to `size` words on either side."""
        before, after = self.sentence.words[: self.start], self.sentence.words[self.end :]
        sentences = self.document.sentences
        for at in range(self.number - 1, -1, -1):
            if len(before) >= size or not self._adjoins(sentences[at], _BEFORE):
                break
            before = sentences[at].words + before
        for at in range(self.number + 1, len(sentences)):
            if len(after) >= size or not self._adjoins(sentences[at], _AFTER):
                break
            after = after + sentences[at].words
        return before[max(len(before) - size, 0) :], after[:size]

    def _adjoins(self, other: Sentence, side: str) -> bool:
        """In a table of drawn clauses, each has its own context, and the rest lies far away."""
        is_drawn = any(map(is_context, self.document.sentences[:2]))
        return not is_drawn or other.label == side + self.sentence.label


def is_context(sentence: Sentence) -> bool:
    return sentence.label.startswith((_BEFORE, _AFTER))


def excerpts(documents: Sequence[Document], *, clauses: bool) -> Iterator[Excerpt]:
    for document in documents:
        for number, sentence in enumerate(document.sentences):
            if is_context(sentence) or not sentence.words:
                continue
            ends = [*(_clause_ends(sentence.words) if clauses else ()), len(sentence.words)]
            for part, (start, end) in enumerate(zip([0, *ends], ends, strict=False), 1):
                label = f"{sentence.label} ({part})" if len(ends) > 1 else sentence.label
                yield Excerpt(document, number, start, end, label)


def draw_clauses(
    documents: Sequence[Document], count: int, seed: int, context_words: int, longest: int = 0
) -> Document:
    """Clauses to annotate as a gold standard, each between its own two stretches of context."""
    clauses = [each for each in excerpts(documents, clauses=True) if each.fits(longest)]
    if len(clauses) < count:
        raise NuharaError(
            f"The text has only {len(clauses)} clauses, and the study needs {count}. Choose a "
            "longer text, or fewer sentences."
        )
    sentences = []
    for number, clause in enumerate(random.Random(seed).sample(clauses, count), 1):
        label = f"clause {number}"
        before, after = clause.context(context_words)
        parts = {_BEFORE + label: before, label: clause.words, _AFTER + label: after}
        sentences += [
            Sentence(name, [replace(word, place="", labels=()) for word in words])
            for name, words in parts.items()
            if words
        ]
    return Document(f"Clauses from {documents[0].title}", sentences)


def _clause_ends(words: Sequence[Word]) -> Iterator[int]:
    reach = 0
    for at, word in enumerate(words[:-1]):
        reach = max([reach, *(at + label.length for label in word.labels)])
        if reach <= at + 1 and _STOP.search(word.after):
            yield at + 1
