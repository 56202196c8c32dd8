"""A forecast as panels for the window, the terminal and files."""

from dataclasses import asdict, replace
from datetime import date, timedelta
from math import ceil, floor, log10
from typing import Any, NamedTuple

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.figures import Figure, Lines, Series, number
from nuhara.analysis.planning.budget_forecast import (
    Course,
    Forecast,
    Learning,
    PersonForecast,
    usual_rate,
)
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.workload import Way
from nuhara.analysis.tables import Column, Table, number_columns, percent, text_columns
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.corpus.formats.spreadsheet.writer import Cell
from nuhara.messages import counted

_FARTHEST_DAYS = 365 * 900
_ENDS = ("", ", low", ", high")
_POINTS = 25
_TELLING_MINUTES = 30


class Limits(NamedTuple):
    """What the lead can spend. Either may be left out."""

    budget: float | None = None
    """In money, or in hours while nobody has a rate."""
    deadline: date | None = None


class Range(NamedTuple):
    """A median and its 80% interval."""

    median: float
    low: float
    high: float

    @classmethod
    def of(cls, draws: Floats) -> "Range":
        return cls(*np.quantile(draws, [0.5, 0.1, 0.9]).tolist())

    def amount(self, unit: str = "") -> str:
        return _with_ends([_rounded(each, self.median) for each in self], unit)

    def percent(self) -> str:
        median, low, high = (percent(each).removesuffix("%") for each in self)
        return f"{median}% ({low} to {high})"

    def dates(self, today: date) -> list[str]:
        """Taking it as weeks."""
        return [(today + timedelta(round(min(7 * w, _FARTHEST_DAYS)))).isoformat() for w in self]

    def date(self, today: date) -> str:
        return _with_ends(self.dates(today))


def budget_section(forecast: Forecast, limits: Limits) -> Section:
    results: dict[str, Any] = {
        "interval_percent": 80,
        "words": forecast.size,
        "undecided": forecast.undecided,
        "pay": forecast.pay.value,
        "timed_sentences": forecast.timed_sentences,
        "measured_percent": {key: 100 * share for key, share in _measured(forecast).items()},
        "people": list(map(_person_results, forecast.people)),
    }
    if not forecast.courses:
        why = (
            "Give someone hours a week in the table of people."
            if forecast.size
            else "Import a text."
        )
        return Section([Panel("There is no forecast yet", why, warning=True)], results)
    ends = {way: course.until() for way, course in forecast.courses.items()}
    now = Range.of(forecast.courses[Way.ONCE].accuracy[:, 0])
    results |= {"accuracy_now": now._asdict(), "ways": _results(forecast, ends)}
    panels = [_to_the_end(forecast, ends, now), _curves(forecast), _basis(forecast)]
    if stops := _stops(forecast, limits):
        bought = {way: course.until(**stops) for way, course in forecast.courses.items()}
        best = max(bought, key=lambda way: np.median(bought[way].accuracy))
        panels.insert(0, _bought(forecast, limits, bought, best, now))
        results["within_limits"] = {"best": best.value, "ways": _results(forecast, bought)}
    return Section(panels, results, notes=[_summary_of_basis(forecast)])


def with_people(section: Section, forecast: Forecast) -> Section:
    """For a report, which is read without the table of people beside it."""
    sentence = "Each does the share of the work that their pace and hours allow."
    panel = Panel("The people", sentence, table=people_table(forecast))
    return replace(section, panels=[*section.panels, panel])


def numbers_table(forecast: Forecast, limits: Limits) -> Table:
    """For a spreadsheet: each median and each end of an interval in a cell of its own."""
    names = [name for name in Course._fields if name != "cost" or forecast.has_rates]
    cases: dict[str, dict[str, float]] = {"The end": {}}
    if stops := _stops(forecast, limits):
        cases["The limits"] = stops
    rows: list[list[Cell]] = [
        [
            way.label,
            case,
            *(round(each, 2) for name in names for each in Range.of(getattr(stop, name))),
            *Range.of(stop.weeks).dates(forecast.today),
        ]
        for case, stops in cases.items()
        for way, course in forecast.courses.items()
        for stop in [course.until(**stops)]
    ]
    numbers = number_columns(*(name.capitalize() + end for name in names for end in _ENDS))
    dates = text_columns(*(f"Date{end}" for end in _ENDS))
    return Table([*text_columns("Way of working", "Until"), *numbers, *dates], rows)


def people_table(forecast: Forecast) -> Table:
    headings = "Seconds a word", "Timed sentences", "Pace measured", "Right", "Ability measured"
    columns = text_columns("Name", f"Pay by the {forecast.pay}")
    columns += text_columns("Hours a week", "Starts", *headings)
    rows = [
        [
            each.person.name,
            None if each.person.rate is None else _rate(each.person.rate),
            f"{each.person.hours:g}",
            each.person.starts or None,
            Range.of(each.seconds).amount(),
            f"{each.pace.sentences:,}",
            f"{_per_cent(each.pace.measured)}%",
            Range.of(each.accuracy).percent(),
            f"{_per_cent(each.accuracy_measured)}%",
        ]
        for each in forecast.people
    ]
    return Table(columns, rows)


