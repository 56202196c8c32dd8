"""How a sentence stands on the page: its lines, labels, brackets and translations."""

import re
from collections.abc import Sequence
from functools import cached_property

from sqlalchemy import Connection, select

from nuhara.corpus.citation import division_of, in_words, pages_of, position_of
from nuhara.corpus.punctuation import split_opening
from nuhara.corpus.records import SentenceHead, StoredWord
from nuhara.corpus.store.tables.text import texts
from nuhara.corpus.store.translations import TextTranslations
from nuhara.corpus.verse import REFRAIN, ends_line, is_verse, line_at, verse_ref
from nuhara.morph.script import consonants

_RESPONSE = "ܥܘܢܝܬܐ"
"""The rubric before a refrain."""
_RESTORING = re.compile(r"[\[⟨<\]⟩>]")
_STRETCH = 64
"""A bracket that is never closed has no effect beyond a stretch or two of so many words."""


class TextSetting:
    """What all the sentences of a text need."""

    def __init__(self, db: Connection, text_id: int) -> None:
        self.before: str = db.scalar(select(texts.c.before).where(texts.c.id == text_id)) or ""
        self.id = text_id
        self.reload(db)

    def reload(self, db: Connection) -> None:
        self.translations = TextTranslations(db, self.id)


class SentenceShape:
    """It reads only the words near those that it is asked about, since a sentence may be huge."""

    def __init__(
        self,
        head: SentenceHead,
        words: Sequence[StoredWord],
        previous: Sequence[StoredWord],
        text: TextSetting,
    ) -> None:
        """`previous` ends with the words before it. It is empty for a text's first sentence."""
        self.head, self.words, self._text = head, words, text
        self._previous = previous[-_STRETCH:]
        self._last = len(words) - 1
        self._restored: dict[int, set[int]] = {}

    @cached_property
    def has_lines(self) -> bool:
        return is_verse(self.words)

    @cached_property
    def is_verse(self) -> bool:
        """Its lines may also be one, or part of one, in a stanza that numbers them."""
        if self.has_lines or not self.words:
            return self.has_lines
        position = position_of(self.words[0].ref)
        is_numbered = ":" in position and position != self.head.label
        return is_numbered and ends_line(self.words[-1]) and self._begins_line(0)

    @cached_property
    def is_refrain(self) -> bool:
        if not self.words:
            return False
        first = self.words[0]
        is_named = self.has_lines and consonants(first.form) == _RESPONSE
        return is_named or division_of(first.ref).endswith(REFRAIN)

    def line_at(self, index: int) -> range:
        """The words that share that word's translation."""
        return line_at(self.words, index) if self.has_lines else range(len(self.words))

    def ends_line(self, index: int) -> bool:
        return index == self._last or (self.has_lines and ends_line(self.words[index]))

    def translation(self, index: int) -> str:
        if not self._text.translations:
            return ""
        line = self.line_at(index)
        first = self.words[line.start].position if line.start else self.head.position
        return self._text.translations.between(first, self.words[line[-1]].position)

    def label(self, index: int) -> str:
        """For the margin. Verse is cited by stanza and line, and never by its sentence."""
        if not (self.is_verse or self.is_refrain):
            return "" if index else self.head.label
        if self.is_refrain:
            is_first = not index and (self._begins_division or not self.words[0].ref)
            return REFRAIN.capitalize() * is_first
        return self._citation(index) if not index or self._begins_line(index) else ""

    def place(self, index: int) -> str:
        """Where that word stands, in words."""
        ref = self.words[index].ref
        if not (self.is_verse or self.is_refrain):
            return in_words(ref, is_verse=False)
        cited = self._citation(self.line_at(index).start)
        cited = f"line {cited}" if cited and self._numbers_only_lines else cited
        parts = filter(None, [cited, pages_of(ref)])
        return in_words(", ".join(parts), is_verse=True)

    def signs_around(self, index: int) -> tuple[str, str]:
        """The brackets that open before the word, and the punctuation that follows it."""
        before = self._before(index)
        opening = split_opening(before.after if before else self._text.before)[1]
        return opening, split_opening(self.words[index].after)[0]

    def is_restored(self, index: int) -> bool:
        """Whether it stands between brackets that open before it and close after it."""
        stretch = index // _STRETCH
        if stretch not in self._restored:
            self._restored[stretch] = self._find_restored(stretch * _STRETCH)
        return index in self._restored[stretch]

    def _find_restored(self, start: int) -> set[int]:
        earlier = self.words[start - _STRETCH : start] if start else self._previous
        is_open = False
        if not earlier and (signs := _RESTORING.findall(self._text.before)):
            is_open = signs[-1] in "[⟨<"
        found = set()
        words = [*earlier, *self.words[start : start + _STRETCH]]
        for index, word in enumerate(words, start - len(earlier)):
            if is_open and not _RESTORING.search(word.form):
                found.add(index)
            if signs := _RESTORING.findall(word.form + word.after):
                is_open = signs[-1] in "[⟨<"
        return found

    def _before(self, index: int) -> StoredWord | None:
        return self.words[index - 1] if index else next(reversed(self._previous), None)

    def _begins_line(self, index: int) -> bool:
        return (before := self._before(index)) is None or ends_line(before)

    @cached_property
    def _begins_division(self) -> bool:
        before = self._before(0)
        return before is None or division_of(before.ref) != division_of(self.words[0].ref)

    @cached_property
    def _numbers_only_lines(self) -> bool:
        """As in a poem without stanzas."""
        second = self.line_at(0).stop
        refs = {position_of(word.ref) for word in (self.words[0], *self.words[second : second + 1])}
        return len(refs) > 1 and not any(":" in each for each in refs)

    def _citation(self, start: int) -> str:
        """Of the line that begins there. Where the source numbers no lines, they are counted."""
        position = position_of(self.words[start].ref)
        if ":" in position or self._numbers_only_lines:
            return position
        stanza = position or REFRAIN * self.is_refrain
        if not stanza or not self._begins_division or start > _STRETCH * 4:
            return stanza
        return verse_ref(stanza, str(1 + sum(map(ends_line, self.words[:start]))))
