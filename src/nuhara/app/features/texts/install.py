"""The Texts view, the welcome page, and the actions that import and export."""

from nuhara.app.features.projects.controller import Projects
from nuhara.app.features.texts import controller, export_texts, jobs, public_corpora, welcome
from nuhara.app.features.texts.import_texts import Importer
from nuhara.app.jobs.job import Job
from nuhara.app.shell.shell import Shell
from nuhara.ui.window.views import WELCOME

ORDER = -1


def install(shell: Shell) -> None:
    projects = Projects.of(shell)
    importer = Importer(shell, projects)
    for text, run, keys in (
        ("&Import Texts…", importer.ask_files, "Ctrl+I"),
        ("Import a Fol&der…", importer.ask_folder, ""),
        ("Import from the P&ublic Corpora…", lambda: public_corpora.browse(shell, importer), ""),
        ("Import the Samp&le", importer.import_sample, ""),
    ):
        shell.add_action("file", text, run, keys, needs_project=False)
    shell.add_action("file", "&Export…", lambda: export_texts.export_present(shell), "Ctrl+E")
    keys = "Ctrl+V; Ctrl+Shift+V"
    shell.add_action("edit", "&Paste as a New Text…", importer.paste, keys, needs_project=False)
    shell.add_view("texts", lambda: controller.build_view(shell, importer))
    shell.add_view(WELCOME, lambda: welcome.build_view(shell, projects, importer))
    shell.analyzers.loading.connect(lambda loader: shell.tasks.prepare(Job(jobs.warm_up, loader)))
