"""Writing word tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, repeat
from pathlib import Path

from nuhara.corpus.document import GLOSS, VOCALISED, Document, Label, Sentence, Word, has_glosses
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
from nuhara.corpus.formats.spreadsheet.reader import column_name
from nuhara.corpus.formats.spreadsheet.writer import SEPARATORS, as_cell, header_line, write_rows
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.formats.word_table.layouts import REQUIRED
from nuhara.corpus.formats.word_table.reader import CONTEXT, TRANSLATION
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

_REMEMBERED = 1 << 14
_NO_ANALYSIS = Analysis()
_NUMBERS = {"confidence": float, "length": int, "position": int}


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    documents = with_distinct_labels(documents)
    if options.extension in SEPARATORS:
        write_lines(map(LineFormatter(options), documents), path, options)
    else:
        write_rows(path, options.extension, header(options), _worksheet_rows(documents, options))


def as_dicts(
    documents: Iterable[Document],
    scheme: Scheme,
    glosses: Glosses | None,
    vowels: str | None = None,
) -> list[dict[str, str | float | None]]:
    """The table's rows, with numbers as numbers and with its text's title in every row."""
    table: list[dict[str, str | float | None]] = []
    title = ""
    for document in with_distinct_labels(documents):
        options = ExportOptions(
            scheme, "", glosses, document.own_columns, tradition_for(scheme, vowels)
        )
        names = header(options)
        title = title if document.continued else document.title
        for cells in _rows(
            options.completed(document), options, str, partial(_values, columns=scheme.columns)
        ):
            row = dict(zip(names, map(str, cells), strict=True))
            numbers = {
                name: kind(row[name]) if row[name] else None
                for name, kind in _NUMBERS.items()
                if name in row and name not in options.own_columns
            }
            table.append({**row, **numbers, "title": title})
    return table


def write_lines(rendered: Iterable[bytes], path: Path, options: ExportOptions) -> None:
    with path.open("wb") as file:
        file.write(header_line(header(options), SEPARATORS[options.extension]).encode())
        file.writelines(rendered)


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
    """Turns a text, or a piece of one, into the lines of a TSV or CSV file."""

    def __init__(self, options: ExportOptions) -> None:
        separator = SEPARATORS[options.extension]
        self._join = separator.join
        cell = lru_cache(maxsize=_REMEMBERED)(partial(as_cell, separator=separator))

        @lru_cache(maxsize=_REMEMBERED)
        def tags(analysis: Analysis) -> tuple[str]:
            return (self._join(map(cell, _values(analysis, options.scheme.columns))),)

        self._rows = partial(_rows, options=options, cell=cell, tags=tags)

    def __call__(self, document: Document) -> bytes:
        return "\n".join([*map(self._join, self._rows(document)), ""]).encode()


def with_distinct_labels(documents: Iterable[Document]) -> Iterator[Document]:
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
) -> Iterator[list[str | float]]:
    tags = lru_cache(maxsize=_REMEMBERED)(partial(_values, columns=options.scheme.columns))
    numeric = [at for at, name in enumerate(header(options)) if name in ("confidence", "position")]
    for document in documents:
        for row in _rows(document, options, str, tags):
            cells: list[str | float] = list(row)
            for at in numeric:
                cells[at] = row[at] and float(row[at])
            yield cells


def _rows(
    document: Document,
    options: ExportOptions,
    cell: Callable[[str], str],
    tags: Callable[[Analysis], Sequence[str]],
) -> Iterator[tuple[str, ...]]:
    """The table is made a column at a time, which keeps most of the looping out of Python."""
    names: list[str] = []
    positions: list[int] = []
    words: list[Word] = []
    labels: list[Label] = []
    for sentence in document.sentences:
        for annotator, run in runs_of(sentence.words):
            names += [cell(sentence.label)] * len(run)
            positions += range(len(run))
            words += sentence.words
            labels += [label or Label(_NO_ANALYSIS, annotator=annotator) for label in run]
    opening = ["", ""] if document.continued else [escape(document.before), document.title]
    before, title = ([cell(text)] + [""] * (len(words) - 1) for text in opening)
    numbers = [str(number) for number in range(max(positions, default=0) + 1)]
    about: list[Iterable[str]] = [
        [label.entry and cell(label.entry) for label in labels],
        ["" if label.analysis is _NO_ANALYSIS else label.status for label in labels],
        [confidence_text(label.confidence) for label in labels],
        [label.annotator and cell(label.annotator) for label in labels],
        ("" if label.length == 1 else str(label.length) for label in labels),
    ]
    columns: list[Iterable[str]] = [
        names,
        map(cell, [word.form for word in words]),
        *zip(*map(tags, [label.analysis for label in labels]), strict=True),
        *about[: _about_width(options)],
        [numbers[position] for position in positions],
        map(cell, [word.ref for word in words]),
        before,
        ["" if word.after == " " else cell(escape(word.after) or NOTHING) for word in words],
        title,
        [cell(NOTE_SEPARATOR.join(word.notes)) if word.notes else "" for word in words],
        [cell(" ".join(word.flags)) if word.flags else "" for word in words],
    ]
    if _has_vocalised(options):
        columns.append([word.vocalised and cell(word.vocalised) for word in words])
    if has_glosses(options.scheme):
        columns.append([word.gloss and cell(word.gloss) for word in words])
    if _has_translation(options):
        columns.append([word.translation and cell(word.translation) for word in words])
    columns.append([cell(NOTE_SEPARATOR.join(w.apparatus)) if w.apparatus else "" for w in words])
    columns += [chain([cell(value)], repeat("")) for value in document.metadata]
    extras = [word.extra for word in words]
    for heading in options.own_columns:
        written = {extra: cell(dict(extra).get(heading, "")) for extra in set(extras)}
        columns.append([written[extra] for extra in extras])
    return zip(*columns, strict=False)


def _values(analysis: Analysis, columns: Sequence[str]) -> list[str]:
    return list(map(analysis.as_dict().get, columns, repeat("")))


def _about_width(options: ExportOptions) -> int:
    """The last of `ABOUT` is the length, which a word does not have."""
    return len(ABOUT) - (options.scheme.target == "word")
