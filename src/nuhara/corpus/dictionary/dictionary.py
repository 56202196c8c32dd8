"""A project's dictionary at one moment, and which entry an analysis refers to."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Self

from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.entry import CATEGORY, HEADWORD, ROOT, Entry, EntryId
from nuhara.corpus.dictionary.sedra import installed_sedra
from nuhara.corpus.store.tables.dictionary import entries, merged_entries
from nuhara.morph.analysis import Analysis

TABLES = frozenset({entries.name, merged_entries.name})
"""A gesture that changes one of these outdates a loaded dictionary."""

WRITTEN = ("vocalised", "root", "category", "glosses", "note")
"""What a person can say of an entry."""


class Dictionary:
    def __init__(
        self,
        own: Iterable[Entry] = (),
        merged: Mapping[EntryId, EntryId] | None = None,
        sedra: Iterable[Entry] = (),
    ) -> None:
        self.sedra = {entry.id: entry for entry in sedra}
        self._merged = merged or {}
        self._entries = dict(self.sedra)
        for entry in own:
            # Beside a SEDRA entry, the project holds only what a person has put in its place.
            base = self.sedra.get(entry.id, entry)
            values = {name: getattr(entry, name) or getattr(base, name) for name in WRITTEN}
            self._entries[entry.id] = replace(entry, **values)
        self._by_headword: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self._entries.values():
            self._by_headword[entry.headword].append(entry)

    @classmethod
    def load(cls, db: Connection) -> Self:
        own = [
            Entry(**row) for row in db.execute(select(entries).order_by(entries.c.key)).mappings()
        ]
        links = db.execute(select(merged_entries))
        merged = {EntryId(*row[:2]): EntryId(*row[2:]) for row in links}
        return cls(own, merged, installed_sedra())

    def entries(self) -> list[Entry]:
        """Those that are written down, here or in SEDRA."""
        return [entry for entry in self._entries.values() if self._follow(entry) is entry]

    def entry_for(self, analysis: Analysis, key: str = "") -> Entry | None:
        """The entry that the key names, or else the likeliest. None if there is no headword."""
        return self._follow(self._named(analysis, key)) if analysis[HEADWORD] else None

    def meaning(self, analysis: Analysis, key: str = "") -> str:
        """Of its entry, in its conjugation."""
        entry = self.entry_for(analysis, key)
        return entry.meaning(analysis) if entry else ""

    def merged_into(self, analysis: Analysis, key: str = "") -> Entry | None:
        """None unless the analysis refers to an entry that has been merged."""
        named = self._named(analysis, key)
        final = self._follow(named)
        return None if final is named else final

    def choices(self, analysis: Analysis) -> list[Entry]:
        """The homographs that the analysis might refer to, the likeliest first."""
        likeliest = self.entry_for(analysis)
        if likeliest is None:
            return []
        homographs = self.homographs(analysis[HEADWORD])
        alike = [each for each in homographs if each.category in ("", analysis[CATEGORY])]
        ranked = (likeliest, *self._fitting(analysis), *(alike or homographs))
        return list({each.id: each for each in ranked}.values())

    def homographs(self, headword: str) -> list[Entry]:
        written = self._by_headword.get(headword, ())
        return [entry for entry in written if self._follow(entry) is entry]

    def meant(self, analysis: Analysis, key: str = "") -> list[Entry]:
        """Its entry, or each homograph with a meaning that fits a word that nobody has linked."""
        entry = self.entry_for(analysis, key)
        rivals = [] if key else [each for each in self._fitting(analysis) if each.glosses]
        return rivals if len(rivals) > 1 else [entry] if entry else []

    def complete(self, field: str, typed: str, limit: int = 30) -> list[str]:
        """The headwords or roots that begin so."""
        known = self._sorted.get(field, [])
        following = islice(known, bisect_left(known, typed), None)
        return list(islice(takewhile(lambda each: each.startswith(typed), following), limit))

    @cached_property
    def _sorted(self) -> dict[str, list[str]]:
        written = self.entries()
        return {
            HEADWORD: sorted({entry.headword for entry in written}),
            ROOT: sorted({entry.root for entry in written} - {""}),
        }

    def _named(self, analysis: Analysis, key: str) -> Entry:
        implied = Entry.implied_by(analysis, key)
        if key or implied.id in self._entries or implied.id in self._merged:
            return self._entries.get(implied.id, implied)
        homographs = self._by_headword.get(implied.headword, ())
        return next((each for each in homographs if _fits(each, analysis)), implied)

    def _fitting(self, analysis: Analysis) -> list[Entry]:
        homographs = self._by_headword.get(analysis[HEADWORD], ())
        fitting = (self._follow(each) for each in homographs if _fits(each, analysis))
        return list({each.id: each for each in fitting}.values())

    def _follow(self, entry: Entry) -> Entry:
        """The entry into which it has been merged, or itself."""
        path = [entry.id]
        while (target := self._merged.get(path[-1])) and target not in path:
            path.append(target)
        # Colleagues may each have merged one of two entries into the other.
        final = path[-1] if target is None else min(path[path.index(target) :])
        if final == entry.id:
            return entry
        return self._entries.get(final) or replace(entry, headword=final.headword, key=final.key)


def _fits(entry: Entry, analysis: Analysis) -> bool:
    pairs = ((entry.category, analysis[CATEGORY]), (entry.root, analysis[ROOT]))
    return all(ours == theirs or not ours or not theirs for ours, theirs in pairs)
