"""The Texts view: each text with its progress."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from nuhara.corpus.document import Metadata
from nuhara.messages import percent
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.controls import Page, button, counted
from nuhara.ui.widgets.searchable_table import SearchableTable
from nuhara.ui.widgets.table import RIGHT, VALUE_ROLE, Column

_OWN, _PROGRESS, _AUTHOR, _DATE = 3, 4, 5, 6
_BAR_HEIGHT, _PERCENT_WIDTH = 6, 52


class TextRow(NamedTuple):
    id: int
    title: str
    size: int
    """In words, or in sentences where those are what is labelled."""
    reviewed: int
    """By anyone."""
    own: int
    metadata: Metadata = Metadata()


class TextsView(Page):
    import_requested = Signal()
    open_requested = Signal(object)
    rename_requested = Signal(object, str)
    """The text's id and its present title."""
    export_requested = Signal(object)
    """This and the following carry a list of ids."""
    details_requested = Signal(object)
    analyse_requested = Signal(object)
    remove_requested = Signal(object)

    def __init__(self, unit: str, parent: QWidget | None = None) -> None:
        super().__init__("Texts", parent=parent)
        self._rows: dict[int, TextRow] = {}
        self._unit = unit
        counts = (f"{unit.title()}s", "Reviewed", "By you")
        columns = [
            Column("Title"),
            *(Column(heading, 100, RIGHT) for heading in counts),
            Column("Progress", 220, format=lambda share: percent(share, 0)),
            Column("Author", 170),
            Column("Date", 150),
        ]
        self.listing = SearchableTable("texts", columns)
        self.table = self.listing.table
        self.table.setItemDelegateForColumn(_PROGRESS, _ProgressBar(self))
        for offset, column in enumerate((_AUTHOR, _DATE), 1):
            self.table.horizontalHeader().moveSection(column, offset)
        self.table.activated.connect(self._open)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.listing.selection_changed.connect(self._enable)
        self._export = button("Export…", lambda: self.export_requested.emit(self.selected()))
        self.tools.addWidget(self._export)
        self.tools.addWidget(button("Import…", self.import_requested.emit, "primary"))
        self.body.addWidget(self.listing, 1)
        self._for_one: list[QAction | QWidget] = []
        self._for_any: list[QAction | QWidget] = []
        for text, run, keys, group in (
            ("Annotate", self._open, "", self._for_one),
            ("Rename…", self._rename, "F2", self._for_one),
            ("Details…", self._edit_details, "", self._for_any),
            ("Analyse Again", self._analyse, "", self._for_any),
            # A Mac's Delete key is Backspace, which removes a file there with Command.
            ("Remove", self._remove, "Del; Ctrl+Backspace", self._for_any),
        ):
            action = QAction(text, self.table)
            action.setShortcuts(QKeySequence.listFromString(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(run)
            self.table.addAction(action)
            twin = button(text, run)
            self.listing.tools.addWidget(twin)
            group += [action, twin]
        self.setFocusProxy(self.table)
        self._enable()

    def show_rows(self, rows: Sequence[TextRow]) -> None:
        self._rows = {row.id: row for row in rows}
        self.listing.fill({row.id: _cells(row) for row in rows})
        self.table.setColumnHidden(_AUTHOR, not any(row.metadata.author for row in rows))
        self.table.setColumnHidden(_DATE, not any(row.metadata.date for row in rows))
        self.table.setColumnHidden(_OWN, all(row.own == row.reviewed for row in rows))
        size, reviewed = sum(row.size for row in rows), sum(row.reviewed for row in rows)
        self.subtitle.setText(
            f"{counted(len(rows), 'text')} with {counted(size, self._unit)}, {reviewed:,} reviewed"
            if rows
            else "No texts yet. Import one, or drop a file on this window."
        )
        self._enable()

    def selected(self) -> list[int]:
        return self.listing.selected()

    def _enable(self) -> None:
        count = len(self.selected())
        self._export.setEnabled(bool(self._rows))
        for each in self._for_one:
            each.setEnabled(count == 1)
        for each in self._for_any:
            each.setEnabled(count > 0)

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.table.actions())
        menu.popup(self.table.viewport().mapToGlobal(at))

    def _open(self) -> None:
        for text_id in self.selected()[:1]:
            self.open_requested.emit(text_id)

    def _rename(self) -> None:
        row = self._rows[self.selected()[0]]
        self.rename_requested.emit(row.id, row.title)

    def _edit_details(self) -> None:
        self.details_requested.emit(self.selected())

    def _analyse(self) -> None:
        self.analyse_requested.emit(self.selected())

    def _remove(self) -> None:
        self.remove_requested.emit(self.selected())


def _cells(row: TextRow) -> tuple[str | float, ...]:
    progress = row.reviewed / max(row.size, 1)
    return row.title, row.size, row.reviewed, row.own, progress, *row.metadata[:2]


class _ProgressBar(QStyledItemDelegate):
    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        track = QRectF(option.rect).adjusted(8, 0, -_PERCENT_WIDTH, 0)
        track.setTop(track.center().y() - _BAR_HEIGHT / 2)
        track.setHeight(_BAR_HEIGHT)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme().colours.border)
        painter.drawRoundedRect(track, 3, 3)
        if share := index.data(VALUE_ROLE):
            track.setWidth(max(track.width() * share, _BAR_HEIGHT))
            painter.setBrush(theme().colours.accepted)
            painter.drawRoundedRect(track, 3, 3)
        painter.restore()
