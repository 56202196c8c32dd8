"""The colour of each role, in the light and in the dark theme."""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True, slots=True)
class Colours:
    window: QColor
    surface: QColor
    """Behind text, lists and cards."""
    raised: QColor
    """Behind what the pointer is over, and alternate rows."""
    border: QColor
    text: QColor
    muted: QColor
    faint: QColor
    """For what is disabled or merely context."""
    accent: QColor
    on_accent: QColor
    selection: QColor
    suggested: QColor
    suggested_fill: QColor
    accepted: QColor
    accepted_fill: QColor
    corrected: QColor
    doubt: QColor
    doubt_fill: QColor
    updated: QColor
    updated_fill: QColor
    prefix: QColor
    stem: QColor
    suffix: QColor
    added_vowel: QColor
    """Of marks that the source does not have."""
    error: QColor
    series: tuple[QColor, ...]
    """For plots, in an order that stays distinct to colour-blind readers."""


_ROLES = {
    "window": ("#f5f4f1", "#181b20"),
    "surface": ("#ffffff", "#20242b"),
    "raised": ("#edece8", "#2b3039"),
    "border": ("#d9d7d1", "#3a414c"),
    "text": ("#1e232b", "#e6e8ec"),
    "muted": ("#5b6370", "#a3abb8"),
    "faint": ("#747b86", "#858e9c"),
    "accent": ("#2560a8", "#7db3f5"),
    "on_accent": ("#ffffff", "#10151c"),
    "selection": ("#dce9f8", "#2a3f5c"),
    "suggested": ("#566278", "#a9b6cc"),
    "suggested_fill": ("#f1f3f7", "#282e38"),
    "accepted": ("#1d7145", "#6fcf9a"),
    "accepted_fill": ("#e4f3ea", "#1f382c"),
    "corrected": ("#0b6e7a", "#63cbd8"),
    "doubt": ("#9a5700", "#f2b45a"),
    "doubt_fill": ("#fdf0d8", "#41331c"),
    "updated": ("#7443b8", "#c3a2f5"),
    "updated_fill": ("#eee5fb", "#382d4d"),
    "prefix": ("#1763b8", "#7dbaff"),
    "stem": ("#1e232b", "#e6e8ec"),
    "suffix": ("#b5401a", "#ff9f7a"),
    "added_vowel": ("#c2187a", "#ff8ad0"),
    "error": ("#b3261e", "#ff9189"),
}
_SERIES = (
    ("#0072b2", "#5db2ec"),
    ("#d55e00", "#f5914a"),
    ("#00875f", "#45c9a0"),
    ("#b8559a", "#e19ac8"),
    ("#b07d00", "#ecc24d"),
    ("#5d4bb5", "#a99cf0"),
    ("#3d9bc4", "#9adcf5"),
    ("#666d78", "#b4bac4"),
)

LIGHT, DARK = (
    Colours(
        series=tuple(QColor(pair[side]) for pair in _SERIES),
        **{role: QColor(pair[side]) for role, pair in _ROLES.items()},
    )
    for side in (0, 1)
)