def pace_basis(forecast: Forecast) -> str:
    if not forecast.timed_sentences:
        return "Nothing has been timed yet, so the pace is wholly assumed."
    timed = counted(forecast.timed_sentences, "timed sentence")
    minutes, share = ceil(forecast.timed_seconds / 60), _per_cent(forecast.pace_measured)
    basis = (
        f"The pace rests on {timed} ({counted(minutes, 'minute')} of work). They count for "
        f"{share}% of it, and assumptions for {100 - share}%."
    )
    untimed = (each.person for each in forecast.people if not each.pace.sentences)
    if names := [each.name for each in untimed if each.hours and not each.pace]:
        basis += f" Their colleagues' pace is assumed for {', '.join(names)}."
    if minutes < _TELLING_MINUTES:
        basis += " So short a time may not show the usual pace, and the ranges may be too narrow."
    return f"{basis} {forecast.caution}".rstrip()


def _measured(forecast: Forecast) -> dict[str, float]:
    return {
        "pace": forecast.pace_measured,
        "ability": forecast.ability_measured,
        "analyzer": forecast.analyzer_measured,
    }


def _summary_of_basis(forecast: Forecast) -> str:
    ability, analyzer = map(_per_cent, (forecast.ability_measured, forecast.analyzer_measured))
    return (
        f"{pace_basis(forecast)} People's ability is {ability}% measured, and the analyzer's "
        f"accuracy is {analyzer}% measured. Brackets hold 80% intervals: one time in five, the "
        "outcome lies outside."
    )


def _stops(forecast: Forecast, limits: Limits) -> dict[str, float]:
    stops = {}
    if limits.budget is not None:
        stops["cost" if forecast.has_rates else "hours"] = limits.budget
    if limits.deadline:
        weeks, people = (limits.deadline - forecast.today).days / 7, forecast.people
        starts = (p.person.weeks_until_start(forecast.today) for p in people if p.person.hours)
        stops["weeks"] = weeks if weeks > min(starts, default=0) else 0
    return stops


def _to_the_end(forecast: Forecast, ends: dict[Way, Course], now: Range) -> Panel:
    once, people = ends[Way.ONCE], [each.person for each in forecast.people]
    weeks = np.median(once.weeks)
    working = [p for p in people if p.hours and p.weeks_until_start(forecast.today) <= weeks]
    sentence = f"The corpus is now about {now.percent()} right. "
    if forecast.undecided:
        cost = f", cost {Range.of(once.cost).amount()}" * forecast.has_rates
        who = working[0].name if len(working) == 1 else f"{len(working)} people"
        sentence += (
            f"To read its {counted(forecast.undecided, f'undecided {forecast.unit}')} once, {who} "
            f"would need {Range.of(once.hours).amount(' hours')}{cost}, and finish on "
            f"{Range.of(once.weeks).dates(forecast.today)[0]}, at "
            f"{sum(each.hours for each in working):g} hours a week."
        )
    else:
        sentence += f"Every {forecast.unit} is decided, so only a second reading is left."
    if not forecast.has_rates:
        sentence += " To see costs, give rates in the table of people."
    elif forecast.pay is not Pay.HOUR:
        sentence += f" Rates are taken to be by the {forecast.pay}, as set under Next best."
    if forecast.has_rates and (unknown := [each.name for each in working if each.rate is None]):
        rate = _rate(usual_rate(people))
        sentence += f" No rate is given for {', '.join(unknown)}, so {rate} is assumed."
    return Panel("Each way of working, to its end", sentence, table=_table(forecast, ends))


def _bought(
    forecast: Forecast, limits: Limits, bought: dict[Way, Course], best: Way, now: Range
) -> Panel:
    terms = []
    if limits.budget is not None:
        terms.append(f"for {limits.budget:,.10g}{' hours' * (not forecast.has_rates)}")
    if limits.deadline:
        terms.append(f"by {limits.deadline.isoformat()}")
    accuracy = bought[best].accuracy
    sentence = (
        f"“{best.label}” is expected to buy the most: from {percent(now.median)} right to "
        f"{Range.of(accuracy).percent()}."
    )
    if close := [
        f"“{way.label}”"
        for way, stop in bought.items()
        if way is not best and np.mean(stop.accuracy >= accuracy - 0.05) > 0.2
    ]:
        sentence += f" It is not clearly better than {' or '.join(close)}."
    if limits.deadline and limits.deadline < forecast.today:
        sentence = f"The deadline {limits.deadline} has passed. Give a later one."
    elif np.median(bought[best].hours) == 0:
        sentence = "No work can be done within these limits."
    elif np.median(bought[best].hours) == np.median(forecast.courses[best].hours[:, -1]):
        sentence += " It will probably be finished with some to spare."
    table = _table(forecast, bought)
    ends = _table(forecast, {way: course.until() for way, course in forecast.courses.items()})
    title = f"What you can buy {' and '.join(terms)}"
    return Panel(title, sentence, table=None if table.rows == ends.rows else table)


