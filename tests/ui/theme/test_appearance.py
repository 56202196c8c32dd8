import pytest
from PySide6.QtGui import QFont, QFontInfo, QTextLayout
from PySide6.QtWidgets import QApplication, QLabel, QTableView

from nuhara.ui.settings import remembered
from nuhara.ui.theme.colours import DARK, LIGHT
from nuhara.ui.theme.fonts import SCRIPTS, ZOOMS, fonts
from nuhara.ui.theme.theme import styled, theme


@pytest.fixture(autouse=True)
def _as_found(qapp):
    theme()
    yield
    fonts().set_zoom(1)
    if (fonts().script, theme().mode) != (SCRIPTS[0], "system"):
        fonts().set_script(SCRIPTS[0])
        theme().set_mode("system")


def shape(text, font: QFont):
    """The families that draw a text, and each glyph's outline as a box."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    boxes = [run.rawFont().boundingRect(g).getRect() for run in runs for g in run.glyphIndexes()]
    return {run.rawFont().familyName() for run in runs}, boxes


def test_each_script_joins_its_own_letters_in_any_label(qtbot):
    qtbot.addWidget(label := QLabel())
    label.show()
    shapes = set()
    for script in SCRIPTS:
        fonts().set_script(script)
        assert shape("ܡ̈ܠܟܐ", label.font())[0] == {f"Nuhara {script}"}
        assert not QFontInfo(label.font()).family().startswith("Nuhara")
        _, joined = shape("ܟܟܟ", fonts().syriac(40))
        assert len(set(joined)) == 3  # initial, medial and final
        shapes.add(tuple(joined))
    assert len(shapes) == 3


def test_a_widget_keeps_its_latest_font_when_the_theme_changes(qtbot):
    qtbot.addWidget(label := QLabel())
    label.setFont(fonts().syriac(20))
    label.show()
    fonts().zoom_in()
    label.setFont(fonts().syriac(20))
    with qtbot.waitSignal(theme().changed):
        theme().set_mode("dark")
    styled(label, "notice")
    assert label.font().pointSizeF() == pytest.approx(22)
    assert label.palette().windowText().color() == DARK.text
    assert remembered("view/theme") == "dark"


def test_tables_keep_the_chosen_script_when_the_system_gives_them_a_font(qtbot):
    QApplication.setFont(QFont("The system's"), "QAbstractItemView")  # as Windows and macOS do
    theme().set_mode("light")
    qtbot.addWidget(table := QTableView())
    assert shape("ܡܠܟܐ", table.font())[0] == {fonts().family}


def test_zoom_stops_at_its_ends():
    for step, end in [(fonts().zoom_in, ZOOMS[-1]), (fonts().zoom_out, ZOOMS[0])]:
        for _ in range(20):
            step()
        assert fonts().zoom == float(remembered("view/zoom")) == end


def contrast(*colours):
    """As the Web Content Accessibility Guidelines define it."""

    def luminance(colour):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in colour.getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_text_is_legible_in_every_role(colours):
    roles = "text muted accent suggested accepted corrected doubt updated prefix suffix error"
    pairs = [(role, ground) for role in roles.split() for ground in ("surface", "window")]
    pairs += [(role, f"{role}_fill") for role in ("suggested", "accepted", "doubt", "updated")]
    pairs += [("on_accent", "accent"), ("text", "selection"), ("muted", "selection")]
    for pair in pairs:
        assert contrast(*(getattr(colours, role) for role in pair)) >= 4.5, pair
