"""One entry of the dictionary."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypeAlias

from nuhara.corpus.dictionary.senses import meanings_in, read_senses, short_meaning
from nuhara.morph.analysis import Analysis

HEADWORD, ROOT, CATEGORY = "headword", "root", "category"
"""The fields of an analysis that the dictionary reads. A scheme needs the first to have one."""

CONJUGATION = "conjugation"
DECIDING = (HEADWORD, ROOT, CATEGORY, CONJUGATION, "noun_type", "gender")
"""All the fields on which an analysis's entry and meaning depend."""

SEDRA_KEY = "sedra:"
_IMPLIED_KEY = "/"

Origin: TypeAlias = Literal["project", "sedra", "etcbc", "texts"]


class EntryId(NamedTuple):
    headword: str
    key: str
    """Tells homographs apart. It is what an annotation's `entry` holds."""


@dataclass(frozen=True, slots=True)
class Entry:
    headword: str
    key: str
    vocalised: str = ""
    root: str = ""
    category: str = ""
    glosses: str = ""
    """One line, as `senses` reads it."""
    note: str = ""
    origin: Origin = "project"
    tags: tuple[tuple[str, str], ...] = ()
    """The noun type and the gender, if all its words have the same."""
    conjugations: frozenset[str] = frozenset()
    """Those in which the New Testament has it."""
    source: str = ""
    """Whose its meanings are, unless they are the project's."""
    frequency: int = 0
    """In the New Testament."""

    @classmethod
    def implied_by(cls, analysis: Analysis, key: str = "") -> Self:
        """The entry that a headword has without anybody's making it."""
        root, category = analysis[ROOT], analysis[CATEGORY]
        key = key or f"{category}{_IMPLIED_KEY}{root}"
        return cls(analysis[HEADWORD], key, root=root, category=category, origin="texts")

    def apply_to(self, analysis: Analysis) -> Analysis:
        """The analysis with this entry's headword, and with its root if both have one."""
        root = {ROOT: self.root} if self.root and analysis[ROOT] else {}
        return analysis.replace({HEADWORD: self.headword, **root})

    @property
    def id(self) -> EntryId:
        return EntryId(self.headword, self.key)

    @property
    def title(self) -> str:
        return self.vocalised or self.headword

    def meaning(self, analysis: Analysis) -> str:
        """In the analysis's conjugation, and short."""
        is_feminine = analysis["gender"] == "feminine"
        return short_meaning(self.glosses, analysis[CONJUGATION], is_feminine=is_feminine)

    def agrees_with(self, analysis: Analysis) -> bool:
        """The analysis's tags are like those that its words are known to have."""
        if self.conjugations and analysis[CONJUGATION] not in ("", *self.conjugations):
            return False
        return all(analysis[name] in ("", value) for name, value in self.tags)

    @property
    def analysis(self) -> Analysis:
        """What choosing it says about a word."""
        said = {HEADWORD: self.headword, ROOT: self.root, CATEGORY: self.category}
        return Analysis.of(said | dict(self.tags))

    def meanings(self, analysis: Analysis) -> tuple[str, ...]:
        """To choose among: the conjugation's, and then the word's general ones."""
        general = (each.text for each in read_senses(self.glosses) if not each.conjugation)
        return tuple(dict.fromkeys([*meanings_in(self.glosses, analysis[CONJUGATION]), *general]))

    @property
    def is_from_sedra(self) -> bool:
        return self.key.startswith(SEDRA_KEY)

    @property
    def is_implied(self) -> bool:
        """It stands for a headword as such, where others stand for one of its homographs."""
        return _IMPLIED_KEY in self.key
