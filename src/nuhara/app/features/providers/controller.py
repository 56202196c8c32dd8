"""A remote provider in the window: consent, its items, and sending it finished sentences."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from nuhara.app.jobs.threads import in_thread
from nuhara.app.shell.open_project import OpenProject
from nuhara.app.shell.shell import Shell
from nuhara.corpus.providers import project_link
from nuhara.corpus.providers.provider import Provider, ProviderItem
from nuhara.corpus.providers.xml_rpc import check_address
from nuhara.corpus.records import SentenceHead
from nuhara.errors import NuharaError
from nuhara.morph.analyzer import Analyzer
from nuhara.ui.widgets import dialogs

_WHAT_IS_SENT = (
    "A provider is a program that supplies texts and suggestions. It is sent your name, the "
    "sentences that you open or import, and your analyses of them."
)


def provider_loader(project: OpenProject) -> Callable[[], Analyzer] | None:
    provider = project_link.agreed_provider(project.store)
    return partial(Provider, provider.address, provider.scheme) if provider else None


class ProviderController(QObject):
    """Lasts as long as one project is open."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._is_busy = self._is_due = self._wants_item = False
        self._is_closed = False
        shell.project_closing.connect(self._close)

    def begin(self) -> None:
        shell = self._shell
        if project_link.agreed_provider(shell.store):
            self._exchange()
        elif address := project_link.named_address(shell.store):
            words = f"This project names one at {address}\n\n{_WHAT_IS_SENT} Nothing has been sent."
            dialog = dialogs.question(shell.window, "Use its remote provider?", words, "Connect")
            # A stray Enter must not send work to an address that someone else chose.
            dialog.default_to_cancel()
            dialog.accepted.connect(lambda: self._connect(address))
            dialog.open()

    def ask_address(self) -> None:
        self._ask(
            project_link.named_address(self._shell.store), "Leave the address empty to use none."
        )

    def _ask(self, address: str, advice: str) -> None:
        shell, words = self._shell, f"{_WHAT_IS_SENT}\n\n{advice}"
        dialog = dialogs.question(shell.window, "Remote provider", words, "Use This Address")
        field = dialog.add_field(address, "The provider's address")
        field.setPlaceholderText("http://localhost:8765/")
        dialog.accepted.connect(lambda: self._connect(field.text().strip()))
        dialog.open()

    def next_item(self) -> None:
        if project_link.agreed_provider(self._shell.store) is None:
            self.ask_address()
        else:
            self._wants_item = True
            self._shell.status("Asking the provider for an item…")
            self._exchange()

    def committed(self, head: SentenceHead) -> None:
        shell = self._shell
        if project_link.agreed_provider(shell.store):
            self._wants_item |= project_link.queue_finished(shell.store, shell.author, head.id)
            self._exchange()

    def _connect(self, address: str) -> None:
        def refused(error: Exception) -> None:
            if isinstance(error, NuharaError):
                self._ask(address, str(error))
            else:
                self._shell.report(error)

        if address:
            scheme = self._shell.store.scheme
            in_thread(
                self,
                lambda: Provider(check_address(address), scheme).greet(),
                lambda _: self._use_address(address),
                refused,
            )
        else:
            self._use_address("")

    def _use_address(self, address: str) -> None:
        shell = self._shell
        if self._is_closed:
            return
        if (former := project_link.named_address(shell.store)) != address:
            project_link.set_consent(shell.store, former, given=False)
            project_link.name_address(shell.store, address)
        project_link.set_consent(shell.store, address, given=bool(address))
        shell.analyzers.reload()
        shell.status(f"Connected to {address}." if address else "No provider is in use.")
        if address:
            self._wants_item = not shell.project.has_texts
            self._exchange()

    def _exchange(self) -> None:
        """One at a time, and finished work first, so that the next item can depend on it."""
        store, author = self._shell.store, self._shell.author
        self._is_due = True
        if self._is_busy or (provider := project_link.agreed_provider(store)) is None:
            return
        wants_item, self._wants_item = self._wants_item, False
        self._is_busy, self._is_due = True, False

        def exchange() -> ProviderItem | None:
            project_link.deliver_finished(store, author, provider)
            return provider.next_item(author) if wants_item else None

        in_thread(self, exchange, partial(self._receive, provider, wants_item), self._fail)

    def _receive(self, provider: Provider, wanted: bool, item: ProviderItem | None) -> None:
        self._is_busy = False
        if self._is_closed:
            return
        if item:
            self._shell.go_to_text(project_link.add_item(self._shell.editor, provider, item))
            self._shell.status(f"Item {item.id} came from the provider.")
        elif wanted:
            self._shell.status("The provider has no more items for you.")
        if self._is_due:
            self._exchange()

    def _fail(self, error: Exception) -> None:
        self._is_busy = False
        if not isinstance(error, NuharaError):
            raise error
        self._shell.status(f"Your work is saved, and will be sent next time. {error}")

    def _close(self) -> None:
        self._is_closed = True
        self.deleteLater()
