"""Writing word tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.document import (
    CACHED_ANALYSES,
    GLOSS,
    VOCALISED,
    Document,
    Label,
    Sentence,
    Word,
    has_glosses,
)
from nuhara.corpus.formats.escapes import NOTHING, escape
from nuhara.corpus.formats.export_options import ExportOptions, Glosses, tradition_for
from nuhara.corpus.formats.labels import (
    ABOUT,
    APPARATUS,
    METADATA,
    NOTE_SEPARATOR,
    confidence_text,
    runs_of,
)
from nuhara.corpus.formats.rendering import rendered
from nuhara.corpus.formats.spreadsheet.reader import column_name
from nuhara.corpus.formats.spreadsheet.writer import (
    SEPARATORS,
    as_cell,
    encoded_cells,
    header_line,
    write_rows,
)
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.formats.word_table.layouts import REQUIRED
from nuhara.corpus.formats.word_table.reader import CONTEXT, TRANSLATION
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

_NO_ANALYSIS = Analysis()
_NUMBERS = {"confidence": float, "length": int, "position": int}
# No UTF-8 text has these bytes, so they can stand for what only the whole table settles.
_LABEL, _TITLE = b"\xff", b"\xfe"


class Lines(NamedTuple):
    """A text, or a piece of one, as lines of a TSV or CSV file."""

    title: str | None
    """None if it continues a text."""
    labels: list[str]
    sentences: list[bytes]


class _Columns(NamedTuple):
    """A text's cells, a column at a time, which keeps most of the looping out of Python."""

    sizes: list[int]
    """How many rows each sentence has."""
    forms: list[str]
    analyses: list[Analysis]
    before_title: list[Sequence[str]]
    after_title: list[Sequence[str]]
    """A column that is short has empty cells from there on."""


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    if render := renderer(options):
        _write_lines((lines for _, lines in rendered(documents, render)), path, options)
    else:
        write_rows(path, options.extension, header(options), _worksheet_rows(documents, options))


def renderer(options: ExportOptions) -> "LineFormatter | None":
    return LineFormatter(options) if options.extension in SEPARATORS else None


def as_dicts(
    documents: Iterable[Document],
    scheme: Scheme,
    glosses: Glosses | None,
    vowels: str | None = None,
) -> list[dict[str, str | float | None]]:
    """The table's rows, with numbers as numbers and with its text's title in every row."""
    table: list[dict[str, str | float | None]] = []
    title, tags = "", _tag_cells(scheme)
    for document in _with_distinct_labels(documents):
        options = ExportOptions(
            scheme, "", glosses, document.own_columns, tradition_for(scheme, vowels)
        )
        names = header(options)
        title = title if document.continued else document.title
        cells = _cells(options.completed(document), options, tags)
        columns: dict[str, Iterable[str | float | None]] = {"title": repeat(title)}
        for name, column in zip(names, cells, strict=False):
            kind = None if name in options.own_columns else _NUMBERS.get(name)
            columns.setdefault(name, _numbers(column, kind, None) if kind else column)
        columns["status"] = map(str, columns["status"])
        rows = zip(*map(columns.__getitem__, dict.fromkeys(names)), strict=False)
        table += map(dict, map(zip, repeat(tuple(dict.fromkeys(names))), rows))
    return table


def _write_lines(pieces: Iterable[Lines], path: Path, options: ExportOptions) -> None:
    separator = SEPARATORS[options.extension]
    titles, labels = _Neighbours(), _Neighbours()
    with path.open("wb") as file:
        file.write(header_line(header(options), separator).encode())
        for piece in pieces:
            names = encoded_cells(list(map(labels.next, piece.labels)), separator)
            sentences = list(map(bytes.replace, piece.sentences, repeat(_LABEL), names))
            title = "" if piece.title is None else titles.next(piece.title)
            if sentences:
                sentences[0] = sentences[0].replace(_TITLE, as_cell(title, separator).encode())
            file.write(b"".join(sentences))


