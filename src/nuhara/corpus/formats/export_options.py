"""The options that a writer takes, beside the texts and the path."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from nuhara.corpus.document import Document, Flag, Label, Sentence, Word, has_glosses
from nuhara.corpus.formats.labels import best_label
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.page_options import PageOptions
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme
from nuhara.morph.tradition import Tradition

if TYPE_CHECKING:
    from nuhara.morph.vowels import Vocaliser

_word_fields = attrgetter(*(each.name for each in fields(Word)))


class Gloss(NamedTuple):
    meaning: str = ""
    entry: str = ""
    """The key of the entry that has it. Empty if the word could be any of several."""
    vocalised: str = ""
    is_homograph: bool = False
    gender: str = ""
    frequency: int = 0
    """In the New Testament."""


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
    vowels: Tradition | None = None
    format: str = ""
    pages: PageOptions = field(default_factory=PageOptions)

    @property
    def credit(self) -> str:
        return self.glosses.credit if self.glosses else ""

    def label(self, word: Word) -> Label | None:
        """The analysis to show, if any."""
        label = best_label(word)
        return None if self.pages.reviewed_only and label and not label.status.is_decided else label

    def printed_notes(self, word: Word) -> tuple[str, ...]:
        """An emendation is among them, or else the page would pass it off as the source's."""
        emended = [f"Emended. The source has {word.sic}"] if word.sic else []
        return (*emended, *word.apparatus, *(word.notes if self.pages.notes else ()))

    def gloss(self, analysis: Analysis, entry: str, form: str) -> Gloss:
        if self.glosses is None:
            return Gloss(entry=entry)
        # Most words need no vowels, and share one answer however they are pointed.
        gloss = self.glosses.look_up(analysis, entry, "")
        return gloss if gloss.entry else self.glosses.look_up(analysis, entry, form)

    def shown_form(self, word: Word) -> Word:
        """For running text, which has the vowels in the words themselves."""
        return replace(word, form=word.vocalised) if self.vowels and word.vocalised else word

    def completed(self, document: Document) -> Document:
        """A copy with the meanings and the vowels that its analyses give."""
        return self._with_vowels(self._with_meanings(document))

    def _with_vowels(self, document: Document) -> Document:
        if self.vowels is None:
            return document
        given = [
            (
                [word.vocalised or word.form for word in each.words],
                list(map(self._analysis_of, each.words)),
            )
            for each in document.sentences
        ]
        sentences = [
            Sentence(
                each.label,
                [
                    replace(word, vocalised=self._as_listed(word, usual, self.vowels))
                    for word, usual in zip(each.words, pointed, strict=True)
                ],
            )
            for each, pointed in zip(
                document.sentences, _vocaliser().sentences(given, self.vowels), strict=True
            )
        ]
        return replace(document, sentences=sentences)

    def _as_listed(self, word: Word, pointed: str, tradition: Tradition) -> str:
        label = self.label(word)
        gloss = self.gloss(label.analysis, label.entry, word.form) if label else Gloss()
        if not gloss.is_homograph:
            return pointed
        form, analysis = word.vocalised or word.form, self._analysis_of(word)
        return _vocaliser().as_listed(form, pointed, analysis, tradition, gloss.vocalised)

    def _analysis_of(self, word: Word) -> Analysis | None:
        label = None if Flag.FOREIGN in word.flags else self.label(word)
        return label.analysis if label and label.analysis["category"] else None

    def _with_meanings(self, document: Document) -> Document:
        """A copy in which each word without a gloss of its own has the dictionary's."""
        if self.glosses is None or not has_glosses(self.scheme):
            return document
        sentences = [
            Sentence(each.label, list(map(self._with_meaning, each.words)))
            for each in document.sentences
        ]
        return replace(document, sentences=sentences)

    def _with_meaning(self, word: Word) -> Word:
        label = None if word.gloss else self.label(word)
        if label and (meaning := self.gloss(label.analysis, label.entry, word.form).meaning):
            word = Word(*_word_fields(word))  # Five times as fast as `replace`.
            word.gloss = meaning
        return word


def pointed_headword(analysis: Analysis, tradition: Tradition, listed: str) -> str:
    """The dictionary's spelling in that tradition's signs, or else the suggested vowels."""
    return _vocaliser().headword(analysis, tradition, listed)


def tradition_for(scheme: Scheme, name: str | None) -> Tradition | None:
    if name is None:
        return None
    if name not in tuple(Tradition):
        raise NuharaError(f"There are no {name!r} vowels. Choose {' or '.join(Tradition)}.")
    if not has_syriac_words(scheme):
        raise NuharaError(
            f"{scheme.title} has no Syriac analyses to take vowels from. Ask for none."
        )
    return Tradition(name)


def _vocaliser() -> "Vocaliser":
    from nuhara.morph.vowels import load_vocaliser

    return load_vocaliser()
