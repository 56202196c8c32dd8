"""Reading word tables: one written word a row."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from itertools import chain, groupby, islice, pairwise
from operator import attrgetter, itemgetter
from pathlib import Path

from nuhara.corpus.document import GLOSS, VOCALISED, Document, Metadata, Sentence, Word, has_glosses
from nuhara.corpus.formats import fingerprints
from nuhara.corpus.formats.broken_words import whole_words
from nuhara.corpus.formats.chunks import PIECE_WORDS, whole_texts
from nuhara.corpus.formats.errors import nothing_found
from nuhara.corpus.formats.escapes import unescape
from nuhara.corpus.formats.labels import (
    ABOUT,
    APPARATUS,
    METADATA,
    BadValue,
    LabelReader,
    person,
    read_flags,
    read_notes,
)
from nuhara.corpus.formats.limits import check_words
from nuhara.corpus.formats.not_syriac import SAMPLE_CHARACTERS, likely_cause
from nuhara.corpus.formats.open_brackets import with_closed_brackets
from nuhara.corpus.formats.spreadsheet.reader import (
    Sheet,
    column_name,
    file_rows,
    parse_number,
    text_rows,
    visible,
)
from nuhara.corpus.formats.tokeniser import has_syriac_words, tokenise, tokeniser_for
from nuhara.corpus.formats.word_table.layouts import OTHER_HEADINGS, REQUIRED, as_word_table
from nuhara.corpus.formats.word_table.row_order import (
    ROWS_CHECKED,
    Row,
    holds_several_texts,
    in_order,
    is_shuffled,
)
from nuhara.corpus.import_counts import Kind, was_read
from nuhara.messages import counted
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import consonants, has_syriac

CONTEXT = ("position", "ref", "before", "after", "title", "note", "flags")
"""The columns that let a text come back from a table exactly as it was."""
TRANSLATION = "translation"
_SPLIT = was_read("row of several words", "rows of several words")
_TWINS = 100
"""How many sentences with one label are compared, which keeps the work linear."""


def known_columns(scheme: Scheme) -> list[str]:
    return [*map(column_name, scheme.columns), *ABOUT, *CONTEXT, APPARATUS, *METADATA, TRANSLATION]


class WordSheet(Sheet):
    """A word table, or another table of text that was given its columns."""

    def __init__(self, name: str, rows: Iterator[tuple[int, list[str]]], scheme: Scheme) -> None:
        self.notices: list[str] = []
        self.counts: Counter[Kind] = Counter()
        rows = as_word_table(rows, scheme, self.notices, self.counts)
        self.is_converted = bool(self.notices)
        super().__init__(name, rows, REQUIRED, known_columns(scheme))


@contextmanager
def open_table(path: Path, scheme: Scheme) -> Iterator[WordSheet]:
    with closing(file_rows(path, REQUIRED, _expected(scheme))) as rows:
        yield WordSheet(path.name, rows, scheme)


def read_source(source: bytes, scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    rows = text_rows(name, io.StringIO(source.decode()), _expected(scheme))
    return read_sheet(WordSheet(name, rows, scheme), scheme, title)


def _expected(scheme: Scheme) -> list[str]:
    return [*OTHER_HEADINGS, *known_columns(scheme)]


def own_columns(sheet: Sheet, scheme: Scheme) -> dict[str, int]:
    """The headings that mean nothing here, and where each stands."""
    known = {"", *REQUIRED, *known_columns(scheme), *[GLOSS] * has_glosses(scheme)}
    # An export's vowels follow from its analyses. Another table's are a column of its own.
    if has_syriac_words(scheme) and APPARATUS in sheet.columns:
        known.add(VOCALISED)
    return {
        name if name == fingerprints.HEADING else sheet.headings[at]: at
        for at, name in enumerate(sheet.columns)
        if name not in known
    }


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    with open_table(path, scheme) as sheet:
        yield from read_sheet(sheet, scheme, path.stem)


def stream(path: Path, scheme: Scheme) -> Iterator[Document]:
    with open_table(path, scheme) as sheet:
        first = _first_piece(sheet, scheme, path.stem)
        yield from _pieces(sheet, scheme, first, _rows(sheet, scheme))


def read_sheet(sheet: WordSheet, scheme: Scheme, title: str) -> Iterator[Document]:
    """Whole texts, in their own order even if the rows have been sorted."""
    first = _first_piece(sheet, scheme, title)
    source = _rows(sheet, scheme)
    opening = list(islice(source, ROWS_CHECKED))
    rows: Iterable[Row] = chain(opening, source)
    if not is_shuffled(opening):
        return map(merge_annotators, whole_texts(_pieces(sheet, scheme, first, rows)))
    rows = list(rows)
    first.mixed = holds_several_texts(rows)
    rows = in_order(rows)
    if not first.mixed:
        first.title, first.before = rows[0].title or title, rows[0].before
        first.metadata = Metadata(*rows[0].metadata)
        first.notices.append("The rows were put in order by their sentence and position.")
    for label, group in groupby(rows, attrgetter("sentence")):
        words = [row.word for row in group]
        check_words([word.form for word in words], f"{sheet.name}, sentence {label}")
        first.sentences.append(Sentence(label, words if first.mixed else _one_a_place(words)))
    return iter([first])


def _one_a_place(words: Sequence[Word]) -> list[Word]:
    """Each annotator has a row for the same word."""
    kept = []
    for _, (word, *others) in groupby(words, attrgetter("position")):
        _add_labels([word] * len(others), others)
        kept.append(word)
    return kept


def _first_piece(sheet: WordSheet, scheme: Scheme, title: str) -> Document:
    own = tuple(own_columns(sheet, scheme))
    parts = (*scheme.columns, "entry", *(() if scheme.target == "word" else ("length",)))
    absent = tuple(name for name in parts if column_name(name) not in sheet.columns)
    piece = Document(title, [], source_format="table", own_columns=own, absent_columns=absent)
    piece.notices, piece.counts = sheet.notices, sheet.counts
    if unread := [heading for heading in own if heading != fingerprints.HEADING]:
        piece.notices.append(
            f"These columns are kept, but are not part of an analysis: {', '.join(unread)}."
        )
    return piece


def _pieces(
    sheet: WordSheet, scheme: Scheme, piece: Document, source: Iterable[Row]
) -> Iterator[Document]:
    """In verses, and in other programs' tables, a bracket may reach over several words."""
    pieces = _as_written(sheet, scheme, piece, source)
    pieces = chain([next(pieces)], pieces)
    is_foreign = sheet.is_converted or sheet.counts[_SPLIT]
    yield from with_closed_brackets(pieces) if is_foreign else pieces


