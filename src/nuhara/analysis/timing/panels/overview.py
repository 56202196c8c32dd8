"""The data as it is."""

from collections import Counter

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.figures import CONDITION_KEY, Boxes, box, number
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.options import Options
from nuhara.messages import percent
from nuhara.progress import Progress

_BOXES = (
    "Single words, as they were recorded. A box holds the middle half, with a line at the median "
    "and a marker at the mean. Whiskers reach the last words within 1.5 boxes."
)


def build(data: Timings, options: Options, progress: Progress) -> Section:
    sizes = {
        "words": len(data),
        "sentences": len(data.sentence),
        "annotators": len(data.annotator),
        "conditions": len(data.condition),
    }
    counts = ", ".join(f"{n:,} {name if n > 1 else name[:-1]}" for name, n in sizes.items())
    times = _panel(
        data,
        data.seconds,
        "Time by condition",
        "Seconds a word",
        f"{counts}: a word took {number(data.seconds.mean())} s on average, and half took under "
        f"{number(float(np.median(data.seconds)))} s.",
    )
    panels = [times]
    if len(scored := data.where(lambda row: row.accuracy is not None)):
        sentence = (
            f"On average, {percent(scored.accuracy.mean())} of a word's decisions were right."
        )
        title, axis = "Accuracy by condition", "Decision accuracy (%)"
        panels.append(_panel(scored, 100 * scored.accuracy, title, axis, sentence))
    means = dict(
        zip(data.condition.labels, data.condition.means(data.seconds).tolist(), strict=True)
    )
    return Section(panels, sizes | {"mean_seconds": means}, notes=_notes(data))


def _panel(data: Timings, values: Floats, title: str, axis: str, sentence: str) -> Panel:
    parts = zip(data.condition.labels, data.condition.split(values), strict=True)
    boxes = [box(name, part, kind_of(name)) for name, part in parts]
    table = Table(
        [
            Column("Condition", "text"),
            *number_columns("Words", "Mean", "First quartile", "Median", "Third quartile"),
        ],
        [[each.label, each.count, each.mean, *each.quartiles] for each in boxes],
    )
    return Panel(
        title, sentence, {"Boxes": Boxes(axis, boxes, caption=f"{_BOXES} {CONDITION_KEY}")}, table
    )


def _notes(data: Timings) -> list[str]:
    places = Counter((r.annotator, r.sentence, r.position) for r in data.rows if r.phase == "main")
    counts = {
        "Rows of practice, pilots or withdrawn participants, left out": data.left_out,
        "Words of optional further sentences, left out": data.further_left_out,
        "Rows that repeat an annotator's word, all counted": places.total() - len(places),
        "Words with a long idle gap, counted in full": sum(bool(r.idle_seconds) for r in data.rows),
        "Words in an interrupted sentence": sum(row.interrupted for row in data.rows),
    }
    return [f"{what}: {count:,}." for what, count in counts.items() if count]
