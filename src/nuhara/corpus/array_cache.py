"""Arrays that are slow to derive from a large project, kept in the cache folder."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from nuhara.corpus.store.assigned_ranges import list_assignments
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.places import cache_folder

_PROJECTS_KEPT = 5


class ArrayCache:
    """Holds one value of each of some dataclasses, whose fields are arrays."""

    def __init__(self, store: Store, name: str, *kinds: Any) -> None:
        """Give it another `name` whenever what the arrays mean changes."""
        self._name, self._kinds = name, kinds
        self._project = f"{store.name} {store.project_id}"
        if not store.is_lead:
            # What an annotator may read on a server depends on who they are and what is blind.
            with store.read() as db:
                blind = [each for each in list_assignments(db) if each.blind]
            self._project += f" {store.role} {blind}"

    def load(self) -> Sequence[Any] | None:
        """None if nothing was saved, or it cannot be read."""
        with (
            suppress(OSError, EOFError, ValueError, KeyError, BadZipFile, NuharaError),
            self._file().open("rb") as file,
        ):
            saved = np.load(file)
            return [
                kind(*(saved[f"{at}.{each.name}"] for each in fields(kind)))
                for at, kind in enumerate(self._kinds)
            ]
        return None

    def save(self, *values: Any) -> None:
        """With no room for it, the next report is merely slower."""
        arrays = {
            f"{at}.{each.name}": getattr(value, each.name)
            for at, value in enumerate(values)
            for each in fields(value)
        }
        with suppress(NuharaError, OSError):
            with replacing(self._file()) as draft:
                np.savez(draft, **arrays)
            files = sorted(cache_folder().glob(f"{self._name}-*"), key=lambda f: f.stat().st_mtime)
            for old in files[:-_PROJECTS_KEPT]:
                old.unlink()

    def _file(self) -> Path:
        return cache_folder() / f"{self._name}-{content_id(self._project):x}.npz"
