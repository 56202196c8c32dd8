"""How the texts use the dictionary: each entry's occurrences and attested forms."""

import fnmatch
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import DECIDING, Entry, EntryId
from nuhara.corpus.dictionary.roots import root_spellings
from nuhara.corpus.search.analysis_table import ENTRY
from nuhara.corpus.search.forms import letters_of
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.matcher import find_analyses
from nuhara.corpus.search.query import WordStatus
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import has_syriac


@dataclass(slots=True)
class UsageCounts:
    entry: Entry
    decided: int = 0
    words: int = 0
    """Suggested ones too."""


@dataclass(frozen=True, slots=True)
class AttestedInflection:
    """One inflection of an entry, whatever proclitics it comes with."""

    form: str
    """In square brackets if each of its occurrences is only restored."""
    tags: str
    decided: int
    words: int
    readings: tuple[int, ...] = field(compare=False)


class EntryUsage:
    def __init__(self, index: Index, dictionary: Dictionary) -> None:
        self.index = index
        readings = index.vocabulary.readings
        best = index.best
        self._words = np.bincount(best.reading, minlength=len(readings))
        self._decided = np.bincount(
            best.reading[best.status >= WordStatus.ACCEPTED], minlength=len(readings)
        )
        self._restored = np.bincount(best.reading[index.wording.restored], minlength=len(readings))
        groups, analyses = readings.grouped((*DECIDING, ENTRY))
        words, decided = (np.bincount(groups, each) for each in (self._words, self._decided))
        uses = {entry.id: UsageCounts(entry) for entry in dictionary.entries()}
        self._groups_of: dict[EntryId, list[int]] = {}
        for group in np.flatnonzero(words).tolist():
            analysis = analyses[group]
            if entry := dictionary.entry_for(analysis, analysis[ENTRY]):
                use = uses.setdefault(entry.id, UsageCounts(entry))
                use.words += int(words[group])
                use.decided += int(decided[group])
                self._groups_of.setdefault(entry.id, []).append(group)
        for entry in dictionary.etcbc_entries({headword for headword, _ in uses}):
            uses.setdefault(entry.id, UsageCounts(entry))
        self._groups = groups
        self.uses = sorted(uses.values(), key=_headword)
        """Every entry, in alphabetical order."""

    def homographs(self, headword: str) -> list[Entry]:
        low, high = (
            each(self.uses, headword, key=_headword) for each in (bisect_left, bisect_right)
        )
        return [use.entry for use in self.uses[low:high]]

    def annotated(self, entry: Entry) -> list[int]:
        """The ids of its occurrences that a person has worked on."""
        worked = self.index.best.status > WordStatus.SUGGESTED
        return Hits(self.index, self.occurrences(entry).mask & worked).word_ids()

    def occurrences(self, entry: Entry, attested: AttestedInflection | None = None) -> Hits:
        wanted = np.zeros(len(self.index.vocabulary.readings), bool)
        wanted[list(attested.readings) if attested else self._readings(entry)] = True
        return find_analyses(self.index, wanted)

    def attested(self, entry: Entry, scheme: Scheme) -> list[AttestedInflection]:
        """The commonest first."""
        by_form: dict[tuple[str, str], list[int]] = {}
        for number in self._readings(entry):
            analysis = self.index.vocabulary.readings.analysis(number)
            form = "".join(analysis[name] for name in scheme.segments if name != "prefix")
            by_form.setdefault((form, scheme.describe_tags(analysis, short=True)), []).append(
                number
            )
        found = []
        for (form, tags), at in by_form.items():
            decided, words = int(self._decided[at].sum()), int(self._words[at].sum())
            shown = f"[{form}]" if self._restored[at].sum() == words else form
            found.append(AttestedInflection(shown, tags, decided, words, tuple(at)))
        return sorted(found, key=lambda each: (-each.words, each.form, each.tags))

    def _readings(self, entry: Entry) -> list[int]:
        theirs = np.isin(self._groups, self._groups_of.get(entry.id, [])) & (self._words > 0)
        return list(map(int, np.flatnonzero(theirs)))


def narrow(uses: Sequence[UsageCounts], headword: str, meaning: str) -> Sequence[UsageCounts]:
    """Those whose headword or root begins so, wildcards allowed, and with a word that begins so."""
    if letters := (letters_of(headword) if has_syriac(headword) else headword.strip()):
        begins = re.compile(fnmatch.translate(letters + "*")).match
        roots = root_spellings(letters)
        uses = [
            use
            for use in uses
            if begins(use.entry.headword) or begins(use.entry.root) or use.entry.root in roots
        ]
    if meaning.strip():
        means = re.compile(rf"(?<!\w){re.escape(meaning.strip())}", re.IGNORECASE).search
        uses = [use for use in uses if use.entry.glosses and means(use.entry.glosses)]
    return uses


def _headword(use: UsageCounts) -> str:
    return use.entry.headword