def header(options: ExportOptions) -> list[str]:
    return [
        *REQUIRED,
        *options.scheme.columns,
        *ABOUT[: _about_width(options)],
        *CONTEXT,
        *[VOCALISED] * _has_vocalised(options),
        *[GLOSS] * has_glosses(options.scheme),
        *[TRANSLATION] * _has_translation(options),
        APPARATUS,
        *METADATA,
        *_own_headings(options),
    ]


def _has_vocalised(options: ExportOptions) -> bool:
    return has_syriac_words(options.scheme)


def _own_headings(options: ExportOptions) -> list[str]:
    """A user's own column may have the name that the vowels' column has."""
    taken = VOCALISED if _has_vocalised(options) else None
    return [f"own {each}" if column_name(each) == taken else each for each in options.own_columns]


def _has_translation(options: ExportOptions) -> bool:
    """A scheme may have a field of that name."""
    return TRANSLATION not in options.scheme


class LineFormatter:
    def __init__(self, options: ExportOptions) -> None:
        self._options, self._separator = options, SEPARATORS[options.extension]
        self._join = self._separator.encode().join
        self._tags: dict[Analysis, bytes] = {}

    def __call__(self, document: Document) -> Lines:
        columns = _columns(document, self._options)
        rows = zip(
            repeat(_LABEL),
            encoded_cells(columns.forms, self._separator),
            self._joined_tags(columns.analyses),
            *map(self._encoded, columns.before_title),
            chain([_TITLE], repeat(b"")),
            *map(self._encoded, columns.after_title),
            strict=False,
        )
        lines = map(self._join, rows)
        return Lines(
            None if document.continued else document.title,
            [sentence.label for sentence in document.sentences if sentence.words],
            [b"\n".join([*islice(lines, size), b""]) for size in columns.sizes if size],
        )

    def _encoded(self, column: Sequence[str]) -> Iterable[bytes]:
        if not any(column):
            return repeat(b"")
        return chain(encoded_cells(column, self._separator), repeat(b""))

    def _joined_tags(self, analyses: Sequence[Analysis]) -> list[bytes]:
        if len(self._tags) > CACHED_ANALYSES:
            self._tags.clear()
        known = self._tags.get
        return [known(analysis) or self._new_tags(analysis) for analysis in analyses]

    def _new_tags(self, analysis: Analysis) -> bytes:
        values = _values(analysis, self._options.scheme.columns)
        self._tags[analysis] = joined = self._join(encoded_cells(values, self._separator))
        return joined


def _with_distinct_labels(documents: Iterable[Document]) -> Iterator[Document]:
    """Number a title or label that repeats the one before, or the two would be read as one."""
    title, label = _Neighbours(), _Neighbours()
    for document in documents:
        sentences = [
            Sentence(label.next(each.label), each.words)
            for each in document.sentences
            if each.words
        ]
        name = document.title if document.continued else title.next(document.title)
        yield replace(document, title=name, sentences=sentences)


class _Neighbours:
    def __init__(self) -> None:
        self._given = self._last = ""
        self._repeats = 1

    def next(self, name: str) -> str:
        name = name.strip() or "?"
        self._repeats = self._repeats + 1 if name in (self._given, self._last) else 1
        self._given = name
        self._last = name if self._repeats == 1 else f"{name} ({self._repeats})"
        return self._last


def _worksheet_rows(
    documents: Iterable[Document], options: ExportOptions
) -> Iterator[Sequence[str | float | None]]:
    tags = _tag_cells(options.scheme)
    for document in _with_distinct_labels(documents):
        columns = [
            _numbers(column, float, "") if name in ("confidence", "position") else column
            for name, column in zip(header(options), _cells(document, options, tags), strict=False)
        ]
        yield from zip(*columns, strict=False)