def _as_written(
    sheet: Sheet, scheme: Scheme, piece: Document, source: Iterable[Row]
) -> Iterator[Document]:
    """Runs of one sentence that follow each other are merged, and others are left apart."""
    new_piece = partial(
        Document,
        source_format="table",
        own_columns=piece.own_columns,
        absent_columns=piece.absent_columns,
    )
    title = piece.title
    size = 0
    for _, group in groupby(source, attrgetter("sentence")):
        for rows in _by_title(list(group)):
            first = rows[0]
            if not size:
                piece.title, piece.before = first.title or title, first.before
            elif first.title and first.title != piece.title:
                yield piece
                piece, size = new_piece(first.title, [], first.before), 0
            elif size >= PIECE_WORDS:
                yield piece
                piece, size = new_piece(piece.title, [], continued=True), 0
            if not size and first.metadata:
                piece.metadata = Metadata(*first.metadata)
            piece.sentences.append(_sentence(sheet, rows))
            size += len(rows)
    yield piece


def merge_annotators(document: Document) -> Document:
    """Join the runs that different annotators have of one sentence, wherever they stand."""
    kept: list[Sentence] = []
    by_label: dict[str, list[Sentence]] = {}
    for sentence in document.sentences:
        earlier = by_label.setdefault(visible(sentence.label), [])
        if twin := next((each for each in earlier[:_TWINS] if _are_twins(each, sentence)), None):
            _add_labels(twin.words, sentence.words)
        else:
            earlier.append(sentence)
            kept.append(sentence)
    document.sentences = kept
    return document


