"""The colours of a task's labels. A label's name always stands beside its colour."""

from PySide6.QtGui import QColor

from nuhara.morph.scheme import Scheme
from nuhara.ui.theme.theme import theme

_TINT = 0.2


def coloured_values(scheme: Scheme) -> tuple[str, ...]:
    """Those of the caption's field. Where words have segments, colours mark the segments."""
    return () if scheme.segments else scheme[scheme.caption].values


def label_number(scheme: Scheme, value: str) -> int | None:
    values = coloured_values(scheme)
    return values.index(value) if value in values else None


def label_colour(number: int) -> QColor:
    series = theme().colours.series
    return series[number % len(series)]


def label_fill(number: int) -> QColor:
    """Pale enough for ordinary text."""
    colour, surface = label_colour(number), theme().colours.surface
    pairs = ((part(colour), part(surface)) for part in (QColor.red, QColor.green, QColor.blue))
    return QColor(*(round(own * _TINT + base * (1 - _TINT)) for own, base in pairs))
