"""The words to search for, a row for each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from nuhara.corpus.search.query import FORM, Search, Term
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.distance_box import DistanceBox
from nuhara.ui.concordance.term_row import TermRow
from nuhara.ui.theme.icons import icon
from nuhara.ui.widgets.controls import button

_MARKS = {"none": "Ignore marks", "seyame": "Match seyame", "all": "Match all marks"}
_MOST_ROWS = 6
_TYPING_PAUSE_MILLISECONDS = 150


class SearchForm(QWidget):
    changed = Signal()
    """Once typing has paused."""
    submitted = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self._scheme = scheme
        self._annotators: Sequence[str] = ()
        self.rows: list[TermRow] = []
        self.distances: dict[TermRow, DistanceBox] = {}
        """For the rows of nearby words."""
        self._counts_nearby = False
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.changed)
        self.marks = QComboBox()
        self.marks.setAccessibleName("Marks")
        names = _MARKS if scheme.right_to_left else {"none": "Ignore case", "all": "Match case"}
        for value, text in names.items():
            self.marks.addItem(text, value)
        self.marks.currentIndexChanged.connect(self.changed)
        self.attested = QCheckBox("Leave out restored words")
        self.attested.setToolTip("Words that the editor has supplied whole, such as [ܡܠܟܐ]")
        self.attested.toggled.connect(self.changed)
        self.same_sentence = QCheckBox("In the same sentence")
        self.same_sentence.setToolTip("Words in other sentences do not count as near")
        self.same_sentence.toggled.connect(self.changed)
        self._more = button("Add the Next Word", self.add_row, "flat")
        self._nearby = button("Add a Nearby Word", partial(self.add_row, is_near=True), "flat")
        self.tools = QHBoxLayout()
        self.tools.addWidget(self._more)
        self.tools.addWidget(self._nearby)
        self.tools.addStretch()
        self.tools.addWidget(self.same_sentence)
        self.tools.addWidget(self.attested)
        self.tools.addWidget(self.marks)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addLayout(self.tools)
        self.add_row()

    def search(self, text_ids: frozenset[int] | None = None) -> Search:
        terms = []
        for row in self.rows:
            first, *later = row.terms()
            if row not in self.distances:
                terms += [first, *later]
            elif first != Term() or later:
                terms += [replace(first, near=self.distances[row].span), *later]
        options = self.attested.isChecked(), self.same_sentence.isChecked()
        return Search(tuple(terms), self.marks.currentData(), text_ids, *options)

    def set_counts_nearby(self, counts_nearby: bool) -> None:
        """Collocates are nearby words too."""
        self._counts_nearby = counts_nearby
        self._show_options()

    def fill(self, typed: Mapping[str, str] | None = None) -> None:
        """Begin a new search, with those fields filled."""
        for row in self.rows[1:]:
            self._remove(row)
        for name, field in self.rows[0].fields.items():
            field.setText((typed or {}).get(name, ""))
        self.rows[0].clear_menu()
        self.rows[0].fields[FORM].setFocus()

    def set_annotators(self, names: Sequence[str]) -> None:
        self._annotators = names
        for row in self.rows:
            row.set_annotators(names)

    def add_row(self, is_near: bool = False) -> None:
        row = TermRow(self._scheme)
        if is_near:
            distance = self.distances[row] = DistanceBox()
            distance.changed.connect(self._pause.start)
            row.line.insertWidget(0, distance)
        row.set_annotators(self._annotators)
        row.changed.connect(self._pause.start)
        row.submitted.connect(self._submit)
        remove = QToolButton()
        remove.setIcon(icon("close"))
        remove.setText("Remove this word" if self.rows else "Clear the search")
        remove.setToolTip(remove.text())
        remove.clicked.connect(partial(self._remove, row) if self.rows else lambda: self.fill())
        row.line.addWidget(remove)
        self._column.insertWidget(len(self.rows), row)
        self.rows.append(row)
        self._show_options()
        self.setFocusProxy(self.rows[0].fields[FORM])
        lines = [each.line for each in self.rows]
        items = (line.itemAt(at) for line in lines for at in range(line.count()))
        stops = [widget for item in items if item and (widget := item.widget())]
        for first, second in zip(stops, [*stops[1:], self._more], strict=True):
            self.setTabOrder(first, second)
        row.fields[FORM].setFocus()
        if len(self.rows) > 1:
            self._pause.start()

    def _remove(self, row: TermRow) -> None:
        self.rows.remove(row)
        row.hide()
        row.deleteLater()
        self.distances.pop(row, None)
        self._show_options()
        self._pause.start()

    def _show_options(self) -> None:
        for each in (self._more, self._nearby):
            each.setEnabled(len(self.rows) < _MOST_ROWS)
        self.same_sentence.setVisible(self._counts_nearby or bool(self.distances))

    def _submit(self) -> None:
        self._pause.stop()
        self.submitted.emit()
