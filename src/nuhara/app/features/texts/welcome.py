"""The welcome page, connected to the ways of getting a text."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from nuhara.app.features.projects import author_name
from nuhara.app.features.projects.controller import Projects
from nuhara.app.features.window import help
from nuhara.app.shell.shell import Shell
from nuhara.corpus.editor import default_author
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.ui.texts.welcome import WelcomePage

if TYPE_CHECKING:
    from nuhara.app.features.texts.import_texts import Importer


def build_view(
    shell: Shell,
    projects: Projects,
    importer: Callable[[], "Importer"],
    browse: Callable[[], object],
) -> WelcomePage:
    page = WelcomePage()

    def describe() -> None:
        page.name.setText(shell.author if shell.has_project else default_author())
        page.name.setEnabled(not shell.has_project or shell.store.path is not None)
        page.show_task(shell.store.scheme if shell.has_project else syriac_scheme())
        saved = "Your work is saved as you go, in"
        page.place.setText(f"{saved} {shell.store.name}" if shell.has_project else "")

    def take_name() -> None:
        if page.name.isModified() and page.name.text().strip():
            author_name.rename_author(shell, page.name.text())

    def named(step: Callable[[], object]) -> Callable[[], None]:
        """On some platforms a click leaves the focus, and so the name, in its field."""

        def run() -> None:
            take_name()
            step()

        return run

    page.name.returnPressed.connect(page.setFocus)
    page.name.editingFinished.connect(take_name)
    page.sample_requested.connect(named(lambda: importer().import_sample()))
    page.import_requested.connect(named(lambda: importer().ask_files()))
    page.paste_requested.connect(named(lambda: importer().paste()))
    page.corpora_requested.connect(named(browse))
    page.open_requested.connect(named(projects.ask_open))
    page.manual_requested.connect(lambda: help.show_manual(shell))
    shell.project_opened.connect(describe)
    describe()
    return page
