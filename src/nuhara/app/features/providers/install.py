"""Remote providers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from nuhara.app.features.annotate.hooks import hooks_of
from nuhara.app.shell.open_project import OpenProject
from nuhara.app.shell.shell import Shell
from nuhara.corpus.records import SentenceHead
from nuhara.corpus.store.settings import PROVIDER_ADDRESS, get_setting
from nuhara.morph.analyzer import Analyzer

if TYPE_CHECKING:
    from nuhara.app.features.providers.controller import ProviderController


def install(shell: Shell) -> None:
    current: list[ProviderController] = []

    def controller() -> "ProviderController":
        from nuhara.app.features.providers.controller import ProviderController

        if not current:
            current.append(ProviderController(shell))
        return current[0]

    def begin() -> None:
        if _names_provider(shell.project):
            controller().begin()

    def committed(head: SentenceHead) -> None:
        for each in current:
            each.committed(head)

    shell.add_action("tools", "Remote &Provider…", lambda: controller().ask_address())
    shell.add_action("tools", "Next &Item from the Provider", lambda: controller().next_item())
    shell.project_opened.connect(begin)
    shell.project_closing.connect(current.clear)
    shell.analyzers.add_provider(_loader)
    hooks_of(shell).on_built.append(lambda view: view.committed.connect(committed))


def _names_provider(project: OpenProject) -> bool:
    """Most projects do not, and so never pay for loading the network's libraries."""
    with project.store.read() as db:
        return bool(get_setting(db, PROVIDER_ADDRESS))


def _loader(project: OpenProject) -> Callable[[], Analyzer] | None:
    if not _names_provider(project):
        return None
    from nuhara.app.features.providers.controller import provider_loader

    return provider_loader(project)
