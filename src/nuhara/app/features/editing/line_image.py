"""Showing the current word's line from its manuscript's image."""

from functools import lru_cache, partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QBoxLayout

from nuhara.app.features.annotate.view import AnnotateView
from nuhara.app.jobs.latest import LatestRequests
from nuhara.corpus.editing.source_file import load_source
from nuhara.corpus.formats.manuscript.images import (
    SOURCE_FORMAT,
    LinePlace,
    PageImages,
    parse_place,
)
from nuhara.corpus.records import StoredWord
from nuhara.ui.editing.line_image import LineImage, cut_line
from nuhara.ui.settings import remembered, settings
from nuhara.ui.widgets.file_dialogs import ask_folder


class LineImageController(QObject):
    def __init__(self, view: AnnotateView) -> None:
        super().__init__(view)
        self._view, self._store = view, view.editor.store
        self._shown: tuple[int, str] = (0, "")
        self._requests = LatestRequests(self)
        self._page = lru_cache(maxsize=1)(self._load_page)
        self.strip = LineImage()
        self.strip.search_requested.connect(self._ask_folder)
        cast("QBoxLayout", view.layout()).insertWidget(0, self.strip)
        view.word_changed.connect(self._show)

    def _show(self, word: StoredWord) -> None:
        is_same_text = word.text_id == self._shown[0]
        # A word that the user has added has no place, and stands in its neighbours' line.
        if is_same_text and word.place in ("", self._shown[1]):
            return
        self._shown = (word.text_id, word.place)
        if (place := parse_place(word.place)) is None:
            self._requests.cancel()
            self.strip.hide()
            return
        folder = remembered(_folder_key(word.text_id), "")
        self._requests.in_thread(partial(self._cut, word.text_id, place, folder), self._draw)

    def _cut(self, text_id: int, place: LinePlace, folder: str) -> QImage | str:
        page = self._page(text_id, place.page, folder)
        return page if isinstance(page, str) else cut_line(page, *place.box)

    def _load_page(self, text_id: int, page: int, folder: str) -> QImage | str:
        """Or why it cannot be shown, which is nothing if the text has no images."""
        with self._store.read() as db:
            source_format, source = load_source(db, text_id)
        if source_format != SOURCE_FORMAT:
            return ""
        images = PageImages.decode(source)
        name = Path("".join(images.names[page : page + 1])).name
        if (content := images.read(page, Path(folder) if folder else None)) is None:
            return name and f"The page’s image, {name}, was not found."
        image = QImage.fromData(content)
        return f"{name} cannot be shown. Save it as JPEG or PNG." if image.isNull() else image

    def _draw(self, line: QImage | str) -> None:
        if isinstance(line, QImage):
            self.strip.show_line(line)
        elif line:
            self.strip.show_missing(line)
        else:
            self.strip.hide()

    def _ask_folder(self) -> None:
        def use(folder: Path) -> None:
            settings().setValue(_folder_key(self._shown[0]), str(folder))
            self._page.cache_clear()
            self._shown = (0, "")
            if self._view.word:
                self._show(self._view.word)

        ask_folder(self._view.window(), "The Folder of the Pages’ Images", use)


def _folder_key(text_id: int) -> str:
    return f"page_images/{text_id}"
