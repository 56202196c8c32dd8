"""Analysing a string or a file, with no project."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import cast

from nuhara.api.common import PathName, Row, warn_caller
from nuhara.bulk_work import collecting_seldom
from nuhara.corpus.batch import (
    annotate_documents,
    installed_glosses,
    read_pieces,
    with_installed_homographs,
)
from nuhara.corpus.document import Document
from nuhara.corpus.formats.errors import NoWordsError
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.corpus.formats.readers import read_pasted
from nuhara.corpus.formats.word_table.writer import as_dicts
from nuhara.corpus.sources.catalogue import meaning_credits
from nuhara.errors import NuharaError
from nuhara.morph.any_model import AnyModel, open_model, scheme_of

_FOR_FILES = "To analyse a file, use nuhara.analyse_file()."


def analyse(text: str, *, model: PathName | None = None, vowels: str | None = None) -> list[Row]:
    """One row for each word of the text, with the columns of a word table.

    `model` is a model file to use in place of the shipped model. `vowels`, "western" or
    "eastern", fills the column `vocalised`.
    """
    if not isinstance(text, str):
        raise TypeError(f"analyse() takes a string, not {type(text).__name__}. {_FOR_FILES}")
    analyzer = _open_model(model)
    scheme = scheme_of(analyzer)
    try:
        documents = read_pasted(text, scheme)
    except NoWordsError as error:
        raise NuharaError(f"The string has no words to analyse. {_FOR_FILES}") from error
    rows = _rows(documents, analyzer, vowels)
    warn_caller(summary_of(documents))
    return rows


def analyse_file(
    path: PathName, *, model: PathName | None = None, vowels: str | None = None
) -> list[Row]:
    """As `analyse`, for a file or a folder in any format that Nuhara reads.

    In a word table, filled cells are kept. A warning says what the reader left out.
    """
    analyzer = _open_model(model)
    scheme = scheme_of(analyzer)
    notices: list[str] = []
    pieces = read_pieces([Path(path)], scheme, notices.append)
    rows = _rows(pieces, analyzer, vowels)
    warn_caller(notices)
    return rows


def _rows(documents: Iterable[Document], analyzer: AnyModel, vowels: str | None) -> list[Row]:
    scheme = scheme_of(analyzer)
    with collecting_seldom():
        annotated = annotate_documents(documents, analyzer, scheme)
        return as_dicts(annotated, scheme, installed_glosses(), vowels)


def _open_model(path: PathName | None) -> AnyModel:
    return _shipped_model(meaning_credits()) if path is None else _load(Path(path))


@cache
def _shipped_model(_sources_of_meanings: str) -> AnyModel:
    return _load(None)


def _load(path: Path | None) -> AnyModel:
    return cast(AnyModel, with_installed_homographs(open_model(path)))