def _table(forecast: Forecast, stops: dict[Way, Course]) -> Table:
    headings = ["Way of working", "Hours", *["Cost"] * forecast.has_rates, "Ends", "Corpus right"]
    rows = [
        [
            way.label,
            Range.of(stop.hours).amount(),
            *[Range.of(stop.cost).amount()] * forecast.has_rates,
            Range.of(stop.weeks).date(forecast.today),
            Range.of(stop.accuracy).percent(),
        ]
        for way, stop in stops.items()
    ]
    return Table(text_columns(*headings), rows)


def _results(forecast: Forecast, stops: dict[Way, Course]) -> dict[str, Any]:
    return {
        way.value: {name: Range.of(draws)._asdict() for name, draws in stop._asdict().items()}
        | {
            "date": dict(
                zip(Range._fields, Range.of(stop.weeks).dates(forecast.today), strict=True)
            )
        }
        | ({} if forecast.has_rates else {"cost": None})
        for way, stop in stops.items()
    }


def _person_results(each: PersonForecast) -> dict[str, Any]:
    return asdict(each.person) | {
        "seconds_a_word": Range.of(each.seconds)._asdict(),
        "timed_sentences": each.pace.sentences,
        "right_percent": Range.of(each.accuracy)._asdict(),
        "measured_percent": {
            "pace": 100 * each.pace.measured,
            "ability": 100 * each.accuracy_measured,
        },
    }


def _curves(forecast: Forecast) -> Panel:
    axes = {"cost": "Cost"} if forecast.courses[Way.TWICE].cost.any() else {}
    axes |= {"hours": "Hours", "weeks": "Weeks"}
    figures: dict[str, Figure] = {}
    rows: list[list[Cell]] = []
    for name, heading in axes.items():
        series = [_curve(way, course, name) for way, course in forecast.courses.items()]
        figures[f"By {name}"] = Lines(
            heading,
            "Corpus wholly right (%)",
            series,
            caption="Lines are medians, and bands 80% intervals. A line ends where its work is "
            "almost sure to be done.",
        )
        rows += [
            [s.name, heading, *p] for s in series for p in zip(s.x, s.y, s.low, s.high, strict=True)
        ]
    accuracies = [Column(f"Corpus right{end}", "percent") for end in _ENDS]
    table = Table(
        [*text_columns("Way of working", "Spent"), *number_columns("Amount"), *accuracies], rows
    )
    sentence = "The higher line is the better buy at each point."
    return Panel("Expected accuracy of the whole corpus", sentence, figures, table)


def _curve(way: Way, course: Course, axis: str) -> Series:
    x = np.linspace(0, 1, _POINTS) ** 2 * np.quantile(getattr(course, axis)[:, -1], 0.95)
    y, low, high = zip(*(Range.of(course.accuracy_at(**{axis: at})) for at in x), strict=True)
    return Series(way.label, x.tolist(), y, low, high)


def _basis(forecast: Forecast) -> Panel:
    learnt = Range.of(100 * forecast.learnt)
    falls = f"Its errors fall by {learnt.amount('%')} while everything is read once."
    learning = {
        Learning.SHARED: f"The analyzer is retrained as the work goes on. {falls}",
        Learning.OWN: f"Each person's analyzer learns from their own work. {falls} Unread words "
        "keep their errors, unless it also learns from colleagues: see the Analyzer view.",
        Learning.OFF: "Retraining is switched off, so the analyzer learns nothing.",
    }[forecast.learning]
    cures = {
        "pace": ("People's pace", "Work in the lens, on several days"),
        "ability": ("People's ability", "Gold questions, and words that two people analyse"),
        "analyzer": ("The analyzer's accuracy", "An audit, and people's corrections"),
    }
    rows = [
        [cures[key][0], f"{_per_cent(share)}%", f"{100 - _per_cent(share)}%", cures[key][1]]
        for key, share in _measured(forecast).items()
    ]
    rows.append(["The analyzer's learning", "0%", "100%", "It follows the New Testament's curve"])
    sentence = (
        f"{learning} Hours are time at work in the lens, without breaks, meetings or training."
    )
    table = Table(text_columns("Part", "Measured", "Assumed", "What measures it"), rows)
    return Panel("What is measured, and what is assumed", sentence, table=table)


def _with_ends(texts: list[str], unit: str = "") -> str:
    median, low, high = texts
    return f"{median}{unit}" if low == high else f"{median}{unit} ({low} to {high})"


def _rate(rate: float) -> str:
    """Pay by the word may need a third place."""
    return f"{rate:,.3f}".removesuffix("0") if rate < 1 else f"{rate:,.2f}"


def _per_cent(share: float) -> int:
    """Something is always assumed."""
    return min(round(100 * share), 99)


def _rounded(value: float, like: float) -> str:
    """Three figures at most, which is more than a forecast knows."""
    return number(
        round(value, 2 - floor(log10(value))) if value >= 1000 else value, like=like or value
    )
