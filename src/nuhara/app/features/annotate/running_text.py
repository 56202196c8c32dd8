"""A whole text as the reading view draws it: prose in paragraphs, and verse in stanzas."""

from collections.abc import Callable
from functools import lru_cache, partial

from nuhara.app.features.annotate.text_flow import as_written, stored_vowels
from nuhara.corpus.citation import division_of, pages_of, position_of
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import SentenceHead
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.precedence import own_vowels
from nuhara.corpus.verse import ends_line
from nuhara.corpus.worksheet.form import Form
from nuhara.corpus.worksheet.meanings import Meanings
from nuhara.corpus.worksheet.sentence_index import SentenceIndex
from nuhara.corpus.worksheet.sentence_run import SentenceRun
from nuhara.corpus.worksheet.sentence_shape import SentenceShape, TextSetting
from nuhara.corpus.worksheet.words import LazySequence
from nuhara.ui.annotate.passages import Break, Margin, Passage, TextLine
from nuhara.ui.annotate.vowel_display import suggested_vowels
from nuhara.ui.annotate.word_cells import Cell

_SENTENCES = 60
"""In a passage. The next passage begins a new row."""
_RUNS_KEPT = 6


class RunningText:
    def __init__(self, editor: Editor, head: SentenceHead, meanings: Meanings) -> None:
        index = SentenceIndex(editor.store, head)
        with editor.store.read() as db:
            self.text = TextSetting(db, head.text_id)
        self.current = index.current // _SENTENCES
        """The passage that holds the sentence."""
        self.flow = flow = lru_cache(_RUNS_KEPT)(
            partial(_RunFlow, editor, index, self.text, meanings)
        )
        self.passages = LazySequence(-(-index.count // _SENTENCES), partial(_passage, flow))


class _RunFlow:
    def __init__(
        self,
        editor: Editor,
        index: SentenceIndex,
        text: TextSetting,
        meanings: Meanings,
        number: int,
    ) -> None:
        numbers = range(number * _SENTENCES, (number + 1) * _SENTENCES)
        self.run = SentenceRun(editor, index, numbers, text)
        self._vowels = stored_vowels(self.run.words, editor.author, meanings.homograph)
        self._is_syriac = Form.of(editor.store.scheme).is_syriac

    def passage(self) -> Passage:
        return Passage("", LazySequence(len(self.run.ids), self.cell), self)

    def break_after(self, word: int) -> Break:
        shape, at = self.run.locate(word)
        if not shape.ends_line(at):
            return Break.NONE
        if not self.run.has(word + 1):
            return Break.PARAGRAPH
        following, first = self.run.locate(word + 1)
        own, other = shape.words[at], following.words[first]
        is_new = division_of(own.ref) != division_of(other.ref) or "\n\n" in own.after
        if is_new or shape.is_refrain != following.is_refrain:
            return Break.PARAGRAPH
        if _has_own_rows(shape) or _has_own_rows(following):
            return Break.LINE
        # Where a reference counts the source's lines, their ends are no paragraph's.
        if ends_line(own) and "line " not in pages_of(own.ref):
            return Break.PARAGRAPH
        return Break.LINE if following.translation(first) else Break.SENTENCE

    def margin(self, word: int) -> Margin:
        shape, at = self.run.locate(word)
        if _has_own_rows(shape):
            return Margin(shape.label(at), shape.is_refrain)
        position = position_of(shape.words[at].ref)
        if self.run.has(word - 1):
            previous, last = self.run.locate(word - 1)
            position *= position != position_of(previous.words[last].ref)
        return Margin(position)

    def translation(self, word: int) -> str:
        shape, at = self.run.locate(word)
        return shape.translation(at)

    def line(self, word: int) -> TextLine:
        shape, at = self.run.locate(word)
        line = shape.line_at(at)
        return TextLine(word - at + line[0], word - at + line[-1], self.run.ids[word])

    def cell(self, word: int, *, is_pointed: bool = False) -> Cell:
        shape, at = self.run.locate(word)
        stored = shape.words[at]
        is_pointed = self._is_syriac and (is_pointed or suggested_vowels().is_shown)
        suggested = self._vowels[word] if is_pointed else ""
        return as_written(Cell(stored.form, stored.after), shape, at, suggested, own_vowels(stored))


def _passage(flow: Callable[[int], _RunFlow], number: int) -> Passage:
    try:
        return flow(number).passage()
    except ServerUnavailableError:
        return Passage("", ())


def _has_own_rows(shape: SentenceShape) -> bool:
    """Verse has, and so has a verse of the Bible."""
    is_cited = ":" in shape.head.label and shape.head.label == position_of(shape.words[0].ref)
    return shape.is_verse or shape.is_refrain or is_cited
