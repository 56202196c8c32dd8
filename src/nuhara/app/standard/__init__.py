"""What every window has, whichever features are installed: projects, texts, appearance, help."""

from nuhara.app.shell import Shell
from nuhara.app.standard import appearance, corpora, exporting, help, naming, texts, welcome
from nuhara.app.standard.importing import Importer
from nuhara.app.standard.projects import Projects
from nuhara.app.standard.syncing import Syncing
from nuhara.app.standard.upkeep import Upkeep
from nuhara.ui.window.views import WELCOME


def install_first(shell: Shell) -> Projects:
    """The entries that head each menu."""
    projects = Projects(shell)
    naming.install(shell)
    importer = Importer(shell, projects)
    shell.menu("file").addSeparator()
    for text, run, keys in (
        ("&Import Texts…", importer.ask_files, "Ctrl+I"),
        ("Import a Fol&der…", importer.ask_folder, ""),
        ("Import from the P&ublic Corpora…", lambda: corpora.browse(shell, importer), ""),
        ("Import the Samp&le", importer.import_sample, ""),
    ):
        shell.add_action("file", text, run, keys, needs_project=False)
    shell.add_action("file", "&Export…", lambda: exporting.export_present(shell), "Ctrl+E")
    _install_editing(shell, importer)
    appearance.install(shell)
    help.install(shell)
    Upkeep(shell)
    Syncing(shell, projects)
    shell.add_view("texts", lambda: texts.build_view(shell, importer))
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
