"""A whole analysis as a plain form, filled from a list of readings or by hand."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QScrollArea, QWidget

from nuhara.corpus.analysis_text import describe
from nuhara.corpus.dictionary.entry_edits import plain
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.term_row import text_field
from nuhara.ui.widgets.table import Column, TableView


class AnalysisForm(QWidget):
    def __init__(self, scheme: Scheme, offered: Sequence[Analysis]) -> None:
        super().__init__()
        self._scheme = scheme
        self.readings = TableView("Readings to start from", [Column("Start from")], 34)
        self.readings.row_changed.connect(lambda row: self.fill(offered[row]))
        self.texts: dict[str, QLineEdit] = {}
        self.choices: dict[str, QComboBox] = {}
        fields = QWidget()
        self._form = QFormLayout(fields)
        for each in scheme.fields:
            if each.kind == "choice":
                choice = self.choices[each.name] = QComboBox()
                choice.setAccessibleName(each.label)
                for value in ("", *each.values):
                    choice.addItem(value, value)
                choice.activated.connect(self._show_what_applies)
                self._form.addRow(each.label, choice)
            else:
                self.texts[each.name] = text_field(scheme, each.label, 12)
                self._form.addRow(each.label, self.texts[each.name])
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(fields)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.readings, 1)
        row.addWidget(scroller, 1)
        self.readings.fill(len(offered), lambda at: [describe(scheme, offered[at])], row=0)
        self.fill(offered[0])

    def analysis(self) -> Analysis:
        typed = {name: plain(field.text()) for name, field in self.texts.items()}
        return Analysis.of(typed | {name: box.currentData() for name, box in self.choices.items()})

    def fill(self, analysis: Analysis) -> None:
        for name, field in self.texts.items():
            field.setText(analysis[name])
        for name, box in self.choices.items():
            box.setCurrentIndex(max(box.findData(analysis[name]), 0))
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        analysis = self.analysis()
        for name, box in self.choices.items():
            # A suffix may yet be typed, so tags that depend on typed fields are always there.
            field = self._scheme[name]
            awaits_typing = any(key in self.texts for each in field.when for key in each)
            self._form.setRowVisible(box, awaits_typing or field.applies_to(analysis))
