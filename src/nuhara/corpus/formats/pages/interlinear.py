"""What an interlinear page shows for each word, whatever kind of file it becomes."""

from bisect import insort
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, groupby
from operator import itemgetter

from nuhara.corpus.document import CACHED_ANALYSES, Document, Flag, Sentence, Status, Word
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.edition import UNREVIEWED, Column, Passage, Tiers
from nuhara.corpus.formats.pages.rich_text import Paragraph, paragraph, printable, runs, shown
from nuhara.corpus.page_options import Tier, TranslationPlace
from nuhara.corpus.punctuation import split_opening
from nuhara.corpus.verse import lines_of, translation_of
from nuhara.morph.analysis import Analysis

_LEGEND = (
    f"An analysis in grey italics, marked {UNREVIEWED}, is the analyzer's suggestion or an "
    "unfinished draft. The others are people's work."
)
_ONLY_REVIEWED = "Only the analyses that people have reviewed are shown."
_NONE = Analysis()
_NO_TIERS = Tiers()
_UNTRANSLATED = Paragraph()
_FLAG_NOTES = {
    Flag.DOUBT: "The analysis is doubtful.",
    Flag.FOREIGN: "A foreign word.",
    Flag.ILLEGIBLE: "Illegible.",
}
_SPAN_NOTES = {Flag.NAME: "A name", Flag.QUOTATION: "A quotation", Flag.IDIOM: "An idiom"}


class Interlinear:
    def __init__(self, options: ExportOptions, tiers: tuple[Tier, ...]) -> None:
        self._options, scheme = options, options.scheme
        absent = {Tier.HEADWORD, Tier.ROOT}.difference(scheme.columns)
        absent |= set() if scheme.segments else {Tier.SEGMENTS}
        self._tiers = [each for each in Tier if each in tiers and each not in absent]
        self._under = lru_cache(maxsize=CACHED_ANALYSES)(self._tiers_of)
        self._choices = [each.name for each in scheme.fields if each.kind == "choice"]
        self._tags = cache(self._tags_of)

    @property
    def legend(self) -> str:
        names = ", ".join(self._tiers).replace(Tier.GLOSS, "any meaning")
        under = " and ".join(names.rsplit(", ", 1))
        status = _ONLY_REVIEWED if self._options.pages.reviewed_only else _LEGEND
        return f"{under and f'Under each word: {under}.'} {status} {self._options.credit}"

    def passages(self, document: Document) -> Iterator[Passage]:
        options, under = self._options, self._under
        is_translated = options.pages.translation != TranslationPlace.NONE
        spans, before, notes_before = _span_notes(document), document.before, 0
        sentences = [each for each in document.sentences if each.words]
        last = sentences[-1].words[-1] if sentences else None
        for heading, words, continues in _lines(sentences):
            columns: list[Column] = []
            notes: list[tuple[int, Paragraph]] = []
            for word in words:
                if label := options.label(word):
                    tiers = under(label.analysis, label.status, label.length, word.gloss)
                else:
                    tiers = under(_NONE, Status.ACCEPTED, 1, word.gloss)
                text = (options.shown_form(word) if options.vowels else word).form
                if before or word.after != " ":
                    after, opening = (word.after, "") if word is last else split_opening(word.after)
                    text, before = before + text + after, opening
                numbers = ""
                if word.flags or word.apparatus or word.notes or word.sic:
                    own = list(enumerate(self._notes(word, spans), notes_before + 1))
                    notes, notes_before = notes + own, notes_before + len(own)
                    numbers = ",".join(str(number) for number, _ in own)
                columns.append(Column(shown(text), tiers, numbers))
            translation = is_translated and translation_of(words)
            beneath = paragraph(translation) if translation else _UNTRANSLATED
            yield Passage(
                Paragraph(runs(printable(heading).strip())), columns, notes, beneath, continues
            )

    def _notes(self, word: Word, spans: dict[int, list[str]]) -> Iterator[Paragraph]:
        flags = (_FLAG_NOTES[flag] for flag in word.flags if flag in _FLAG_NOTES)
        own = self._options.printed_notes(word)
        return map(paragraph, (*flags, *spans.get(id(word), ()), *own))

    def _tiers_of(self, analysis: Analysis, status: Status, length: int, gloss: str) -> Tiers:
        value, scheme = dict(analysis.pairs).get, self._options.scheme
        texts = {
            Tier.SEGMENTS: "-".join(filter(None, map(value, scheme.segments))),
            Tier.HEADWORD: value("headword"),
            Tier.ROOT: value("root"),
            Tier.TAGS: self._tags(tuple(map(value, self._choices)), length),
            Tier.GLOSS: gloss,
        }
        lines = [(tier, shown(texts[tier] or "")) for tier in self._tiers]
        while lines and not lines[-1][1]:
            lines.pop()
        if not lines:
            return _NO_TIERS
        doubted = None
        if not status.is_decided:
            doubted = Tier.TAGS if texts[Tier.TAGS] and Tier.TAGS in self._tiers else lines[-1][0]
        return Tiers(tuple([_line(*each, each[0] is doubted) for each in lines]), bool(doubted))

    def _tags_of(self, values: tuple[str | None, ...], length: int) -> str:
        scheme = self._options.scheme
        chosen = {name: value or "" for name, value in zip(self._choices, values, strict=True)}
        span = f" ({length} words)" if length > 1 and scheme.target == "span" else ""
        return scheme.describe_tags(Analysis.of(chosen), short=True) + span


@lru_cache(maxsize=CACHED_ANALYSES)
def _line(tier: Tier, text: str, is_doubted: bool) -> tuple[Tier, str]:
    """An empty one keeps its place, so that the tiers stay level."""
    return tier, (text or "\u00a0") + f"\u00a0{UNREVIEWED}" * is_doubted


def _lines(sentences: list[Sentence]) -> Iterator[tuple[str, list[Word], bool]]:
    """Each one's heading and words, and whether it continues a sentence."""
    for sentence, heading in zip(sentences, _headings(sentences), strict=True):
        verse = lines_of(sentence.words)
        for line in verse:
            words = sentence.words[line.start : line.stop]
            if line.start:
                ref = words[0].ref
                heading = "" if ref == sentence.words[line.start - 1].ref else ref
            elif len(verse) > 1:
                heading = words[0].ref
            yield heading, words, line.start > 0


def _span_notes(document: Document) -> dict[int, list[str]]:
    """One for each span, by the identity of its first word."""
    notes: dict[int, list[str]] = {}
    flagged = (word.flags for each in document.sentences for word in each.words if word.flags)
    for kind in _SPAN_NOTES.keys() & set(chain.from_iterable(flagged)):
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
