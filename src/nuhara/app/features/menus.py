"""What every window has, whichever features are installed: projects, texts, appearance, help."""

from nuhara.app.features.projects import author_name
from nuhara.app.features.projects.controller import Projects
from nuhara.app.features.projects.file_sync import Syncing
from nuhara.app.features.projects.maintenance import Upkeep
from nuhara.app.features.texts import controller, export_texts, public_corpora, welcome
from nuhara.app.features.texts.import_texts import Importer
from nuhara.app.features.window import appearance, help
from nuhara.app.shell.shell import Shell
from nuhara.ui.window.views import WELCOME


def install_first(shell: Shell) -> Projects:
    """The entries that head each menu."""
    projects = Projects(shell)
    author_name.install(shell)
    importer = Importer(shell, projects)
    shell.menu("file").addSeparator()
    for text, run, keys in (
        ("&Import Texts…", importer.ask_files, "Ctrl+I"),
        ("Import a Fol&der…", importer.ask_folder, ""),
        ("Import from the P&ublic Corpora…", lambda: public_corpora.browse(shell, importer), ""),
        ("Import the Samp&le", importer.import_sample, ""),
    ):
        shell.add_action("file", text, run, keys, needs_project=False)
    shell.add_action("file", "&Export…", lambda: export_texts.export_present(shell), "Ctrl+E")
    _install_editing(shell, importer)
    appearance.install(shell)
    help.install(shell)
    Upkeep(shell)
    Syncing(shell, projects)
    shell.add_view("texts", lambda: controller.build_view(shell, importer))
    shell.add_view(WELCOME, lambda: welcome.build_view(shell, projects, importer))
    return projects


def install_last(shell: Shell) -> None:
    shell.menu("file").addSeparator()
    shell.add_action("file", "&Quit", shell.window.quit, "Ctrl+Q", needs_project=False)
    shell.menu("tools").addSeparator()
    cancel = shell.window.cancel_task
    shell.add_action("tools", "&Cancel the Running Task", cancel, "Ctrl+.", needs_project=False)
    for menu in shell.window.menus.values():
        menu.menuAction().setVisible(any(not each.isSeparator() for each in menu.actions()))


def _install_editing(shell: Shell, importer: Importer) -> None:
    undo = shell.add_action("edit", "&Undo", shell.undo, "Ctrl+Z")
    redo = shell.add_action("edit", "&Redo", shell.redo, "Ctrl+Shift+Z; Ctrl+Y")

    def name_steps(named: bool) -> None:
        for action, verb in ((undo, "&Undo"), (redo, "&Redo")):
            step = named and shell.editor.undo_label(redo=action is redo)
            action.setText(f"{verb}: {step.replace('&', '&&')}" if step else verb)

    menu = shell.menu("edit")
    menu.aboutToShow.connect(lambda: name_steps(shell.has_project))
    menu.aboutToHide.connect(lambda: name_steps(False))
    menu.addSeparator()
    keys = "Ctrl+V; Ctrl+Shift+V"
    shell.add_action("edit", "&Paste as a New Text…", importer.paste, keys, needs_project=False)
