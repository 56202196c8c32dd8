"""The proctor's actions in an open study."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QPushButton

from nuhara.app.features.study.start_session import seat
from nuhara.app.features.team.controller import TeamView
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.file_watcher import FileWatcher
from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.backups import back_up
from nuhara.errors import NuharaError
from nuhara.messages import counted
from nuhara.study import PACKET_SUFFIX
from nuhara.study.design.design_file import write_design
from nuhara.study.participants import packets, roster
from nuhara.study.participants.erasure import erase
from nuhara.study.participants.expert_answers import Agreement, import_expert_answers
from nuhara.study.participants.passphrase import has_passphrase, set_passphrase
from nuhara.study.participants.roster import ParticipantStatus
from nuhara.study.reports.export import export_all
from nuhara.study.reports.overview import conduct_in, overview_of
from nuhara.study.session.dry_run import MOST_PARTICIPANTS, simulate
from nuhara.study.study import Study
from nuhara.ui.study import proctor_dialogs
from nuhara.ui.study.proctor_view import ProctorView
from nuhara.ui.widgets.controls import button
from nuhara.ui.widgets.dialogs import question
from nuhara.ui.widgets.file_dialogs import ask_files, ask_folder, ask_target

PACKETS = f"Study packets (*{PACKET_SUFFIX});;All files (*)"
_STANDINGS = {
    ParticipantStatus.COUNTED: "Counted",
    ParticipantStatus.PILOT: "Pilot",
    ParticipantStatus.WITHDRAWN: "Withdrawn",
}


class ProctorController(QObject):
    closed = Signal()

    def __init__(self, shell: Shell, study: Study) -> None:
        self.view = view = ProctorView(study.design.title)
        super().__init__(view)
        self._shell, self.study = shell, study
        self._requests = LatestRequests(self)
        self.closed.connect(self._requests.cancel)
        if study.store.file:
            self.watch = FileWatcher(shell, study.store.file, self)
        view.destroyed.connect(study.close)
        view.row.addWidget(button("E&nrol…", self._ask_enrolment))
        view.add_for_someone(button("&Seat Here", self._seat, "primary"))
        view.add_for_someone(button("Export Packet…", self._ask_packet))
        view.row.addStretch()
        marks = {text: partial(self._mark, standing) for standing, text in _STANDINGS.items()}
        view.add_for_someone(_menu_button("Mark As", marks))
        view.add_for_someone(button("Erase…", lambda: self._ask_to_erase([view.chosen])))
        view.tools.addWidget(button("Import Packets…", self._ask_to_import))
        exports: dict[str, Callable[[], object]] = {
            "Results of Counted Participants…": partial(self._ask_to_export, False),
            "Everything, with Practice, Pilots and Withdrawals…": partial(
                self._ask_to_export, True
            ),
            "The Design…": self._ask_for_design,
        }
        if study.is_for_experts:
            view.tools.addWidget(button("&Adjudicate", self._adjudicate))
        else:
            view.tools.addWidget(button("&Analyse", self._analyse))
        view.tools.addWidget(_menu_button("Export", exports))
        more = {
            "Dry Run…": self._ask_dry_run,
            "Erase the Dry Run…": self._erase_dry_run,
            "Change the Passphrase…": self._ask_new_passphrase,
            "Close the Study": self.closed.emit,
        }
        view.tools.addWidget(_menu_button("More", more))
        self.refresh()

    @property
    def _path(self) -> Path:
        return Path(self.study.store.location)

    def refresh(self) -> None:
        self.view.show_overview(overview := overview_of(self.study))
        self._requests.cancel()
        if overview.has_work:
            job = Job(conduct_in, self._path)
            task = self._shell.run("Checking the work", job, done=self.view.show_conduct)
            self._requests.add_task(task)
        else:
            self.view.show_conduct({})

    def _ask_enrolment(self) -> None:
        proctor_dialogs.ask_enrolment(self.view, roster.free_pseudonym(self.study), self._enrol)

    def _enrol(self, pseudonym: str, pilot: bool) -> None:
        person = roster.enrol(self.study, pseudonym, pilot=pilot)
        self.refresh()
        self.view.choose(person.author)

    def _seat(self) -> None:
        person = roster.find_participant(self.study, self.view.chosen)
        if not has_passphrase(self.study):
            self._ask_new_passphrase(self._seat)
        elif person.remote:
            words = (
                "This participant has a packet. After they work here, you cannot import more work "
                "from that packet. Import it first if it has new work."
            )
            self._ask(f"Seat {person.author} here?", words, "Seat Here", self._start_session)
        else:
            self._start_session()

    def _start_session(self) -> None:
        seat(self._shell, self._path, self.view.chosen).ended.connect(self._refresh_and_back_up)

    def _refresh_and_back_up(self) -> None:
        self.refresh()
        back_up(self.study.store)

    def _ask_new_passphrase(self, then: Callable[[], object] = lambda: None) -> None:
        proctor_dialogs.ask_new_passphrase(self.view, partial(set_passphrase, self.study), then)

    def _mark(self, standing: ParticipantStatus) -> None:
        self._shell.study_changing.emit(self._path)
        roster.set_status(self.study, self.view.chosen, standing)
        self.refresh()

    def _ask_to_erase(self, pseudonyms: list[str], name: str = "") -> None:
        def erase_them() -> None:
            self._requests.cancel()
            self._shell.study_changing.emit(self._path)
            try:
                erase(self.study, pseudonyms)
            finally:
                self.refresh()
            back_up(self.study.store)

        words = (
            "Annotations, timings and survey answers are removed from the study and its backups. "
            "You cannot undo this. You must delete exports, packets and your own copies yourself."
        )
        self._ask(f"Erase {name or pseudonyms[0]} permanently?", words, "Erase", erase_them)

    def _ask_packet(self) -> None:
        def export(path: Path) -> None:
            packets.export_packet(self.study, pseudonym, path)
            self.refresh()
            self._shell.status(f"Send {path.name} to {pseudonym}, who opens it in Nuhara.")

        pseudonym = self.view.chosen
        name = f"{self.study.design.title} {pseudonym}"
        ask_target(self.view, "Export Packet", name, PACKET_SUFFIX, export)

    def _ask_to_import(self) -> None:
        ask_files(self.view, "Import Packets", PACKETS, self._import)

    def _import(self, paths: list[Path]) -> None:
        self._shell.study_changing.emit(self._path)
        lines = []
        for path in paths:
            try:
                pseudonym, is_new = packets.import_packet(self.study, path)
                outcome = "imported" if is_new else "nothing new"
                lines.append(f"{pseudonym}, in {path.name}: {outcome}.")
            except NuharaError as error:
                lines.append(str(error))
        self._refresh_and_back_up()
        self._shell.inform("Packets", "\n".join(lines))

    def _ask_to_export(self, everything: bool) -> None:
        def export(parent: Path) -> None:
            folder = parent / f"{self._path.stem} {datetime.now():%Y-%m-%d %H.%M.%S}"
            job = Job(export_all, self._path, folder, everything, progress=report_progress)
            self._shell.run("Exporting", job, done=done)

        def done(folder: Path) -> None:
            words = f"The timings, decisions, surveys, raw events and methods are in {folder}."
            self._shell.inform("Exported", words)

        ask_folder(self.view, "Export into a New Folder Within", export)

    def _analyse(self) -> None:
        from nuhara.ui.analysis.view import AnalysisView

        if isinstance(view := self._shell.show_view("analysis"), AnalysisView):
            view.open_source(self._path)

    def _adjudicate(self) -> None:
        def imported(found: Agreement) -> None:
            self._shell.notify()
            if found.unsettled and isinstance(team := self._shell.show_view("team"), TeamView):
                team.show_disputes()
            self._shell.inform(
                "The experts' answers are in this project",
                f"They agree on {counted(found.agreed, 'word')}, now gold, and differ on "
                f"{found.disputed:,}. Still to settle in Team › Adjudication: {found.unsettled:,}. "
                "Then press New Study, and choose This Project as the gold sentences.",
            )

        job = self._shell.project.editor_job(import_expert_answers, self._path)
        self._shell.run("Comparing the experts' answers", job, done=imported)

    def _ask_for_design(self) -> None:
        def write(path: Path) -> None:
            write_design(self.study.design_in(path.parent), path)

        ask_target(self.view, "Export the Design", self.study.design.title, ".toml", write)

    def _ask_dry_run(self) -> None:
        def run(count: int) -> None:
            job = Job(simulate, self._path, count, 0, progress=report_progress)
            task = self._shell.run("Simulating", job)
            task.ended.connect(self.refresh)

        proctor_dialogs.ask_dry_run(self.view, self.study.round_size, MOST_PARTICIPANTS, run)

    def _erase_dry_run(self) -> None:
        people = roster.list_participants(self.study)
        if simulated := [each.author for each in people if each.simulated]:
            self._ask_to_erase(simulated, "the simulated participants")
        else:
            self._shell.status("This study has no simulated participants.")

    def _ask(self, heading: str, words: str, yes: str, then: Callable[[], object]) -> None:
        dialog = question(self.view, heading, words, yes)
        dialog.accepted.connect(then)
        # Neither action can be undone, so a stray Enter cancels.
        dialog.default_to_cancel()
        dialog.open()


def _menu_button(text: str, items: Mapping[str, Callable[[], object]]) -> QPushButton:
    widget = QPushButton(f"{text}  ")
    menu = QMenu(widget)
    for name, act in items.items():
        menu.addAction(name).triggered.connect(lambda _=False, act=act: act())
    widget.setMenu(menu)
    return widget
