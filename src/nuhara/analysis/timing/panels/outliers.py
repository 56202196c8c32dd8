"""Each person's work, and the summary's findings without those whose work is unusual."""

from collections.abc import Mapping
from dataclasses import asdict

from nuhara.analysis.tables import Table, number_columns, text_columns
from nuhara.analysis.timing.anchoring import acceptance
from nuhara.analysis.timing.data import NotEstimableError, Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels.common import interval
from nuhara.analysis.timing.panels.summary import answers, verdicts_of
from nuhara.analysis.timing.verdicts import CURVES, Verdicts
from nuhara.progress import Progress
from nuhara.study.conduct import HEADINGS, MARK, describe_outliers

_TITLE = "The findings without the outliers"
_UNKNOWN = "cannot be estimated"


def build(data: Timings, options: Options, progress: Progress) -> Section:
    if not data.conduct:
        raise NotEstimableError(
            "Outliers are looked for only in a study, where everyone does the same sentences."
        )
    outliers = [name for name, each in data.conduct.items() if each.faults]
    sentence = "Nobody is marked as an outlier, so there is nobody to leave out."
    if outliers:
        sentence = f"{MARK} marks what is unusual: {describe_outliers(data.conduct)}."
    people = Panel(
        "Each person's work in the main sentences",
        sentence,
        table=Table(
            [*text_columns("Annotator"), *number_columns("Words", *HEADINGS.values())],
            [[name, each.words, *each.cells()] for name, each in data.conduct.items()],
        ),
    )
    results: dict[str, object] = {
        "people": {name: asdict(each) for name, each in data.conduct.items()},
        "marked": outliers,
    }
    if not outliers:
        return Section([people], results)
    if not len(rest := data.where(lambda row: row.annotator not in outliers)):
        why = "Everyone is an outlier, so no finding stands without them."
        return Section([Panel(_TITLE, why, warning=True), people], results)
    everyone, without = (verdicts_of(each, options, progress) for each in (data, rest))
    before, after = answers(everyone), answers(without)
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    results |= {"changed": changed, "without": {m: each.json() for m, each in without.items()}}
    sizes = _sizes(data, everyone), _sizes(rest, without)
    rows = [
        [key, first.get(key, _UNKNOWN), second.get(key, _UNKNOWN), "yes" * (key in changed)]
        for first, second in ((before, after), sizes)
        for key in first | second
    ]
    total = len(before | after)
    sentence = (
        f"Without {len(outliers)} of the {len(data.annotator)} people, {len(changed) or 'none'} "
        f"of the Summary's {total} findings {'changes' if len(changed) < 2 else 'change'}."
    )
    if not total:
        why = "The Summary has no finding to compare."
        return Section([Panel(_TITLE, why, warning=True), people], results)
    table = Table(text_columns("Effect", "Everyone", "Without outliers", "Changed"), rows)
    return Section([Panel(_TITLE, sentence, table=table), people], results)


def _sizes(data: Timings, verdicts: Mapping[str, Verdicts]) -> dict[str, str]:
    """A finding can stand and yet be much larger or smaller."""
    found = {}
    for measure, each in verdicts.items():
        unit = " s" if each.is_time else " points"
        for key, curve in each.curves.items():
            name = f"Size at {max(curve.tried)}%" + " with propagation" * CURVES[key]
            found[f"{name}, on {measure}"] = interval(curve.tried[max(curve.tried)].size, unit)
        if each.propagation:
            found[f"Size of propagation, on {measure}"] = interval(each.propagation.size, unit)
    if accepted := acceptance(data.rows):
        found[HEADINGS["accepted"]] = str(accepted)
    return found
