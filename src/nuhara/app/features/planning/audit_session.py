"""Leading an auditor through the sample, in a lens of its own."""

from PySide6.QtCore import QObject, QTimer

from nuhara.app.features.annotate.hooks import hooks_of
from nuhara.app.features.annotate.lookups import Lookups
from nuhara.app.features.annotate.view import AnnotateView
from nuhara.app.shell.shell import Shell
from nuhara.corpus.audit.judging import BLIND, BlindEditor, Judging, differences
from nuhara.corpus.audit.records import Audit, Verdict
from nuhara.corpus.worksheet.navigation import title_of
from nuhara.morph.scheme import with_length
from nuhara.ui.annotate.key_bindings import Command
from nuhara.ui.planning.audit_window import AuditWindow, DifferenceDialog


class AuditSession(QObject):
    def __init__(self, shell: Shell, audit: Audit) -> None:
        hooks, self._scheme = hooks_of(shell), shell.store.scheme
        lookups = Lookups(hooks.entries, hooks.completions)
        self.view = AnnotateView(BlindEditor(shell.store, shell.author), None, BLIND, lookups)
        for command in (Command.COMMIT, Command.PAUSE):
            self.view.lens.buttons[command].hide()
        self.view.lens.status.hide()
        self.window = AuditWindow(shell.window, self.view)
        super().__init__(self.window)
        self._audit, self._judging = audit, Judging(shell.store, audit, shell.author)
        self.view.acted.connect(self._follow_later)
        self.window.skipped.connect(self._skip)
        self.window.closing.connect(self.view.finish)
        shell.project_closing.connect(self.window.close)

    def start(self) -> None:
        self.window.show()
        self._open_next()

    @property
    def _word_id(self) -> int:
        return self._audit.draw.words[self._audit.judged].word_id

    def _open_next(self) -> None:
        if (head := self._judging.next_sentence()) is None:
            self.window.close()
            return
        at = self._audit.judged
        self.window.place.setText(f"{at + 1:,} of {self._audit.sizes[-1]:,}")
        with self.view.editor.store.read() as db:
            self.window.source.setText(f"{title_of(db, head.text_id)}, {head.label}")
        self.view.open(head, self._word_id)
        self.view.focus_form()
        if at in self._audit.answers:
            self._ask_about_difference()

    def _follow_later(self) -> None:
        """The lens has yet to finish the key's command."""
        QTimer.singleShot(0, self, self._follow)

    def _follow(self) -> None:
        sheet, at = self.view.sheet, self._audit.judged
        if sheet is None or self._audit.is_finished or at in self._audit.answers:
            return
        index = sheet.drafts.index_of[self._word_id]
        draft = sheet.drafts[index]
        if draft.decided and (made := draft.annotation()):
            self._judging.answer(with_length(self._scheme, made.analysis, made.length))
            if at in self._audit.verdicts:
                self._open_next()
            else:
                self.view.go_to_word(self._word_id)
                self._ask_about_difference()
        elif sheet.index != index:
            self.view.go_to_word(self._word_id)

    def _ask_about_difference(self) -> None:
        rows = differences(self._scheme, self._audit, self._audit.judged)
        dialog = DifferenceDialog(self.window, rows)
        dialog.decided.connect(self._decide)
        dialog.rejected.connect(self.window.close)
        dialog.open()
        # Over the form, where it leaves the sentence in sight.
        corner = self.window.geometry().topRight()
        dialog.move(corner.x() - dialog.width() - 12, corner.y() + 48)

    def _skip(self) -> None:
        self._decide(Verdict.UNDECIDED)

    def _decide(self, verdict: Verdict) -> None:
        self._judging.decide(verdict)
        self._open_next()
