"""Where timings come from: a table, a study, a project's log, or the simulated example."""

from dataclasses import dataclass
from pathlib import Path

from nuhara.analysis.timing.data import Timings
from nuhara.corpus.store.server.address import is_server_url
from nuhara.errors import NuharaError
from nuhara.study.timing_table import read_timings

_SQLITE = b"SQLite format 3"


@dataclass(frozen=True, slots=True)
class Source:
    title: str
    data: Timings
    remaining_words: int | None = None
    """In a project, those that nobody has decided."""


def load_source(location: str | None) -> Source:
    """`None` gives the example."""
    if location is None:
        from nuhara.analysis.timing.simulation import simulate

        return Source("Simulated example", Timings(simulate().rows))
    if _is_store(location):
        return _from_store(location)
    return Source(Path(location).name, Timings(read_timings(Path(location))))


def _is_store(location: str) -> bool:
    if is_server_url(location):
        return True
    try:
        with Path(location).open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False  # The table's reader explains why.


def _from_store(location: str) -> Source:
    from nuhara.corpus.store.progress_queries import decided_words
    from nuhara.corpus.store.store import Store
    from nuhara.corpus.store.texts import list_texts
    from nuhara.study.design.locations import locate, name_of
    from nuhara.study.timing.rows import everyday_rows, study_rows

    with Store.open(location, kind=None) as store:
        # A report is passed around, so its title tells nothing of this disk or that server.
        title = name_of(locate(location))
        if store.kind == "study":
            return Source(title, Timings(study_rows(Path(location), phases=None)))
        if store.kind == "packet":
            raise NuharaError(
                f"{store.name} is one participant's packet. Import it into its study, and analyse "
                "that."
            )
        with store.read() as db:
            words, decided = sum(text.words for text in list_texts(db)), decided_words(db)
        return Source(title, Timings(everyday_rows(store)), words - sum(decided.values()))
