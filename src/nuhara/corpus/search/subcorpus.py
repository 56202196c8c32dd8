"""Some of a project's texts, chosen by author, by date or one by one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Connection

from nuhara.corpus.dates import Years, years_of
from nuhara.corpus.document import Metadata
from nuhara.corpus.store.text_metadata import metadata_by_text
from nuhara.corpus.store.texts import list_texts
from nuhara.errors import NuharaError

_years_of = lru_cache(4096)(years_of)


@dataclass(frozen=True, slots=True)
class CatalogueEntry:
    id: int
    title: str
    words: int
    author: str
    date: str

    @property
    def authors(self) -> list[str]:
        """A header that names several parts them with semicolons."""
        return [each.strip() for each in self.author.split(";")]

    @property
    def years(self) -> Years | None:
        return _years_of(self.date)


def load_catalogue(db: Connection) -> list[CatalogueEntry]:
    headers = metadata_by_text(db)
    return [
        CatalogueEntry(text.id, text.title, text.words, header.author, header.date)
        for text in list_texts(db)
        for header in [headers.get(text.id, Metadata())]
    ]


@dataclass(frozen=True, slots=True)
class Subcorpus:
    """A text must meet all that is given. With nothing given, it is the whole project."""

    authors: frozenset[str] = frozenset()
    date: str = ""
    certain: bool = False
    """A text's date must lie wholly within `date`, and not just overlap it."""
    text_ids: frozenset[int] | None = None

    def __post_init__(self) -> None:
        if self.date and _years_of(self.date) is None:
            raise NuharaError(
                f"{self.date!r} names no year or century. Write a date such as 300-450, "
                "before 500 or 4th century."
            )

    @property
    def is_whole(self) -> bool:
        return not self.authors and not self.date and self.text_ids is None

    def has(self, text: CatalogueEntry) -> bool:
        if self.text_ids is not None and text.id not in self.text_ids:
            return False
        if self.authors and self.authors.isdisjoint(text.authors):
            return False
        if wanted := _years_of(self.date):
            meets = wanted.includes if self.certain else wanted.overlaps
            return text.years is not None and meets(text.years)
        return True

    def describe(self, catalogue: Sequence[CatalogueEntry]) -> str:
        titles = [text.title for text in catalogue if self.has(text)]
        parts = [" or ".join(sorted(each or "no author" for each in self.authors)), self.date]
        if self.text_ids is not None:
            parts.append(titles[0] if len(titles) == 1 else f"{len(titles):,} chosen texts")
        return ", ".join(filter(None, parts)) or "all texts"
