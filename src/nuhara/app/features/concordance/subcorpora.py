"""Keeps the buttons that choose texts informed of the project's texts and their headers."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.shell.lazy_refresh import LazyRefresh
from nuhara.app.shell.shell import Shell
from nuhara.corpus.search.subcorpus import CatalogueEntry, load_catalogue
from nuhara.ui.concordance.subcorpus_button import SubcorpusButton


class SubcorpusController(QObject):
    def __init__(self, shell: Shell, view: QWidget, buttons: Sequence[SubcorpusButton]) -> None:
        super().__init__(view)
        self._shell, self._store, self._buttons = shell, shell.store, buttons
        self._requests = LatestRequests(self)
        LazyRefresh(shell, view, self._ask)

    def _ask(self) -> None:
        self._requests.in_thread(self._load, self._show, self._shell.report)

    def _load(self) -> list[CatalogueEntry]:
        with self._store.read() as db:
            return load_catalogue(db)

    def _show(self, catalogue: list[CatalogueEntry]) -> None:
        for each in self._buttons:
            each.set_catalogue(catalogue)
