"""The options that a writer takes, beside the texts and the path."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from nuhara.corpus.document import Document, Word, has_glosses
from nuhara.corpus.formats.labels import best_label
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme


class Gloss(NamedTuple):
    meaning: str = ""
    entry: str = ""
    """The key of the entry that has it. Empty if the word could be any of several."""
    vocalised: str = ""


class Glosses(NamedTuple):
    look_up: Callable[[Analysis, str, str], Gloss]
    """By an analysis, its `entry`, and the written word if its vowels are to choose."""
    credit: str = ""
    """What a page that shows them must say of their source."""


@dataclass(frozen=True)
class ExportOptions:
    scheme: Scheme
    extension: str
    """Chooses between the kinds of file that one writer can make."""
    glosses: Glosses | None = None
    own_columns: tuple[str, ...] = ()
    """The headings of `Word.extra` to carry into a table."""

    @property
    def credit(self) -> str:
        return self.glosses.credit if self.glosses else ""

    def gloss(self, analysis: Analysis, entry: str, form: str) -> Gloss:
        if self.glosses is None:
            return Gloss(entry=entry)
        # Most words need no vowels, and share one answer however they are pointed.
        gloss = self.glosses.look_up(analysis, entry, "")
        return gloss if gloss.entry else self.glosses.look_up(analysis, entry, form)

    def with_meanings(self, document: Document) -> Document:
        """A copy in which each word without a gloss of its own has the dictionary's."""
        if self.glosses is None or not has_glosses(self.scheme):
            return document
        sentences = [
            replace(each, words=list(map(self._with_meaning, each.words)))
            for each in document.sentences
        ]
        return replace(document, sentences=sentences)

    def _with_meaning(self, word: Word) -> Word:
        label = None if word.gloss else best_label(word)
        meaning = self.gloss(label.analysis, label.entry, word.form).meaning if label else ""
        return replace(word, gloss=meaning) if meaning else word
