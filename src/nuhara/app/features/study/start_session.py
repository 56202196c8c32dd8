"""Handing the screen to a participant, and taking it back."""

from contextlib import ExitStack
from pathlib import Path

from nuhara.app.features.study.input_timestamps import InputTimes
from nuhara.app.features.study.participant_session import Sitting
from nuhara.app.shell.file_watcher import FileWatch, tell_of_recoveries
from nuhara.app.shell.shell import Shell
from nuhara.study.participants.packets import owner_of
from nuhara.study.participants.roster import find_participant
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.study import PACKET, Study
from nuhara.study.tables import STUDY


def seat(shell: Shell, path: Path, pseudonym: str | None = None) -> Sitting:
    """With no pseudonym, `path` is a packet. The main window is hidden meanwhile."""
    with ExitStack() as opened:
        study = opened.enter_context(Study.open(path, STUDY if pseudonym else PACKET))
        person = find_participant(study, pseudonym) if pseudonym else owner_of(study)
        sitting = Sitting(ParticipantProgress(study, person), shell)
        opened.pop_all()
    sitting.ended.connect(shell.window.show)
    if pseudonym is None and study.store.file:
        sitting.ended.connect(FileWatch(shell, study.store.file, sitting).look)
    sitting.ended.connect(study.close)
    sitting.stage.setScreen(shell.window.screen())
    sitting.stage.resize(shell.window.screen().size())
    sitting.stage.showFullScreen()
    sitting.stage.activateWindow()
    InputTimes(sitting.stage.windowHandle(), sitting.course.events)
    shell.window.hide()
    if pseudonym is None:
        tell_of_recoveries(sitting.stage, path)
    return sitting
