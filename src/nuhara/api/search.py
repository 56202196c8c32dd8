"""Searching and counting by a typed query, for `Project` and the `search` command."""

from collections.abc import Iterable, Sequence
from typing import TypedDict, get_args

from sqlalchemy import Connection

from nuhara.api.common import Row
from nuhara.api.export import texts_matching
from nuhara.corpus.exporting import require_annotator
from nuhara.corpus.search import kwic
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.counts import Counts, Question, count
from nuhara.corpus.search.groupings import default_field
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search, parse_terms
from nuhara.corpus.search.subcorpus import CatalogueEntry, Subcorpus, load_catalogue
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.messages import closest, counted
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import Marks
from nuhara.progress import Progress, silent


class SearchOptions(TypedDict, total=False):
    marks: Marks
    attested: bool
    same_sentence: bool
    author: str | Sequence[str]
    date: str | int
    text: str | Sequence[str]
    certain_date: bool


def typed_search(
    store: Store,
    query: str,
    *,
    marks: Marks = "none",
    attested: bool = False,
    same_sentence: bool = False,
    author: str | Sequence[str] = (),
    date: str | int | None = None,
    text: str | Sequence[str] = (),
    certain_date: bool = False,
) -> Search:
    if marks not in get_args(Marks):
        raise NuharaError(f"marks is {marks!r}. Give one of: {', '.join(get_args(Marks))}.")
    authors, titles = ([each] if isinstance(each, str) else each for each in (author, text))
    text_ids = choose_texts(store, authors, str(date or ""), titles, certain_date)
    return Search(parse_terms(query, store.scheme), marks, text_ids, attested, same_sentence)


def typed_question(search: Search, by: Sequence[str], store: Store) -> Question:
    """Each of `by` may name several fields, with commas between them."""
    fields = [name.strip() for each in by for name in each.split(",") if name.strip()]
    return Question(search, tuple(fields or [default_field(store.scheme.columns)]))


def choose_texts(
    store: Store,
    authors: Sequence[str] = (),
    date: str | None = None,
    titles: Sequence[str] = (),
    certain: bool = False,
) -> frozenset[int] | None:
    """None for all. Authors and titles may be given in part. To choose no text is an error."""
    text_ids = frozenset(texts_matching(store, titles)) if titles else None
    if not authors and not date:
        return text_ids
    with store.read() as db:
        catalogue = load_catalogue(db)
    names = frozenset(name for part in authors for name in _authors_matching(catalogue, part))
    subcorpus = Subcorpus(names, date or "", certain, text_ids)
    if chosen := frozenset(text.id for text in catalogue if subcorpus.has(text)):
        return chosen
    undated = sum(text.years is None for text in catalogue) if date else 0
    cure = f" {counted(undated, 'text')} without a date can be given one in Texts." * bool(undated)
    raise NuharaError(
        f"No text in {store.name} meets all of this: {subcorpus.describe(catalogue)}. "
        f"Choose more widely.{cure}"
    )


def _authors_matching(catalogue: Sequence[CatalogueEntry], part: str) -> set[str]:
    """A whole name is that author alone."""
    names = {name for text in catalogue for name in text.authors}
    if part in names:
        return {part}
    if found := {name for name in names if part.casefold() in name.casefold()}:
        return found
    near = closest(part, filter(None, names))
    cure = f"The closest is {near!r}." if near else "No text has one yet. Add them in Texts."
    raise NuharaError(f"No text has {part!r} as its author. {cure}")


def find_hits(store: Store, db: Connection, search: Search, progress: Progress = silent) -> Hits:
    hits = find(db, current_index(store, progress), search)
    _check_annotator(store, db, search, hits)
    return hits


def find_counts(
    store: Store, db: Connection, question: Question, progress: Progress = silent
) -> Counts:
    counts = count(db, current_index(store, progress), question)
    _check_annotator(store, db, question.search, counts.matches)
    return counts


def _check_annotator(store: Store, db: Connection, search: Search, hits: Hits) -> None:
    """An annotator whom the project does not know is an error, and not an empty result."""
    if search.annotator and not hits.total and not {"*", "?"} & set(search.annotator):
        require_annotator(db, search.annotator, store.name)


def line_rows(lines: Iterable[kwic.Line], hits: Hits, search: Search, scheme: Scheme) -> list[Row]:
    header = kwic.table_header(scheme, hits)
    rows = (kwic.table_row(line, scheme, hits, search.annotator) for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]


def count_rows(counts: Counts, limit: int | None = None) -> list[Row]:
    header = counts.header()
    return [dict(zip(header, row, strict=True)) for row in counts.rows(limit)]