def _are_twins(one: Sentence, other: Sentence) -> bool:
    if not _same_words(one.words, other.words):
        return False
    names, others = (
        {label.annotator for word in sentence.words for label in word.labels}
        for sentence in (one, other)
    )
    return bool(names and others) and names.isdisjoint(others)


def _same_words(one: Sequence[Word], other: Sequence[Word]) -> bool:
    return len(one) == len(other) and all(
        a.form == b.form or _spelling(a.form) == _spelling(b.form)
        for a, b in zip(one, other, strict=True)
    )


def _spelling(form: str) -> str:
    return consonants(form) if has_syriac(form) else visible(form)


def _add_labels(words: Iterable[Word], others: Iterable[Word]) -> None:
    for word, other in zip(words, others, strict=True):
        word.labels += other.labels
        word.notes += tuple(note for note in other.notes if note not in word.notes)
        word.gloss = word.gloss or other.gloss
        word.translation = word.translation or other.translation
        word.apparatus = word.apparatus or other.apparatus
        if other.flags:
            word.flags = tuple(sorted({*word.flags, *other.flags}))


def _by_title(rows: list[Row]) -> Iterator[list[Row]]:
    """A new title begins a new sentence, even under the same label."""
    start, title = 0, rows[0].title
    for at, row in enumerate(rows):
        if row.title and row.title != title:
            yield rows[start:at]
            start, title = at, row.title
    yield rows[start:]


def _sentence(sheet: Sheet, rows: list[Row]) -> Sentence:
    first, *others = _runs(rows)
    words = [row.word for row in first]
    check_words([word.form for word in words], f"{sheet.name}, from row {first[0].number}")
    for run in others:
        parallel = [row.word for row in run]
        if not _same_words(words, parallel):
            raise sheet.error(
                run[0].number,
                f"sentence {run[0].sentence!r} starts again with other words than it has "
                f"from row {first[0].number}",
                "Give each annotator's rows the same words, and each sentence its own label",
            )
        _add_labels(words, parallel)
    if spans := [row for row in rows if row.word.labels and row.word.labels[0].length > 1]:
        _check_spans(sheet, words, spans[0].number)
    return Sentence(rows[0].sentence, words)


def _check_spans(sheet: Sheet, words: list[Word], row: int) -> None:
    for at, word in enumerate(words):
        if any(at + label.length > len(words) for label in word.labels):
            cause = f"the span that begins with {word.form!r} runs past the end of its sentence"
            raise sheet.error(row, cause, "Shorten its length")


def _runs(rows: list[Row]) -> list[list[Row]]:
    """Each annotator's run, unless the annotators have shared one run's words between them."""
    if rows[0].position and rows[-1].position:
        starts = [at for at, row in enumerate(rows) if row.position == rows[0].position]
        runs = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
        return runs if _open_alike(runs) else [rows]
    runs = [list(run) for _, run in groupby(rows, attrgetter("annotator"))]
    if len(runs) == 1 or len({run[0].annotator for run in runs}) < len(runs):
        return [rows]
    # Named annotators with several words each, from the same first word, all meant the sentence.
    is_parallel = all(run[0].annotator and len(run) > 1 for run in runs) and _open_alike(runs, 1)
    return runs if is_parallel or _open_alike(runs) else [rows]


def _open_alike(runs: list[list[Row]], count: int = 2) -> bool:
    """Runs that open alike were meant to be alike, and any later difference is reported."""
    opening = [row.word for row in runs[0][:count]]
    return all(_same_words(opening, [row.word for row in run[:count]]) for run in runs[1:])


