"""The Texts view, the welcome page, and the actions that import and export."""

from functools import cache, partial
from typing import TYPE_CHECKING

from nuhara.app.features.projects.controller import Projects
from nuhara.app.features.texts import welcome
from nuhara.app.features.texts.warm_up import warm_up
from nuhara.app.jobs.job import Job
from nuhara.app.shell.shell import Building, Shell
from nuhara.ui.window.views import WELCOME

if TYPE_CHECKING:
    from nuhara.app.features.texts.import_texts import Importer

ORDER = -1


def install(shell: Shell) -> None:
    projects = Projects.of(shell)

    @cache
    def importer() -> "Importer":
        from nuhara.app.features.texts.import_texts import Importer

        return Importer(shell, projects)

    def browse() -> None:
        from nuhara.app.features.texts import public_corpora

        public_corpora.browse(shell, importer())

    def build() -> Building:
        import nuhara.corpus.formats  # noqa: F401

        yield
        importer()
        yield
        from nuhara.app.features.texts.controller import build_view

        yield
        return build_view(shell, importer())

    for text, run, keys in (
        ("&Import Texts…", lambda: importer().ask_files(), "Ctrl+I"),
        ("Import a Fol&der…", lambda: importer().ask_folder(), ""),
        ("Import from the P&ublic Corpora…", browse, ""),
        ("Import the Samp&le", lambda: importer().import_sample(), ""),
    ):
        shell.add_action("file", text, run, keys, needs_project=False)
    shell.add_action("file", "&Export…", partial(_export, shell), "Ctrl+E")
    text, keys = "&Paste as a New Text…", "Ctrl+V; Ctrl+Shift+V"
    shell.add_action("edit", text, lambda: importer().paste(), keys, needs_project=False)
    shell.window.files_dropped.connect(lambda files: importer().take_dropped(files))
    shell.window.text_dropped.connect(lambda text: importer().ask_pasted(text))
    shell.add_view("texts", build)
    shell.add_view(WELCOME, partial(welcome.build_view, shell, projects, importer, browse))
    shell.analyzers.loading.connect(lambda loader: shell.tasks.prepare(Job(warm_up, loader)))


def _export(shell: Shell) -> None:
    from nuhara.app.features.texts.export_texts import export_present

    export_present(shell)
