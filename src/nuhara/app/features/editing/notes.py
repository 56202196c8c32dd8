"""The lens's notes, flags and second analyses, and the panel that shows them."""

from PySide6.QtCore import QObject, QTimer

from nuhara.app.features.annotate.view import AnnotateView
from nuhara.app.shell.shell import Shell
from nuhara.corpus.analysis_text import describe, isolated
from nuhara.corpus.document import Flag
from nuhara.corpus.editing import notes
from nuhara.corpus.editing.notes import Remarks, load_remarks
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.records import LAYERS, SECOND, Changed
from nuhara.corpus.store.loading import load_words
from nuhara.morph.analysis import Analysis
from nuhara.ui.annotate.key_bindings import key_name
from nuhara.ui.editing.analysis_form import AnalysisForm
from nuhara.ui.editing.dialogs import SubmitDialog
from nuhara.ui.editing.word_panel import WordDetails, WordPanel
from nuhara.ui.theme.theme import theme

# The lens draws the next word first.
_PANEL_DELAY_MILLISECONDS = 40


class NotesController(QObject):
    def __init__(self, shell: Shell, view: AnnotateView) -> None:
        super().__init__(view)
        self._view, self._editor = view, view.editor
        self.panel = WordPanel()
        self.panel.setParent(view)
        self.panel.hide()
        self.panel.flag_turned.connect(self.turn)
        self.panel.followed.connect(self._follow)
        self.panel.close_requested.connect(self.toggle_panel)
        self.panel.left.connect(view.focus_form)
        self._soon = QTimer(self, singleShot=True, interval=_PANEL_DELAY_MILLISECONDS)
        self._soon.timeout.connect(self._show)
        for signal in (view.word_changed, shell.data_changed, self.panel.colleagues.toggled):
            signal.connect(self._show_soon)
        theme().changed.connect(self._show)

    @classmethod
    def of(cls, shell: Shell, view: AnnotateView) -> "NotesController":
        return view.findChild(cls) or cls(shell, view)

    def toggle_panel(self) -> None:
        self._view.lens.set_side_panel(self.panel if self.panel.isHidden() else None)
        self._show()

    def enter_panel(self) -> None:
        if self.panel.isHidden():
            self.toggle_panel()
        self.panel.enter()

    def turn(self, flag: Flag) -> None:
        if word := self._view.word:
            is_set = flag not in self._remarks(word.id).flags
            notes.set_flag(self._editor, word.id, flag, is_set)
            self._view.tell(f"{flag.capitalize()} flag {'set' if is_set else 'removed'}.")

    def write_note(self, note_id: int | None = None) -> None:
        if (word := self._view.word) is None:
            return
        old = next((n.text for n in self._remarks(word.id).notes if n.id == note_id), "")
        words = f"{key_name('Ctrl+Return')} saves it."
        words += " To remove the note, delete its text." * bool(old)
        dialog = SubmitDialog(self._view.window(), f"Note on {isolated(word.form)}", words, "Save")
        note = dialog.add_note(old)
        dialog.run(
            lambda: self._reveal(
                notes.write_note(self._editor, word.id, note.toPlainText(), note_id)
            )
        )

    def add_second(self) -> None:
        if (sheet := self._view.sheet) is None:
            return
        draft = sheet.current
        rivals = [r.analysis for r in draft.free_readings or () if r.analysis != draft.values]
        offered = dict.fromkeys(filter(None, [self._second(draft.word.id), *rivals, draft.values]))
        heading = f"A second possible analysis of {isolated(draft.word.form)}"
        words = "Your first analysis stays. Exports and retraining use only the first."
        dialog = SubmitDialog(self._view.window(), heading, words, "Save")
        dialog.setMinimumSize(820, 620)
        form = AnalysisForm(self._editor.store.scheme, list(offered))
        dialog.body.addWidget(form, 100)
        form.readings.setFocus()
        dialog.run(
            lambda: self._reveal(
                notes.set_second_analysis(self._editor, draft.word.id, form.analysis())
            )
        )

    def _reveal(self, changed: Changed) -> None:
        if changed and self.panel.isHidden():
            self.toggle_panel()

    def _follow(self, name: str, note_id: int | None) -> None:
        self._view.focus_form()
        if name == "note":
            self.write_note(note_id)
        elif name == "second":
            self.add_second()
        elif name == "swap" and self._view.word:
            notes.swap_analyses(self._editor, self._view.word.id)
        elif self._view.word:
            notes.set_second_analysis(self._editor, self._view.word.id, None)

    def _remarks(self, word_id: int) -> Remarks:
        """Everyone's notes, but only the author's own doubt."""
        with self._editor.store.read() as db:
            everyones, own = (
                load_remarks(db, [word_id], author).get(word_id, Remarks())
                for author in (None, self._editor.author)
            )
        return Remarks(everyones.notes, own.flags, everyones.apparatus)

    def _second(self, word_id: int) -> Analysis | None:
        with self._editor.store.read() as db:
            word = load_words(db, [word_id], [self._editor.author]).get(word_id)
        second = word.annotation_by(self._editor.author, SECOND) if word else None
        return second.analysis if second else None

    def _show_soon(self, _: object) -> None:
        self._soon.start()

    def _show(self) -> None:
        word, store, author = self._view.word, self._editor.store, self._editor.author
        if word is None or self.panel.isHidden():
            return
        authors = None if self.panel.colleagues.isChecked() else [author, *LAYERS]
        with store.read() as db:
            history = word_history(db, store.scheme, word.id, authors)
        second = self._second(word.id)
        described = describe(store.scheme, second) if second else ""
        details = WordDetails(author, self._remarks(word.id), described, history, word.form)
        self.panel.show_details(details)
