"""Annotations made while a project's server is away, kept on this computer until it returns."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import make_url

from nuhara.corpus.document import Status
from nuhara.corpus.records import Annotation, Suggestion, WordGloss
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.morph.analysis import Analysis
from nuhara.places import data_folder

_FORMAT = 1


@dataclass(frozen=True, slots=True)
class PendingWrite:
    """One call of `Editor.annotate`."""

    label: str
    made: Mapping[int, Annotation | None]
    focus: int | None
    commit: int | None
    permanent: bool
    glosses: Mapping[int, WordGloss | None]


class Outbox:
    def __init__(self, store: Store, author: str) -> None:
        # Not by the address, which changes when its user cures a refused certificate.
        url = make_url(store.location)
        self._path = _file(f"{store.project_id} {url.database}", author)
        # Nuhara's first release did name the file by the address.
        for address in (url, url.difference_update_query(["sslmode", "sslrootcert"])):
            earlier = _file(address.render_as_string(), author)
            if earlier.exists() and not self._path.exists():
                earlier.rename(self._path)
        self.waiting: list[PendingWrite] = []
        if self._path.exists():
            stored = json.loads(self._path.read_text(encoding="utf-8"))
            if stored["format"] > _FORMAT:
                raise NuharaError(f"{self._path} has work from a newer Nuhara. Update Nuhara.")
            self.waiting = [_pending_write(each) for each in stored["waiting"]]

    def add(self, write: PendingWrite) -> None:
        self._save([*self.waiting, write])

    def remove_first(self) -> None:
        self._save(self.waiting[1:])

    def _save(self, waiting: list[PendingWrite]) -> None:
        if waiting:
            stored = {"format": _FORMAT, "waiting": [asdict(each) for each in waiting]}
            with replacing(self._path) as draft:
                draft.write_text(json.dumps(stored, default=sorted), encoding="utf-8")
        else:
            self._path.unlink(missing_ok=True)
        self.waiting = waiting


def _file(project: str, author: str) -> Path:
    return data_folder() / f"unsent-{content_id(f'{project} {author}')}.json"


def _pending_write(stored: dict[str, Any]) -> PendingWrite:
    made = {int(word): each and _annotation(each) for word, each in stored["made"].items()}
    given = stored.get("glosses", {})
    glosses = {int(word): each and WordGloss(**each) for word, each in given.items()}
    return PendingWrite(**{**stored, "made": made, "glosses": glosses})


def _annotation(stored: dict[str, Any]) -> Annotation:
    shown = stored["shown"] and Suggestion(**_with_analysis(stored["shown"]))
    typed = {
        "status": Status(stored["status"]),
        "fixed": frozenset(stored["fixed"]),
        "shown": shown,
    }
    return Annotation(**{**_with_analysis(stored), **typed})


def _with_analysis(stored: dict[str, Any]) -> dict[str, Any]:
    return {**stored, "analysis": Analysis.of(dict(stored["analysis"]["pairs"]))}
