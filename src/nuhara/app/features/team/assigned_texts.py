"""In the status bar: what is assigned to the user, and a notice when they stray beyond it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton
from sqlalchemy import Connection, func, select

from nuhara.app.shell.shell import Shell
from nuhara.corpus.ranges import Assignment, Range
from nuhara.corpus.records import Changed, SentenceHead
from nuhara.corpus.store.assigned_ranges import covers, list_assignments, own_ranges
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.precedence import IS_DECIDED
from nuhara.corpus.store.progress_queries import next_open_word
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS, count_units, list_texts
from nuhara.corpus.team.range_progress import count_decided, count_in_ranges, describe_range
from nuhara.morph.script import for_display
from nuhara.ui.widgets.controls import counted, label
from nuhara.ui.window.views import HOME

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView

_MOST_LISTED = 20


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
        self.stray = label("This sentence is not assigned to you.", "error")
        for each in (self.stray, self):
            shell.window.statusBar().addPermanentWidget(each)
            each.hide()
            shell.project_closing.connect(each.hide)
        shell.project_opened.connect(self._count)
        shell.data_changed.connect(self._count)
        shell.view_changed.connect(self._follow_view)

    def _count(self, changed: Changed | None = None) -> None:
        tables = {"assignments", "settings", "texts"}
        if (changed is None or not changed.tables.isdisjoint(tables)) and self._shell.has_project:
            with self._shell.store.read() as db:
                own = list_assignments(db, person=self._shell.author)
            passages = sum(len(each.ranges) for each in own)
            kind = "text" if all(each.is_whole for each in own) else "passage"
            self.setText(f"{counted(passages, kind)} assigned to you")
            self.setVisible(passages > 0)
            self._follow_view(self._shell.current_view)

    def _follow_view(self, name: str | None) -> None:
        self.stray.hide()
        if name == HOME and not self.isHidden():
            from nuhara.app.features.annotate.view import AnnotateView

            if isinstance(view := self._shell.window.views.currentWidget(), AnnotateView):
                view.sentence_shown.connect(self._check, Qt.ConnectionType.UniqueConnection)
                view.committed.connect(self._go_on, Qt.ConnectionType.UniqueConnection)
                if view.sheet:
                    self._check(view.sheet.head)

    def _check(self, head: SentenceHead) -> None:
        if not self.isHidden():
            with suppress(ServerUnavailableError), self._shell.store.read() as db:
                own = own_ranges(db, self._shell.author, head.text_id)
                self.stray.setVisible(not covers(own, head.position))

    def _go_on(self, head: SentenceHead) -> None:
        """From the end of a passage to the next, unless Next Best has led elsewhere."""
        from nuhara.corpus.worksheet.navigation import next_passage

        view = cast("AnnotateView", self.sender())
        if not self.isHidden() and view.sheet and view.sheet.head == head:
            word_id = None
            with suppress(ServerUnavailableError), self._shell.store.read() as db:
                word_id = next_passage(db, self._shell.author, head)
            if word_id:
                view.go_to_word(word_id)
                self._shell.status("That was the end of a passage. This is your next.")

    def _fill(self) -> None:
        author, scheme = self._shell.author, self._shell.store.scheme
        self.choices.clear()
        with self._shell.store.read() as db:
            passages = self._passages(db)
            for title, text_id, part in islice(passages, _MOST_LISTED):
                if not part.is_whole:
                    title += f", {describe_range(db, text_id, part)}"
                size = counted(count_in_ranges(db, scheme, text_id, [part]), scheme.unit)
                progress = f"{count_decided(db, author, text_id, part):,} of {size}"
                name = for_display(title).replace("&", "&&")
                self.choices.addAction(f"{name}\t{progress}", partial(self._open, text_id, part))
            if more := len(list(passages)):
                self.choices.addAction(f"{more:,} More…", partial(self._shell.show_view, "team"))

    def _passages(self, db: Connection) -> Iterator[tuple[str, int, Range]]:
        """With their texts' titles and ids. Texts that seem finished come last."""
        author, scheme = self._shell.author, self._shell.store.scheme
        own = {each.text_id: each for each in list_assignments(db, person=author)}
        query = select(annotations.c.text_id, func.count()).group_by(annotations.c.text_id)
        theirs = (annotations.c.text_id.in_(PRESENT_TEXT_IDS), annotations.c.author == author)
        done = {row[0]: row[1] for row in db.execute(query.where(*theirs, IS_DECIDED))}
        sizes = count_units(db, scheme)

        def is_finished(given: Assignment) -> bool:
            if given.is_whole or given.text_id not in done:
                return done.get(given.text_id, 0) >= sizes[given.text_id]
            return done[given.text_id] >= count_in_ranges(db, scheme, given.text_id, given.ranges)

        texts = [text for text in list_texts(db) if text.id in own]
        for text in sorted(texts, key=lambda text: is_finished(own[text.id])):
            yield from ((text.title, text.id, part) for part in own[text.id].ranges)

    def _open(self, text_id: int, part: Range) -> None:
        """At the range's first open word, or else its first."""
        inside = select(words.c.id).where(
            words.c.text_id == text_id, words.c.position.between(part.start, part.stop - 1)
        )
        with self._shell.store.read() as db:
            first_open = next_open_word(db, self._shell.author, text_id, part.start - 1)
            word_id = db.scalar(inside.where(words.c.id == first_open)) or db.scalar(
                inside.order_by(words.c.position).limit(1)
            )
        if word_id:
            self._shell.go_to_word(word_id)
