"""The Studies view, and taking part in a study from a packet."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from nuhara.app.shell.shell import Building, Shell
from nuhara.study import PACKET_SUFFIX, STUDY_SUFFIX
from nuhara.ui.widgets.file_dialogs import ask_file


def install(shell: Shell) -> None:
    take_part = partial(_take_part, shell)
    shell.add_view("study", partial(_build, shell))
    shell.add_opener(STUDY_SUFFIX, partial(_open_study, shell))
    # Later, since at start the main window is shown after its file has been opened.
    shell.add_opener(
        PACKET_SUFFIX, lambda path: QTimer.singleShot(0, shell, partial(take_part, path))
    )
    kinds = f"Study packets (*{PACKET_SUFFIX});;All files (*)"
    ask = partial(ask_file, shell.window, "Take Part in a Study", kinds, take_part)
    shell.add_action("file", "Take &Part in a Study…", ask, needs_project=False)


def _build(shell: Shell) -> Building:
    import nuhara.study.session.progress  # noqa: F401

    yield
    from nuhara.app.features.study.controller import StudyView

    yield
    return StudyView(shell)


def _open_study(shell: Shell, path: Path) -> None:
    from nuhara.app.features.study.controller import StudyView

    if isinstance(view := shell.show_view("study"), StudyView):
        view.open_study(path)
    else:
        shell.inform(
            "Open a project first", "To see a study, you need an open project. It can be any."
        )


def _take_part(shell: Shell, path: Path) -> None:
    from nuhara.app.features.study.start_session import seat

    seat(shell, path)
