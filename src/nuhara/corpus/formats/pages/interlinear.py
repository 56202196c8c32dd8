"""What an interlinear page shows for each word, whatever kind of file it becomes."""

from bisect import insort
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from nuhara.corpus.document import Document, Flag, Sentence, Status, Word
from nuhara.corpus.formats.export_losses import NOT_IN_XML
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.labels import best_label
from nuhara.corpus.punctuation import split_opening
from nuhara.corpus.verse import lines_of, translation_of
from nuhara.morph.analysis import Analysis
from nuhara.morph.script import for_display
from nuhara.resources import RESOURCES

FONT = RESOURCES / "fonts" / "NuharaEstrangela.ttf"
"""Travels inside each page, for readers who have no Syriac font."""
UNREVIEWED = "?"
_LEGEND = (
    f"An analysis in grey italics, marked {UNREVIEWED}, is the analyzer's suggestion or an "
    "unfinished draft. The others are people's work."
)
_FLAG_NOTES = {
    Flag.DOUBT: "The analysis is doubtful.",
    Flag.FOREIGN: "A foreign word.",
    Flag.ILLEGIBLE: "Illegible.",
}
_SPAN_NOTES = {Flag.NAME: "A name", Flag.QUOTATION: "A quotation", Flag.IDIOM: "An idiom"}


class GlossLines(NamedTuple):
    """What stands under a word."""

    segments: str = ""
    headword: str = ""
    tags: str = ""
    gloss: str = ""
    unreviewed: bool = False


class Column(NamedTuple):
    text: str
    """The word with the punctuation that follows it."""
    lines: GlossLines
    first_note: int
    notes: tuple[str, ...]

    @property
    def note_numbers(self) -> str:
        return ",".join(map(str, range(self.first_note, self.first_note + len(self.notes))))


class Passage(NamedTuple):
    """A sentence of prose, or a line of verse."""

    heading: str
    columns: list[Column]
    notes: list[tuple[int, str]]
    translation: str
    continues: bool
    """It is a further line of the same sentence."""


def legend(options: ExportOptions) -> str:
    lines = [("segments", options.scheme.segments), ("headword", "headword" in options.scheme)]
    named = ", ".join(name for name, is_shown in lines if is_shown)
    under = f"Under each word are its {named}, tags and any meaning." if named else ""
    return " ".join(filter(None, [under, _LEGEND, options.credit]))


def details(document: Document) -> list[str]:
    return list(map(shown, document.metadata.lines()))


def abbreviations(options: ExportOptions) -> str:
    """The key to the tags, or "" if none is shortened."""
    pairs = {(short, value) for (_, value), short in options.scheme.abbreviations.items()}
    listed = "; ".join(f"{short} = {value}" for short, value in sorted(pairs) if short)
    return listed and shown(f"Abbreviations: {listed}.")


def passages(document: Document, options: ExportOptions) -> Iterator[Passage]:
    @lru_cache(maxsize=1 << 16)
    def lines(analysis: Analysis, status: Status, length: int) -> GlossLines:
        segments = [analysis[name] for name in options.scheme.segments if analysis[name]]
        tags = options.scheme.describe_tags(analysis, short=True)
        if length > 1 and options.scheme.target == "span":
            tags += f" ({length} words)"
        return GlossLines(
            shown("-".join(segments)),
            shown(analysis["headword"]),
            shown(tags) + ("" if status.is_decided or not tags else f"\u00a0{UNREVIEWED}"),
            unreviewed=not status.is_decided,
        )

    def column(word: Word, before: str, after: str, first_note: int) -> Column:
        label = best_label(word)
        under = lines(label.analysis, label.status, label.length) if label else GlossLines()
        under = under._replace(gloss=shown(word.gloss)) if word.gloss else under
        flags = (_FLAG_NOTES[flag] for flag in word.flags if flag in _FLAG_NOTES)
        notes = (*flags, *word.apparatus, *spans.get(id(word), ()), *word.notes)
        return Column(
            shown(before + options.shown_form(word).form + after), under, first_note, notes
        )

    spans = _span_notes(document)
    before, next_note = document.before, 1
    sentences = [each for each in document.sentences if each.words]
    for sentence, heading in zip(sentences, _headings(sentences), strict=True):
        verse = lines_of(sentence.words)
        for line in verse:
            words = sentence.words[line.start : line.stop]
            if line.start:
                ref = words[0].ref
                heading = "" if ref == sentence.words[line.start - 1].ref else ref
            elif len(verse) > 1:
                heading = words[0].ref
            passage = Passage(shown(heading), [], [], shown(translation_of(words)), line.start > 0)
            for word in words:
                is_last = word is sentences[-1].words[-1] and word is words[-1]
                after, opening = (word.after, "") if is_last else split_opening(word.after)
                passage.columns.append(made := column(word, before, after, next_note))
                passage.notes.extend(enumerate(map(shown, made.notes), next_note))
                before, next_note = opening, next_note + len(made.notes)
            yield passage


def _span_notes(document: Document) -> dict[int, list[str]]:
    """One for each span, by the identity of its first word."""
    notes: dict[int, list[str]] = {}
    for kind in _SPAN_NOTES.keys() & {flag for word in document.words() for flag in word.flags}:
        for is_span, run in groupby(
            ((kind in w.flags, w) for w in document.words()), itemgetter(0)
        ):
            if is_span:
                (_, first), *rest = run
                length = f" of {len(rest) + 1} words" if rest else ""
                insort(notes.setdefault(id(first), []), f"{_SPAN_NOTES[kind]}{length}.")
    return notes


def _headings(sentences: list[Sentence]) -> Iterator[str]:
    cited = [f"{each.words[0].ref},".startswith(f"{each.label},") for each in sentences]
    # Else a reference repeats its label only by chance, as at sentence 1 of chapter 1.
    are_verses = 2 * sum(cited) > len(cited)
    for sentence, is_cited in zip(sentences, cited, strict=True):
        label = "" if is_cited and are_verses else sentence.label
        yield " · ".join(filter(None, [label, sentence.words[0].ref]))


@lru_cache(maxsize=1 << 16)
def shown(text: str) -> str:
    return for_display(" ".join(NOT_IN_XML.sub(" ", text).split()))
