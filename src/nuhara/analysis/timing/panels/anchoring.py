"""Wrong suggestions that were accepted, by level and by field."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple

from nuhara.analysis.figures import CONDITION_KEY, INTERVALS, Estimate, Forest
from nuhara.analysis.tables import Column, Table, number_columns, text_columns
from nuhara.analysis.timing.anchoring import Acceptance, acceptance
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.analysis.timing.data import NotEstimableError, Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.progress import Progress
from nuhara.study.timing_table import ConditionLabel, TimingRow

_AXIS = "Wrong suggestions accepted (%)"
_LEVEL = "Accuracy of the suggestions"
_CAPTION = (
    "The share of wrongly suggested fields whose final answer was the suggestion that the "
    f"annotator first saw. {INTERVALS}"
)
_COLUMNS = [
    *number_columns("Wrong suggestions", "Accepted"),
    *(Column(heading, "percent") for heading in ("Share", "Low", "High")),
]
_FEWEST_TO_NAME = 10


def build(data: Timings, options: Options, progress: Progress) -> Section:
    if (overall := acceptance(data.rows)) is None:
        raise NotEstimableError(
            "This data records no wrong suggestion. That needs a study with a level below 100, "
            "or a timing table with the columns wrong_suggested and wrong_accepted."
        )
    conditions: dict[str, list[TimingRow]] = {name: [] for name in data.condition.labels}
    for row in data.rows:
        conditions[row.condition].append(row)
    levels: dict[str, list[TimingRow]] = {}
    for name, rows in conditions.items():
        levels.setdefault(str(ConditionLabel.parse(name).level or name), []).extend(rows)
    by_level, by_condition = (
        {name: found for name, rows in groups.items() if (found := acceptance(rows))}
        for groups in (levels, conditions)
    )
    by_field = _by_field(data.rows)
    crossed = {level: _by_field(levels[level]) for level in by_level}
    panels = [
        Panel(
            "Wrong suggestions accepted, by level",
            f"Of {overall.wrong:,} wrong suggestions, {overall.accepted:,} were accepted: "
            f"{overall}.",
            {
                "By level": _forest(by_level, f"{_LEVEL} (%)", overall),
                "By condition": _forest(by_condition, "Condition", overall, are_conditions=True),
            },
            _table("Level", by_level),
        ),
        Panel(
            "Wrong suggestions accepted, by field",
            _about_fields(by_field),
            {"By field": _forest(by_field, "Field", overall)},
            _table("Field", by_field),
        ),
        Panel(
            "Each field at each level",
            "Low and High are the ends of a 95% interval. Few wrong suggestions make it wide.",
            table=Table(
                [*text_columns("Field", "Level"), *_COLUMNS],
                [
                    [field, level, *astuple(own[field])]
                    for field in by_field
                    for level, own in crossed.items()
                    if field in own
                ],
            ),
        ),
    ]
    results = {
        "overall": asdict(overall),
        "by_level": _json(by_level),
        "by_condition": _json(by_condition),
        "by_field": _json(by_field),
        "by_level_and_field": {level: _json(own) for level, own in crossed.items()},
    }
    note = (
        "Anchoring is keeping a wrong suggestion. A suggestion that propagation later replaced "
        "counts as not accepted."
    )
    return Section(panels, results, notes=[note])


def _by_field(rows: Sequence[TimingRow]) -> dict[str, Acceptance]:
    """The most often accepted first."""
    names = dict.fromkeys(name for row in rows for name in row.wrong_suggested)
    found = {name: each for name in names if (each := acceptance(rows, name))}
    return dict(sorted(found.items(), key=lambda item: -item[1].percent))


def _about_fields(by_field: Mapping[str, Acceptance]) -> str:
    for name, found in by_field.items():
        if found.wrong >= _FEWEST_TO_NAME and found.accepted:
            return (
                f"Among fields with at least {_FEWEST_TO_NAME} wrong suggestions, the share is "
                f"highest for {name.replace('_', ' ')}: {found}."
            )
    return "Too few wrong suggestions were made or accepted to set the fields apart."


def _forest(
    found: Mapping[str, Acceptance], rows: str, overall: Acceptance, are_conditions: bool = False
) -> Forest:
    estimates = [
        Estimate(
            *(name.replace("_", " "), each.percent, each.low, each.high),
            group=kind_of(name) if are_conditions else "",
            note=f"{each.accepted:,} of {each.wrong:,}",
        )
        for name, each in found.items()
    ]
    caption = _CAPTION + f" {CONDITION_KEY}" * are_conditions
    return Forest(
        _AXIS, estimates, overall.percent, rows, baseline="All wrong suggestions", caption=caption
    )


def _table(heading: str, found: Mapping[str, Acceptance]) -> Table:
    rows = [[name, *astuple(each)] for name, each in found.items()]
    return Table([*text_columns(heading), *_COLUMNS], rows)


def _json(found: Mapping[str, Acceptance]) -> dict[str, object]:
    return {name: asdict(each) for name, each in found.items()}
