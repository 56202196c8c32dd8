"""The words to search for, a row for each."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from nuhara.corpus.search.query import FORM, Search, Term
from nuhara.morph.scheme import Scheme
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
        self._more = button("Add the Next Word", self.add_row, "flat")
        self.tools = QHBoxLayout()
        self.tools.addWidget(self._more)
        self.tools.addStretch()
        self.tools.addWidget(self.attested)
        self.tools.addWidget(self.marks)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addLayout(self.tools)
        self.add_row()

    def search(self) -> Search | None:
        """None while nothing is asked."""
        terms = tuple(term for row in self.rows for term in row.terms())
        if set(terms) == {Term()}:
            return None
        return Search(terms, self.marks.currentData(), attested=self.attested.isChecked())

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

    def add_row(self) -> None:
        row = TermRow(self._scheme)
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
        self._more.setEnabled(len(self.rows) < _MOST_ROWS)
        self.setFocusProxy(self.rows[0].fields[FORM])
        lines = [each.line for each in self.rows]
        items = (line.itemAt(at) for line in lines for at in range(line.count()))
        stops = [widget for item in items if item and (widget := item.widget())]
        for first, second in zip(stops, [*stops[1:], self._more], strict=True):
            self.setTabOrder(first, second)
        row.fields[FORM].setFocus()
        self._pause.start()

    def _remove(self, row: TermRow) -> None:
        self.rows.remove(row)
        row.hide()
        row.deleteLater()
        self._more.setEnabled(True)
        self._pause.start()

    def _submit(self) -> None:
        self._pause.stop()
        self.submitted.emit()
