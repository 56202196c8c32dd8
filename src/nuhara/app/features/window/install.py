"""Appearance, Help, and the actions that end the menus."""

from nuhara.app.features.window import appearance, help
from nuhara.app.shell.shell import Shell

ORDER = 1


def install(shell: Shell) -> None:
    appearance.install(shell)
    help.install(shell)
    shell.add_action("file", "&Quit", shell.window.quit, "Ctrl+Q", needs_project=False)
    cancel = shell.window.cancel_task
    shell.add_action("tools", "&Cancel the Running Task", cancel, "Ctrl+.", needs_project=False)
