"""Working with others: the Team view, merging, and servers."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from nuhara.app.features.team.assigned_texts import OwnTexts
from nuhara.app.features.team.connection_status import ConnectionWatch
from nuhara.app.shell.shell import Shell

if TYPE_CHECKING:
    from nuhara.app.features.team.merge_and_server import Sharing


def install(shell: Shell) -> None:
    @cache
    def sharing() -> "Sharing":
        from nuhara.app.features.team.merge_and_server import Sharing

        return Sharing(shell)

    def build() -> QWidget:
        from nuhara.app.features.team.controller import TeamPanel

        return TeamPanel(shell, sharing())

    def sign_in() -> None:
        sharing().sign_in_dialog().open()

    ConnectionWatch(shell)
    OwnTexts(shell)
    shell.add_view("team", build)
    shell.add_action("file", "&Merge Copies…", lambda: sharing().ask_merge())
    shell.add_action("file", "Open a Project on a Ser&ver…", sign_in, needs_project=False)
    shell.reporter.remedies.append(lambda error: sharing().offer_sign_in(error))
