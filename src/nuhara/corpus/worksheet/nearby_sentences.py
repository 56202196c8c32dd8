"""The sentences around the current one. Their words are read when they are first wanted."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from nuhara.corpus.records import Annotation, SentenceHead, StoredWord
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.loading import load_words_where
from nuhara.corpus.store.precedence import held_by
from nuhara.corpus.store.tables.text import POSITION_STEP, words
from nuhara.corpus.worksheet.sentence_index import SentenceIndex
from nuhara.corpus.worksheet.sentence_shape import TextSetting
from nuhara.corpus.worksheet.worksheet import Worksheet

_CONTEXT_SENTENCES = 3
"""Sentences on either side, where a person may not go to them."""
_CACHE_SIZE = 150
_READ_TOGETHER = 60 * POSITION_STEP
_LONGEST = 600 * POSITION_STEP


class NearbySentences:
    def __init__(self, sheet: Worksheet, earlier: "NearbySentences | None" = None) -> None:
        """`earlier` is of the last sentence, if the text has not been reshaped since."""
        self._sheet, self._editor, head = sheet, sheet.editor, sheet.head
        self.index: SentenceIndex
        self.text: TextSetting
        self._cache: dict[int, Sequence[StoredWord]] = {}
        if earlier and earlier._extends_to(sheet):
            earlier._keep_own_words()
            self.index, self.text, self._cache = earlier.index, earlier.text, earlier._cache
            self.index.move_to(head)
        else:
            reach = None if sheet.options.navigation else _CONTEXT_SENTENCES
            self.index = SentenceIndex(self._editor.store, head, reach)
            with self._editor.store.read() as db:
                self.text = TextSetting(db, head.text_id)
        self.current = self.index.current
        self._cache.pop(self.current, None)

    def words(self, index: int) -> Sequence[StoredWord]:
        if index not in self._cache:
            with suppress(ServerUnavailableError):
                self._read(index)
        return self._cache.get(index, ())

    def neighbour(self, sheet: Worksheet, step: int) -> tuple[SentenceHead, int] | None:
        """As `navigation.neighbour`, if it has been read already."""
        known = self._cache.get(self.current + step) if sheet is self._sheet else None
        if known and (head := self.index.get(self.current + step)):
            return head, known[0 if step > 0 else -1].id
        return None

    def reload_translations(self) -> None:
        with self._editor.store.read() as db:
            self.text.reload(db)

    def forget(self, word_ids: Collection[int]) -> None:
        for index, known in list(self._cache.items()):
            if any(word.id in word_ids for word in known):
                del self._cache[index]

    def _extends_to(self, sheet: Worksheet) -> bool:
        is_whole = self._sheet.options.navigation and sheet.options.navigation
        return is_whole and self._sheet.head.text_id == sheet.head.text_id

    def _keep_own_words(self) -> None:
        """The sentence just left is a neighbour now, and its worksheet has all its words."""
        drafts = self._sheet.drafts
        if len(drafts) == len(drafts.words) <= _READ_TOGETHER // POSITION_STEP:
            made = (drafts[index] for index in range(len(drafts)))
            self._cache[self.current] = [self._with(each.word, each.annotation()) for each in made]

    def _with(self, word: StoredWord, held: Annotation | None) -> StoredWord:
        own = (replace(held, author=self._editor.author),) if held else ()
        return replace(word, annotations=own) if own != word.annotations else word

    def _read(self, index: int) -> None:
        """That sentence and a few beyond it. Of a huge one, only the end nearer the cursor."""
        if (own := self.index.positions(index)) is None:
            return
        step = 1 if index > self.current else -1
        near = own.start if step > 0 else own.stop
        wanted, beyond = {index: own}, index + step
        while beyond not in self._cache and (its := self.index.positions(beyond)):
            if max(its.stop - near, near - its.start) > _READ_TOGETHER:
                break
            wanted[beyond], beyond = its, beyond + step
        where = (
            words.c.text_id == self._sheet.head.text_id,
            words.c.position >= max(wanted[min(wanted)].start, near - _LONGEST),
            words.c.position < min(wanted[max(wanted)].stop, near + _LONGEST),
        )
        with self._editor.store.read() as db:
            loaded = load_words_where(db, *where, authors=self._sheet.drafts.words.authors)
        loaded = [self._with(word, held_by(word, self._editor.author)) for word in loaded]
        if len(self._cache) > _CACHE_SIZE:
            self._cache.clear()
        for each, inside in wanted.items():
            self._cache[each] = [word for word in loaded if word.position in inside]
