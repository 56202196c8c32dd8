"""The disk cache of the index. It lies outside the project, and can always be made again."""

import shutil
import time
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from nuhara.corpus.search.analysis_table import AnalysisTable
from nuhara.corpus.search.change_detection import Checkpoint
from nuhara.corpus.search.columns import (
    AnalysisColumns,
    FormColumns,
    OtherAnalysisColumns,
    Vocabulary,
)
from nuhara.corpus.search.forms import Forms
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.row_lookup import RowLookup
from nuhara.corpus.search.string_table import StringTable
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.places import cache_folder
from nuhara.progress import Progress, silent

QUICK_BACKLOG = 30_000
"""So many words are read sooner than a cache is written, or a child process asked."""

_FORMAT = 4
_PROJECTS_KEPT = 5
_MAPPED_BYTES = 1 << 20


def current_index(store: Store, progress: Progress = silent) -> Index:
    """The index as the project now is, by way of the cache."""
    index = cached_index(store)
    with store.read() as db:
        backlog = index.backlog(db)
        index = index.catch_up(db, backlog, progress)
    if backlog.size > min(QUICK_BACKLOG, len(index) // 10):
        # With no room for it, searching is merely slower to start.
        with suppress(NuharaError, OSError):
            _save(index, _name(store))
    return index


def cached_index(store: Store) -> Index:
    """As it was last saved. Empty if it never was, or cannot be read."""
    empty = Index.empty(store.scheme)
    for folder in _saved(_name(store))[:1]:
        with suppress(OSError, EOFError, ValueError, KeyError):
            saved = {file.stem: _load(file) for file in folder.iterdir()}
            return _restore(saved, list(empty.vocabulary.readings.values))
    return empty


def _name(store: Store) -> str:
    return f"{_FORMAT}.{content_id(f'{store.name} {store.project_id}'):x}"


def _saved(name: str = "*") -> list[Path]:
    """Newest first."""
    return sorted(cache_folder().glob(f"index-*-{name}"), reverse=True)


def _load(file: Path) -> Any:
    """A large column takes memory only once a search has read it."""
    return np.asarray(np.load(file, "c" if file.stat().st_size > _MAPPED_BYTES else None))


def _save(index: Index, name: str) -> None:
    """Into a new folder each time, since a window may have the last one mapped."""
    with TemporaryDirectory(dir=cache_folder(), ignore_cleanup_errors=True) as scratch:
        (draft := Path(scratch, "index")).mkdir()
        for key, array in _flatten(index, "index").items():
            with replacing(draft / f"{key}.npy") as file:
                np.save(file, array)
        draft.rename(cache_folder() / f"index-{time.time_ns()}-{name}")
    for old in [*_saved(name)[1:], *_saved()[_PROJECTS_KEPT:]]:
        shutil.rmtree(old, ignore_errors=True)


def _flatten(value: Any, name: str) -> dict[str, Any]:
    if is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in fields(value)}
    if not isinstance(value, dict):
        return {name: value.points if isinstance(value, StringTable) else value}
    return {k: v for key, part in value.items() for k, v in _flatten(part, f"{name}.{key}").items()}


def _restore(saved: Any, names: list[str]) -> Index:
    def arrays(kind: Any, name: str) -> Any:
        return kind(*(saved[f"index.{name}.{each.name}"] for each in fields(kind)))

    def strings(name: str) -> StringTable:
        return StringTable(saved[f"index.vocabulary.{name}"])

    readings = AnalysisTable(
        {name: strings(f"readings.values.{name}") for name in names},
        saved["index.vocabulary.readings.ids"],
        saved["index.vocabulary.readings.table"],
    )
    spelling = saved["index.vocabulary.forms.spelling"]
    forms = Forms(strings("forms.keys"), strings("forms.spellings"), spelling)
    return Index(
        Vocabulary(readings, forms, strings("authors")),
        saved["index.text_ids"],
        saved["index.bounds"],
        arrays(RowLookup, "places"),
        arrays(FormColumns, "wording"),
        saved["index.ranks"],
        arrays(AnalysisColumns, "best"),
        arrays(OtherAnalysisColumns, "others"),
        arrays(Checkpoint, "seen"),
    )
