"""A button in the status bar that lists the texts assigned to the user, if there are any."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton
from sqlalchemy import select

from nuhara.app.shell.shell import Shell
from nuhara.corpus.records import Changed, TextInfo
from nuhara.corpus.store.progress_queries import decided_words
from nuhara.corpus.store.tables.team import assignments
from nuhara.corpus.store.texts import count_units, list_texts
from nuhara.morph.script import for_display
from nuhara.ui.widgets.controls import counted


class AssignedTextsButton(QToolButton):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, autoRaise=True)
        self._shell = shell
        self.setAccessibleName("Texts assigned to you")
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._fill)
        self.setMenu(self.choices)
        self.setStyleSheet("QToolButton::menu-indicator { image: none }")
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        shell.window.statusBar().addPermanentWidget(self)
        self.hide()
        shell.project_opened.connect(self._count)
        shell.project_closing.connect(self.hide)
        shell.data_changed.connect(self._count)

    def _texts(self) -> list[TextInfo]:
        query = select(assignments.c.text_id).where(assignments.c.person == self._shell.author)
        with self._shell.store.read() as db:
            own = set(db.scalars(query))
            return [text for text in list_texts(db) if text.id in own] if own else []

    def _count(self, changed: Changed | None = None) -> None:
        matters = changed is None or not changed.tables.isdisjoint({"assignments", "texts"})
        if matters and self._shell.has_project:
            count = len(self._texts())
            self.setText(f"{counted(count, 'text')} assigned to you")
            self.setVisible(count > 0)

    def _fill(self) -> None:
        shell = self._shell
        with shell.store.read() as db:
            done, sizes = decided_words(db, shell.author), count_units(db, shell.store.scheme)
        self.choices.clear()
        for text in self._texts():
            title = for_display(text.title).replace("&", "&&")
            progress = (
                f"{done.get(text.id, 0):,} of {counted(sizes[text.id], shell.store.scheme.unit)}"
            )
            self.choices.addAction(f"{title}\t{progress}", partial(shell.go_to_text, text.id))
