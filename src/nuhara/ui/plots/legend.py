"""What a figure lists and how much room it needs, which is known before it is drawn."""

from itertools import count

from PySide6.QtGui import QFont, QFontMetrics

from nuhara.analysis.figures import KINDS, Boxes, Figure, Forest


def groups_of(figure: Figure) -> dict[str, int]:
    """What the legend lists, each with the number of its colour."""
    match figure:
        case Forest():
            names = [estimate.group for estimate in figure.estimates]
        case Boxes():
            names = [box.group for box in figure.boxes]
        case _:
            names = [series.name for series in figure.series]
    fixed = {name: index for index, name in enumerate(KINDS) if name in names}
    free = (index for index in count() if index not in fixed.values())
    return fixed | {name: next(free) for name in dict.fromkeys(names) if name not in fixed}


def natural_height(figure: Figure, font: QFont) -> int:
    line = QFontMetrics(font).height()
    match figure:
        case Forest():
            # Close rows let the published design's 15 and their axis fit a laptop's screen.
            rows = len(figure.estimates)
            return int(line * (3.5 + rows + min(rows, 4) / 2))
        case Boxes():
            return int(line * (4.5 + 1.35 * len(figure.boxes)))
    return 17 * line
