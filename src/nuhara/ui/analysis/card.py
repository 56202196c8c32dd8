"""One panel: its sentence, and a choice of figures and a table."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.tables import Table
from nuhara.analysis.timing.findings import Panel
from nuhara.corpus.formats.spreadsheet.writer import write_sheet
from nuhara.ui.analysis.inputs import ignoring_wheel
from nuhara.ui.plots import Plot
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import button, label
from nuhara.ui.widgets.file_dialogs import ask_target
from nuhara.ui.widgets.table import TableView

_MOST_VISIBLE_ROWS = 22


class Card(QFrame):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        styled(self, "card")
        self.panel, self._simulated = Panel("", ""), False
        self.title = label("", "heading", wrap=True)
        self.sentence = label(wrap=True)
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.views = ignoring_wheel(QComboBox())
        self.views.setAccessibleName("Show as")
        self.views.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.views.activated.connect(self._show_chosen)
        self.export = button("Export Table…", self._ask_to_save_table)
        self.plot: Plot | None = None
        self.table = TableView("Table", row_height=25)
        self.table.setAlternatingRowColors(True)
        head = QHBoxLayout()
        head.addWidget(self.title, 1)
        head.addWidget(self.views)
        head.addWidget(self.export)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(18, 12, 18, 14)
        self._column.setSpacing(8)
        self._column.addLayout(head)
        self._column.addWidget(self.sentence)
        self._column.addWidget(self.table)

    def show_panel(self, panel: Panel, simulated: bool = False) -> None:
        if panel == self.panel:
            return
        chosen = self.views.currentData() if panel.title == self.panel.title else None
        self.panel = panel
        self._simulated = simulated
        self.title.setText(panel.title)
        self.sentence.setText(panel.sentence)
        styled(self.sentence, "notice" if panel.warning else "")
        self.views.clear()
        for key in panel.figures:
            self.views.addItem(key, key)
        if panel.table:
            self.views.addItem("Table", "")
        self.views.setCurrentIndex(max(self.views.findData(chosen), 0))
        self.views.setVisible(self.views.count() > 1)
        self._show_chosen()

    def save_table(self, path: Path) -> None:
        if table := self.panel.table:
            write_sheet(path, table.headings, table.rows)

    def _show_chosen(self) -> None:
        view, table = self.views.currentData(), self.panel.table
        has_figure = view in self.panel.figures
        if has_figure and self.plot is None:
            self.plot = Plot(self, titled=False)
            self._column.addWidget(self.plot)
        if self.plot:
            self.plot.setVisible(has_figure)
            if has_figure:
                self.plot.show_figure(self.panel.figure(view, self._simulated))
                self.plot.frame.setFixedHeight(self.plot.frame.minimumHeight())
        for widget in (self.table, self.export):
            widget.setVisible(not has_figure and table is not None)
        if table and not has_figure:
            self._fill(table)

    def _ask_to_save_table(self) -> None:
        name = self.panel.caption(self._simulated)
        ask_target(self.window(), "Save Table", name, ".csv", self.save_table)

    def _fill(self, table: Table) -> None:
        view = self.table
        view.setAccessibleName(self.panel.title)
        view.show_table(table)
        view.fit_height(_MOST_VISIBLE_ROWS)
