"""The Studies view: making, opening and closing studies."""

import json
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget

from nuhara.app.features.study.proctor_controller import ProctorController
from nuhara.app.features.study.unlock import unlock
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.file_watcher import report_recovered_files
from nuhara.app.shell.shell import Shell
from nuhara.places import data_folder
from nuhara.study import STUDY_SUFFIX
from nuhara.study.participants.passphrase import has_passphrase
from nuhara.study.preparation.demo import create_demo
from nuhara.study.study import Study
from nuhara.ui.settings import remembered, settings
from nuhara.ui.study.proctor_view import StartPage
from nuhara.ui.widgets.file_dialogs import ask_file

_RECENT_KEY, _RECENT = "studies/recent", 10


class StudyView(QStackedWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.proctor: ProctorController | None = None
        self._is_making_demo = False
        self.start = StartPage()
        self.start.offer(
            "Design a study",
            "Begin with the published design, or compare interfaces of your own choosing.",
            "&New Study…",
            self._design,
        )
        self.start.offer(
            "Run a study",
            "Enrol and seat participants, follow their progress, and export the timings.",
            "&Open a Study…",
            self._ask_to_open,
        )
        self.start.offer(
            "See how it works",
            "Five minutes on the sample sentences, as both the proctor and a participant.",
            "Try the &Demo",
            self._open_demo,
        )
        self.start.chosen.connect(self.open_study)
        self.addWidget(self.start)
        self._close_study()

    def open_study(self, path: Path) -> None:
        """A participant who restarts the program must not get the proctor's view."""
        with Study.open(path) as study:
            is_locked = has_passphrase(study)
        unlock(self, path, self._show_proctor_view, is_locked)

    def _show_proctor_view(self, path: Path) -> None:
        recent = dict.fromkeys(map(str, [path.absolute(), *_recent()]))
        settings().setValue(_RECENT_KEY, json.dumps(list(recent)[:_RECENT]))
        self._close_study()
        self.proctor = ProctorController(self._shell, Study.open(path))
        self.proctor.closed.connect(self._close_study)
        self.setCurrentIndex(self.addWidget(self.proctor.view))
        report_recovered_files(self, path)

    def _close_study(self) -> None:
        if self.proctor:
            self.proctor.study.close()
            self.proctor.view.deleteLater()
        self.proctor = None
        self.start.show_recent(_recent())
        self.setCurrentWidget(self.start)

    def _design(self) -> None:
        from nuhara.app.features.study.wizard_controller import WizardController

        WizardController(self._shell, self).created.connect(self.open_study)

    def _ask_to_open(self) -> None:
        kinds = f"Studies (*{STUDY_SUFFIX});;All files (*)"
        ask_file(self, "Open a Study", kinds, self.open_study)

    def _open_demo(self) -> None:
        path = data_folder() / f"Demo study{STUDY_SUFFIX}"
        if path.exists():
            self.open_study(path)
        elif not self._is_making_demo:
            self._is_making_demo = True
            job = Job(create_demo, path, progress=report_progress)
            task = self._shell.run("Making the demo study", job, done=self._open_demo_when_made)
            task.ended.connect(self._note_demo_ended)

    def _open_demo_when_made(self, notices: object) -> None:
        self._open_demo()

    def _note_demo_ended(self) -> None:
        self._is_making_demo = False


def _recent() -> list[Path]:
    return [path for path in map(Path, json.loads(remembered(_RECENT_KEY, "[]"))) if path.is_file()]
