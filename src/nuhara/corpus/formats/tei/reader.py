"""Reading TEI. A word's `place` is its start and end in the document's running text."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, pairwise
from pathlib import Path

from lxml import etree

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.formats import safe_xml
from nuhara.corpus.formats.chunks import PIECE_WORDS, whole_texts
from nuhara.corpus.formats.errors import check_version, nothing_found, reading
from nuhara.corpus.formats.labels import BadValue, LabelReader
from nuhara.corpus.formats.limits import LONGEST_SENTENCE, check_words
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tei import markup
from nuhara.corpus.formats.tei.running_text import Boundary, MarkedWord, RunningText
from nuhara.corpus.formats.tokeniser import Tokeniser, by_lines, has_syriac_words, tokeniser_for
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme

FORMAT = "tei"


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    return whole_texts(stream(path, scheme))


def stream(path: Path, scheme: Scheme) -> Iterator[Document]:
    with reading(path):
        safe_xml.check_size(path.stat().st_size, path.name)
        source = path.read_bytes()
    return _pieces(source, scheme, path.name, path.stem)


def read_source(source: bytes, scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    return whole_texts(_pieces(source, scheme, name, title))


def _pieces(source: bytes, scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    root = safe_xml.parse(source, name)
    texts = [text for text in root.iter("{*}text") if _is_outermost(text)]
    if not texts:
        raise NuharaError(
            f"{name} is XML but not TEI: it has no <text> inside <TEI> (its root is "
            f"<{local_name(root)}>). Convert it to TEI, or save its words as plain text."
        )
    found = False
    for text in texts:
        tei = next(text.iterancestors())
        own_source = (
            source if tei is root else etree.tostring(tei, encoding="utf-8", with_tail=False)
        )
        running = RunningText(text, has_syriac_words(scheme))
        piece = Document(_title(tei) or title, [], "", FORMAT, own_source, _notices(running))
        size = 0
        for sentence in _sentences(running, scheme, name, piece):
            if size >= PIECE_WORDS:
                yield piece
                piece, size = Document(piece.title, [], "", FORMAT, continued=True), 0
            piece.sentences.append(sentence)
            size += len(sentence.words)
        if size:
            found = True
            yield piece
    if not found:
        raise nothing_found(name, tokeniser_for(scheme).language)


def _is_outermost(text: Element) -> bool:
    parent = text.getparent()
    is_in_tei = parent is not None and local_name(parent) in ("TEI", "TEI.2")
    return is_in_tei and next(text.itersiblings("{*}text", preceding=True), None) is None


def _title(tei: Element) -> str:
    title = tei.find("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}title")
    return "" if title is None else " ".join("".join(map(str, title.itertext())).split())


def _notices(running: RunningText) -> list[str]:
    def listed(counts: Counter[str]) -> str:
        return ", ".join(f"{count:,} <{name}>" for name, count in counts.most_common())

    notices = []
    if running.left_out:
        notices.append(
            "Notes, variants, editors' headings and passages in other languages are not annotated, "
            f"and stay in a TEI export: {listed(running.left_out)}."
        )
    if running.unknown:
        notices.append(f"Markup that is not supported was read as text: {listed(running.unknown)}.")
    return notices


def _sentences(
    running: RunningText, scheme: Scheme, name: str, first_piece: Document
) -> Iterator[Sentence]:
    tokeniser, labels = tokeniser_for(scheme), LabelReader(scheme)
    text, readable = running.text, running.readable
    refs, boundaries = iter(running.refs), iter(running.boundaries)
    ref, (next_ref_at, next_ref) = "", next(refs, (math.inf, ""))
    boundary, upcoming = Boundary(0), next(boundaries, None)
    words: list[Word] = []
    numbers, ended = count(1), True

    def finished() -> Iterator[Sentence]:
        check_words([word.form for word in words], name)
        for group in [words] if boundary.whole else by_lines(words):
            number = next(numbers)
            yield Sentence(boundary.label or str(number), group)

    spans = chain(_spans(running, tokeniser), [(len(text), 0, None)])
    for (start, end, marked), (following, _, _) in pairwise(spans):
        if not words:
            before = readable(text[:start])
            first_piece.before = before if running.exact else before.lstrip()
        if ended or (upcoming and upcoming.at <= start):
            if words:
                yield from finished()
            words = []
            while upcoming and upcoming.at <= start:
                boundary, upcoming = upcoming, next(boundaries, None)
        while next_ref_at <= start:
            ref, (next_ref_at, next_ref) = next_ref, next(refs, (math.inf, ""))
        word = Word(text[start:end], text[end:following], ref, f"{start}-{end}")
        words.append(word)
        ended = len(words) >= LONGEST_SENTENCE
        if word.after != " ":
            word.after = readable(word.after)
            ended = ended or (not boundary.whole and tokeniser.ends_sentence(word.form, word.after))
        if marked:
            word.form = readable(word.form)
            _read_marked(word, marked, labels, scheme, name)
    if words:
        yield from finished()


def _spans(
    running: RunningText, tokeniser: Tokeniser
) -> Iterator[tuple[int, int, MarkedWord | None]]:
    """The marked words as they are marked, and those that the tokeniser finds between them."""
    at = 0
    for marked in [*running.marked, None]:
        limit = marked.start if marked else len(running.text)
        for match in tokeniser.word.finditer(running.text, at, limit):
            yield match.start(), match.end(), None
        if marked:
            yield marked.start, marked.end, marked
            at = marked.end


def _read_marked(
    word: Word, marked: MarkedWord, labels: LabelReader, scheme: Scheme, name: str
) -> None:
    check_version(marked.element.get("type", "").removeprefix(markup.OURS), name)
    word.notes, word.translation = tuple(marked.notes), marked.translation
    try:
        word.flags = markup.flags(marked.element)
        word.labels = labels.from_mapping(word.form, markup.values(marked.element, scheme))
    except BadValue as fault:
        raise fault.at(f"{name}, line {marked.element.sourceline}") from None
