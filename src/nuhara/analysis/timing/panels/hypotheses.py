"""The planned contrasts, by the default test and by the published ones."""

import numpy as np

from nuhara.analysis.tables import Column, Table
from nuhara.analysis.timing import significance
from nuhara.analysis.timing.contrasts import Contrast, planned_contrasts
from nuhara.analysis.timing.data import NotEstimableError, Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels.common import listed
from nuhara.corpus.formats.spreadsheet.writer import Cell
from nuhara.progress import Progress

_LEVEL = 0.05
_Row = dict[str, Cell]


def build(data: Timings, options: Options, progress: Progress) -> Section:
    main = data.where(lambda row: row.phase == "main")
    if not planned_contrasts(main.condition.labels):
        raise NotEstimableError(
            "Hypothesis tests compare conditions that a study assigned: none with suggestions, or "
            "suggestions with and without an aid. This data has no such pair."
        )
    rng, panels, published, results = np.random.default_rng(options.seed), [], [], {}
    measures = {"time": main, "accuracy": main.where(lambda row: row.accuracy is not None)}
    for done, (measure, own) in enumerate(measures.items()):
        progress("Permuting", done / len(measures))
        if contrasts := planned_contrasts(own.condition.labels):
            rows = _test(own, measure, contrasts, rng)
            results[measure] = list(rows.values())
            panels.append(_default_panel(measure, rows))
            published += _published_panels(measure, rows)
    extra = len(data) - len(main)
    notes = [f"Words outside the design, left out of the tests: {extra:,}."] * bool(extra)
    return Section(panels + published, results, notes=notes)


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
    title, rows = f"{measure.capitalize()}, permuting whole sentences", list(by_contrast.values())
    tested = [row for row in rows if row["corrected_p"] is not None]
    if not tested:
        why = (
            "This test needs annotators who each worked under both conditions of a contrast, "
            "and sentences to spare that vary in the measure."
        )
        return Panel(title, why, warning=True)
    found = _significant(rows, "corrected_p")
    names = [f"{row['treated']} against {row['control']}" for row in found if not row["pooled"]]
    sentence = f"Corrected for all {len(tested)} contrasts, {len(found)} are significant at 5%"
    columns = {
        "adjusted": Column("Change (%)" if measure == "time" else "Change (points)", "number"),
        "sentence_permutation_p": Column("p alone", "thousandths"),
        "corrected_p": Column("p corrected", "thousandths"),
        "verdict": Column("Significant", "text"),
    }
    rows = [row | {"verdict": "yes" if row in found else ""} for row in rows]
    sentence += f"; by single levels, {listed(names)}." if names else "."
    return Panel(title, sentence, table=_table(rows, columns))


def _published_panels(measure: str, by_contrast: dict[Contrast, _Row]) -> list[Panel]:
    unit = "Change in seconds a word" if measure == "time" else "Change in accuracy (points)"
    columns = {
        "difference": Column(unit, "number"),
        "t_test_p": Column("p by t-test", "thousandths"),
        "word_permutation_p": Column("p by permutation", "thousandths"),
    }
    panels = []
    for pooled, how in ((False, "by level"), (True, "adjacent levels pooled")):
        if rows := [row for contrast, row in by_contrast.items() if contrast.pooled == pooled]:
            by_t, by_shuffle = (
                len(_significant(rows, t)) for t in ("t_test_p", "word_permutation_p")
            )
            sentence = (
                f"Of {len(rows)} contrasts, {by_t} are significant by t-test and {by_shuffle} by "
                "permuting words, but both tests take words as independent and correct for "
                "nothing, so they tend to find too much."
            )
            title = f"{measure.capitalize()} as published, {how}"
            panels.append(Panel(title, sentence, table=_table(rows, columns)))
    return panels
