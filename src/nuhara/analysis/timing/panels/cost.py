"""Carroll's linear cost model."""

from nuhara.analysis.figures import INTERVALS, Estimate, Forest, Lines, Series, number
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing import covariates
from nuhara.analysis.timing.cost_model import candidates
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import Summary
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels.common import estimates_table, interval, replication_note
from nuhara.progress import Progress

_MOST_POINTS = 600
_RIVALS = 8


def build(data: Timings, options: Options, progress: Progress) -> Section:
    people, data = len(data.annotator), covariates.with_answers(data, options.covariates)
    answers = covariates.variables_of(data, options.covariates)
    ranked, seconds = candidates(data, answers), data.trial.sums(data.seconds)
    best = ranked[0]
    terms = [
        f"{'−' if value < 0 else '+'} {number(abs(value))} × {name}"
        for name, value in list(best.coefficients.items())[1:]
    ]
    formula = " ".join([number(best.coefficients["overhead"]), *terms])
    estimates = [
        Estimate(name, value, value - best.margins[name], value + best.margins[name], "Chosen")
        for name, value in best.coefficients.items()
    ]
    explained = float(best.fitted.var() / seconds.var()) if seconds.var() else 0.0
    step, ends = (
        seconds.size // _MOST_POINTS + 1,
        [float(best.fitted.min()), float(best.fitted.max())],
    )
    points = Series(
        "Sentences", best.fitted[::step].tolist(), seconds[::step].tolist(), style="points"
    )
    panels = [
        Panel(
            "What a sentence costs",
            f"Seconds a sentence = {formula} (R² {explained:.2f}).",
            {
                "Coefficients": Forest(
                    "Seconds for each",
                    estimates,
                    y_label="Variable",
                    baseline="No cost",
                    caption="A regression of each sentence's time on the variables with the "
                    f"lowest BIC. {INTERVALS}",
                ),
                "Fit": Lines(
                    "Predicted seconds",
                    "Seconds taken",
                    [points, Series("Model", ends, ends)],
                    title="The cost model against the data",
                    caption="Each point is one person's time on one sentence. On the line, the "
                    "regression predicts it exactly.",
                ),
            },
            estimates_table("Variable", "Seconds", estimates),
        ),
        Panel(
            "How the variables were chosen",
            f"Of {len(ranked)} sets of variables, these have the lowest BIC; within 2 is a tie.",
            table=Table(
                [Column("Variables", "text"), *number_columns("BIC", "Above the best")],
                [[", ".join(c.coefficients), c.bic, c.bic - best.bic] for c in ranked[:_RIVALS]],
            ),
        ),
    ]
    notes = [replication_note("Carroll and others, section 6")]
    if silent := people - len(data.annotator):
        notes.append(f"People who did not answer the chosen questions, left out: {silent}.")
    if all(row.corrected is None for row in data.rows):
        notes.append("The data has no corrected column, so the cost of a correction is unknown.")
    results = {"coefficients": best.coefficients, "bic": best.bic, "r_squared": explained}
    if not options.covariates:
        return Section(panels, results, notes=notes)
    effects = covariates.effects_on_pace(data, answers)
    panels.insert(1, _covariates_panel(data, effects))
    found = {"covariates": {name: each.json() for name, each in effects.items()}}
    return Section(panels, results | found, notes=notes)


def _covariates_panel(data: Timings, effects: dict[str, Summary]) -> Panel:
    title = "Survey answers and pace"
    if not effects:
        why = (
            "These answers cannot be told apart from the people who gave them. That takes three "
            "more people than variables, with answers that differ. Choose fewer questions."
        )
        return Panel(title, why, warning=True)
    clear = [f"{name}, {interval(e, '%')}" for name, e in effects.items() if e.low * e.high > 0]
    finding = (
        f"A person's time clearly changes with {'; '.join(clear)}."
        if clear
        else "No answer goes clearly with a person's time."
    )
    sentence = (
        f"{finding} This counts each of the {len(data.annotator)} people once. The cost model "
        "counts sentences, so it takes up such variables too readily."
    )
    estimates = [Estimate(name, e.mean, e.low, e.high, "Answer") for name, e in effects.items()]
    figure = Forest(
        "Change in time on a word (%)",
        estimates,
        y_label="Survey answer",
        baseline="No change",
        caption="A regression of each person's pace on their answers: the change for one unit of "
        f"a number, or for one choice against the commonest. {INTERVALS}",
    )
    table = estimates_table("Variable", "Change (%)", estimates)
    return Panel(title, sentence, {"Change": figure}, table)
