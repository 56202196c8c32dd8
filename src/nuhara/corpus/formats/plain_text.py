"""Plain text. Each word's reference is its line, or its verse where those are numbered."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.formats.broken_words import (
    SPACED,
    may_have_broken_words,
    whole_words,
)
from nuhara.corpus.formats.chunks import PIECE_WORDS, whole_texts
from nuhara.corpus.formats.errors import nothing_found
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.limits import LONGEST_SENTENCE, check_words
from nuhara.corpus.formats.not_syriac import SAMPLE_CHARACTERS, likely_cause
from nuhara.corpus.formats.numbered_verses import divide_into_verses, has_numbered_verses
from nuhara.corpus.formats.open_brackets import source_form, with_closed_brackets
from nuhara.corpus.formats.other_markup import check_is_plain
from nuhara.corpus.formats.text_files import open_text
from nuhara.corpus.formats.tokeniser import by_lines, has_syriac_words, tokeniser_for
from nuhara.corpus.import_counts import HYPHENATED, kept
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme

_CHUNK = 1 << 17
_OTHER_WORD = re.compile(r"[^\W\d_]{2,}\S*")
_OTHER_WORDS = kept("word in another script", "words in other scripts")


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    for text in whole_texts(stream(path, scheme)):
        if text.counts[HYPHENATED] or text.counts[SPACED]:
            with open_text(path) as file:
                text.unmended = file.read()
        yield text


def stream(path: Path, scheme: Scheme) -> Iterator[Document]:
    with open_text(path) as file:
        yield from pieces(iter(partial(file.read, _CHUNK), ""), scheme, path.name, path.stem)


def pieces(chunks: Iterable[str], scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    chunks, start = iter(chunks), ""
    while len(start) < SAMPLE_CHARACTERS and (chunk := next(chunks, None)) is not None:
        start += chunk
    chunks, start = chain([start], chunks), start[:SAMPLE_CHARACTERS]
    check_is_plain(start, name)
    if not has_syriac_words(scheme):
        return _pieces(chunks, scheme, name, title, start)
    found = _with_whole_words(_pieces(chunks, scheme, name, title, start))
    if has_numbered_verses(start):
        [text] = whole_texts(found)
        divide_into_verses(text)
        found = iter([text])
    return with_closed_brackets(found)


def _with_whole_words(found: Iterable[Document]) -> Iterator[Document]:
    """Also counts the words that are not Syriac, and says what they are if they are most."""
    for piece in found:
        words = list(chain.from_iterable([sentence.words for sentence in piece.sentences]))
        between = piece.before + "".join([word.after for word in words if word.after != " "])
        others = _OTHER_WORD.findall(between)
        piece.counts[_OTHER_WORDS] += len(others)
        if len(others) > len(words) and (cause := likely_cause(between)):
            piece.notices.append(f"Most of the text is not in Syriac letters. {cause}")
        if may_have_broken_words(words):
            for sentence in piece.sentences:
                sentence.words = whole_words(sentence.words, piece.counts)
        yield piece


def _pieces(
    chunks: Iterable[str], scheme: Scheme, name: str, title: str, start: str
) -> Iterator[Document]:
    tokeniser = tokeniser_for(scheme)
    piece = Document(title, [], source_format="text")
    words: list[Word] = []
    line, count, ended = 1, 0, False

    def add(groups: list[list[Word]]) -> None:
        nonlocal count
        for group in groups:
            count += 1
            piece.sentences.append(Sentence(str(count), group))

    for before, forms, afters in _tokens(chunks, scheme, name):
        if piece.sentences:
            yield piece
            piece = Document(title, [], source_format="text", continued=True)
        piece.before += before
        line += before.count("\n")
        ref = f"line {line}"
        for form, after in zip(forms, afters, strict=True):
            if ended:
                add(by_lines(words))
                words, ended = [], False
            words.append(Word(form, after, ref))
            if after == " " and len(words) < LONGEST_SENTENCE:
                continue
            longest = LONGEST_SENTENCE
            if "\n" in after:
                line += after.count("\n")
                ref, longest = f"line {line}", PIECE_WORDS
            ended = tokeniser.ends_sentence(form, after) or len(words) >= longest
    if words:
        # A text with no stop at all has only its lines to go by. Blank lines at its end are none.
        has_stop = count or tokeniser.ends_sentence(words[-1].form, words[-1].after.rstrip())
        add(by_lines(words) if has_stop else by_lines(words, longer_than=0))
    if piece.sentences:
        yield piece
    elif not count:
        raise nothing_found(name, tokeniser.language, likely_cause(start))


def _tokens(
    chunks: Iterable[str], scheme: Scheme, name: str
) -> Iterator[tuple[str, list[str], list[str]]]:
    """What precedes the text's first word, then words and what follows each, chunk by chunk."""
    split = tokeniser_for(scheme).word.split
    held, waiting = "", 0
    unread: list[str] = []
    for chunk in chunks:
        if "\0" in chunk:
            raise NuharaError(
                f"{name} is not plain UTF-8 text. Save it as UTF-8 text, and try again."
            )
        unread.append(chunk)
        waiting += len(chunk)
        if waiting < len(held):  # A long stretch with no words is not scanned over and over.
            continue
        parts = split(held + "".join(unread))
        check_words(parts[1::2], name)
        unread, waiting = [], 0
        # The chunk may end inside a word, or inside a bracket that joins the last two.
        if len(parts) > 5:
            yield parts[0], parts[1:-4:2], parts[2:-4:2]
            parts = parts[-4:]
        held = "".join(parts)
    parts = split(held + "".join(unread))
    check_words(parts[1::2], name)
    yield parts[0], parts[1::2], parts[2::2]


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for number, document in enumerate(documents):
            file.write(("\n\n" if number and not document.continued else "") + document.before)
            file.writelines(
                source_form(options.shown_form(word)) + word.after for word in document.words()
            )
