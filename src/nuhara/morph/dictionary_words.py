"""What a dictionary tells the analyzer."""

from collections.abc import Sequence
from typing import NamedTuple

from nuhara.morph.analysis import Analysis


class Homograph(NamedTuple):
    said: Analysis
    """Its headword, and what it says of a word: the root, category, noun type and gender."""
    vocalised: str
    meaning: str
    frequency: int = 0
    conjugations: frozenset[str] = frozenset()
    """Those that it is known to have, if any are."""

    def allows(self, analysis: Analysis) -> bool:
        if self.conjugations and analysis["conjugation"] not in ("", *self.conjugations):
            return False
        return all(analysis[name] in ("", value) for name, value in self.said.pairs)


class DictionaryWords(NamedTuple):
    forms: Sequence[Analysis] = ()
    homographs: Sequence[Homograph] = ()
