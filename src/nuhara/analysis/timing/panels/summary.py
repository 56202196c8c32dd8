"""The first page: whether suggestions and propagation help, in time and in accuracy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from nuhara.analysis import figures
from nuhara.analysis.figures import Estimate, Forest, Lines, Series, number
from nuhara.analysis.tables import Column, Table, number_columns, text_columns
from nuhara.analysis.timing.curve import ConditionEstimates
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels.common import interval, listed, sampler_note
from nuhara.analysis.timing.sections import analyse
from nuhara.analysis.timing.verdicts import CURVES, Change, Curve, Verdict, Verdicts, judge
from nuhara.progress import Progress, silent

RULE = (
    "One rule decides every answer here: an effect is clear if its 95% interval excludes zero. "
    "A curve's band holds for all its levels at once."
)
_MEASURES = {"time": "speed", "accuracy": "accuracy"}
"""The section that fits each."""
_WORDS: Mapping[bool, Mapping[Verdict, str]] = {
    True: {"better": "faster", "worse": "slower", "unclear": "not clear"},
    False: {"better": "more accurate", "worse": "less accurate", "unclear": "not clear"},
}
_ANSWERS = {"better": "Yes.", "worse": "No.", "unclear": "The data cannot tell."}
_KINDS = {"without_propagation": figures.SUGGESTED, "with_propagation": figures.PROPAGATED}


def verdicts_of(
    data: Timings, options: Options | None = None, progress: Progress = silent
) -> dict[str, Verdicts]:
    """For any rows, about `time` and `accuracy`. A measure that cannot be fitted is absent."""
    return _judged(_fits(data, options or Options(), progress))


def answers(verdicts: Mapping[str, Verdicts]) -> dict[str, str]:
    """Each question that the data can answer, with its answer in a few words."""
    found = {}
    for measure, each in verdicts.items():
        for key, curve in each.curves.items():
            name = "Suggestions" + " with propagation" * CURVES[key]
            found[f"{name}, on {measure}"] = _ranges(curve, each.is_time) or "not clear"
        for name, change in _aids(each).items():
            found[f"{name}, on {measure}"] = _WORDS[each.is_time][change.verdict]
    return found


def build(data: Timings, options: Options, progress: Progress) -> Section:
    if len(data.condition) == 1:
        return _one_condition(data, options)
    fits = _fits(data, options, progress)
    verdicts = _judged(fits)
    panels = [_overall(data, verdicts, fits)]
    for each in verdicts.values():
        panels += [_curve_panel(data, each)] if each.curves else []
        panels += [_aids_panel(data, each)] if _aids(each) else []
    results: dict[str, object] = {"propagation": None}
    results |= verdicts["time"].json() if "time" in verdicts else {}
    results["accuracy"] = verdicts["accuracy"].json() if "accuracy" in verdicts else None
    notes = [RULE] * bool(verdicts)
    if fitted := [fits[measure].results["diagnostics"]["sampler"] for measure in verdicts]:
        results["sampler"] = fitted[0]
        notes.insert(0, sampler_note(fitted[0], options.sampler == "pymc"))
    if capped := len(fits["time"].results.get("capped_words", ())):
        notes.append(f"Words that were capped, since they probably include a break: {capped:,}.")
    if len(data.annotator) == 1:
        notes.append("With one annotator, the answers describe that person, and no one else.")
    return Section(panels, results, notes=notes)


def _fits(data: Timings, options: Options, progress: Progress) -> dict[str, Section]:
    return {name: analyse(data, key, options, progress) for name, key in _MEASURES.items()}


def _judged(fits: Mapping[str, Section]) -> dict[str, Verdicts]:
    return {
        measure: judge(ConditionEstimates(**fit.kept["estimates"]))
        for measure, fit in fits.items()
        if "estimates" in fit.kept
    }


def _one_condition(data: Timings, options: Options) -> Section:
    """Such as a log of everyday work, of which only the pace can be told."""
    trends = analyse(data, "trends", options)
    people = "one person" if len(data.annotator) == 1 else f"{len(data.annotator):,} people"
    sentence = (
        f"Over {len(data):,} words by {people}, a word took {number(data.seconds.mean())} s on "
        "average. All were done with the same help, so only a study can show whether suggestions "
        "or propagation help. Forecast has the hours that remain."
    )
    panels = [Panel("The work so far", sentence), *(p for p in trends.panels[:1] if not p.warning)]
    return Section(panels, {"propagation": None, "accuracy": None}, notes=trends.notes)


def _overall(data: Timings, verdicts: Mapping[str, Verdicts], fits: Mapping[str, Section]) -> Panel:
    lines = []
    for measure, fit in fits.items():
        if (each := verdicts.get(measure)) is None:
            lines.append(f"There is no answer about {measure}. {fit.panels[0].sentence}")
            continue
        gain = "save time" if each.is_time else "make annotators more accurate"
        lines.append(f"Do suggestions {gain}? {_about_suggestions(each)}")
        for name, change in _aids(each).items():
            answer = (
                f"{_ANSWERS[change.verdict]} {_about_aid('On average it', change, each.is_time)}"
            )
            lines.append(f"Does {name[0].lower()}{name[1:]} {gain}? {answer}")
        if each.is_time and not each.propagation:
            lines.append("Does propagation help? No level was tried both with it and without.")
    title = "What the data shows" if data.everyday else "What the study found"
    return Panel(title, "\n\n".join(lines), warning=not verdicts)


def _against(verdicts: Verdicts) -> str:
    if (label := verdicts.baseline).level is None:
        return "no suggestions"
    return f"suggestions that are {label.level}% right" + ", with propagation" * label.propagation


def _ranges(curve: Curve, is_time: bool, of: str = "") -> str:
    """Such as "faster from 68% up and slower at 25%". `of` precedes the first number."""
    levels, phrases = list(curve.tried), list[str]()
    for verdict in ("better", "worse"):
        places: list[str] = []
        for own, group in groupby(levels, lambda level: curve.tried[level].verdict):
            if own != verdict:
                continue
            first, *_, last = 2 * list(group)
            start = f"{'' if places or phrases else of}{first}%"
            if first == last:
                places.append(f"at {start}")
            elif (first, last) == (levels[0], levels[-1]):
                places.append(f"at every accuracy tried, from {first}% to {last}%")
            else:
                places.append(f"from {start} " + ("up" if last == levels[-1] else f"to {last}%"))
        if places:
            phrases.append(f"{_WORDS[is_time][verdict]} {listed(places)}")
    return ", and ".join(phrases)


def _sized(change: Change, is_time: bool) -> str:
    if not is_time:
        return interval(change.size, " points")
    return f"{interval(change.size, ' s a word')}, or {number(change.percent.mean, True)}%"


def _about_suggestions(verdicts: Verdicts) -> str:
    curves = verdicts.curves
    if verdicts.baseline.level is not None:
        said = ["The data cannot tell, since no word was done without them."]
    elif not curves:
        said = ["The data cannot tell, since they were not tried on their own."]
    else:
        better, worse = (any(c.levels(v) for c in curves.values()) for v in ("better", "worse"))
        said = [_ANSWERS["better" if better else "worse" if worse else "unclear"]]
        if better and worse:
            said = ["That depends on how good they are."]
    for index, (key, curve) in enumerate(curves.items()):
        levels, of = list(curve.tried), "" if index else "a suggestion accuracy of "
        where = f"{of}{levels[0]}%" if len(levels) == 1 else "any accuracy tried"
        ranges = _ranges(curve, verdicts.is_time, of)
        finding = f"work is clearly {ranges}" if ranges else f"no difference is clear at {where}"
        setting = [f"against {_against(verdicts)}"] * (not index)
        setting += ["with propagation"] * CURVES[key]
        said.append(f"{' and '.join(setting).capitalize()}, {finding}.")
    return " ".join(said)


def _aids(verdicts: Verdicts) -> dict[str, Change]:
    others = {f"The aid “{name}”": change for name, change in verdicts.aids.items()}
    return ({"Propagation": verdicts.propagation} if verdicts.propagation else {}) | others


def _about_aid(name: str, change: Change, is_time: bool) -> str:
    finding = f"work clearly {_WORDS[is_time][change.verdict]}"
    if change.verdict == "unclear":
        finding = "no clear difference"
    return f"{name} makes {finding}: {_sized(change, is_time)}."


def _sample(data: Timings, verdicts: Verdicts) -> str:
    if not verdicts.is_time:
        data = data.where(lambda row: row.accuracy is not None)
    people = len(data.annotator)
    return f"From {len(data):,} words by {people:,} annotator{'s' * (people > 1)}."


def _unit(is_time: bool) -> str:
    return "Change in seconds a word" if is_time else "Change in accuracy (points)"


def _table(verdicts: Verdicts, heads: list[Column], rows: Sequence[tuple[str, Change]]) -> Table:
    columns = [*heads, *number_columns(_unit(verdicts.is_time), "Low", "High")]
    words = _WORDS[verdicts.is_time]
    return Table(
        [*columns, *text_columns("Finding")],
        [(name, c.size.mean, c.size.low, c.size.high, words[c.verdict]) for name, c in rows],
    )


def _series(name: str, changes: Mapping[int, Change]) -> Series:
    sizes = [change.size for change in changes.values()]
    return Series(
        name,
        list(changes),
        [size.mean for size in sizes],
        [size.low for size in sizes],
        [size.high for size in sizes],
    )


def _curve_panel(data: Timings, verdicts: Verdicts) -> Panel:
    is_time, against = verdicts.is_time, _against(verdicts)
    rows = [
        (f"{level}% right" + ", with propagation" * CURVES[key], change)
        for key, curve in verdicts.curves.items()
        for level, change in curve.tried.items()
    ]
    what = "time on a word" if is_time else "the share of annotators' decisions that are right"
    about = f"How suggestions change {what}, against {against}. {_sample(data, verdicts)}"
    better, baseline = _WORDS[is_time]["better"], against.capitalize()
    figure: Lines | Forest
    if any(len(curve.band) > len(curve.tried) for curve in verdicts.curves.values()):
        series = []
        for key, curve in verdicts.curves.items():
            points = replace(_series(_KINDS[key], curve.tried), low=(), high=(), style="points")
            series += [_series(_KINDS[key], curve.band), points]
        caption = (
            f"{about} {'Below' if is_time else 'Above'} zero is {better}. Marks are "
            "the accuracies tried, and each band is a 95% interval for its whole curve."
        )
        x_label = "Accuracy of the suggestions (%)"
        figure = Lines(x_label, _unit(is_time), series, 0.0, caption=caption, baseline=baseline)
    else:
        figure = _forest(is_time, rows, "Suggestions", about, baseline)
    key, curve = next(iter(verdicts.curves.items()))
    top, which = max(curve.tried), f"{'With' if CURVES[key] else 'Without'} propagation, at"
    said = [
        f"{which} a suggestion accuracy of {top}%, the change is "
        f"{_sized(curve.tried[top], is_time)}.",
    ]
    if crossing := curve.break_even:
        said.append(
            f"That curve crosses zero at {crossing.mean:.0f}% (95% interval {crossing.low:.0f} to "
            f"{crossing.high:.0f})."
        )
    title = f"Effect of suggestions on {'time' if is_time else 'accuracy'}"
    table = _table(verdicts, text_columns("Suggestions"), rows)
    return Panel(title, " ".join(said), {"Change": figure}, table)


def _forest(
    is_time: bool, rows: Sequence[tuple[str, Change]], row_name: str, about: str, baseline: str
) -> Forest:
    estimates = [Estimate(name, c.size.mean, c.size.low, c.size.high) for name, c in rows]
    side = f"{'Left' if is_time else 'Right'} of the dashed line is {_WORDS[is_time]['better']}."
    caption = f"{about} {side} {figures.INTERVALS}"
    return Forest(_unit(is_time), estimates, 0.0, row_name, caption=caption, baseline=baseline)


def _aids_panel(data: Timings, verdicts: Verdicts) -> Panel:
    rows, measure = list(_aids(verdicts).items()), "time" if verdicts.is_time else "accuracy"
    subject = "each aid" if verdicts.aids else "propagation"
    about = (
        f"The total effect of {subject} on {measure}, against the same conditions without it and "
        f"averaged over them. {_sample(data, verdicts)}"
    )
    return Panel(
        f"Effect of {subject} on {measure}",
        " ".join(_about_aid(name, change, verdicts.is_time) for name, change in rows),
        {"Change": _forest(verdicts.is_time, rows, "Aid", about, "Without it")},
        _table(verdicts, text_columns("Aid"), rows),
    )
