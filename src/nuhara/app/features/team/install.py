"""Working with others: the Team view, merging, and servers."""

from functools import cache
from typing import TYPE_CHECKING

from nuhara.app.features.team.assigned_texts import AssignedTextsButton
from nuhara.app.features.team.connection_status import ConnectionStatus
from nuhara.app.shell.shell import Building, Shell

if TYPE_CHECKING:
    from nuhara.app.features.team.merge_and_server import TeamActions


def install(shell: Shell) -> None:
    @cache
    def team_actions() -> "TeamActions":
        from nuhara.app.features.team.merge_and_server import TeamActions

        return TeamActions(shell)

    def build() -> Building:
        from nuhara.app.features.team.controller import TeamView

        yield
        return TeamView(shell, team_actions())

    def sign_in() -> None:
        team_actions().sign_in_dialog().open()

    ConnectionStatus(shell)
    AssignedTextsButton(shell)
    shell.add_view("team", build)
    shell.add_action("file", "&Merge Copies…", lambda: team_actions().ask_merge())
    shell.add_action("file", "Open a Project on a Ser&ver…", sign_in, needs_project=False)
    shell.reporter.error_handlers.append(lambda error: team_actions().offer_sign_in(error))
