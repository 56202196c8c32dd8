"""A model's words spelled out, to be found by some of their letters."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nuhara.morph.analysis import Constraints
from nuhara.morph.engine.arrays import key_of
from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS, SUFFIX_FIELDS, Lexicon
from nuhara.morph.engine.lexicon.stem_patterns import apply

_MOST_PREFIXES, _MOST_MATCHES = 14, 60
_ANY = "."
_NUMBER = STEM_FIELDS.index("number")
_COLUMNS = ("lexeme", "change", "tag", "suffix")


class Match(NamedTuple):
    word: str
    frequency: float
    plurals: float
    """The part of the frequency that is due to plurals."""


class WordIndex:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, entries = lexicon, lexicon.entries
        keys = key_of(*(entries[name] for name in _COLUMNS))
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        counts = np.bincount(groups, entries["count"])
        order = np.argsort(-counts, kind="stable")
        columns = [entries[name][firsts[order]].tolist() for name in _COLUMNS]
        self._uses: defaultdict[str, list[tuple[int, int, int, float]]] = defaultdict(list)
        for lexeme, change, tag, suffix, count in zip(
            *columns, counts[order].tolist(), strict=True
        ):
            stem_pattern, headword_pattern, _ = lexicon.changes[change]
            stem = apply(headword_pattern, stem_pattern, lexicon.lexemes[lexeme].headword)
            self._uses[stem + lexicon.suffixes[suffix][0]].append((lexeme, tag, suffix, count))
        by_first: defaultdict[str, list[str]] = defaultdict(list)
        for word in self._uses:
            by_first[word[:1]].append(word)
        by_first[_ANY] = list(self._uses)
        self._lines = {first: "\n".join(["", *words, ""]) for first, words in by_first.items()}
        totals = np.bincount(entries["prefix"], entries["count"])
        commonest = np.argsort(-totals, kind="stable")[:_MOST_PREFIXES]
        self.prefixes = {lexicon.prefixes[at]: float(totals[at] / totals.sum()) for at in commonest}
        """Each one's share of all words."""

    def find(self, pattern: str, fixed: Constraints) -> Iterator[Match]:
        """The words without proclitics that match a regular expression, and can meet `fixed`."""
        lexicon, headword = self._lexicon, fixed.get("headword")
        wanted = [
            (place, fixed[name])
            for place, name in enumerate((*STEM_FIELDS, *SUFFIX_FIELDS))
            if name in fixed
        ]
        found = re.findall(rf"\n({pattern})(?=\n)", self._lines.get(pattern[0], ""))
        # The commonest come first, and the rest would hardly count.
        for word in found if fixed else found[:_MOST_MATCHES]:
            count = plurals = 0.0
            for lexeme, tag, suffix, times in self._uses[word]:
                if headword in (None, lexicon.lexemes[lexeme].headword):
                    values = lexicon.tags[tag] + lexicon.suffixes[suffix][1:]
                    if not wanted or all(values[place] == value for place, value in wanted):
                        count += times
                        plurals += times * (values[_NUMBER] == "plural")
            if count:
                yield Match(word, count, plurals)
