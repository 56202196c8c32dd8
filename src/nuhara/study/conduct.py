"""How each participant worked, and whose work is too unusual to be taken on trust."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, median

from nuhara.messages import percent
from nuhara.study.timing_table import TimingRow

HEADINGS = {
    "seconds": "Seconds a word",
    "accuracy": "Accuracy",
    "accepted": "Wrong suggestions accepted",
    "lessons_skipped": "Lessons skipped",
    "practice_attempts": "Practice attempts",
}
MARK = "⚠"
_FEWEST = 10
"""Of words, or of wrong suggestions, before they say anything about a person."""
_FEWEST_OTHERS = 2
_LEAST_SECONDS, _PACE_RATIO = 1.0, 3.0
_ACCURACY_GAP = 0.15
_MOST_ACCEPTED, _ACCEPTED_GAP = 0.8, 0.4
_MOST_SKIPPED, _MOST_ATTEMPTS = 2, 4


@dataclass(frozen=True, slots=True)
class Conduct:
    words: int
    seconds: float | None
    accuracy: float | None
    wrong_suggested: int
    wrong_accepted: int
    lessons_skipped: int | None
    practice_attempts: int | None
    practice_failed: bool
    faults: dict[str, str] = field(default_factory=dict)
    """Why the person is an outlier, under the keys of `HEADINGS`."""

    @property
    def accepted(self) -> float | None:
        enough = self.wrong_suggested >= _FEWEST
        return self.wrong_accepted / self.wrong_suggested if enough else None

    def cells(self) -> list[str]:
        """One for each of `HEADINGS`, with a mark on what is unusual."""
        wrong, accepted = self.wrong_suggested, self.wrong_accepted
        texts = (
            None if self.seconds is None else f"{self.seconds:,.1f}",
            None if self.accuracy is None else percent(self.accuracy),
            f"{accepted:,} of {wrong:,} ({percent(accepted / wrong, 0)})" if wrong else None,
            self.lessons_skipped,
            f"{self.practice_attempts}, failed"
            if self.practice_failed
            else self.practice_attempts or None,
        )
        return [
            f"{MARK} " * (key in self.faults) + str("–" if text is None else text)
            for key, text in zip(HEADINGS, texts, strict=True)
        ]


def conduct_of(rows: Iterable[TimingRow]) -> dict[str, Conduct]:
    """By annotator, in the main sentences, and each against the others who count."""
    own: dict[str, list[TimingRow]] = defaultdict(list)
    for row in rows:
        own[row.annotator].append(row)
    found = {name: _measure(each) for name, each in own.items()}
    peers = [
        name
        for name, each in own.items()
        if found[name].words >= _FEWEST and any(row.phase == "main" for row in each)
    ]
    return {
        name: replace(each, faults=_faults(each, [found[p] for p in peers if p != name]))
        for name, each in found.items()
    }


def _measure(rows: Sequence[TimingRow]) -> Conduct:
    main = [row for row in rows if row.phase not in ("practice", "extra")]
    scores = [row.accuracy for row in main if row.accuracy is not None]
    return Conduct(
        len(main),
        fmean(row.seconds for row in main) if main else None,
        fmean(scores) if scores else None,
        sum(len(row.wrong_suggested) for row in main),
        sum(len(row.wrong_accepted) for row in main),
        rows[0].lessons_skipped,
        rows[0].practice_attempts,
        rows[0].practice_failed,
    )


def _usual(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if len(known) >= _FEWEST_OTHERS else None


def _faults(own: Conduct, others: Sequence[Conduct]) -> dict[str, str]:
    faults = {}
    if own.words >= _FEWEST and own.seconds is not None:
        usual = _usual(each.seconds for each in others)
        if own.seconds < _LEAST_SECONDS or (usual and own.seconds < usual / _PACE_RATIO):
            faults["seconds"] = "very fast"
        elif usual and usual >= _LEAST_SECONDS and own.seconds > usual * _PACE_RATIO:
            faults["seconds"] = "very slow"
        usual = _usual(each.accuracy for each in others)
        if usual and own.accuracy is not None and own.accuracy < usual - _ACCURACY_GAP:
            faults["accuracy"] = "low accuracy"
    if own.accepted is not None:
        usual = _usual(each.accepted for each in others)
        limit = _MOST_ACCEPTED if usual is None else min(_MOST_ACCEPTED, usual + _ACCEPTED_GAP)
        if own.accepted > limit:
            faults["accepted"] = "accepted many wrong suggestions"
    if (own.lessons_skipped or 0) > _MOST_SKIPPED:
        faults["lessons_skipped"] = f"skipped {own.lessons_skipped} lessons"
    if own.practice_failed:
        faults["practice_attempts"] = "did not pass the practice"
    elif (own.practice_attempts or 0) > _MOST_ATTEMPTS:
        faults["practice_attempts"] = f"needed {own.practice_attempts} practice attempts"
    return faults


def describe_outliers(people: dict[str, Conduct], most: int = 3) -> str:
    """Such as "P03 (very fast, low accuracy)". Empty if there are none."""
    named = [f"{name} ({', '.join(c.faults.values())})" for name, c in people.items() if c.faults]
    return "; ".join(named[:most]) + f"; and {len(named) - most} more" * (len(named) > most)
