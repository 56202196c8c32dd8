"""The planned contrasts, by the default test and by the published ones."""

from collections.abc import Iterable

import numpy as np

from nuhara.analysis.tables import Column, Table
from nuhara.analysis.timing import significance
from nuhara.analysis.timing.contrasts import (
    PLAIN,
    PROPAGATED,
    PROPAGATION,
    Contrast,
    planned_contrasts,
)
from nuhara.analysis.timing.data import NotEstimableError, Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels.common import replication_note
from nuhara.analysis.timing.panels.grids import cell, grid_table
from nuhara.corpus.formats.spreadsheet.writer import Cell
from nuhara.progress import Progress

_LEVEL = 0.05
_Row = dict[str, Cell]
_SIDES = {
    PLAIN: ("No suggestions", "Suggestions"),
    PROPAGATED: ("No suggestions", "With propagation"),
    PROPAGATION: ("Suggestions", "With propagation"),
}
_MARKS = {"t_test_p": "*", "word_permutation_p": "†"}


def build(data: Timings, options: Options, progress: Progress) -> Section:
    main = data.where(lambda row: row.phase == "main")
    if not planned_contrasts(main.condition.labels):
        raise NotEstimableError(
            "Hypothesis tests compare conditions that a study assigned: none with suggestions, or "
            "suggestions with and without an aid. This data has no such pair."
        )
    rng, tested = np.random.default_rng(options.seed), {}
    measures = {"time": main, "accuracy": main.where(lambda row: row.accuracy is not None)}
    for done, (measure, own) in enumerate(measures.items()):
        progress("Permuting", done / len(measures))
        if contrasts := planned_contrasts(own.condition.labels):
            tested[measure] = _test(own, measure, contrasts, rng)
    panels = [
        panel
        for pooled in (False, True)
        for measure in reversed(tested)
        for panel in _thesis_grid(measure, tested[measure], pooled)
    ]
    panels += _against_none(tested["time"])
    for measure, rows in tested.items():
        panels += [_published_panel(measure, rows), _default_panel(measure, rows)]
    notes = [
        replication_note("the tests in Felt's thesis (2012)"),
        "The published tests take words as independent and correct for nothing, so they tend to "
        "find too much.",
    ]
    if extra := len(data) - len(main):
        notes.append(f"Words outside the design, left out of the tests: {extra:,}.")
    return Section(panels, {key: list(rows.values()) for key, rows in tested.items()}, notes=notes)


def _test(
    data: Timings, measure: str, contrasts: list[Contrast], rng: np.random.Generator
) -> dict[Contrast, _Row]:
    timed = measure == "time"
    values = data.seconds if timed else 100 * data.accuracy
    outcome = significance.log_trial_seconds(data) if timed else data.trial.means(values)
    by_sentence = significance.sentence_permutation_test(data, outcome, contrasts, rng)
    words = dict(zip(data.condition.labels, data.condition.split(values), strict=True))
    rows: dict[Contrast, _Row] = {}
    for contrast in contrasts:
        control, treated = (
            np.concatenate([words[name] for name in side])
            for side in (contrast.control, contrast.treated)
        )
        adjusted, alone, corrected = by_sentence.get(contrast, (None, None, None))
        rows[contrast] = {
            "control": " & ".join(contrast.control),
            "treated": " & ".join(contrast.treated),
            "pooled": contrast.pooled,
            "difference": float(treated.mean() - control.mean()),
            "t_test_p": significance.t_test(control, treated),
            "word_permutation_p": significance.word_permutation_test(control, treated, rng),
            "adjusted": float(100 * np.expm1(adjusted)) if timed and adjusted else adjusted,
            "sentence_permutation_p": alone,
            "corrected_p": corrected,
        }
    return rows


def _significant(rows: list[_Row], test: str) -> list[_Row]:
    return [row for row in rows if isinstance(p := row[test], float) and p <= _LEVEL]


