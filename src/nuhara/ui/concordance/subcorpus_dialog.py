"""Choosing texts by author, by date, or one by one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from nuhara.corpus.dates import Years
from nuhara.corpus.search.subcorpus import CatalogueEntry, Subcorpus
from nuhara.errors import NuharaError
from nuhara.ui.widgets.controls import button, counted, label, plain_tip
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.searchable_table import without_marks
from nuhara.ui.widgets.table import RIGHT

_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_WIDTHS = {"Author": 130, "Date": 150, "Read as": 84, "Words": 70}


class SubcorpusDialog(Dialog):
    chosen = Signal(object)

    def __init__(
        self, parent: QWidget, heading: str, catalogue: Sequence[CatalogueEntry], start: Subcorpus
    ) -> None:
        words = "Tick authors, give a date, or tick texts. With no text ticked, all of them count."
        super().__init__(parent, heading, words)
        self.setMinimumSize(1160, 560)
        self._catalogue, self._ticked = catalogue, set(start.text_ids or ())
        self._listed: list[CatalogueEntry] = []
        self._subcorpus = start
        self.authors = QListWidget()
        self.authors.setAccessibleName("Authors")
        self.authors.setSpacing(3)
        sizes = Counter(name for text in catalogue for name in text.authors)
        self._names = sorted(sizes, key=lambda name: (not name, name.casefold()))
        for name in self._names:
            item = QListWidgetItem(f"{name or 'No author'} ({sizes[name]:,})", self.authors)
            item.setCheckState(_TICKS[name in start.authors])
        self.date = QLineEdit(start.date, placeholderText="Date, as 300-450 or 4th century")
        self.date.setAccessibleName("Date")
        self.certain = QCheckBox("Only if certainly of this date")
        self.certain.setToolTip("Otherwise a text counts if its date overlaps this one")
        self.certain.setChecked(start.certain)
        self.title = QLineEdit(placeholderText="Find a title", clearButtonEnabled=True)
        self.title.setAccessibleName("Find a title")
        self.texts = QTreeWidget()
        self.texts.setAccessibleName("Texts")
        self.texts.setRootIsDecorated(False)
        self.texts.setUniformRowHeights(True)
        self.texts.setHeaderLabels(["Title", *_WIDTHS])
        self.texts.header().setStretchLastSection(False)
        self.texts.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, width in enumerate(_WIDTHS.values(), 1):
            self.texts.setColumnWidth(column, width)
        self.size_label = label("", "muted", wrap=True)
        self._lay_out()
        self.add_button("Clear", QDialogButtonBox.ButtonRole.ResetRole).clicked.connect(self._clear)
        self._use = self.offer("Use These Texts")
        for signal in (
            self.authors.itemChanged,
            self.date.textChanged,
            self.certain.toggled,
            self.title.textChanged,
        ):
            signal.connect(self._list)
        self.texts.itemChanged.connect(self._turn)
        self.accepted.connect(lambda: self.chosen.emit(self._subcorpus))
        self._list()

    def _lay_out(self) -> None:
        tick = button("Tick Those Listed", self._tick_listed)
        tick.setAutoDefault(False)
        finding = QHBoxLayout()
        finding.addWidget(self.title, 1)
        finding.addWidget(tick)
        grid = QGridLayout()
        grid.addWidget(self.date, 0, 0)
        grid.addWidget(self.certain, 1, 0)
        grid.addWidget(self.authors, 2, 0)
        grid.addLayout(finding, 0, 1)
        grid.addWidget(self.texts, 1, 1, 2, 1)
        grid.setColumnStretch(1, 1)
        self.body.addLayout(grid)
        self.body.addWidget(self.size_label)

    def _by_header(self) -> Subcorpus | None:
        """None while the date cannot be read."""
        items = map(self.authors.item, range(len(self._names)))
        ticks = (item.checkState() == _TICKS[True] for item in items)
        names = frozenset(name for name, ticked in zip(self._names, ticks, strict=True) if ticked)
        try:
            return Subcorpus(names, self.date.text().strip(), self.certain.isChecked())
        except NuharaError as error:
            self.size_label.setText(str(error))
            self._use.setEnabled(False)
            return None

    def _list(self) -> None:
        if by_header := self._by_header():
            sought = without_marks(self.title.text()).split()
            self._listed = [
                text
                for text in filter(by_header.has, self._catalogue)
                if all(each in without_marks(text.title) for each in sought)
            ]
            self.texts.clear()
            self.texts.addTopLevelItems([self._item(text) for text in self._listed])
            self._count()

    def _item(self, text: CatalogueEntry) -> QTreeWidgetItem:
        cells = [text.title, text.author, text.date, _as_years(text.years), f"{text.words:,}"]
        item = QTreeWidgetItem(cells)
        item.setCheckState(0, _TICKS[text.id in self._ticked])
        item.setToolTip(0, plain_tip("\n".join(cells[:3])))
        item.setTextAlignment(len(_WIDTHS), RIGHT)
        return item

    def _count(self) -> None:
        if not (by_header := self._by_header()):
            return
        allowed = list(filter(by_header.has, self._catalogue))
        ticked = [text for text in allowed if text.id in self._ticked]
        self._subcorpus = replace(by_header, text_ids=frozenset(t.id for t in ticked) or None)
        chosen = ticked or allowed
        size = counted(sum(text.words for text in chosen), "word")
        undated = sum(text.years is None for text in self._catalogue) if by_header.date else 0
        left_out = f" Without a date, and left out: {counted(undated, 'text')}." * bool(undated)
        self.size_label.setText(f"{counted(len(chosen), 'text')}, {size}.{left_out}")
        self._use.setEnabled(bool(chosen) or by_header.is_whole)

    def _turn(self, item: QTreeWidgetItem) -> None:
        self._ticked ^= {self._listed[self.texts.indexOfTopLevelItem(item)].id}
        self._count()

    def _tick_listed(self) -> None:
        self._ticked |= {text.id for text in self._listed}
        self._list()

    def _clear(self) -> None:
        self._ticked.clear()
        for row in range(self.authors.count()):
            self.authors.item(row).setCheckState(_TICKS[False])
        self.date.clear()
        self.title.clear()
        self._list()


def _as_years(years: Years | None) -> str:
    if years is None:
        return ""
    return "open" if years.is_open else str(years)
