"""Reading analyses through the dictionary's merges.

A merge rewrites only its author's analyses. Colleagues', and suggestions, still name the old entry.
"""

from dataclasses import replace
from typing import Self, TypeVar

from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import HEADWORD
from nuhara.corpus.document import Label
from nuhara.corpus.records import Annotation, StoredWord
from nuhara.corpus.store.tables.dictionary import merged_entries
from nuhara.morph.analysis import Analysis

Linked = TypeVar("Linked", Label, Annotation)


class Merges:
    def __init__(self, headwords: frozenset[str], dictionary: Dictionary) -> None:
        self.headwords = headwords
        """Those of the entries that have been merged away."""
        self._dictionary = dictionary

    @classmethod
    def load(cls, db: Connection) -> Self:
        headwords = frozenset(db.scalars(select(merged_entries.c.headword)))
        return cls(headwords, Dictionary.load(db) if headwords else Dictionary())

    def __bool__(self) -> bool:
        return bool(self.headwords)

    def follow(self, analysis: Analysis, key: str = "") -> tuple[Analysis, str]:
        """The analysis and its entry's key, as they are now to be read."""
        if analysis[HEADWORD] in self.headwords:
            into = self._dictionary.merged_into(analysis, key)
            return (into.apply_to(analysis), into.key) if into else (analysis, key)
        return analysis, key

    def relinked(self, linked: Linked) -> Linked:
        analysis, entry = self.follow(linked.analysis, linked.entry)
        return (
            linked
            if analysis is linked.analysis
            else replace(linked, analysis=analysis, entry=entry)
        )

    def word(self, word: StoredWord) -> StoredWord:
        if not self:
            return word
        offer = word.suggestion
        offer = offer and replace(offer, analysis=self.follow(offer.analysis)[0])
        annotations = tuple(self.relinked(each) for each in word.annotations)
        return replace(word, suggestion=offer, annotations=annotations)
