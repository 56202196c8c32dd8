"""Reading TEI. A word's `place` is its start and end in the document's running text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, count, pairwise
from pathlib import Path

from lxml import etree

from nuhara.corpus.document import GLOSS, Document, Sentence, Word, has_glosses
from nuhara.corpus.formats import safe_xml
from nuhara.corpus.formats.chunks import PIECE_WORDS, whole_texts
from nuhara.corpus.formats.errors import NoWordsError, check_version, nothing_found, reading
from nuhara.corpus.formats.labels import BadValue, LabelReader
from nuhara.corpus.formats.limits import LONGEST_SENTENCE, WORD_CHARACTERS, check_words
from nuhara.corpus.formats.not_syriac import likely_cause
from nuhara.corpus.formats.open_brackets import with_closed_brackets
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tei import markup
from nuhara.corpus.formats.tei.edition import Edition
from nuhara.corpus.formats.tei.header import metadata_of, title_of
from nuhara.corpus.formats.tei.running_text import (
    EDITION_PLACE,
    PLAIN_PLACE,
    Boundary,
    MarkedWord,
    RunningText,
)
from nuhara.corpus.formats.tei.word_evidence import WordEvidence
from nuhara.corpus.formats.tokeniser import (
    LONGEST_PERIOD,
    Tokeniser,
    by_lines,
    has_syriac_words,
    tokeniser_for,
)
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import has_syriac

FORMAT = "tei"
_BESIDE_THE_TEXT = {
    "text": "its notes, variants or other editorial matter",
    "sourceDoc": "a transcription of page surfaces (sourceDoc)",
    "teiHeader": "its header, as a catalogue record does",
}

_UNFOLLOWED = {
    "include": "The files that it includes with XInclude were not read. Import them too.",
    "delSpan": "Words that a “delSpan” deletes were read as text, with no sign.",
    "addSpan": "Words that an “addSpan” adds were read as text, with no sign.",
}


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    return whole_texts(stream(path, scheme))


def stream(path: Path, scheme: Scheme) -> Iterator[Document]:
    with reading(path):
        safe_xml.check_size(path.stat().st_size, path.name)
        source = path.read_bytes()
    return _pieces(source, scheme, path.name, path.stem)


def read_source(source: bytes, scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    return whole_texts(_pieces(source, scheme, name, title))


def plain_running_text(source: bytes) -> str:
    """Without regard to editorial markup. It is empty for an export, whose words are marked."""
    running = RunningText(next(safe_xml.parse(source, "").iterchildren("{*}text")), syriac=True)
    return "" if running.marked else running.text


def _pieces(source: bytes, scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    root = safe_xml.parse(source, name)
    texts = [text for text in root.iter("{*}text") if _is_outermost(text)]
    if not texts:
        raise NoWordsError(
            f"{name} is XML but not TEI: it has no <text> inside <TEI> (its root is "
            f"<{local_name(root)}>). Convert it to TEI, or save its words as plain text.",
            "XML of a kind that Nuhara does not read",
        )
    found = False
    for text in texts:
        tei = next(text.iterancestors())
        own_source = (
            source if tei is root else etree.tostring(tei, encoding="utf-8", with_tail=False)
        )
        kind = Edition if markup.is_read_as_edition(text) else RunningText
        running = kind(text, has_syriac_words(scheme))
        first = Document(title_of(tei) or title, [], "", FORMAT, own_source, _notices(running))
        first.metadata, first.counts = metadata_of(tei), running.counts
        sentences = _sentences(running, scheme, name, first)
        if isinstance(running, Edition):
            sentences = WordEvidence(running, scheme, first).added_to(sentences)
        pieces = _cut(sentences, first)
        if isinstance(running, Edition) and running.has_brackets:
            pieces = with_closed_brackets(pieces)
        for piece in pieces:
            found = True
            yield piece
    if not found:
        raise _no_words(root, name, scheme)


def _cut(sentences: Iterator[Sentence], piece: Document) -> Iterator[Document]:
    size = 0
    for sentence in sentences:
        if size >= PIECE_WORDS:
            yield piece
            piece, size = Document(piece.title, [], "", FORMAT, continued=True), 0
        piece.sentences.append(sentence)
        size += len(sentence.words)
    if size:
        yield piece


def _no_words(root: Element, name: str, scheme: Scheme) -> NoWordsError:
    for holder, place in _BESIDE_THE_TEXT.items():
        content = (str(each.xpath("string()")) for each in root.iter(f"{{*}}{holder}"))
        if has_syriac_words(scheme) and any(map(has_syriac, content)):
            return NoWordsError(
                f"{name} has Syriac only in {place}, and none in its running text, so nothing was "
                "read. To annotate that Syriac, copy it into a text file.",
                f"Syriac only in {place}",
            )
    body = " ".join(str(text.xpath("string()")) for text in root.iter("{*}text"))
    return nothing_found(name, tokeniser_for(scheme).language, likely_cause(body))


def _is_outermost(text: Element) -> bool:
    parent = text.getparent()
    is_in_tei = parent is not None and local_name(parent) in ("TEI", "TEI.2")
    return is_in_tei and next(text.itersiblings("{*}text", preceding=True), None) is None


def _notices(running: RunningText) -> list[str]:
    return [
        _UNFOLLOWED.get(name)
        or f"Nuhara does not know the markup “{name}”, and read what it holds as text."
        for name in running.unknown
    ]


def _sentences(
    running: RunningText, scheme: Scheme, name: str, first_piece: Document
) -> Iterator[Sentence]:
    tokeniser, labels = tokeniser_for(scheme), LabelReader(scheme)
    text, readable = running.text, running.readable
    refs, boundaries = iter(running.refs), iter(running.boundaries)
    ref, (next_ref_at, next_ref) = "", next(refs, (len(text), ""))
    last = Boundary(len(text))
    boundary, upcoming = Boundary(0), next(boundaries, last)
    words: list[Word] = []
    numbers, syriac = count(1), has_syriac_words(scheme)
    to = EDITION_PLACE if isinstance(running, Edition) and running.differs else PLAIN_PLACE
    marks = {each.start: each for each in running.marked}
    # Most words need nothing but making. These are the offsets at which there is more to do.
    began = sentence_end = due = 0

    @lru_cache(maxsize=1 << 12)
    def punctuation(written: str, form: str = "") -> tuple[str, bool]:
        """Only in other languages does the word before a dot decide whether it is a stop."""
        return readable(written), tokeniser.ends_sentence(form, readable(written))

    def finished(end: int) -> list[Sentence]:
        if end - began > WORD_CHARACTERS:
            check_words([word.form for word in words], name)
        if boundary.whole or len(words) <= LONGEST_PERIOD:
            number = next(numbers)
            return [Sentence(boundary.label or str(number), words)]
        return [Sentence(str(next(numbers)), line) for line in by_lines(words)]

    spans = chain(chain.from_iterable(_spans(running, tokeniser)), [(len(text), 0)])
    for (start, end), (following, _) in pairwise(spans):
        if start >= due:
            if start >= sentence_end or len(words) >= LONGEST_SENTENCE:
                if words:
                    yield from finished(start)
                else:
                    before = readable(text[:start])
                    first_piece.before = before if running.exact else before.lstrip()
                while upcoming.at <= start:
                    boundary, upcoming = upcoming, next(boundaries, last)
                words, began, sentence_end = [], start, upcoming.at
            while next_ref_at <= start:
                ref, (next_ref_at, next_ref) = next_ref, next(refs, (len(text), ""))
            # No word is shorter than one character.
            due = min(sentence_end, next_ref_at, start + LONGEST_SENTENCE - len(words))
        form, after = text[start:end], text[end:following]
        if after != " ":
            after, is_stop = punctuation(after) if syriac else punctuation(after, form)
            if is_stop and not boundary.whole:
                sentence_end = due = 0
        words.append(Word(form, after, ref, f"{start}{to}{end}"))
        if marks and (marked := marks.get(start)):
            words[-1].form = running.form(start, end)
            _read_marked(words[-1], marked, labels, scheme, name)
    if words:
        yield from finished(len(text))


def _spans(running: RunningText, tokeniser: Tokeniser) -> Iterator[Iterable[tuple[int, int]]]:
    """The marked words as they are marked, and those that the tokeniser finds between them."""
    # TEI has markup for the end of a line, so there a slash is never one.
    text, at = running.text.replace("/", " "), 0
    for marked in [*running.marked, None]:
        limit = marked.start if marked else len(running.text)
        matches = tokeniser.word.finditer(text, at, limit)
        if first := next(matches, None):
            yield map(type(first).span, chain([first], matches))  # type: ignore[attr-defined]
        if marked:
            yield [(marked.start, marked.end)]
            at = marked.end


def _read_marked(
    word: Word, marked: MarkedWord, labels: LabelReader, scheme: Scheme, name: str
) -> None:
    check_version(marked.element.get("type", "").removeprefix(markup.OURS), name)
    word.notes, word.translation = tuple(marked.notes), marked.translation
    word.apparatus = marked.apparatus
    try:
        word.flags = markup.flags(marked.element)
        values = markup.values(marked.element, scheme)
        word.labels = labels.from_mapping(word.form, values)
        word.gloss = values.get(GLOSS, "") if has_glosses(scheme) else ""
    except BadValue as fault:
        raise fault.at(f"{name}, line {marked.element.sourceline}") from None
