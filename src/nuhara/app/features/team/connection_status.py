"""Showing that the server cannot be reached, and sending the work when it is back."""

from PySide6.QtCore import QObject, QTimer

from nuhara.app.shell.shell import Shell
from nuhara.ui.widgets.controls import counted, label

_EVERY_MILLISECONDS = 1000


class ConnectionStatus(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self.notice = label("", "error")
        self.notice.hide()
        shell.window.statusBar().addPermanentWidget(self.notice)
        self._timer = QTimer(self, interval=_EVERY_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        shell.project_opened.connect(self._begin)
        shell.project_closing.connect(self._timer.stop)
        shell.project_closing.connect(self.notice.hide)

    def _begin(self) -> None:
        if self._shell.store.path is None:
            self._timer.start()

    def _poll(self) -> None:
        editor = self._shell.editor
        if editor.unsent:
            editor.flush()
            if not (editor.unsent or editor.dropped):
                self._shell.status("The server is back, and all your work is saved on it.")
        if editor.dropped and not editor.unsent:
            lost, editor.dropped = counted(editor.dropped, "change"), 0
            self._shell.inform(
                "A colleague deleted words that you analysed",
                f"This happened while you had no connection, so {lost} could not be saved. The "
                "rest of your work is on the server. Read the sentence that you were working on.",
            )
        kept = counted(editor.unsent, "change")
        self.notice.setText(f"No connection to the server. {kept} kept on this computer for now.")
        self.notice.setVisible(bool(editor.unsent))
