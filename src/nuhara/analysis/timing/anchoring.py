"""How often a wrong suggestion is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from nuhara.analysis.timing.data import Factor
from nuhara.study.timing_table import TimingRow


@dataclass(frozen=True, slots=True)
class Acceptance:
    wrong: int
    accepted: int
    percent: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.percent:.1f}% (95% interval {self.low:.1f} to {self.high:.1f})"


def acceptance(rows: Sequence[TimingRow], field: str = "") -> Acceptance | None:
    """In that field or in all, with a 95% interval. None if no suggestion was wrong.

    The interval is Wilson's, on as many independent cases as the differences between people
    imply, and at most one for each word (Korn and Graubard). One person's sentences stand in
    for people.
    """

    def count(names: Sequence[str]) -> int:
        return int(field in names) if field else len(names)

    if not (rows := [row for row in rows if count(row.wrong_suggested)]):
        return None
    groups = Factor.of(row.annotator for row in rows)
    if len(groups) == 1:
        groups = Factor.of(row.sentence for row in rows)
    wrong = groups.sums([count(row.wrong_suggested) for row in rows])
    accepted = groups.sums([count(row.wrong_accepted) for row in rows])
    share, cases, z = accepted.sum() / wrong.sum(), 1.0, special.ndtri(0.975)
    if (size := len(groups)) > 1:
        variance = ((accepted - share * wrong) ** 2).sum() / wrong.sum() ** 2 * size / (size - 1)
        cases = min(len(rows), share * (1 - share) / variance if variance else np.inf)
        cases *= (z / special.stdtrit(size - 1, 0.975)) ** 2
    middle = (share * cases + z**2 / 2) / (cases + z**2)
    reach = z * np.sqrt(share * (1 - share) * cases + z**2 / 4) / (cases + z**2)
    percents = (100 * np.clip([share, middle - reach, middle + reach], 0, 1)).tolist()
    return Acceptance(int(wrong.sum()), int(accepted.sum()), *percents)