def _rows(sheet: WordSheet, scheme: Scheme) -> Iterator[Row]:
    given = [name for name in scheme.columns if column_name(name) in sheet.columns]
    read_labels = LabelReader(scheme, given).read
    values = _cells_of(sheet, [column_name(name) for name in given])
    about, context = _cells_of(sheet, ABOUT), _cells_of(sheet, [*REQUIRED, *CONTEXT])
    own = own_columns(sheet, scheme).items()
    is_translated = TRANSLATION in sheet.columns and TRANSLATION not in scheme
    translation_at = sheet.columns.index(TRANSLATION) if is_translated else -1
    gloss_at = sheet.columns.index(GLOSS) if GLOSS in sheet.columns and has_glosses(scheme) else -1
    apparatus_at = sheet.columns.index(APPARATUS) if APPARATUS in sheet.columns else -1
    details_of_text = _cells_of(sheet, METADATA)
    syriac = has_syriac_words(scheme)
    sentence, leading, passed_over = "", "", []
    word: Word | None = None
    for number, cells in sheet:
        cells.append("")
        label, form, position, ref, before, after, title, note, flags = context(cells)
        # People write a label once, or merge its cells, and mean it for the rows below.
        if label and label != sentence and visible(label) != visible(sentence):
            sentence = label
        if not form or not sentence:
            missing = "sentence" if form else "word"
            raise sheet.error(number, f"the {missing} is empty", "Fill it in, or delete the row")
        if syriac and not consonants(form).strip("-") and not position:
            passed_over.append(number)
            if word:
                word.after += form + " "
            else:
                leading += form + " "
            continue
        details, previous = about(cells), word
        word = Word(form, unescape(after) if after else " ", ref, position=_position(position))
        try:
            word.labels = read_labels(form, values(cells), *details)
            if note or flags:
                word.notes, word.flags = read_notes(note), read_flags(flags)
        except BadValue as fault:
            raise fault.at(f"{sheet.name}, row {number}") from None
        word.gloss, word.translation = cells[gloss_at], cells[translation_at]
        if cells[apparatus_at]:
            word.apparatus = read_notes(cells[apparatus_at])
        metadata = details_of_text(cells) if title else ()
        if own:
            word.extra = tuple((heading, cells[at]) for heading, at in own if cells[at])
        before, leading = unescape(before) if before else leading, ""
        row = Row(number, sentence, person(details[3]), position, before, title, word, metadata)
        if (
            position
            or not syriac
            or word.labels
            or not (_SPLIT in sheet.counts or len(form.split()) > 1)
        ):
            yield row
        else:
            rows = _one_for_each_word(row, sheet.counts)
            if previous:
                previous.after += rows[0].before.removeprefix(before)
            yield from rows
            word = rows[-1].word
    if word is None:
        language = tokeniser_for(scheme).language
        raise nothing_found(sheet.name, language, likely_cause(leading[:SAMPLE_CHARACTERS]))
    if passed_over:
        sheet.notices.append(
            f"{counted(len(passed_over), 'row')} with no Syriac letter, from row {passed_over[0]}, "
            "stayed in the text as punctuation."
        )


def _one_for_each_word(row: Row, counts: Counter[Kind]) -> list[Row]:
    """For a row that holds a verse. Its other cells go with its first word."""
    cell = row.word
    before, words = tokenise(cell.form)
    if not words:
        return [row]
    words = whole_words(words, counts)
    counts[_SPLIT] += len(words) > 1
    words[-1].after += cell.after
    cell.form, cell.after = words[0].form, words[0].after
    for word in (cell, *words):
        word.ref = cell.ref or row.sentence
    rest = (row._replace(before="", word=word) for word in words[1:])
    return [row._replace(before=row.before + before), *rest]


@lru_cache(maxsize=1 << 10)
def _position(cell: str) -> int | None:
    number = parse_number(cell) if cell else None
    return int(number) if number is not None and number >= 0 and number.is_integer() else None


def _cells_of(sheet: Sheet, names: Sequence[str]) -> Callable[[list[str]], tuple[str, ...]]:
    """Picks those columns from a row. Its last cell, which is empty, stands in for absent ones."""
    places = [sheet.columns.index(name) if name in sheet.columns else -1 for name in names]
    if len(places) > 1:
        return itemgetter(*places)
    return lambda cells: tuple(cells[at] for at in places)
