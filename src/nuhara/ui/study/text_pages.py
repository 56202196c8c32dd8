"""Text to read. A design comes from anyone, so its Markdown can load and open nothing."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSizeF, Qt, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QTextBrowser, QVBoxLayout, QWidget

from nuhara.ui.theme.fonts import fonts
from nuhara.ui.widgets.controls import button, label

_MARKDOWN = QTextDocument.MarkdownFeature
_COLUMN_WIDTH = 760
_SLACK = 12


class MarkdownView(QTextBrowser):
    def __init__(self, name: str, points: float = 12) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setFont(fonts().latin(points))
        self.setStyleSheet("QTextBrowser { background: transparent; border: none; }")
        self.document().setIndentWidth(24)
        self._fitted: tuple[int, int] | None = None

    def shrink_to_fit(self) -> None:
        """Be no taller than the text, so that what follows stands close beneath it."""
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def _fit(self, size: QSizeF) -> None:
        # A scroll bar makes the text taller. To shrink again once it has gone would bring it back.
        state = self.width(), self.document().characterCount()
        least = self.maximumHeight() if state == self._fitted else 0
        self._fitted = state
        self.setMaximumHeight(max(least, math.ceil(size.height()) + _SLACK))

    def show_markdown(self, text: str) -> None:
        document = self.document()
        document.setMarkdown(text, _MARKDOWN.MarkdownDialectGitHub | _MARKDOWN.MarkdownNoHTML)
        cursor = QTextCursor(document)
        while True:
            look = cursor.blockFormat()
            look.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            if not cursor.currentTable():
                look.setLineHeight(120, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
                look.setTopMargin(14 if look.headingLevel() else 0 if cursor.currentList() else 10)
                look.setBottomMargin(4 if cursor.currentList() else 10)
            cursor.setBlockFormat(look)
            if not cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
                break
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                grid = frame.format()
                grid.setBorder(0)
                grid.setCellPadding(4)
                frame.setFormat(grid)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def loadResource(self, type: int, name: QUrl | str) -> object:
        # With no answer at all, Qt would look for the file itself.
        return b""


class ColumnPage(QWidget):
    """A heading, some content and buttons, in a column that is easy to read on any screen."""

    def __init__(
        self,
        heading: str,
        content: QWidget,
        choices: Sequence[tuple[str, Callable[[], object]]],
        width: int = _COLUMN_WIDTH,
    ) -> None:
        """The last choice is the usual one."""
        super().__init__()
        self.setAccessibleName(heading)
        self.content = content
        self.heading = label(heading, "title", wrap=True)
        self.notice = label(role="notice", wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        row = QHBoxLayout()
        row.addStretch()
        for text, act in choices:
            self.buttons[text] = button(text, act, "primary" if text == choices[-1][0] else "")
            self.buttons[text].setAutoDefault(True)
            self.buttons[text].setMinimumWidth(130)
            row.addWidget(self.buttons[text])
        column = QWidget()
        column.setMaximumWidth(width)
        stack = QVBoxLayout(column)
        stack.setSpacing(14)
        stack.addWidget(self.heading)
        stack.addWidget(self.notice)
        stack.addWidget(content, 1000)
        stack.addLayout(row)
        stack.addStretch(1)
        self.notice.hide()
        frame = QHBoxLayout(self)
        frame.setContentsMargins(24, 28, 24, 24)
        frame.addStretch(1)
        frame.addWidget(column, 100)
        frame.addStretch(1)

    def tell(self, notice: str) -> None:
        self.notice.setText(notice)
        self.notice.setVisible(bool(notice))


def text_page(
    heading: str, markdown: str, *choices: tuple[str, Callable[[], object]]
) -> ColumnPage:
    prose = MarkdownView(heading)
    prose.shrink_to_fit()
    prose.show_markdown(markdown)
    page = ColumnPage(heading, prose, choices)
    page.setFocusProxy(page.buttons[choices[-1][0]] if len(choices) == 1 else prose)
    return page
