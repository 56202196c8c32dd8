"""The manual, in a window of its own beside the work."""

import html
import re
import sys
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from nuhara.ui.theme.theme import theme

_READING_ORDER = (
    *("tour", "terms", "annotating", "projects", "tags", "concordance", "dictionary", "editing"),
    *("formats", "editions", "publishing", "models", "analyzer", "teams", "planning", "studies"),
    *("study-design", "analysis", "tasks", "installing"),
)
"""Pages for programmers follow, in the order of their names."""
_PICTURE_WIDTH = 700
_IS_MAC = sys.platform == "darwin"
_MAC_SIGNS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
"""In the order in which a Mac's menus show them."""
# Ctrl+C stops a command in a Mac's terminal too.
_KEYS = re.compile(r"\b(?!Ctrl\+C\b)(?:(?:Ctrl|Alt|Shift)\+)+|\bAlt\b")


class Manual(QWidget):
    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Nuhara Manual")
        self.resize(1060, min(760, self.screen().availableSize().height() - 60))
        self._paths = sorted(folder.glob("*.md"), key=_order)
        self._sources = [_with_own_keys(path.read_text(encoding="utf-8")) for path in self._paths]
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.pages = QListWidget()
        self.pages.setWordWrap(True)
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.setAccessibleName("Pages")
        self.pages.addItems([source.partition("\n")[0].lstrip("# ") for source in self._sources])
        self.browser = _Browser(openExternalLinks=True)
        self.browser.setAccessibleName("The page")
        side = QVBoxLayout()
        for widget in (self.search, self.pages):
            widget.setFixedWidth(250)
            side.addWidget(widget)
        row = QHBoxLayout(self)
        row.addLayout(side)
        row.addWidget(self.browser)
        self.pages.currentRowChanged.connect(self._turn_to)
        self.browser.sourceChanged.connect(self._follow)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        theme().changed.connect(self.browser.reload)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.close)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        self.pages.setCurrentRow(0)

    def show_page(self, name: str) -> None:
        for row, path in enumerate(self._paths):
            if path.name == name:
                self.pages.setCurrentRow(row)

    def _turn_to(self, row: int) -> None:
        if row >= 0 and self.browser.source().fileName() != self._paths[row].name:
            self.browser.setSource(QUrl.fromLocalFile(self._paths[row]))
        self._find_next()

    def _follow(self, source: QUrl) -> None:
        self.show_page(source.fileName())

    def _narrow(self, sought: str) -> None:
        found = [sought.casefold() in source.casefold() for source in self._sources]
        for row, has_it in enumerate(found):
            self.pages.setRowHidden(row, not has_it)
        if any(found) and not found[self.pages.currentRow()]:
            self.pages.setCurrentRow(found.index(True))
        self.browser.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if (sought := self.search.text()) and not self.browser.find(sought):
            self.browser.moveCursor(QTextCursor.MoveOperation.Start)
            self.browser.find(sought)


class _Browser(QTextBrowser):
    """Qt sets Markdown tightly, with pictures at full size. This gives it room."""

    def doSetSource(
        self,
        name: QUrl | str,
        type: QTextDocument.ResourceType = QTextDocument.ResourceType.UnknownResource,
    ) -> None:
        super().doSetSource(name, type)
        document = self.document()
        document.setDocumentMargin(24)
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        block = document.begin()
        while block.isValid():
            cursor.setPosition(block.position())
            cursor.setBlockFormat(_spaced(block.blockFormat(), bool(cursor.currentTable())))
            if block.blockFormat().headingLevel():
                _anchor(block)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        cursor.endEditBlock()
        if fragment := QUrl(name).fragment():
            self.scrollToAnchor(fragment)

    def loadResource(self, type: int, name: QUrl | str) -> object:
        resource = super().loadResource(type, name)
        if resource and QUrl(name).path().endswith(".py"):
            return f"<pre>{html.escape(resource.toStdString())}</pre>"
        if resource and QUrl(name).path().endswith(".md"):
            return _with_own_keys(resource.toStdString())
        if type != QTextDocument.ResourceType.ImageResource.value or not resource:
            return resource
        picture = QImage.fromData(resource)
        # Left to the painter, shrinking would drop whole rows of pixels.
        width = min(picture.width(), round(_PICTURE_WIDTH * self.devicePixelRatioF()))
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(max(1.0, picture.width() / _PICTURE_WIDTH))
        return picture


def _with_own_keys(page: str) -> str:
    return _KEYS.sub(_on_a_mac, page) if _IS_MAC else page


def _on_a_mac(keys: re.Match[str]) -> str:
    return "".join(sign for name, sign in _MAC_SIGNS.items() if name in keys[0])


def _spaced(look: QTextBlockFormat, in_table: bool) -> QTextBlockFormat:
    look.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    if look.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        look.setBackground(theme().colours.window)
        look.setNonBreakableLines(False)
    elif not in_table:
        look.setTopMargin(20 if look.headingLevel() > 1 else 6)
        look.setBottomMargin(6)
    return look


def _anchor(heading: QTextBlock) -> None:
    """Name a heading as GitHub does, so that the same links work in both places."""
    look = QTextCharFormat()
    look.setAnchor(True)
    look.setAnchorNames([re.sub(r"[^\w\- ]", "", heading.text().lower()).replace(" ", "-")])
    cursor = QTextCursor(heading)
    cursor.movePosition(cursor.MoveOperation.NextCharacter, cursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(look)


def _rule(table: QTextTable) -> None:
    look = table.format()
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderBrush(theme().colours.border)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setCellPadding(6)
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 98))
    table.setFormat(look)


def _order(path: Path) -> tuple[int, str]:
    return (*_READING_ORDER, path.stem).index(path.stem), path.stem
