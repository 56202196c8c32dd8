from dataclasses import replace

import numpy as np
import pytest
from lxml import etree
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QImage
from PySide6.QtWidgets import QApplication, QToolTip

from nuhara.analysis.figures import Boxes, Densities, Estimate, Forest, Lines, Series, box, density
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.errors import NuharaError
from nuhara.ui.plots import Plot, save_figure
from nuhara.ui.plots.legend import groups_of
from nuhara.ui.plots.palette import PlotPalette, marker
from nuhara.ui.theme.colours import LIGHT
from nuhara.ui.theme.theme import theme

SAMPLE = np.random.default_rng(0).normal(5, 2, 4000)
FOREST = Forest(
    "Seconds", [Estimate("<b>25", 5, 1, 9, "plain"), Estimate("25+cp", -3, -8, 2, "cp")]
)
FIGURES = [
    FOREST,
    Boxes("Seconds", [box("none", SAMPLE)]),
    Densities("Seconds", [density("none", SAMPLE)]),
    Lines("Seconds", "Words", [Series("a", [1, 2], [3, 4], [2, 3], [4, 5], "both")]),
]


@pytest.fixture
def plot(qtbot):
    qtbot.addWidget(plot := Plot())
    plot.resize(600, 300)
    plot.show_figure(replace(FOREST, title="Effects", caption="Bars.", baseline="No change"))
    plot.show()
    qtbot.waitUntil(lambda: plot.canvas is not None and plot.canvas.isVisible())
    return plot


def tip_at(plot, x, y):
    canvas = plot.canvas
    canvas.grab()
    point = canvas.mapFromScene(canvas.plotItem.getViewBox().mapViewToScene(QPointF(x, y)))
    event = QHelpEvent(QEvent.Type.ToolTip, point, canvas.mapToGlobal(point))
    QApplication.sendEvent(canvas.viewport(), event)
    return QToolTip.text()


def test_a_density_has_unit_area_and_a_box_sets_outliers_apart():
    curve = density("x", SAMPLE)
    assert np.trapezoid(curve.y, curve.x) == pytest.approx(1, abs=0.01)
    assert max(curve.y) == pytest.approx(0.2, abs=0.02)
    assert min(density("x", np.abs(SAMPLE)).x) >= 0
    found = box("x", [1, 2, 3, 4, 100])
    assert (found.quartiles, found.whiskers, found.outliers) == ([2, 3, 4], [1, 4], [100])


def test_a_tooltip_gives_the_estimate_with_its_label_as_plain_text(plot):
    assert "&lt;b&gt;25\nSeconds: 5.0 (1.00 to 9.0)" in tip_at(plot, 5, 0)


def test_the_legend_hides_a_group_on_screen_and_in_exports(qtbot, plot, tmp_path):
    qtbot.keyClick(plot.filters["plain"], Qt.Key.Key_Space)
    assert "25+cp" in tip_at(plot, 0, 0)
    plot.save(path := tmp_path / "a.svg")
    assert "&lt;b&gt;25" not in path.read_text(encoding="utf-8")


def test_a_kind_of_condition_keeps_its_colour_whatever_stands_beside_it():
    def colours(*conditions):
        return groups_of(Forest("", [Estimate(c, 0, 0, 0, kind_of(c)) for c in conditions]))

    every = colours("none", "25", "25+cp", "90+cp", "90+ranked")
    assert len(set(every.values())) == 4
    assert colours("89+cp", "100").items() <= every.items()
    assert colours("none").items() <= every.items()


def test_a_plot_shows_its_words_and_offers_export(plot):
    shown = plot.title, plot.baseline, plot.caption, plot.export
    assert [w.text() for w in shown if w.isVisible()] == ["Effects", "No change", "Bars.", "Export"]
    plot.export.menu().actions()[-1].trigger()
    assert QApplication.clipboard().text() == "Effects. Bars."


def test_groups_differ_in_shape_and_dashes_as_well_as_colour(plot):
    first, second = (i.opts["symbol"] for i in plot.canvas.plotItem.items if hasattr(i, "points"))
    assert first != second
    styles = range(8)
    assert all(marker(a) != marker(b) for a in styles for b in range(a))
    assert len({tuple(PlotPalette(LIGHT).line(a, 1).dashPattern()) for a in styles}) == 8


def test_the_plot_follows_the_theme(plot):
    for mode in ("dark", "light"):
        theme().set_mode(mode)
        assert plot.canvas.grab().toImage().pixelColor(1, 1) == theme().colours.surface


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: type(figure).__name__)
def test_every_figure_is_saved_in_every_format(qapp, tmp_path, figure):
    words = {"title": "A <title>", "caption": "Drawn.", "finding": "Found."}
    words |= {"reference": 3, "baseline": "Usual"}
    for suffix in ("png", "svg", "pdf"):
        save_figure(replace(figure, **words), tmp_path / f"a.{suffix}")
    image = QImage(str(tmp_path / "a.png"))
    pixels = np.frombuffer(image.constBits(), np.uint32)
    assert (pixels == LIGHT.series[0].rgb()).sum() > 300
    texts = {text.strip() for text in etree.parse(tmp_path / "a.svg").getroot().itertext()}
    assert {"A <title>", "Seconds", figure.y_label, "Drawn. Found.", "Usual"} <= texts
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_an_unknown_format_is_refused(qapp, tmp_path):
    with pytest.raises(NuharaError, match=r"\.png, \.svg or \.pdf"):
        save_figure(FOREST, tmp_path / "a.gif")
