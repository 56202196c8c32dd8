"""Reading a study's timings."""

from pathlib import Path

from nuhara.api.common import PathName, Row
from nuhara.study.study import Study
from nuhara.study.timing.rows import rows_of
from nuhara.study.timing_table import timing_sheet


def study_timings(path: PathName, *, everything: bool = False) -> list[Row]:
    """One row for each timed word of the main sentences, with the timing table's columns.

    `everything` adds practice, further sentences, pilots and withdrawn participants.
    """
    with Study.open(Path(path)) as study:
        header, rows = timing_sheet(rows_of(study, None if everything else ("main",)))
    return [dict(zip(header, row, strict=True)) for row in rows]
