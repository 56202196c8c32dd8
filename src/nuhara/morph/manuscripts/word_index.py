"""A model's words spelled out, to be found by some of their letters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nuhara.morph.analysis import Constraints
from nuhara.morph.engine.arrays import Ints, distinct, key_of
from nuhara.morph.engine.lexicon.letter_codes import letters_of
from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS, SUFFIX_FIELDS, Lexicon
from nuhara.morph.engine.lexicon.stem_patterns import apply

_MOST_PREFIXES, _MOST_MATCHES = 14, 60
_ANY = "."
_GAP = re.compile(r"[.+{},\d]+")
_NUMBER = STEM_FIELDS.index("number")
_COLUMNS = ("lexeme", "change", "tag", "suffix")
_DESCRIBING = ("lexeme", "tag", "suffix")


class Match(NamedTuple):
    word: str
    frequency: float
    plurals: float
    """The part of the frequency that is due to plurals."""


class WordIndex:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, entries = lexicon, lexicon.entries
        firsts, groups = distinct(key_of(*(entries[name] for name in _COLUMNS)))
        counts = np.bincount(groups, entries["count"])
        order = np.argsort(-counts, kind="stable")
        rows, self._counts = firsts[order], counts[order]
        self._rows = {name: entries[name][rows] for name in _COLUMNS}
        stems, self._stem_of = distinct(key_of(entries["stem"][rows]))
        spelled = [
            apply(change.headword, change.stem, lexeme.headword)
            for lexeme, change in zip(
                map(lexicon.lexemes.__getitem__, self._rows["lexeme"][stems].tolist()),
                map(lexicon.changes.__getitem__, self._rows["change"][stems].tolist()),
                strict=True,
            )
        ]
        endings = [suffix[0] for suffix in lexicon.suffixes]
        self._stems, self._endings = np.array(spelled, object), np.array(endings, object)
        letters = letters_of(spelled)
        self._first = letters[:, 0][self._stem_of]
        self._letter_sets = _letter_sets(letters)[self._stem_of]
        self._letter_sets |= _letter_sets(letters_of(endings))[self._rows["suffix"]]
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
        # The commonest come first, and the rest would hardly count.
        for word, rows in self._matching(pattern, None if fixed else _MOST_MATCHES).items():
            count = plurals = 0.0
            for row in rows:
                lexeme, tag, suffix = (self._rows[name].item(row) for name in _DESCRIBING)
                times = self._counts.item(row)
                if headword in (None, lexicon.lexemes[lexeme].headword):
                    values = lexicon.tags[tag] + lexicon.suffixes[suffix][1:]
                    if not wanted or all(values[place] == value for place, value in wanted):
                        count += times
                        plurals += times * (values[_NUMBER] == "plural")
            if count:
                yield Match(word, count, plurals)

    def _matching(self, pattern: str, most: int | None) -> dict[str, list[int]]:
        """Each word with its rows. Only words that have all the pattern's letters are tried."""
        opening = pattern.partition(_ANY)[0]
        letters = letters_of([_GAP.sub("", pattern)])
        needed = _letter_sets(letters)
        fits = self._letter_sets & needed == needed
        rows = np.flatnonzero(fits & (self._first == letters[0, 0]) if opening else fits)
        words = self._stems[self._stem_of[rows]] + self._endings[self._rows["suffix"][rows]]
        # Most patterns differ only in their opening letters, so the rest is seldom compiled.
        ends = re.compile(pattern[len(opening) :]).fullmatch
        found: dict[str, list[int]] = {}
        for word, row in zip(words.tolist(), rows.tolist(), strict=True):
            if word in found:
                found[word].append(row)
            elif len(found) != most and word.startswith(opening) and ends(word, len(opening)):
                found[word] = [row]
        return found


def _letter_sets(letters: Ints) -> Ints:
    """A bit for each letter of each word. Rare letters share theirs, and padding has the lowest."""
    sets: Ints = np.bitwise_or.reduce(np.uint32(1) << (letters & 31), axis=1) | 1
    return sets
