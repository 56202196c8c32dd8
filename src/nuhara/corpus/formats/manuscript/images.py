"""Where each word's line is in its page's image. The images stay outside the project."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.formats.manuscript.page import Box, Page

SOURCE_FORMAT = "manuscript"
IMAGE_BYTES = 300_000_000
_PARTS = 10_000


class LinePlace(NamedTuple):
    page: int
    box: Box
    """In parts of the page's width and height, since the image may have been scaled."""


class PageImages(NamedTuple):
    location: str
    """The folder or zip file that was imported."""
    names: list[str]
    """For each page, its image's path within that. Empty if it names none."""

    def encode(self) -> bytes:
        return json.dumps(self._asdict()).encode()

    @classmethod
    def decode(cls, source: bytes) -> "PageImages":
        return cls(**json.loads(source))

    def read(self, page: int, folder: Path | None = None) -> bytes | None:
        """From `folder`, where the user has named one, or else from where it was imported."""
        name = self.names[page] if page < len(self.names) else ""
        # A project arrives by mail, and must not make this computer call on another.
        if not name or (folder is None and self.location[:2].replace("\\", "/") == "//"):
            return None
        if Path(name).anchor or ".." in Path(name).parts:
            return None
        try:
            if folder is None and Path(self.location).is_file():
                with zipfile.ZipFile(self.location) as archive, archive.open(name) as member:
                    return member.read(IMAGE_BYTES)
            places = [Path(self.location, name)]
            if folder:
                places = [folder / name, folder / Path(name).name]
            with next(filter(Path.is_file, places), places[0]).open("rb") as file:
                return file.read(IMAGE_BYTES)
        except (OSError, EOFError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error):
            return None


def place_of(number: int, page: Page, box: Box | None) -> str:
    """For `Word.place`."""
    if box is None or min(page.width, page.height) <= 0:
        return ""
    sizes = (page.width, page.height) * 2
    parts = (min(max(edge / size, 0), 1) * _PARTS for edge, size in zip(box, sizes, strict=True))
    return " ".join(str(round(each)) for each in (number, *parts))


def parse_place(place: str) -> LinePlace | None:
    numbers = place.split()
    if len(numbers) != 1 + len(Box._fields) or not all(map(str.isdecimal, numbers)):
        return None
    page, *edges = map(int, numbers)
    return LinePlace(page, Box(*(each / _PARTS for each in edges)))
