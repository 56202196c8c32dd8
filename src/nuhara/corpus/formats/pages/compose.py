"""Describing texts as an edition, an interlinear text or a glossary."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import NamedTuple

from nuhara.corpus.document import Document, Flag, Word
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages import credits
from nuhara.corpus.formats.pages.credits import Source
from nuhara.corpus.formats.pages.edition import Edition, Index, Text
from nuhara.corpus.formats.pages.entries import Wording
from nuhara.corpus.formats.pages.glossary import Glossary, Headword
from nuhara.corpus.formats.pages.interlinear import Interlinear
from nuhara.corpus.formats.pages.rare_words import IsRare, rarity
from nuhara.corpus.formats.pages.rich_text import Paragraph, paragraph, shown
from nuhara.corpus.formats.pages.running_text import running_text
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.page_options import USUAL_TIERS, GlossaryOrder, Script
from nuhara.errors import NuharaError
from nuhara.morph.tradition import Tradition

_SAMPLE_WORDS = 200


class WholeGlossary(NamedTuple):
    """A glossary that stands without its texts."""

    title: str
    details: list[str]
    sources: list[Source]
    glossary: Glossary
    headwords: list[Headword]


def compose(
    documents: Iterable[Document], options: ExportOptions, is_rare: IsRare | None = None
) -> Edition:
    """`is_rare` is for documents that are only a part of those in which words are counted."""
    if options.format == "glossary":
        return _glossary_alone(whole_glossary(documents, options), options)
    if options.format == "edition":
        documents = list(documents)
        return _edition(documents, options, is_rare or rarity(documents, options))
    documents = iter(documents)
    first = next(documents)
    texts = map(interlinear_texts(options), chain([first], documents))
    return interlinear_edition(first.title, texts, options)


def interlinear_texts(options: ExportOptions) -> Callable[[Document], Text]:
    tiers = options.pages.tiers
    interlinear = Interlinear(options, USUAL_TIERS if tiers is None else tiers)

    def text(document: Document) -> Text:
        source = Source.of(document)
        return Text(
            paragraph(document.title),
            Paragraph(),
            credits.stated(*source.lines(), interlinear.legend),
            credits.footer([source]),
            passages=interlinear.passages(document),
        )

    return text


def interlinear_edition(title: str, texts: Iterable[Text], options: ExportOptions) -> Edition:
    closing = [credits.abbreviations(options.scheme), credits.additions(options)]
    return _assembled(options, title, texts, closing, [], [])


def whole_glossary(documents: Iterable[Document], options: ExportOptions) -> WholeGlossary:
    if options.pages.glossary == GlossaryOrder.NONE:
        raise NuharaError("This format is only a glossary. Choose one by alphabet or by root.")
    glossary, documents = Glossary(options, for_edition=False), iter(documents)
    first = list(islice(documents, 2))
    several, titles, sources = len(first) > 1, [], []
    for number, document in enumerate(chain(first, documents), 1):
        titles.append(document.title)
        sources.append(Source.of(document))
        glossary.add(_as_the_source_cites(document), f"[{number}] " * several)
    if not (headwords := glossary.headwords()):
        which = "reviewed word" if options.pages.reviewed_only else "word"
        raise NuharaError(
            f"No {which} has a headword yet, so there is no glossary. Analyse some first."
        )
    numbered = (
        ". ".join([f"[{number}] {title}", *source.lines()])
        for number, (title, source) in enumerate(zip(titles, sources, strict=True), 1)
    )
    legend = f"{credits.review_status(options, 'reference')} {options.credit}"
    details = list(map(shown, [legend, *(numbered if several else sources[0].lines())]))
    title = "Glossary and index" + ("" if several else f" to {shown(titles[0])}")
    return WholeGlossary(title, details, sources, glossary, headwords)


def _glossary_alone(whole: WholeGlossary, options: ExportOptions) -> Edition:
    entries = Wording(options, whole.glossary, options.vowels).full_entries(whole.headwords)
    [title] = credits.stated(whole.title)
    index = Index(title, credits.stated(*whole.details), entries, is_run_in=False)
    closing = [credits.abbreviations(options.scheme)]
    return _assembled(options, whole.title, [], closing, [index], whole.sources)


def _edition(documents: list[Document], options: ExportOptions, is_rare: IsRare) -> Edition:
    glossary, pages = Glossary(options, for_edition=True), options.pages
    wording = Wording(options, glossary, _headword_vowels(documents[0], options))

    glossed_names: set[Headword] = set()

    def footnote(word: Word) -> Paragraph | None:
        label = options.label(word)
        headword = glossary.headword_of(word) if label and is_rare(word, label) else None
        if not (label and headword) or headword in glossed_names:
            return None
        if headword.is_name:
            glossed_names.add(headword)
        return wording.footnote(word, label, headword)

    texts, interlinear = [], interlinear_texts(options)
    sources = list(map(Source.of, documents))
    legend = _glosses_legend(options) if pages.gloss_below else ""
    for number, (document, source) in enumerate(zip(documents, sources, strict=True), 1):
        glossed_names.clear()
        prefix = f"[{number}] " * (len(documents) > 1)
        numbered = replace(document, title=prefix + document.title)
        if pages.tiers:
            texts.append(interlinear(numbered))
            cited = list(_as_the_source_cites(document))
        else:
            blocks, cited, share, in_columns = running_text(document, options, footnote)
            text = _headed(numbered.title, source, legend)
            texts.append(replace(text, blocks=blocks, share=share, in_columns=in_columns))
        glossary.add(cited, prefix)
        for words, citation in _marked_names(cited, glossary) if pages.names else ():
            glossary.add_name(words, prefix + citation)
    indexes = list(_indexes(glossary.headwords(), wording, options))
    is_analysed = bool(indexes or pages.gloss_below or pages.tiers)
    closing = [
        credits.abbreviations(options.scheme) * is_analysed,
        f"{credits.additions(options)} {options.credit * is_analysed}",
    ]
    title = documents[0].title + ", and other texts" * (len(documents) > 1)
    return _assembled(options, title, texts, closing, indexes, sources)


def _indexes(
    headwords: list[Headword], wording: Wording, options: ExportOptions
) -> Iterator[Index]:
    pages, status = options.pages, credits.review_status(options, "reference")
    names = [each for each in headwords if pages.names and each.is_name]
    words = [each for each in headwords if not (pages.names and each.is_name)]
    if words and pages.glossary != GlossaryOrder.NONE:
        forms = (
            "Forms are listed without proclitics, and one that is spelt as its headword is not "
            "repeated. Vowels that the dictionary lacks are Nuhara's suggestions. "
        )
        legend = credits.stated(forms * has_syriac_words(options.scheme) + status)
        yield Index(paragraph("Glossary"), legend, wording.short_entries(words))
        status = ""
    if names:
        yield Index(
            paragraph("Index of names"), credits.stated(status), wording.name_entries(names)
        )


def _glosses_legend(options: ExportOptions) -> str:
    pages = options.pages
    where = "these texts" if pages.frequency_in == "texts" else "the New Testament"
    return (
        f"Words that occur fewer than {pages.gloss_below:,} times in {where} are glossed in the "
        f"footnotes, and a name only once. {credits.review_status(options, 'gloss')}"
    )


def _headed(title: str, source: Source, legend: str) -> Text:
    author = ", ".join(filter(None, [source.metadata.author, source.metadata.date]))
    others = source._replace(metadata=source.metadata._replace(author="", date=""))
    details = credits.stated(*others.lines(), legend)
    return Text(paragraph(title), paragraph(author), details, credits.footer([source]))


def _as_the_source_cites(document: Document) -> Iterator[tuple[Word, str]]:
    return ((word, word.ref or each.label) for each in document.sentences for word in each.words)


def _marked_names(
    cited: list[tuple[Word, str]], glossary: Glossary
) -> Iterator[tuple[list[Word], str]]:
    """Each run that someone has flagged as a name, unless its analysis lists it already."""
    for is_name, run in groupby(cited, lambda each: Flag.NAME in each[0].flags):
        if is_name:
            words, citations = zip(*run, strict=True)
            headword = glossary.headword_of(words[0])
            if len(words) > 1 or not (headword and headword.is_name):
                yield list(words), citations[0]


def _headword_vowels(document: Document, options: ExportOptions) -> Tradition | None:
    """Those that were asked for, or else the text's own, or else the script's."""
    if options.vowels or not has_syriac_words(options.scheme):
        return options.vowels
    from nuhara.morph.vowels.signs import read_vowels

    sample = [read_vowels(word.form).tradition for word in islice(document.words(), _SAMPLE_WORDS)]
    for tradition, words in Counter(filter(None, sample)).most_common(1):
        if 4 * words > len(sample):
            return tradition
    is_eastern = options.pages.script == Script.EAST_SYRIAC
    return Tradition.EASTERN if is_eastern else Tradition.WESTERN


def _assembled(
    options: ExportOptions,
    title: str,
    texts: Iterable[Text],
    closing: list[str],
    indexes: list[Index],
    sources: list[Source],
) -> Edition:
    return Edition(
        shown(title),
        texts,
        indexes,
        credits.footer(sources),
        credits.stated(*closing),
        options.scheme.right_to_left,
        options.pages.script,
        options.pages.paper,
    )
