"""The wizard's page for the texts that participants read."""

from dataclasses import replace

from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from nuhara.study.design.design import TEXTS, Design
from nuhara.ui.study.text_pages import MarkdownView
from nuhara.ui.study.wizard.pickers import side_by_side


class TextsPage(QWidget):
    title = "Texts"
    words = (
        "Write in Markdown. Have your institution approve the agreement. $practice, $main, "
        "$mistakes, $entrance, $exit and $surveys stand for phrases such as “4 sentences”."
    )

    def __init__(self) -> None:
        super().__init__()
        self._texts = dict.fromkeys(TEXTS, "")
        self.names = QListWidget()
        self.names.setAccessibleName("Texts")
        self.names.addItems(list(TEXTS.values()))
        self.names.setFixedWidth(200)
        self.names.setWordWrap(True)
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setAccessibleName("The text")
        self.preview = MarkdownView("As participants see it", 10.5)
        self.setLayout(side_by_side(self.names, self.editor, self.preview))
        self.names.currentRowChanged.connect(self._turn)
        self.editor.textChanged.connect(self._keep)

    def show_design(self, design: Design) -> None:
        self._texts = dict(design.texts)
        self.names.setCurrentRow(0)
        self._turn()

    def apply(self, design: Design) -> Design:
        return replace(design, texts=dict(self._texts))

    @property
    def _name(self) -> str:
        return list(TEXTS)[self.names.currentRow()]

    def _turn(self) -> None:
        self.editor.setPlainText(self._texts[self._name])

    def _keep(self) -> None:
        self._texts[self._name] = self.editor.toPlainText()
        self.preview.show_markdown(self._texts[self._name])
