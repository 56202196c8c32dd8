"""The File menu's project actions, Undo and Redo, and the care of the open project's file."""

from nuhara.app.features.projects import author_name
from nuhara.app.features.projects.controller import Projects
from nuhara.app.features.projects.file_sync import FileSync
from nuhara.app.features.projects.idle_backup import IdleBackup
from nuhara.app.shell.shell import Shell

ORDER = -2


def install(shell: Shell) -> None:
    projects = Projects(shell)
    shell.started.connect(projects.open_at_start)
    author_name.install(shell)
    _add_undo_and_redo(shell)
    IdleBackup(shell)
    FileSync(shell, projects)


def _add_undo_and_redo(shell: Shell) -> None:
    undo = shell.add_action("edit", "&Undo", shell.undo, "Ctrl+Z")
    redo = shell.add_action("edit", "&Redo", shell.redo, "Ctrl+Shift+Z; Ctrl+Y")

    def name_steps(named: bool) -> None:
        for action, verb in ((undo, "&Undo"), (redo, "&Redo")):
            step = named and shell.editor.undo_label(redo=action is redo)
            action.setText(f"{verb}: {step.replace('&', '&&')}" if step else verb)

    menu = shell.menu("edit")
    menu.aboutToShow.connect(lambda: name_steps(shell.has_project))
    menu.aboutToHide.connect(lambda: name_steps(False))
