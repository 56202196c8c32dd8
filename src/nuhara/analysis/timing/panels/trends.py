"""How the pace has changed, and where within a word the time goes."""

from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date

import numpy as np
from scipy import special

from nuhara.analysis.bayes.model import Codes, Floats
from nuhara.analysis.figures import INTERVALS, Estimate, Figure, Forest, Lines, Series, number
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing.breaks import with_capped_words, without_breaks
from nuhara.analysis.timing.data import Factor, Timings
from nuhara.analysis.timing.effects import Summary
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.forecast import observed_pace, recent_pace
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels.common import interval
from nuhara.progress import Progress
from nuhara.study.timing_table import TimingRow

_STRETCHES = 10
_MOST_PEOPLE = 8
_BALANCING_ROUNDS = 50
_CAPTION = (
    "Each point is the mean of a stretch of work, adjusted for who did it, and the band is its "
    "95% interval."
)


def build(data: Timings, options: Options, progress: Progress) -> Section:
    recorded, counted = data, without_breaks(data) if options.cap_breaks else data.seconds
    if (counted < data.seconds).any():
        data = Timings([_cut(row, s) for row, s in zip(data.rows, counted.tolist(), strict=True)])
    # Only some people do further sentences, and with other help, so those would fake a trend.
    in_design = data.where(lambda row: row.phase != "extra")
    trend, change = _trend(in_design if len(in_design) else data)
    if 0 < len(in_design) < len(data):
        trend = replace(trend, sentence=f"{trend.sentence} Further sentences are left out.")
    fields, seconds = _fields(data)
    pace = recent_pace(recorded, options.cap_breaks) if data.everyday else None
    section = Section(
        [trend, fields],
        {"change_percent": change and change.json(), "field_seconds": seconds},
        {"paces": [asdict(pace)] if pace else []},
    )
    return with_capped_words(section, recorded, counted)


def _cut(row: TimingRow, seconds: float) -> TimingRow:
    if seconds == row.seconds:
        return row
    fields = {name: part * seconds / row.seconds for name, part in row.field_seconds.items()}
    return replace(row, seconds=seconds, field_seconds=fields)


def _trend(data: Timings) -> tuple[Panel, Summary | None]:
    title, axis = "Pace over time", "Seconds a word"
    people = data.annotator.split(np.arange(len(data)))
    order = data.trial_order[data.trial.codes]
    if order.max() < 5:
        return Panel(title, "A trend needs six sentences by one person.", warning=True), None
    width = max(3, int(order.max()) // _STRETCHES + 1)
    stretch = order // width * width + (width + 1) // 2
    whole = _everyone(data, stretch)
    busiest = np.argsort(-data.annotator.counts, kind="stable")[:_MOST_PEOPLE]
    figures: dict[str, Figure] = {
        "By sentences done": Lines("Sentences done", axis, [whole], caption=_CAPTION)
    }
    if len(people) > 1:
        own = [
            _series(data.annotator.labels[i], data, data.seconds, people[i], stretch)
            for i in busiest
        ]
        bare = [Series(series.name, series.x, series.y, style="both") for series in own]
        figures["By annotator"] = Lines(
            "Sentences done",
            axis,
            bare,
            caption="Each point is one annotator's mean over a stretch of work.",
        )
    with suppress(ValueError):  # Some row has no date.
        days = np.array([date.fromisoformat(row.started[:10]).toordinal() for row in data.rows])
        if np.ptp(days):
            since = f"Days since {date.fromordinal(days.min())}"
            figures["By day"] = Lines(
                since, axis, [_everyone(data, days - days.min())], caption=_CAPTION
            )
    change = _change(data, order, stretch)
    sentence = "There is too little work yet to say whether the pace has changed."
    if change:
        sentence = (
            "From the first sentence to the last, a person's time on a word changed by "
            f"{interval(change, '%')}, through practice, the text or the help given."
        )
    rows = list(zip(whole.x, whole.y, whole.low, whole.high, strict=True))
    table = Table(number_columns("Sentences done", axis, "Low", "High"), rows)
    return Panel(title, sentence, figures, table), change


def _mean(label: str, seconds: Floats, trials: Factor) -> Estimate:
    if (pace := observed_pace(label, seconds, trials)) is None:
        return Estimate(label, mean := float(seconds.mean()), mean, mean)
    reach = float(np.exp(1.96 * pace.doubt))
    return Estimate(label, pace.seconds, pace.seconds / reach, pace.seconds * reach)


def _everyone(data: Timings, x: Codes) -> Series:
    """Each person's own pace is taken out, so that who was at work does not look like a trend."""
    when, who = Factor.of(map(str, x)), data.annotator
    pace = np.ones(len(data))
    for _ in range(_BALANCING_ROUNDS):
        usual = (when.sums(data.seconds) / when.sums(pace))[when.codes]
        own, expected = who.sums(data.seconds), who.sums(usual)
        pace = np.divide(own, expected, out=np.ones(len(who)), where=own > 0)[who.codes]
    return _series("Everyone", data, data.seconds * pace.mean() / pace, np.arange(len(data)), x)


def _series(name: str, data: Timings, seconds: Floats, rows: Codes, x: Codes) -> Series:
    places = np.unique(x[rows]).tolist()
    parts = [rows[x[rows] == place] for place in places]
    means = [_mean(name, seconds[part], data.trial.at(part)) for part in parts]
    middle, low, high = zip(*((m.mean, m.low, m.high) for m in means), strict=True)
    return Series(name, places, middle, low, high, "both")


def _change(data: Timings, order: Codes, stretch: Codes) -> Summary | None:
    """A line through the log means of each person's stretches, each person at their own level."""
    cells = Factor.of(map(str, data.annotator.codes * (stretch.max() + 1) + stretch))
    people, means = data.annotator.at(cells.firsts), cells.means(data.seconds)
    freedom = len(cells) - len(people) - 1
    if freedom < 2 or not means.all():
        return None
    x, y = (
        v - people.means(v)[people.codes] for v in (cells.means(order / order.max()), np.log(means))
    )
    slope = x @ y / (x @ x)
    error = np.sqrt(((y - slope * x) ** 2).sum() / freedom / (x @ x))
    margin = error * special.stdtrit(freedom, 0.975)
    middle, low, high = (100 * np.expm1([slope, slope - margin, slope + margin])).tolist()
    return Summary(middle, float((100 + middle) * error), low, high)


def _fields(data: Timings) -> tuple[Panel, dict[str, float]]:
    title, timed = "Time by field", data.where(lambda row: bool(row.field_seconds))
    names = dict.fromkeys(name for row in timed.rows for name in row.field_seconds)
    if not names:
        return Panel(title, "This data does not record the time in each field.", warning=True), {}
    columns = {
        name: np.array([r.field_seconds.get(name, 0.0) for r in timed.rows]) for name in names
    }
    estimates = [_mean(name.replace("_", " "), c, timed.trial) for name, c in columns.items()]
    estimates.sort(key=lambda estimate: -estimate.mean)
    top, caption = estimates[0], f"Mean working time in each field of a word. {INTERVALS}"
    panel = Panel(
        title,
        f"The most time goes to {top.label}: {number(top.mean)} s of a word's "
        f"{number(timed.seconds.mean())} s.",
        {"Seconds": Forest("Seconds a word", estimates, None, "Field", caption=caption)},
        Table(
            [Column("Field", "text"), *number_columns("Seconds a word", "Low", "High")],
            [[e.label, e.mean, e.low, e.high] for e in estimates],
        ),
    )
    return panel, {name: float(column.mean()) for name, column in columns.items()}
