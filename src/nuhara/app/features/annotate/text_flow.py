"""Stored sentences as the context pane draws them, for annotating and for reading."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nuhara.corpus.editing.translations import write_translation
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import StoredWord
from nuhara.corpus.store.precedence import held_by
from nuhara.corpus.store.translations import line_around
from nuhara.corpus.verse import translation_of
from nuhara.corpus.worksheet.sentence_shape import SentenceShape
from nuhara.morph.analysis import Analysis
from nuhara.morph.vowels import load_vocaliser
from nuhara.ui.annotate.context_pane import ContextPane
from nuhara.ui.annotate.passages import Break, Margin, TextLine
from nuhara.ui.annotate.translation_field import TranslationField
from nuhara.ui.annotate.vowel_display import tradition
from nuhara.ui.annotate.word_cells import Cell

_POINTED_TOGETHER = 30


class SentenceFlow:
    def __init__(self, shape: SentenceShape) -> None:
        self.shape = shape

    def break_after(self, word: int) -> Break:
        return Break.LINE if self.shape.ends_line(word) else Break.NONE

    def margin(self, word: int) -> Margin:
        return Margin(self.shape.label(word), self.shape.is_refrain)

    def translation(self, word: int) -> str:
        return self.shape.translation(word)

    def line(self, word: int) -> TextLine:
        line = self.shape.line_at(word)
        return TextLine(line[0], line[-1], self.shape.words[word].id)


class SuggestedVowels:
    """Words with the vowels of their analyses, worked out for a few at a time."""

    def __init__(
        self,
        words: Sequence[StoredWord],
        analysis_at: Callable[[int], Analysis | None],
        homograph_at: Callable[[int], str],
    ) -> None:
        self._words, self._analysis_at, self._homograph_at = words, analysis_at, homograph_at
        self._pointed: dict[int, str] = {}

    def __getitem__(self, index: int) -> str:
        if index not in self._pointed:
            start = index - index % _POINTED_TOGETHER
            # The words on either side are there only as neighbours.
            wide = range(max(start - 1, 0), min(start + _POINTED_TOGETHER + 1, len(self._words)))
            forms, analyses = [self._words[at].form for at in wide], map(self._analysis_at, wide)
            pointed = load_vocaliser().sentence(forms, list(analyses), tradition())
            own = range(start, start + _POINTED_TOGETHER)
            self._pointed |= {at: w for at, w in zip(wide, pointed, strict=True) if at in own}
        if listed := self._homograph_at(index):
            form, analysis = self._words[index].form, self._analysis_at(index)
            usual = self._pointed[index]
            return load_vocaliser().as_listed(form, usual, analysis, tradition(), listed)
        return self._pointed[index]


def stored_vowels(
    words: Sequence[StoredWord], author: str, homograph: Callable[[Analysis | None, str], str]
) -> SuggestedVowels:
    def homograph_at(index: int) -> str:
        held = held_by(words[index], author)
        return homograph(shown_analysis(words[index], author), held.entry if held else "")

    return SuggestedVowels(words, lambda at: shown_analysis(words[at], author), homograph_at)


def shown_analysis(word: StoredWord, author: str) -> Analysis | None:
    """The person's decision, or else the suggestion."""
    held = held_by(word, author)
    if held and held.status.is_decided:
        return held.analysis
    return word.suggestion.analysis if word.suggestion else None


def as_written(
    cell: Cell, shape: SentenceShape, index: int, suggested: str = "", own: str = ""
) -> Cell:
    """With its brackets, and pointed as a person has it, or else as is suggested."""
    opening, after = shape.signs_around(index)
    pointed = own or suggested
    pointed, restored = "" if pointed == cell.form else pointed, shape.is_restored(index)
    if not (opening or pointed or restored) and after == cell.after:
        return cell
    return replace(
        cell, after=after, opening=opening, restored=restored, pointed=pointed, own_vowels=bool(own)
    )


def translation_field(pane: ContextPane, editor: Editor) -> TranslationField:
    def load(word_id: int) -> str:
        with editor.store.read() as db:
            return translation_of(line_around(db, word_id))

    return TranslationField(pane, load, lambda key, text: write_translation(editor, key, text))
