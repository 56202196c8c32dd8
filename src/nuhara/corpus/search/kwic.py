"""Keyword-in-context lines: the words around each match, read from the store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np
from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import Label, Status
from nuhara.corpus.formats.spreadsheet.writer import write_sheet
from nuhara.corpus.records import StoredWord
from nuhara.corpus.search.hits import Hits, Order
from nuhara.corpus.search.query import TRANSLATION, numbered
from nuhara.corpus.search.string_table import Numbers
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import best_annotation
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.text import sentences, texts, words
from nuhara.corpus.store.translations import line_around
from nuhara.corpus.verse import translation_of
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, silent

CONTEXT_WORDS = 8
_LINES_AT_ONCE = 1000

_SENTENCE = (
    select(sentences.c.label)
    .where(sentences.c.text_id == words.c.text_id, sentences.c.position <= words.c.position)
    .order_by(sentences.c.position.desc())
    .limit(1)
    .scalar_subquery()
)
_REFERENCES = select(words.c.id, texts.c.title, _SENTENCE).join_from(
    words, texts, texts.c.id == words.c.text_id
)


@dataclass(frozen=True, slots=True)
class Line:
    words: tuple[StoredWord, ...]
    """Those that match. There are none if they were deleted after the search."""
    before: str = ""
    match: str = ""
    after: str = ""
    title: str = ""
    sentence: str = ""
    translation: str = ""
    """Only in a search by translation."""
    marked: frozenset[int] = frozenset()
    """Nearby words that were asked for: -1 is the last of `before.split()`, and 0 the first of
    `after.split()`."""

    @property
    def reference(self) -> str:
        """As the source numbers it, or else the sentence's label."""
        return (self.words[0].ref if self.words else "") or self.sentence


def shown_label(word: StoredWord, annotator: str | None = None) -> Label | None:
    """The analysis by which a word is searched: that annotator's if there is one, or the best."""
    best = (word.annotation_by(annotator) if annotator else None) or best_annotation(word)
    suggested = word.suggestion
    if best is None:
        if suggested is None:
            return None
        return Label(suggested.analysis, Status.SUGGESTED, "", suggested.confidence)
    analysis = best.analysis
    if suggested and not best.status.is_decided:
        analysis = suggested.analysis.replace({name: analysis[name] for name in best.fixed})
    status = Status.DRAFT if best.review else best.status
    return Label(analysis, status, best.author, None, best.entry, best.length)


def load_lines(
    db: Connection, hits: Hits, rows: Numbers, context: int = CONTEXT_WORDS
) -> list[Line]:
    context = max(context, hits.reach + 1)
    around = np.add.outer(rows, np.arange(-context, hits.length + context))
    around = around.clip(0, len(hits.index) - 1)
    ids = hits.index.places.ids_at(around)
    marked = set() if hits.marked is None else set(ids[hits.marked[around]].tolist())
    written = {
        word_id: (form, after)
        for batch in batches(np.unique(ids).tolist())
        for word_id, form, after in db.execute(
            select(*words.c["id", "form", "after"]).where(words.c.id.in_(batch))
        )
    }
    matched = load_words(db, ids[:, context : context + hits.length].ravel().tolist())
    merges = Merges.load(db)
    cited = db.execute(_REFERENCES.where(words.c.id.in_(ids[:, context].tolist())))
    references = {word_id: (title, label or "") for word_id, title, label in cited}

    def running(word_ids: Sequence[int]) -> str:
        return "".join(part for each in word_ids for part in written.get(each, ()))

    lines = []
    for row in ids.tolist():
        own = row[context : context + hits.length]
        if not all(each in matched and each in written for each in own):
            lines.append(Line(()))
            continue
        before = list(takewhile((-1).__ne__, reversed(row[:context])))[::-1]
        after = list(takewhile((-1).__ne__, row[context + hits.length :]))
        form, rest = written[own[-1]]
        parts = (running(before), running(own[:-1]) + form, rest + running(after))
        earlier, match, later = (" ".join(part.split()) for part in parts)
        translation = translation_of(line_around(db, own[0])) if hits.by_translation else ""
        places = [
            -len(running(before[at:]).split()) for at, each in enumerate(before) if each in marked
        ] + [
            len((rest + running(after[:at]) + "_").split()) - 1
            for at, each in enumerate(after)
            if each in marked
        ]
        stored = tuple(merges.word(matched[each]) for each in own)
        title, sentence = references[own[0]]
        lines.append(
            Line(stored, earlier, match, later, title, sentence, translation, frozenset(places))
        )
    return lines


def stream_lines(
    db: Connection, hits: Hits, rows: Numbers, progress: Progress = silent
) -> Iterator[Line]:
    for start in range(0, len(rows), _LINES_AT_ONCE):
        progress("Writing lines", start / len(rows))
        yield from (
            line
            for line in load_lines(db, hits, rows[start : start + _LINES_AT_ONCE])
            if line.words
        )


def table_header(scheme: Scheme, hits: Hits) -> list[str]:
    """In a sequence, the later words' columns are numbered."""
    own = (*scheme.columns, "entry", "status", "confidence", "annotator")
    of_words = [numbered(name, offset) for offset in range(hits.length) for name in own]
    of_words += [TRANSLATION] * hits.by_translation
    return ["text", "sentence", "ref", "before", "match", "after", *of_words]


def table_row(
    line: Line, scheme: Scheme, hits: Hits, annotator: str | None
) -> list[str | float | None]:
    cells: list[str | float | None] = [line.title, line.sentence, line.words[0].ref]
    cells += [line.before, line.match, line.after]
    for word in line.words:
        label = shown_label(word, annotator)
        analysis = label.analysis if label else Analysis()
        cells += [analysis[name] for name in scheme.columns]
        cells += (
            [label.entry, label.status.value, label.confidence, label.annotator]
            if label
            else ["", "", None, ""]
        )
    return cells + [line.translation] * hits.by_translation


def export_lines(
    db: Connection,
    hits: Hits,
    order: Order,
    scheme: Scheme,
    path: Path,
    annotator: str | None = None,
    progress: Progress = silent,
) -> None:
    lines = stream_lines(db, hits, hits.rows(order), progress)
    rows = (table_row(line, scheme, hits, annotator) for line in lines)
    write_sheet(path, table_header(scheme, hits), rows)
