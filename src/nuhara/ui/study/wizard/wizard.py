"""The wizard that edits a design. Its pages can be visited in any order."""

from typing import TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QPushButton, QTabWidget, QVBoxLayout, QWidget

from nuhara.study.design.design import Design
from nuhara.study.design.surveys import ENTRANCE, EXIT
from nuhara.ui.study.wizard.conditions_page import ConditionsPage
from nuhara.ui.study.wizard.pickers import side_by_side
from nuhara.ui.study.wizard.sentences_page import SentencesPage
from nuhara.ui.study.wizard.survey_page import SurveyPage
from nuhara.ui.study.wizard.texts_page import TextsPage
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import button, label

_Page: TypeAlias = SentencesPage | ConditionsPage | TextsPage | SurveyPage


class Wizard(QDialog):
    creating = Signal()
    closing = Signal()
    """Someone wants to close it, which `done` then does."""

    def __init__(self, parent: QWidget, design: Design) -> None:
        super().__init__(parent)
        self.setWindowTitle("New Study")
        self.resize(1000, min(700, self.screen().availableSize().height() - 60))
        self.sentences, self.conditions, self.texts = SentencesPage(), ConditionsPage(), TextsPage()
        self.surveys = SurveyPage(ENTRANCE), SurveyPage(EXIT)
        self._pages: list[_Page] = [self.sentences, self.conditions, self.texts, *self.surveys]
        self.tabs = QTabWidget()
        for number, page in enumerate(self._pages, 1):
            framed = QWidget()
            stack = QVBoxLayout(framed)
            stack.addWidget(label(page.words, "muted", wrap=True))
            stack.addWidget(page, 1)
            self.tabs.addTab(framed, f"{number}  {page.title}")
        self.message = label(wrap=True)
        self.back = button("Back", lambda: self._turn(-1))
        self.next = button("Next", lambda: self._turn(1), "primary")
        self.create_study = button("Create Study…", self.creating.emit)
        self.tools = QWidget()
        self.footer = side_by_side(button("Cancel", self.reject), self.back, self.next)
        self.footer.addWidget(self.create_study)
        self.footer.insertWidget(0, self.tools)
        self.footer.insertStretch(1)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(16, 10, 16, 14)
        self.column.addWidget(self.tabs, 1)
        self.column.addWidget(self.message)
        self.column.addLayout(self.footer)
        self.tabs.currentChanged.connect(lambda: self._turn(0))
        self.show_design(design)
        self._turn(0)
        self.tell("")

    @property
    def design(self) -> Design:
        design = self._base
        for page in self._pages:
            design = page.apply(design)
        design.check()
        return design

    def show_design(self, design: Design) -> None:
        self._base = design
        for page in self._pages:
            page.show_design(design)

    def tell(self, message: str, role: str = "notice") -> None:
        self.message.setText(message)
        styled(self.message, role).setVisible(bool(message))

    def set_busy(self, busy: bool) -> None:
        for each in (self.tabs, self.tools, self.create_study):
            each.setEnabled(not busy)

    def open(self) -> None:
        # Enter in a field must not press whichever button comes first.
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        super().open()

    def reject(self) -> None:
        self.closing.emit()

    def _turn(self, step: int) -> None:
        self.tabs.setCurrentIndex(at := self.tabs.currentIndex() + step)
        is_last = at == self.tabs.count() - 1
        self.back.setEnabled(at > 0)
        self.next.setEnabled(not is_last)
        styled(self.create_study, "primary" if is_last else "")
