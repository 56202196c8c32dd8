"""The Studies view: a start page, and the proctor's page for an open study."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from nuhara.study.conduct import HEADINGS, MARK, Conduct, describe_outliers
from nuhara.study.reports.overview import Overview
from nuhara.ui.study.text_pages import MarkdownView
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import Page, button, label
from nuhara.ui.widgets.table import RIGHT, Column, TableView, Width


class StartPage(Page):
    chosen = Signal(object)
    """The path of a recent study."""

    def __init__(self) -> None:
        super().__init__("Studies", "Timed experiments on what makes annotation quick and right.")
        self._cards = QHBoxLayout()
        self._cards.setSpacing(12)
        self._heading = label("Recent studies", "heading")
        self.recent = QListWidget()
        self.recent.setAccessibleName("Recent studies")
        self.recent.itemActivated.connect(
            lambda item: self.chosen.emit(item.data(Qt.ItemDataRole.UserRole))
        )
        self.body.addLayout(self._cards)
        self.body.addWidget(self._heading)
        self.body.addWidget(self.recent, 100)
        self.body.addStretch(1)

    def offer(self, heading: str, words: str, text: str, act: Callable[[], object]) -> None:
        card = styled(QFrame(), "card")
        column = QVBoxLayout(card)
        column.setContentsMargins(18, 16, 18, 16)
        column.setSpacing(10)
        column.addWidget(label(heading, "heading"))
        column.addWidget(label(words, "muted", wrap=True))
        column.addStretch()
        role = "" if self._cards.count() else "primary"
        column.addWidget(button(text, act, role), alignment=Qt.AlignmentFlag.AlignLeft)
        self._cards.addWidget(card, 1)

    def show_recent(self, paths: Sequence[Path]) -> None:
        self.recent.clear()
        for path in paths:
            item = QListWidgetItem(f"{path.stem}   –   {path.parent}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, path)
        for widget in (self._heading, self.recent):
            widget.setVisible(bool(paths))


class ProctorView(Page):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.people, self.balance = TableView("Participants"), TableView("Balance")
        self.answers, self.methods = TableView("Survey answers"), MarkdownView("Methods", 10.5)
        self.answers.setWordWrap(True)
        self.answers.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.answers.horizontalHeader().setStretchLastSection(True)
        self.notice = label(role="notice", wrap=True)
        self.outliers = label(role="notice", wrap=True)
        self._overview: Overview | None = None
        self._conduct: Mapping[str, Conduct] = {}
        self.row = QHBoxLayout()
        self._pseudonyms: list[str] = []
        self._for_someone: list[QPushButton] = []
        people = QWidget()
        column = QVBoxLayout(people)
        column.setContentsMargins(0, 12, 0, 0)
        column.addLayout(self.row)
        column.addWidget(self.outliers)
        column.addWidget(self.people)
        self.tabs = QTabWidget()
        self.tabs.addTab(people, "Participants")
        for each in (self.balance, self.answers, self.methods):
            self.tabs.addTab(each, each.accessibleName())
        self.body.addWidget(self.notice)
        self.body.addWidget(self.tabs, 1)

    @property
    def chosen(self) -> str:
        """The pseudonym in the selected row."""
        return self._pseudonyms[max(self.people.row, 0)]

    def add_for_someone(self, widget: QPushButton) -> None:
        self._for_someone.append(widget)
        self.row.addWidget(widget)

    def choose(self, pseudonym: str) -> None:
        self.people.set_current(self._pseudonyms.index(pseudonym))

    def show_overview(self, overview: Overview) -> None:
        self.subtitle.setText(overview.summary)
        self.notice.setText(overview.notice)
        self.notice.setVisible(bool(overview.notice))
        self._pseudonyms = [row[0] for row in overview.people[1:]]
        self._overview = overview
        self.show_conduct(self._conduct)
        headings, *rows = overview.balance
        self.balance.show_rows(rows, [Column(heading) for heading in headings])
        (question, *people), *rows = overview.answers
        self.answers.show_rows(rows, [Column(question, 380), *(Column(p, 170) for p in people)])
        self.methods.show_markdown(overview.methods)
        for each in self._for_someone:
            each.setEnabled(bool(self._pseudonyms))

    def show_conduct(self, conduct: Mapping[str, Conduct]) -> None:
        """It arrives later than the overview."""
        if self._overview is None:
            return
        self._conduct = {name: conduct[name] for name in self._pseudonyms if name in conduct}
        headings, *rows = self._overview.people
        found = [self._conduct.get(name) for name in self._pseudonyms]
        columns = [Column(_on_two_lines(h), Width.FIT) for h in headings]
        columns += [Column(_on_two_lines(h), Width.FIT, RIGHT) for h in HEADINGS.values()]
        cells = [each.cells() if each else ["–"] * len(HEADINGS) for each in found]
        self.people.show_rows([a + b for a, b in zip(rows, cells, strict=True)], columns)
        counted = {n: each for n, each in self._conduct.items() if n in self._overview.counted}
        outliers = describe_outliers(counted)
        self.outliers.setText(
            f"{MARK} Unusual work that still counts: {outliers}. Analyse shows the findings with "
            "and without it. To leave someone out, use Mark As."
        )
        self.outliers.setVisible(bool(outliers))


def _on_two_lines(heading: str) -> str:
    """So that every column fits a laptop's screen."""
    return "\n".join(heading.rsplit(" ", 1))