def _numbers(
    column: Iterable[str], kind: Callable[[str], float], empty: str | None
) -> Iterator[str | float | None]:
    return (kind(cell) if cell else empty for cell in column)


def _tag_cells(scheme: Scheme) -> Callable[[Analysis], Sequence[str]]:
    return lru_cache(maxsize=CACHED_ANALYSES)(partial(_values, columns=scheme.columns))


def _cells(
    document: Document, options: ExportOptions, tags: Callable[[Analysis], Sequence[str]]
) -> list[Iterable[str]]:
    """Each of the header's columns. The first has an end, and others may have none."""
    columns = _columns(document, options)
    labels = (sentence.label for sentence in document.sentences)
    title = [] if document.continued else [document.title]
    rest = (*columns.before_title, title, *columns.after_title)
    fields = list(zip(*map(tags, columns.analyses), strict=True))
    return [
        chain.from_iterable(map(repeat, labels, columns.sizes)),
        columns.forms,
        *(fields or [()] * len(options.scheme.columns)),
        *(chain(column, repeat("")) for column in rest),
    ]


def _columns(document: Document, options: ExportOptions) -> _Columns:
    sizes, positions, words, labels = _rows(document)
    numbers = [str(number) for number in range(max(sizes, default=0))]
    about: list[Sequence[str]] = [
        [label.entry for label in labels],
        ["" if label.analysis is _NO_ANALYSIS else label.status for label in labels],
        [confidence_text(label.confidence) for label in labels],
        [label.annotator for label in labels],
    ]
    if len(about) < _about_width(options):
        about.append(["" if label.length == 1 else str(label.length) for label in labels])
    before_title = [
        *about,
        [numbers[position] for position in positions],
        [word.ref for word in words],
        [] if document.continued else [escape(document.before)],
        ["" if word.after == " " else escape(word.after) or NOTHING for word in words],
    ]
    rest: list[Sequence[str]] = [
        [NOTE_SEPARATOR.join(word.notes) if word.notes else "" for word in words],
        [" ".join(word.flags) if word.flags else "" for word in words],
    ]
    if _has_vocalised(options):
        rest.append([word.vocalised for word in words])
    if has_glosses(options.scheme):
        rest.append([word.gloss for word in words])
    if _has_translation(options):
        rest.append([word.translation for word in words])
    rest.append([NOTE_SEPARATOR.join(word.apparatus) if word.apparatus else "" for word in words])
    rest += [[value] for value in document.metadata]
    extras = [dict(word.extra) for word in words] if options.own_columns else []
    rest += [[extra.get(heading, "") for extra in extras] for heading in options.own_columns]
    forms, analyses = [word.form for word in words], [label.analysis for label in labels]
    return _Columns(sizes, forms, analyses, before_title, rest)


def _rows(document: Document) -> tuple[list[int], Iterable[int], list[Word], list[Label]]:
    """Each sentence's number of rows, and each row's position, word and label."""
    words = list(document.words())
    labels = [word.labels[0] for word in words if len(word.labels) == 1]
    if len(labels) == len(words):
        sizes = [len(sentence.words) for sentence in document.sentences]
        return sizes, chain.from_iterable(map(range, sizes)), words, labels
    positions: list[int] = []
    sizes, words, labels = [], [], []
    for sentence in document.sentences:
        runs = runs_of(sentence.words)
        sizes.append(len(runs) * len(sentence.words))
        for annotator, run in runs:
            positions += range(len(run))
            words += sentence.words
            labels += [label or Label(_NO_ANALYSIS, annotator=annotator) for label in run]
    return sizes, positions, words, labels


def _values(analysis: Analysis, columns: Sequence[str]) -> list[str]:
    return list(map(analysis.as_dict().get, columns, repeat("")))


def _about_width(options: ExportOptions) -> int:
    """The last of `ABOUT` is the length, which a word does not have."""
    return len(ABOUT) - (options.scheme.target == "word")