def _table(rows: list[_Row], columns: dict[str, Column]) -> Table:
    columns = {
        "control": Column("Control", "text"),
        "treated": Column("Compared", "text"),
        **columns,
    }
    return Table(list(columns.values()), [[row[key] for key in columns] for row in rows])


def _default_panel(measure: str, by_contrast: dict[Contrast, _Row]) -> Panel:
    title = f"A stricter test of {measure}, permuting whole sentences"
    rows = list(by_contrast.values())
    tested = [row for row in rows if row["corrected_p"] is not None]
    if not tested:
        why = (
            "This test needs annotators who each worked under both conditions of a contrast, "
            "and sentences to spare that vary in the measure."
        )
        return Panel(title, why, warning=True)
    found = _significant(rows, "corrected_p")
    sentence = (
        f"Of {len(tested)} contrasts, each taken on its own and corrected for their number, "
        f"{len(found)} are significant at 5%. The thesis does not have this test."
    )
    columns = {
        "adjusted": Column("Change (%)" if measure == "time" else "Change (points)", "number"),
        "sentence_permutation_p": Column("p alone", "thousandths"),
        "corrected_p": Column("p corrected", "thousandths"),
        "verdict": Column("Significant", "text"),
    }
    rows = [row | {"verdict": "yes" if row in found else ""} for row in rows]
    return Panel(title, sentence, table=_table(rows, columns))


def _marked(row: _Row, tests: Iterable[str]) -> str:
    marks = "".join(_MARKS[test] for test in tests if _significant([row], test))
    return cell(float(row["difference"] or 0), marks)


def _thesis_grid(measure: str, rows: dict[Contrast, _Row], pooled: bool) -> list[Panel]:
    grid: dict[tuple[str, ...], dict[str, str]] = {}
    for contrast, row in rows.items():
        if contrast.pooled == pooled and contrast.kind in _SIDES:
            grid.setdefault(_SIDES[contrast.kind], {})[contrast.level] = _marked(row, _MARKS)
    is_time = measure == "time"
    title = f"Table 3.{1 + pooled}{'b' if is_time else 'a'}: change in mean word {measure}"
    sentence = (
        f"{'Seconds' if is_time else 'Points'} under the test condition less those under the "
        "control, by the accuracy of the suggestions. * is significant at 5% by a two-sided "
        "t-test, and † by permuting words."
    )
    table = grid_table(("Control", "Test"), grid)
    return [Panel(title + ", neighbouring levels pooled" * pooled, sentence, table=table)] * bool(
        grid
    )


def _against_none(rows: dict[Contrast, _Row]) -> list[Panel]:
    grid: dict[tuple[str, ...], dict[str, str]] = {}
    for contrast, row in rows.items():
        if not contrast.pooled and contrast.kind in (PLAIN, PROPAGATED):
            own = grid.setdefault(_SIDES[contrast.kind][1:], {})
            own[contrast.level] = _marked(row, ["t_test_p"])
    sentence = (
        "Mean seconds a word less those with no suggestions, by the accuracy of the suggestions. "
        "* is significant at 5% by a two-sided t-test."
    )
    table = grid_table(("Condition",), grid)
    return [Panel("Table 4.1: the simple analysis of time", sentence, table=table)] * bool(grid)


def _published_panel(measure: str, by_contrast: dict[Contrast, _Row]) -> Panel:
    unit = "Change in seconds a word" if measure == "time" else "Change in accuracy (points)"
    columns = {
        "difference": Column(unit, "number"),
        "t_test_p": Column("p by t-test", "thousandths"),
        "word_permutation_p": Column("p by permutation", "thousandths"),
    }
    rows = list(by_contrast.values())
    by_t, by_shuffle = (len(_significant(rows, test)) for test in _MARKS)
    sentence = (
        f"Of {len(rows)} contrasts, {by_t} are significant by t-test and {by_shuffle} by "
        "permuting words."
    )
    return Panel(
        f"The published tests of {measure}, in full", sentence, table=_table(rows, columns)
    )
