"""The Annotate view as the main window hosts it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject

from nuhara.app.features.annotate.hooks import hooks_of
from nuhara.app.features.annotate.view import AnnotateView
from nuhara.app.jobs.threads import in_thread
from nuhara.app.shell.shell import Shell
from nuhara.corpus.records import Changed
from nuhara.corpus.worksheet import EVERYDAY, Options, navigation
from nuhara.corpus.worksheet.autocomplete import Vocabulary
from nuhara.errors import NuharaError
from nuhara.ui.window.views import HOME


def build_view(shell: Shell, options: Options = EVERYDAY) -> AnnotateView:
    hooks = hooks_of(shell)
    view = AnnotateView(shell.editor, shell.analyzers.current, options, hooks)
    view.lens.remember_panes()
    for action in hooks.actions:
        view.add_word_action(action.text, action.keys, action.run)
    adapter = _ShellAdapter(shell, view)
    hooks.completions.append(adapter.complete)
    view.destroyed.connect(partial(hooks.completions.remove, adapter.complete))
    for built in hooks.on_built:
        built(view)
    adapter.resume()
    return view


class _ShellAdapter(QObject):
    """Is destroyed with its view, which ends its connections to the shell."""

    def __init__(self, shell: Shell, view: AnnotateView) -> None:
        super().__init__(view)
        self._shell, self._view = shell, view
        self._vocabulary: Vocabulary | None = None
        self._is_reading = self._has_reported = False
        shell.analyzers.changed.connect(self._follow_analyzer)
        shell.data_changed.connect(self._follow_data)
        shell.view_changed.connect(self._follow_view)
        shell.word_requested.connect(self._go_to_word)
        shell.text_requested.connect(self._go_to_text)
        shell.project_closing.connect(view.finish)
        view.analyzer_failed.connect(self._report)
        view.acted.connect(self._load_vocabulary)

    def resume(self) -> None:
        """At the bookmark, or the first assigned word. The view may be older than any text."""
        if self._view.sheet is None:
            bookmark, author = self._shell.editor.bookmark, self._shell.author
            with self._shell.store.read() as db:
                found = navigation.nearest(db, [bookmark or navigation.first_assigned(db, author)])
            if found:
                self._view.open(*found)

    def complete(self, name: str, typed: str) -> Iterable[str]:
        return self._vocabulary.complete(name, typed) if self._vocabulary else ()

    def _load_vocabulary(self) -> None:
        """It is read when the person first comes to a field, and so before they type in one."""
        sheet = self._view.sheet
        if sheet is None or sheet.row == sheet.rows()[0] or self._is_reading:
            return
        self._is_reading = True
        read = partial(Vocabulary.of_project, self._shell.store, self._shell.analyzers.current)
        in_thread(self, read, self._set_vocabulary, self._report)

    def _set_vocabulary(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._view.presenter.show_completions()

    def _follow_view(self, name: str) -> None:
        if name == HOME:
            self.resume()

    def _follow_analyzer(self) -> None:
        self._has_reported = self._is_reading = False
        self._view.set_analyzer(self._shell.analyzers.current)

    def _follow_data(self, changed: Changed | None) -> None:
        """The view hears the editor's own gestures without help."""
        if changed is None:
            self._is_reading = False
            self._view.refresh()
        elif self._vocabulary and changed.initiator is self._view.sheet:
            for annotation in changed.annotations:
                if annotation.is_settled:
                    self._vocabulary.add(annotation.analysis)

    def _go_to_word(self, word_id: int) -> None:
        if not self._view.go_to_word(word_id):
            self._shell.status("That word is no longer in the project.")

    def _go_to_text(self, text_id: int) -> None:
        with self._shell.store.read() as db:
            found = navigation.start_of(db, self._shell.author, text_id)
        if found:
            self._view.open(*found)

    def _report(self, error: Exception) -> None:
        """Work goes on without the answer. A fault of the program's own gets a dialog, once."""
        if not isinstance(error, NuharaError) and not self._has_reported:
            self._has_reported = True
            self._shell.report(error)
