"""The options that a writer takes, beside the texts and the path."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme


class Gloss(NamedTuple):
    meaning: str = ""
    entry: str = ""
    """The key of the entry that has it. Empty if the word could be any of several."""
    vocalised: str = ""


class Glosses(NamedTuple):
    look_up: Callable[[Analysis, str], Gloss]
    """By an analysis and its `entry`."""
    credit: str = ""
    """What a page that shows them must say of their source."""


@dataclass(frozen=True)
class ExportOptions:
    scheme: Scheme
    extension: str
    """Chooses between the kinds of file that one writer can make."""
    glosses: Glosses | None = None
    own_columns: tuple[str, ...] = ()
    """The headings of `Word.extra` to carry into a table."""

    @property
    def credit(self) -> str:
        return self.glosses.credit if self.glosses else ""

    def gloss(self, analysis: Analysis, entry: str) -> Gloss:
        return self.glosses.look_up(analysis, entry) if self.glosses else Gloss(entry=entry)
