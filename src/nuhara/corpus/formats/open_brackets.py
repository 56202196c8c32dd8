"""Brackets that reach over several words.

A word in the middle of a restored passage has no bracket of its own, and in a concordance or a
table it would look attested. So each word of such a passage gets a pair. Its `place` records what
was added, so that the text can be written as it came.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from nuhara.corpus.document import Document, Word
from nuhara.corpus.import_counts import was_read
from nuhara.morph.editorial_signs import Sign, brackets_in, has_signs
from nuhara.morph.script import has_syriac

_LONGEST_PASSAGE = 500
"""In words. A bracket that is still open after so many is taken for a slip."""
_SEARCHED_AT_ONCE = 64
_ADDED = "|"
_UNCLOSED = was_read(
    f"bracket that is not closed within {_LONGEST_PASSAGE} words",
    f"brackets that are not closed within {_LONGEST_PASSAGE} words",
)
_FORM, _AFTER = attrgetter("form"), attrgetter("after")


class _Opened(NamedTuple):
    bracket: str
    first: int
    """The number of the first word inside it."""
    in_form: bool


def with_closed_brackets(pieces: Iterable[Document]) -> Iterator[Document]:
    """A piece is held back while a bracket in it is open."""
    held: list[Document] = []
    passages = _Passages()

    def released() -> Iterator[Document]:
        if held and (count := passages.take_unclosed()):
            held[-1].counts[_UNCLOSED] += count
        yield from held
        held.clear()

    for piece in pieces:
        if not piece.continued:
            yield from released()
            passages = _Passages()
            passages.scan("", piece.before)
        words = [word for sentence in piece.sentences for word in sentence.words]
        for at in range(0, len(words), _SEARCHED_AT_ONCE):
            passages.read(words[at : at + _SEARCHED_AT_ONCE])
        held.append(piece)
        if not passages.opened:
            yield from released()
    yield from released()


def source_place(word: Word) -> str:
    return word.place.partition(_ADDED)[0]


def source_form(word: Word) -> str:
    """Without the brackets that were added to it."""
    if _ADDED not in word.place:
        return word.form
    _, opening, closing = word.place.split(_ADDED)
    return word.form.removeprefix(opening).removesuffix(closing)


class _Passages:
    def __init__(self) -> None:
        self.opened: dict[Sign, _Opened] = {}
        self._words: list[Word] = []
        """Those since a bracket was opened."""
        self._unclosed = 0

    def take_unclosed(self) -> int:
        """How many brackets were given up, with those that are still open."""
        count = self._unclosed + len(self.opened)
        self.opened, self._unclosed = {}, 0
        return count

    def read(self, words: list[Word]) -> None:
        if not self.opened and not has_signs("".join([*map(_FORM, words), *map(_AFTER, words)])):
            return
        for word in words:
            if not self.opened:
                self._words = []
            elif len(self._words) >= _LONGEST_PASSAGE:
                self._unclosed, self._words = self.take_unclosed(), []
            self._words.append(word)
            if has_signs(word.form + word.after):
                self.scan(word.form, word.after)

    def scan(self, form: str, after: str) -> None:
        """Of the latest word."""
        text, count = form + after, len(self._words)
        for bracket, at, sign, opens in brackets_in(text):
            if sign is Sign.EXPANDED:
                continue
            if opens:
                in_form = has_syriac(form[at:])
                # At a line's end it marks a broken edge, and a lone < is a sign of the apparatus.
                if in_form or not (bracket == "<" or "\n" in text[at:]):
                    self._unclosed += sign in self.opened
                    self.opened[sign] = _Opened(bracket, count - in_form, in_form)
            elif opened := self.opened.pop(sign, None):
                is_inside = has_syriac(form[:at])
                inside = self._words[opened.first : count if is_inside else max(count - 1, 0)]
                _enclose(inside, opened, bracket, closes_in_form=is_inside and at < len(form))


def _enclose(words: list[Word], opened: _Opened, closing: str, *, closes_in_form: bool) -> None:
    if len(words) <= opened.in_form + closes_in_form:
        return
    last = len(words) - 1
    for at, word in enumerate(words):
        # A bracket that stands just outside a word already shows where the passage ends.
        before = opened.bracket if at or not (last or opened.in_form) else ""
        behind = closing if at < last or not (last or closes_in_form) else ""
        place, earlier, later = (*word.place.split(_ADDED), "", "")[:3]
        word.form = before + word.form + behind
        word.place = _ADDED.join([place, before + earlier, later + behind])
