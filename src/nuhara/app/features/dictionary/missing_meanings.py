"""Keeps the lens's notice of missing meanings true, and gets them when asked."""

from PySide6.QtCore import QObject

from nuhara.app.features.dictionary.dictionary_service import DictionaryService
from nuhara.app.features.texts.public_corpora import ask_corpora, get_corpora
from nuhara.app.shell.shell import Shell
from nuhara.corpus.sources.catalogue import MEANINGS, corpora
from nuhara.ui.dictionary.missing_notice import MissingMeaningsNotice


class MissingMeanings(QObject):
    def __init__(
        self, shell: Shell, service: DictionaryService, notice: MissingMeaningsNotice
    ) -> None:
        super().__init__(notice)
        self._shell, self._service, self._notice = shell, service, notice
        notice.download_requested.connect(self._download)
        notice.terms_requested.connect(self._show_terms)
        service.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self._notice.show_missing([corpora()[name] for name in self._service.missing])

    def _download(self) -> None:
        get_corpora(self._shell, self._service.missing, None, self._shell.notify)

    def _show_terms(self) -> None:
        ask_corpora(self._shell, MEANINGS, then=self._shell.notify)
