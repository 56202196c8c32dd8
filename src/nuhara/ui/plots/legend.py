"""What a figure lists and how much room it needs, which is known before it is drawn."""

from itertools import count

from PySide6.QtGui import QFont, QFontMetrics

from nuhara.analysis.figures import KINDS, Bars, Boxes, Figure, Forest
from nuhara.ui.plots.palette import Key


def groups_of(figure: Figure) -> dict[str, int]:
    """Each with the number of its colour, shape and dashes."""
    match figure:
        case Forest():
            names = [estimate.group for estimate in figure.estimates]
        case Boxes():
            names = [box.group for box in figure.boxes]
        case Bars():
            names = list(figure.parts)
        case _:
            names = [series.name for series in figure.series]
    fixed = {name: index for index, name in enumerate(KINDS) if name in names}
    free = (index for index in count() if index not in fixed.values())
    return fixed | {name: next(free) for name in dict.fromkeys(names) if name not in fixed}


def legend_of(figure: Figure) -> list[Key]:
    """The groups, if there is more than one, and then the baseline."""
    groups, keys = groups_of(figure), []
    for name in filter(None, groups) if len(groups) > 1 else ():
        styles = {"points"}
        if not isinstance(figure, Forest | Boxes | Bars):
            styles = {series.style for series in figure.series if series.name == name}
        keys.append(Key(name, groups[name], styles != {"points"}, styles != {"line"}))
    if figure.reference is not None and figure.baseline:
        keys.append(Key(figure.baseline, None, has_line=True, has_marker=False))
    return keys


def natural_height(figure: Figure, font: QFont) -> int:
    metrics = QFontMetrics(font)
    line = metrics.height()
    lines = 17.0
    match figure:
        case Forest():
            # Close rows let the published design's 15 and their axis fit a laptop's screen.
            rows = len(figure.estimates)
            lines = 3.5 + rows + min(rows, 4) / 2
        case Boxes():
            lines = 4.5 + 1.35 * len(figure.boxes)
        case Bars():
            lines = 3.5 + 1.2 * len(figure.labels)
    # The upright axis's name must fit beside the rows.
    return int(max(line * lines, metrics.horizontalAdvance(figure.y_label) + 4 * line))
