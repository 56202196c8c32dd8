from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from nuhara.ui.theme.fonts import fonts
from nuhara.ui.widgets.searchable_table import SearchableTable
from nuhara.ui.widgets.table import Column, TableView, Width


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    with qtbot.waitExposed(widget):
        widget.show()
    return widget


def test_of_a_million_rows_only_those_in_view_are_read(qtbot):
    table, read = shown(qtbot, TableView("Numbers", [Column("Number")])), set()
    table.fill(1_000_000, lambda row: read.add(row) or [row], row=0)
    qtbot.keyClicks(table, "x")
    qtbot.keyClick(table, Qt.Key.Key_End)
    table.grab()
    qtbot.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == "999,999"
    assert len(read) < 100


def test_a_column_fits_its_cells_and_syriac_has_its_font(qtbot):
    table = shown(qtbot, TableView("Words", [Column("Word", Width.FIT), Column("Rest")]))
    table.show_rows([("ܡܠܟܐ", ""), ("a rather long cell in Latin letters", "")])
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance(table.texts()[1][0])
    syriac, latin = (table.rows.index(row, 0).data(Qt.ItemDataRole.FontRole) for row in (0, 1))
    assert (syriac.family(), latin) == (fonts().syriac().family(), None)


def test_sorting_and_searching_keep_the_selected_keys(qtbot):
    listing = shown(qtbot, SearchableTable("texts", [Column("Title"), Column("Words", 100)]))
    listing.fill({"a": ("Acts", 1000), "e": ("Éphrem", 90), "m": ("Mark", 200)})
    qtbot.keyClick(listing.table, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    header = listing.table.horizontalHeader()
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(1) + 50)
    qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert [words for _, words in listing.table.texts()] == ["90", "200", "1,000"]
    assert listing.selected() == ["e", "a"]
    qtbot.keyClicks(listing.search, "eph")
    assert listing.selected() == ["e"]
