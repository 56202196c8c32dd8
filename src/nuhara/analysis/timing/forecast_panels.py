"""Forecasts and plans. They follow from the fits at once, so they are never cached."""

from collections.abc import Mapping
from dataclasses import replace

from nuhara.analysis.figures import (
    CONDITION_KEY,
    INTERVALS,
    Estimate,
    Figure,
    Forest,
    Lines,
    Series,
    number,
)
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing import power
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.forecast import Pace
from nuhara.analysis.timing.power import Plan

NEEDS = ("speed", "trends")
"""The sections that a forecast draws on."""
_UNITS = {"hours": "Hours", "cost": "Cost"}


def forecast(sections: Mapping[str, Section], words: int, hourly_rate: float = 0) -> Section:
    """At the recent pace of a log, or else under each condition of a study."""
    title = "What the remaining words will cost"
    recent, modelled = (sections[key].kept.get("paces") for key in ("trends", "speed"))
    paces = [Pace(**pace) for pace in recent or modelled or ()]
    if not paces:
        why = "A forecast needs a fitted pace, and there is none yet: see Time."
        return Section([Panel(title, why, warning=True)])
    hours = {pace.label: pace.hours(words) for pace in paces}
    scales = {"hours": 1.0} | ({"cost": hourly_rate} if hourly_rate else {})
    figures: dict[str, Figure] = {
        _UNITS[unit]: Forest(
            f"{_UNITS[unit]} for {words:,} words",
            [
                Estimate(
                    name, h.mean * by, h.low * by, h.high * by, "" if recent else kind_of(name)
                )
                for name, h in hours.items()
            ],
            None,
            "Pace" if recent else "Condition",
            caption=f"Active work only, on text like that which was timed. {INTERVALS}"
            + f" {CONDITION_KEY}" * (not recent),
        )
        for unit, by in scales.items()
    }
    # Suggestions at 100 are the gold answers, which no new text has.
    best = min(hours, key=lambda name: (name.partition("+")[0] == "100", hours[name].mean))
    found = hours[best]
    opening = "At the expected pace" if recent else f"Under {best}"
    opening += ", which looks quickest for a new text" * (len(hours) > 1)
    sentence = (
        f"{opening}, {words:,} words need {number(found.mean)} hours of active work "
        f"(95% interval {number(found.low)} to {number(found.high)})"
    )
    if hourly_rate:
        mean, low, high = (number(hourly_rate * h) for h in (found.mean, found.low, found.high))
        sentence += f" and cost {mean} ({low} to {high})"
    if "none" in hours and best != "none":
        sentence += f", against {number(hours['none'].mean)} hours with no help"
    table = Table(
        [
            Column("Pace", "text"),
            *number_columns(*(_UNITS[u] + end for u in scales for end in ("", ", low", ", high"))),
        ],
        [
            [name, *(by * end for by in scales.values() for end in (h.mean, h.low, h.high))]
            for name, h in hours.items()
        ],
    )
    results = {
        "words": words,
        **{
            unit: {
                name: {key: value * by for key, value in h.json().items()}
                for name, h in hours.items()
            }
            for unit, by in scales.items()
        },
    }
    note = "The forecast assumes that the remaining text and the people are like those timed."
    notes = [sections["trends"].kept.get("basis", note), *sections["trends"].notes]
    return Section([Panel(title, sentence + ".", figures, table)], results, notes=notes)


def plan_like(speed: Section | None, plan: Plan) -> Plan:
    """The plan with the noise and the sentence length of the data, if they were estimated."""
    return replace(plan, **speed.kept.get("plan", {})) if speed else plan


def participants(plan: Plan) -> Section:
    title = "How many participants a study needs"
    needed, uncorrected = (power.participants_needed(plan, c) for c in (True, False))
    design = (
        f"To find a saving of {plan.effect_percent:g}% with a chance of {plan.power:.0%}, a design "
        f"of {plan.sentences} sentences and {plan.conditions} conditions needs"
    )
    results = {"participants": needed, "participants_for_one_comparison": uncorrected}
    if needed is None:
        sentence = f"{design} more than {power.MOST_PARTICIPANTS:,} participants."
        return Section([Panel(title, sentence)], results)
    sentence = f"{design} {needed:,} participants"
    if uncorrected != needed:
        sentence += f", or {uncorrected:,} if only one comparison is planned"
    counts = list(range(2, max(2 * needed, 12), needed // 30 + 1))
    curves = {"All comparisons with none": True, "One planned comparison": False}
    series = [
        Series(name, counts, [100 * power.power(plan, n, corrected) for n in counts])
        for name, corrected in list(curves.items())[: plan.conditions - 1]
    ]
    figure = Lines(
        "Participants",
        "Chance of finding it (%)",
        series,
        100 * plan.power,
        baseline="The chance wanted",
        caption=f"The power to find a saving of {plan.effect_percent:g}% in a Latin-square design, "
        "at a significance level of 5%.",
    )
    table = Table(
        number_columns("Participants", *(f"{s.name} (%)" for s in series)),
        list(zip(counts, *(s.y for s in series), strict=True)),
    )
    note = (
        f"The plan assumes {plan.words_per_sentence:.1f} words a sentence, and times that vary by "
        f"{plan.word_noise:.0%} between words and {plan.sentence_noise:.0%} between sentences, "
        "once the person and the text are allowed for."
    )
    return Section([Panel(title, sentence + ".", {"Power": figure}, table)], results, notes=[note])
