"""Reading timings from a table, a study or a project's log."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from nuhara.errors import NuharaError
from nuhara.study.design.locations import is_store, locate, name_of
from nuhara.study.survey_table import SurveyColumn
from nuhara.study.timing_table import TimingRow, read_timings


class TimingSource(NamedTuple):
    title: str
    rows: Sequence[TimingRow]
    is_project: bool = False
    surveys: Mapping[str, SurveyColumn] = MappingProxyType({})
    is_latest_only: bool = False


def read_source(location: str) -> TimingSource:
    if is_store(location):
        return _from_store(location)
    return TimingSource(Path(location).name, read_timings(Path(location)))


def _from_store(location: str) -> TimingSource:
    from nuhara.corpus.events import list_sittings
    from nuhara.corpus.store.store import Store
    from nuhara.study.participants.answers import survey_columns
    from nuhara.study.study import Study
    from nuhara.study.timing.everyday_log import everyday_rows, is_long
    from nuhara.study.timing.rows import rows_of

    with Store.open(location, kind=None) as store:
        # A report is passed around, so its title tells nothing of this disk or that server.
        title = name_of(locate(location))
        if store.kind == "study":
            with Study.open(Path(location)) as study:
                return TimingSource(title, rows_of(study, None), False, survey_columns(study))
        if store.kind == "packet":
            raise NuharaError(
                f"{store.name} is one participant's packet. Import it into its study, and analyse "
                "that."
            )
        with store.read() as db:
            is_cut = is_long(list_sittings(db))
        return TimingSource(title, everyday_rows(store), is_project=True, is_latest_only=is_cut)
