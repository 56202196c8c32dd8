"""Reading, searching and exporting a project."""

from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import Unpack

from nuhara.api.common import PathName, Row, warn_caller
from nuhara.api.export import export_texts, texts_matching
from nuhara.api.search import (
    SearchOptions,
    count_rows,
    find_counts,
    find_hits,
    line_rows,
    typed_question,
    typed_search,
)
from nuhara.bulk_work import collecting_seldom
from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import writers
from nuhara.corpus.formats.word_table.writer import as_dicts
from nuhara.corpus.search import kwic
from nuhara.corpus.search.counts import Kind, Question
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.span import parse_span
from nuhara.corpus.store.server.address import is_server_url
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts


def open_project(location: PathName) -> "Project":
    """A `.nuhara` file, or a `postgresql://` address."""
    return Project(location)


class Project:
    """A project to read. Each call sees the latest work, and there is nothing to close."""

    def __init__(self, location: PathName) -> None:
        name = fspath(location)
        self._location = name if is_server_url(name) else Path(name).absolute()
        with Store.open(self._location) as store:
            self._name = store.name

    def __repr__(self) -> str:
        return f"<Nuhara project {self._name}>"

    def titles(self) -> list[str]:
        """The titles of its texts."""
        with Store.open(self._location) as store, store.read() as db:
            return [text.title for text in list_texts(db)]

    def rows(
        self, *, text: str | None = None, annotator: str | None = None, vowels: str | None = None
    ) -> list[Row]:
        """One row for each word, with the columns of an exported word table.

        A word has its best analysis: gold, then a person's, then the suggestion. `text` keeps only
        the texts with this in their titles, and `annotator` leaves out everyone else's work.
        `vowels`, "western" or "eastern", fills the column `vocalised`.
        """
        with Store.open(self._location) as store, collecting_seldom():
            chosen = texts_matching(store, [text] if text else [])
            writer, _ = writers.choose(Path("rows.tsv"), store.scheme, None)
            documents = export_documents(store, chosen, annotator=annotator, writer=writer)
            return as_dicts(documents, store.scheme, glosses_of(store), vowels)

    def search(self, query: str, **options: Unpack[SearchOptions]) -> list[Row]:
        """One row for each match, with the words around it.

        The query is that of `nuhara search`, such as "headword=ܐܡܪ category=noun". `marks` says
        which vowels and dots must match. `attested` leaves out words that are only restored.
        `author`, `date` and `text` choose the texts, as the command's options do.
        """
        with Store.open(self._location) as store, store.read() as db:
            search = typed_search(store, query, **options)
            hits = find_hits(store, db, search)
            lines = kwic.stream_lines(db, hits, hits.rows(Order("text")))
            return line_rows(lines, hits, search, store.scheme)

    def counts(self, by: str, query: str = "*", **options: Unpack[SearchOptions]) -> list[Row]:
        """One row for each value of the field `by` among the matches, or among all words."""
        with Store.open(self._location) as store:
            return _counted(
                store, typed_question(typed_search(store, query, **options), [by], store)
            )

    def collocates(
        self, query: str, *, by: str = "", span: int | str = 5, **options: Unpack[SearchOptions]
    ) -> list[Row]:
        """The words within `span` of the matches, by log-likelihood. "+3" is only after them."""
        with Store.open(self._location) as store:
            question = typed_question(typed_search(store, query, **options), [by], store)
            near = replace(question, kind=Kind.COLLOCATES, span=parse_span(str(span)))
            return _counted(store, near)

    def keywords(
        self, query: str = "*", *, by: str = "", **options: Unpack[SearchOptions]
    ) -> list[Row]:
        """What is more frequent in the chosen texts than in the others, by log-likelihood."""
        with Store.open(self._location) as store:
            question = typed_question(typed_search(store, query, **options), [by], store)
            return _counted(store, replace(question, kind=Kind.KEYWORDS))

    def export(
        self,
        path: PathName,
        *,
        text: str | None = None,
        annotator: str | None = None,
        format: str | None = None,
        vowels: str | None = None,
    ) -> None:
        """Write the texts in the format that the file's extension or `format` names.

        The other arguments are as for `rows`. A warning says what the format cannot hold.
        """
        losses: list[str] = []
        with Store.open(self._location) as store, collecting_seldom():
            parts = [text] if text else []
            export_texts(
                store,
                Path(path),
                parts,
                annotator=annotator,
                format=format,
                vowels=vowels,
                warn=losses.append,
            )
        warn_caller(losses)


def _counted(store: Store, question: Question) -> list[Row]:
    with store.read() as db:
        return count_rows(find_counts(store, db, question))
