"""Handing the screen to a participant, and taking it back."""

from contextlib import ExitStack
from pathlib import Path

from nuhara.app.features.study.input_timestamps import InputTimestamps
from nuhara.app.features.study.participant_session import ParticipantSession
from nuhara.app.shell.file_watcher import FileWatcher, report_recovered_files
from nuhara.app.shell.shell import Shell
from nuhara.study.participants.packets import owner_of
from nuhara.study.participants.roster import find_participant
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.study import PACKET, Study
from nuhara.study.tables import STUDY


def seat(shell: Shell, path: Path, pseudonym: str | None = None) -> ParticipantSession:
    """With no pseudonym, `path` is a packet. The main window is hidden meanwhile."""
    with ExitStack() as opened:
        study = opened.enter_context(Study.open(path, STUDY if pseudonym else PACKET))
        person = find_participant(study, pseudonym) if pseudonym else owner_of(study)
        session = ParticipantSession(ParticipantProgress(study, person), shell)
        opened.pop_all()
    session.ended.connect(shell.window.show)
    if pseudonym is None and study.store.file:
        session.ended.connect(FileWatcher(shell, study.store.file, session).poll)
    session.ended.connect(study.close)
    session.stage.setScreen(shell.window.screen())
    session.stage.resize(shell.window.screen().size())
    session.stage.showFullScreen()
    session.stage.activateWindow()
    InputTimestamps(session.stage.windowHandle(), session.course.events)
    shell.window.hide()
    if pseudonym is None:
        report_recovered_files(session.stage, path)
    return session
