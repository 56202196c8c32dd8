"""Carroll's linear cost model."""

from nuhara.analysis.figures import Estimate, Forest, Lines, Series, number
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing.cost_model import candidates
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels.common import estimates_table
from nuhara.progress import Progress

_MOST_POINTS = 600
_RIVALS = 8


def build(data: Timings, options: Options, progress: Progress) -> Section:
    ranked, seconds = candidates(data), data.trial.sums(data.seconds)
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
                "Coefficients": Forest("Seconds for each", estimates),
                "Fit": Lines(
                    "Predicted seconds", "Seconds taken", [points, Series("Model", ends, ends)]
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
    notes = []
    if all(row.corrected is None for row in data.rows):
        notes.append("The data has no corrected column, so the cost of a correction is unknown.")
    results = {"coefficients": best.coefficients, "bic": best.bic, "r_squared": explained}
    return Section(panels, results, notes=notes)
