"""Beside the lens: a word's flags, second analysis, notes and history."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from html import escape

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QTextBrowser,
    QToolButton,
    QVBoxLayout,
)

from nuhara.corpus.analysis_text import isolated
from nuhara.corpus.document import Flag
from nuhara.corpus.editing.notes import Remarks
from nuhara.corpus.editing.word_history import HistoryItem
from nuhara.morph.editorial_signs import explain_signs
from nuhara.morph.script import LETTER_CLASS, for_display
from nuhara.ui.theme.icons import icon
from nuhara.ui.theme.theme import styled, theme
from nuhara.ui.widgets.controls import label

_WIDTH = 290
_LATEST_SHOWN = 100
# In an English sentence, a bracket at the edge of a Syriac word would go to its wrong side.
_SYRIAC_WORD = rf"(?<!\S)[^\s{LETTER_CLASS}]{{0,12}}[{LETTER_CLASS}]\S*(?<![,.;])"
_SYRIAC_RUN = re.compile(rf"{_SYRIAC_WORD}(?: {_SYRIAC_WORD})*")


@dataclass(frozen=True, slots=True)
class WordDetails:
    author: str
    remarks: Remarks
    second: str
    history: Sequence[HistoryItem]
    form: str = ""


class WordPanel(QFrame):
    """A click never gives it the focus, so that the lens's keys go on working."""

    flag_turned = Signal(object)
    followed = Signal(str, object)
    """What a link asks for, and a note's id if it is about one."""
    close_requested = Signal()
    left = Signal()
    """By Esc, after `enter`."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "card").setFixedWidth(_WIDTH)
        self.setAccessibleName("Notes and history")
        close = QToolButton()
        close.setIcon(icon("close"))
        close.setText("Hide notes and history")
        close.clicked.connect(self.close_requested)
        head = QHBoxLayout()
        head.addWidget(label("Notes and history", "heading"), 1)
        head.addWidget(close)
        self.flags = {flag: QCheckBox(flag.capitalize()) for flag in Flag}
        flags = QGridLayout()
        for number, (flag, check) in enumerate(self.flags.items()):
            check.clicked.connect(partial(self._turn, flag))
            flags.addWidget(check, *divmod(number, 3))
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("The word’s notes and history")
        self.text.anchorClicked.connect(self._follow)
        self.colleagues = QCheckBox("Show colleagues’ analyses too")
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for each in (self.text, self.colleagues, *self.flags.values()):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        column = QVBoxLayout(self)
        column.addLayout(head)
        column.addLayout(flags)
        column.addWidget(self.text, 1)
        column.addWidget(self.colleagues)

    def enter(self) -> None:
        """For the keyboard: Tab then goes through the links and the boxes."""
        self.text.setFocus()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.text.focusNextPrevChild(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F4):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def show_details(self, details: WordDetails) -> None:
        for flag, check in self.flags.items():
            check.setChecked(flag in details.remarks.flags)
        said = [*explain_signs(details.form), *details.remarks.apparatus]
        said = [_SYRIAC_RUN.sub(lambda run: isolated(run[0]), each) for each in said]
        parts = [_heading("In the edition"), *(_item([each], "") for each in said)] if said else []
        parts.append(_heading("Notes", _link("note", "Add")))
        for note in details.remarks.notes:
            edit = _link(f"note:{note.id}", "Edit") if note.author == details.author else ""
            parts.append(_item([note.text], f"{note.author}, {_date(note.made_at)}", edit))
        parts.append(_heading("Second analysis", "" if details.second else _link("second", "Add")))
        if details.second:
            links = {"second": "Change", "swap": "Swap", "unsecond": "Remove"}
            parts.append(_item([details.second], "", " ".join(map(_link, links, links.values()))))
        parts.append(_heading("History"))
        for each in details.history[:_LATEST_SHOWN]:
            parts.append(
                _item(each.details, f"{each.label} · {each.author}, {_date(each.made_at)}")
            )
        if not details.history:
            parts.append(_item([], "Nothing yet"))
        self.text.setHtml("".join(parts))

    def _turn(self, flag: Flag, is_checked: bool = False) -> None:
        self.flag_turned.emit(flag)

    def _follow(self, url: QUrl) -> None:
        name, _, number = url.fragment().partition(":")
        self.followed.emit(name, int(number) if number else None)


def _heading(text: str, links: str = "") -> str:
    return f'<p style="margin: 8px 0 2px 0"><b>{text}</b> {links}</p>'


def _link(target: str, text: str) -> str:
    return f'&nbsp;<a href="#{target}" style="text-decoration: none">{text}</a>'


def _item(lines: Sequence[str], aside: str, links: str = "") -> str:
    small = f'<small style="color: {theme().colours.muted.name()}">{escape(aside)} {links}</small>'
    shown = [escape(for_display(line)).replace("\n", "<br>") for line in lines]
    shown += [small] * bool(aside or links)
    return f'<p dir="ltr" style="margin: 0 0 6px 0">{"<br>".join(shown)}</p>'


def _date(nanoseconds: int) -> str:
    return f"{datetime.fromtimestamp(nanoseconds / 1e9):%Y-%m-%d %H:%M}"
