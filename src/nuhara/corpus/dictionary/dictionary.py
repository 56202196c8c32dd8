"""A project's dictionary at one moment, and which entry an analysis refers to."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import Self

from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.entry import CATEGORY, HEADWORD, ROOT, Entry, EntryId
from nuhara.corpus.dictionary.etcbc import NO_GLOSSES, EtcbcGlosses, installed_etcbc
from nuhara.corpus.dictionary.later_words import later_words
from nuhara.corpus.dictionary.roots import root_spellings
from nuhara.corpus.dictionary.sedra import installed_sedra
from nuhara.corpus.dictionary.senses import read_senses, write_senses
from nuhara.corpus.store.tables.dictionary import entries, merged_entries
from nuhara.morph.analysis import Analysis
from nuhara.morph.headword_vowels import closest_by_vowels

TABLES = frozenset({entries.name, merged_entries.name})
"""A gesture that changes one of these outdates a loaded dictionary."""

WRITTEN = ("vocalised", "root", "category", "glosses", "note")
"""What a person can say of an entry."""

# The sources draw the lines within each of these in different places.
_KINDRED = ({"noun", "adjective", "numeral"}, {"particle", "adverb", "pronoun", "idiom"})
_ETCBC = "the ETCBC"


class Dictionary:
    def __init__(
        self,
        own: Iterable[Entry] = (),
        merged: Mapping[EntryId, EntryId] | None = None,
        sedra: Iterable[Entry] = (),
        etcbc: EtcbcGlosses = NO_GLOSSES,
        later: Iterable[Entry] = (),
    ) -> None:
        self._etcbc = etcbc
        self._later = {entry.headword: entry for entry in later}
        self.sedra = {entry.id: self._supplemented(entry) for entry in sedra}
        self._merged = merged or {}
        self._entries = dict(self.sedra)
        for entry in own:
            # Beside a SEDRA entry, the project holds only what a person has put in its place.
            base = self.unedited(entry)
            values = {name: getattr(entry, name) or getattr(base, name) for name in WRITTEN}
            # A person who changes its category leaves SEDRA's tags without a ground.
            tags = base.tags if values["category"] == base.category else ()
            source = "" if entry.glosses else base.source
            self._entries[entry.id] = replace(
                entry,
                **values,
                tags=tags,
                conjugations=base.conjugations,
                source=source,
                frequency=base.frequency,
            )
        self._implied: dict[Entry, Entry] = {}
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
        return cls.installed(own, merged)

    @classmethod
    def installed(
        cls, own: Iterable[Entry] = (), merged: Mapping[EntryId, EntryId] | None = None
    ) -> Self:
        """With the sources that the user has got. The later words only fill their gaps."""
        etcbc = installed_etcbc()
        return cls(own, merged, installed_sedra(), etcbc, later_words() if etcbc else ())

    def unedited(self, entry: Entry) -> Entry:
        """What the sources say of it, without the project."""
        if entry.id in self.sedra:
            return self.sedra[entry.id]
        glosses = self._etcbc_glosses(entry) if entry.is_implied else ""
        if glosses or not entry.is_implied or not (later := self._later_word(entry)):
            return Entry(*entry.id, glosses=glosses, source=_ETCBC if glosses else "")
        return Entry(*entry.id, glosses=later.glosses, source=later.source)

    def etcbc_entries(self, known: Collection[str]) -> Iterator[Entry]:
        """For the ETCBC's words that are none of those headwords, spelt as is likeliest."""
        for headwords, category, _ in self._etcbc.lexemes:
            if not any(each in known for each in headwords):
                analysis = Analysis.of({HEADWORD: headwords[0], CATEGORY: category})
                yield replace(self._named(analysis, ""), origin="etcbc")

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

    def glosses_of(self, entry: Entry) -> str:
        """As they now stand."""
        return self._named(entry.analysis, entry.key).glosses

    def namesake(self, headword: str) -> Entry | None:
        """The likeliest entry with a meaning that is spelt so, whatever its category."""
        written = (each for each in self.homographs(headword) if each.glosses)
        others = (
            Entry(headword, "", category=each.category, glosses=each.glosses)
            for each in self._etcbc.homographs(headword)
        )
        return next(chain(written, others), None)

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

    def meant(self, analysis: Analysis, key: str = "", form: str = "") -> list[Entry]:
        """Its entry, or each homograph that fits a word that nobody has linked, and its vowels."""
        entry = self.entry_for(analysis, key)
        rivals = [] if key else [each for each in self._fitting(analysis) if each.glosses]
        rivals = [each for each in rivals if each.agrees_with(analysis)] or rivals
        if len(rivals) > 1:
            pointed = tuple(each.vocalised for each in rivals)
            return [rivals[at] for at in closest_by_vowels(form, analysis, pointed)]
        return [entry] if entry else []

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
            return self._entries.get(implied.id) or self._with_meanings(implied)
        fitting = [e for e in self._by_headword.get(implied.headword, ()) if _fits(e, analysis)]
        agreeing = (each for each in fitting if each.agrees_with(analysis))
        return next(agreeing, fitting[0]) if fitting else self._with_meanings(implied)

    def _with_meanings(self, implied: Entry) -> Entry:
        if not implied.is_implied:
            return implied
        if implied not in self._implied:
            self._implied[implied] = self._find_meanings(implied)
        return self._implied[implied]

    def _find_meanings(self, implied: Entry) -> Entry:
        """An entry that nobody has written takes those of the nearest word that is spelt so."""
        written = [each for each in self.homographs(implied.headword) if each.glosses]
        same = [each for each in written if _fits(replace(each, root=""), implied.analysis)]
        if not same and (glosses := self._etcbc_glosses(implied)):
            return replace(implied, glosses=glosses, source=_ETCBC)
        kindred = [each for each in written if _are_kindred(each.category, implied.category)]
        for nearest in filter(None, [*same, *kindred, self._later_word(implied)]):
            return replace(implied, glosses=nearest.glosses, source=nearest.source)
        return implied

    def _later_word(self, entry: Entry) -> Entry | None:
        """The analyzer only guesses the category of a word that it has not seen analysed."""
        later = self._later.get(entry.headword)
        return later if later and (later.category == "verb") == (entry.category == "verb") else None

    def _etcbc_glosses(self, entry: Entry) -> str:
        """Nothing tells its homographs apart, so each one's first meaning leads."""
        found = self._etcbc.homographs(entry.headword)
        same = [each for each in found if entry.category in ("", each.category)]
        found = same or [each for each in found if _are_kindred(each.category, entry.category)]
        senses = [read_senses(each.glosses) for each in found]
        return write_senses([*(each[0] for each in senses), *(s for each in senses for s in each)])

    def _supplemented(self, entry: Entry) -> Entry:
        glosses = entry.glosses
        if self._etcbc and not glosses and (glosses := self._etcbc_glosses(entry)):
            return replace(entry, glosses=glosses, source=_ETCBC)
        if self._etcbc and entry.category == "verb":
            glosses = self._etcbc.more_conjugations(entry)
        if glosses == entry.glosses:
            return entry
        return replace(entry, glosses=glosses, source=f"{entry.source} and {_ETCBC}")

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
    category, root = analysis[CATEGORY], analysis[ROOT]
    if category and entry.category not in ("", category):
        return False
    if not root or entry.root in ("", root):
        return True
    return entry.root in root_spellings(root) or root in root_spellings(entry.root)


def _are_kindred(category: str, other: str) -> bool:
    return any({category, other} <= each for each in _KINDRED)
