"""The current sentence and those around it, read from the store as they come into view."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, partial

from nuhara.app.features.annotate.lookups import Lookups
from nuhara.app.features.annotate.text_flow import (
    SentenceFlow,
    SuggestedVowels,
    as_written,
    stored_vowels,
)
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.precedence import own_vowels
from nuhara.corpus.worksheet import Draft, Worksheet
from nuhara.corpus.worksheet.nearby_sentences import NearbySentences
from nuhara.corpus.worksheet.sentence_shape import SentenceShape
from nuhara.corpus.worksheet.words import LazySequence
from nuhara.ui.annotate.line_layout import BLOCK
from nuhara.ui.annotate.passages import Passage, plain_passages
from nuhara.ui.annotate.pointed_words import shows_vowels
from nuhara.ui.annotate.view_model import current_cell, nearby_cell
from nuhara.ui.annotate.vowel_display import suggested_vowels, tradition, transliteration
from nuhara.ui.annotate.word_cells import Cell

_SAMPLE = 12
_CELLS_KEPT = 6 * BLOCK


class ContextSentences:
    """It is in no reference cycle, so a sentence is freed as soon as it is left."""

    def __init__(
        self,
        sheet: Worksheet,
        lookups: Lookups,
        context: tuple[str, str] | None,
        nearby: NearbySentences,
    ) -> None:
        previous = nearby.words(nearby.current - 1) if context is None else ()
        self.shape = SentenceShape(sheet.head, sheet.drafts.words, previous, nearby.text)
        self._cells = _CurrentCells(sheet, lookups, self.shape)
        own = Passage(
            sheet.head.label if sheet.options.navigation else "",
            LazySequence(len(sheet.drafts.words), self._cells.make),
            SentenceFlow(self.shape) if sheet.options.verse else None,
        )
        self.nearby: NearbySentences | None = None
        self.passages: Sequence[Passage]
        if context is None:
            self.nearby = nearby
            self.passages = LazySequence(nearby.index.count, partial(_passage, sheet, nearby, own))
            self.current = nearby.current
        else:
            before, after = map(plain_passages, context)
            self.passages, self.current = [*before, own, *after], len(before)

    def word_at(self, passage: int, word: int) -> int | None:
        """The id of a word of another sentence."""
        words = self.nearby.words(passage) if self.nearby else ()
        return words[word].id if word < len(words) else None

    def forget(self, word_ids: Collection[int]) -> None:
        """Read the badges again, and the sentences that hold those words."""
        self._cells.badges.cache_clear()
        if self.nearby:
            self.nearby.forget(word_ids)

    def follow_analyses(self) -> None:
        self._cells.follow_analyses()


class _CurrentCells:
    def __init__(self, sheet: Worksheet, lookups: Lookups, shape: SentenceShape) -> None:
        self._sheet, self._shape = sheet, shape
        self.badges = cache(partial(_load_badges, sheet, lookups))
        self._made: dict[int, tuple[Draft, object, Cell]] = {}
        self.follow_analyses()

    def follow_analyses(self) -> None:
        sheet, drafts = self._sheet, self._sheet.drafts
        self._vowels: SuggestedVowels | None = None
        if _shows_vowels(sheet):
            self._vowels = SuggestedVowels(
                drafts.words,
                lambda at: drafts[at].values,
                lambda at: sheet.homograph(drafts[at].values, drafts[at].entry),
            )
        sample = range(max(sheet.index - _SAMPLE, 0), min(sheet.index + _SAMPLE, len(drafts)))
        self._display = tradition(), transliteration().is_shown
        self._has_meanings = any(map(sheet.meaning_at, sample))

    def make(self, index: int) -> Cell:
        """Most keys change a word or two, so a cell is kept while what it shows stays the same."""
        sheet = self._sheet
        badge = self.badges(index // BLOCK).get(sheet.drafts.words.ids[index], "")
        if sheet.form.scheme.target != "word":
            # It depends on the draft of the span or sentence around it.
            return as_written(
                current_cell(sheet, index, badge, self._has_meanings), self._shape, index
            )
        draft, suggested = sheet.drafts[index], self._vowels[index] if self._vowels else ""
        shown = badge, suggested, self._has_meanings, sheet.meaning_at(index), self._display
        made = self._made.get(index)
        if made is None or made[0] is not draft or made[1] != shown:
            if len(self._made) > _CELLS_KEPT:
                self._made.clear()
            cell = current_cell(sheet, index, badge, self._has_meanings)
            cell = as_written(cell, self._shape, index, suggested, draft.vowels)
            made = self._made[index] = draft, shown, cell
        return made[2]


def _shows_vowels(sheet: Worksheet) -> bool:
    """In a study the condition decides, and elsewhere the person."""
    is_wanted = suggested_vowels().is_shown or not sheet.options.navigation
    return is_wanted and shows_vowels(sheet)


def _load_badges(sheet: Worksheet, lookups: Lookups, block: int) -> dict[int, str]:
    ids = sheet.drafts.words.ids[block * BLOCK : (block + 1) * BLOCK]
    found = []
    with suppress(ServerUnavailableError):
        found = [provide(ids) for provide in lookups.badges]
    return {key: "".join(each.get(key, "") for each in found) for key in ids}


def _passage(sheet: Worksheet, nearby: NearbySentences, own: Passage, index: int) -> Passage:
    if index == nearby.current:
        return own
    words, head = nearby.words(index), nearby.index.get(index)
    if not sheet.options.navigation or head is None:
        return Passage("", LazySequence(len(words), lambda i: Cell(words[i].form, words[i].after)))
    previous = sheet.drafts.words if index - 1 == nearby.current else nearby.words(index - 1)
    shape, author = SentenceShape(head, words, previous, nearby.text), sheet.editor.author
    vowels = None
    if _shows_vowels(sheet):
        vowels = stored_vowels(words, author, sheet.homograph)

    def cell(at: int) -> Cell:
        plain = nearby_cell(words, at, sheet.form, author)
        return as_written(plain, shape, at, vowels[at] if vowels else "", own_vowels(words[at]))

    flow = SentenceFlow(shape) if sheet.options.verse else None
    return Passage(head.label, LazySequence(len(words), cell), flow)
