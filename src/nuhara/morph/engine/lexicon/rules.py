"""Find every way in which words can be cut up and traced to a headword."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nuhara.morph.engine.arrays import (
    Bools,
    Groups,
    Ints,
    KeyIndex,
    Keys,
    Records,
    distinct,
    key_of,
)
from nuhara.morph.engine.lexicon.letter_codes import (
    LONGEST,
    POWERS,
    outline_keys,
    spelling_keys,
    stretch,
    text_keys,
)
from nuhara.morph.engine.lexicon.lexicon import FIRST_SLOT, Lexicon
from nuhara.morph.engine.lexicon.stem_patterns import LONGEST_STEM
from nuhara.morph.engine.lexicon.tags import Tags


class Segmentations(NamedTuple):
    """Ways to cut words into a known prefix, a stem and a known suffix, shortest stems first."""

    word: Ints
    prefix: Ints
    start: Ints
    size: Ints
    ending: Ints
    """Numbers the suffix's letters."""
    letters: Ints
    stem: Keys
    outline: Keys


class PatternMatches(NamedTuple):
    """Patterns that the stems of some cuts fit."""

    cut: Ints
    pattern: Ints
    headword: Keys
    group: Ints
    """Of the rules that have this pattern's change and this cut's ending."""


class Rules:
    """A rule is a change, a tag and a suffix. Without the suffix's identity it is a stem rule."""

    def __init__(self, lexicon: Lexicon, tags: Tags) -> None:
        self._tags = tags
        self._prefixes = Groups(key_of(text_keys(lexicon.prefixes)))
        self._longest_prefix = max(map(len, lexicon.prefixes))
        self._endings = KeyIndex(key_of(text_keys([suffix[0] for suffix in lexicon.suffixes])))
        self._index_patterns(lexicon.patterns)
        self.kind = _kind_keys(change.kind for change in lexicon.changes)
        self._last_letter = np.array([ord(change.stem[-1]) for change in lexicon.changes])
        self._last_letter[self._last_letter > 0x2000] = 0
        self._combine(lexicon)
        headwords = text_keys([lexeme.headword for lexeme in lexicon.lexemes])
        self.lexeme_headword = headwords
        self.lexeme_root = text_keys([lexeme.root for lexeme in lexicon.lexemes])
        self.lexemes = Groups(key_of(headwords + _kind_keys(each.kind for each in lexicon.lexemes)))

    def cuts(self, letters: Ints, starts: Ints | None = None) -> Segmentations:
        """Where `starts` is not negative, the stem starts there, whatever comes before."""
        sizes = np.count_nonzero(letters, axis=1)
        count, width = len(letters), self._longest_prefix + 1
        heads = np.zeros((count, width), np.uint64)
        np.cumsum(letters[:, : width - 1] * POWERS[: width - 1], axis=1, out=heads[:, 1:])
        places, prefix = self._prefixes.join(key_of(heads.ravel()))
        word, start = np.divmod(places, width)
        if starts is not None:
            allowed = (starts[word] < 0) | (starts[word] == start)
            strange = np.setdiff1d(np.flatnonzero(starts >= 0), word[allowed])
            word, start = np.r_[word[allowed], strange], np.r_[start[allowed], starts[strange]]
            prefix = np.r_[prefix[allowed], np.zeros_like(strange)]

        width = min(int(self._tags.suffix_size.max()), LONGEST) + 1
        owners, lengths = np.divmod(np.arange(count * width), width)
        tails = stretch(letters, owners, sizes[owners] - lengths, lengths, width)
        endings = self._endings.find(key_of(spelling_keys(tails))).reshape(count, width)
        size = (sizes[word] - start)[:, None] - np.arange(width)
        fits = (endings[word] < self._endings.size) & (size > 0) & (size <= LONGEST_STEM)
        rows, lengths = np.nonzero(fits & (sizes[word] < LONGEST)[:, None])
        order = np.argsort(size[rows, lengths], kind="stable")
        rows, lengths = rows[order], lengths[order]
        word, start, size = word[rows], start[rows], size[rows, lengths]
        stems = stretch(letters, word, start, size, int(size.max(initial=1)))
        keys = spelling_keys(stems), outline_keys(stems)
        return Segmentations(word, prefix[rows], start, size, endings[word, lengths], stems, *keys)

    def fits(self, cuts: Segmentations) -> PatternMatches:
        bounds = np.searchsorted(cuts.size, np.arange(LONGEST_STEM + 2))
        found = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0, np.uint64))]
        for size, (masks, salts) in self._masks.items():
            first, last = bounds[size], bounds[size + 1]
            if first < last:
                stems = cuts.letters[first:last, :size].astype(np.uint64)
                places, pattern = self._patterns.join(key_of((stems @ masks + salts).ravel()))
                rows = places // len(salts)
                slots = (stems @ self._moves[size]).take(
                    rows * self._moves[size].shape[1] + self._move[pattern]
                )
                found.append((rows + first, pattern, slots))
        cut, pattern, slots = (np.concatenate(column) for column in zip(*found, strict=True))
        group = self._group_of.take(self.change_of[pattern] * self._endings.size + cuts.ending[cut])
        doubt = np.flatnonzero(self._has_repeats[pattern] & (group >= 0))
        repeats = self._repeats[pattern[doubt], : cuts.letters.shape[1]]
        group[doubt[(cuts.letters[cut[doubt]] * repeats).sum(axis=1) != 0]] = -1
        kept = np.flatnonzero(group >= 0)
        pattern = pattern[kept]
        return PatternMatches(
            cut[kept], pattern, slots[kept] + self._headword_rest[pattern], group[kept]
        )

    def keys_of(self, change: Ints, tag: Ints, suffix: Ints) -> tuple[Keys, Keys]:
        """Keys for the stem rule, and for the class of stems that take the same suffixes."""
        bound = self._tags.suffix_size[suffix] > 0
        joint = key_of(self._tags.joint[tag], self._last_letter[change], bound, self.kind[change])
        return key_of(change, tag, bound), joint

    def _combine(self, lexicon: Lexicon) -> None:
        """Give each stem rule that was seen every suffix that was seen on a stem like it."""
        used = [
            np.concatenate([lexicon.entries[name], lexicon.grammar[name]], dtype=np.intp)
            for name in ("change", "tag", "suffix")
        ]
        firsts, seen_of_used = distinct(key_of(*used))
        seen = [column[firsts] for column in used]
        stem_keys, joints = self.keys_of(*seen)
        stems, stem_of_seen = distinct(stem_keys)
        joins, join_of_seen = distinct(key_of(joints, seen[2]))
        self.stem_rule, self.join = Groups(joints[joins]).join(joints[stems])
        self.change, self.tag = seen[0][stems][self.stem_rule], seen[1][stems][self.stem_rule]
        self.suffix = seen[2][joins][self.join]
        self.stem_rule_count, self.join_count = len(stems), len(joins)
        order = self.stem_rule * len(joins) + self.join
        sorter = np.argsort(order)
        numbers = sorter[
            order.searchsorted(stem_of_seen * len(joins) + join_of_seen, sorter=sorter)
        ][seen_of_used]
        self.of_entries = numbers[: len(lexicon.entries)]
        self.regular = np.zeros(len(order), bool)
        self.regular[numbers[len(lexicon.entries) :]] = True

        cells = self.change * self._endings.size + self._endings.numbers[self.suffix]
        self.groups = Groups(key_of(cells))
        self._group_of = np.full(len(lexicon.changes) * self._endings.size, -1, np.int32)
        self._group_of[cells] = self.groups.index.numbers

    def _index_patterns(self, patterns: Records) -> None:
        """Under a mask, a stem's key is that of the fixed letters of the patterns that it fits."""
        stems, headwords = patterns["stem"], patterns["headword"]
        self.change_of = patterns["change"].astype(np.intp)
        self.size_of = np.count_nonzero(stems, axis=1)
        fixed = (stems > 0) & (stems < FIRST_SLOT)
        is_slot = stems >= FIRST_SLOT
        is_slot[:, 1:] &= stems[:, 1:] > np.maximum.accumulate(stems, axis=1)[:, :-1]
        self.slots_of = is_slot.sum(axis=1)
        self._index_repeats(stems, (stems >= FIRST_SLOT) & ~is_slot)
        salts = key_of(spelling_keys(fixed), self.size_of)
        self._patterns = Groups(key_of(spelling_keys(stems * fixed) + salts))
        self._headword_rest = spelling_keys(headwords * (headwords < FIRST_SLOT))
        # Slots keep their order, so the nth of the stem goes to the nth of the headword.
        moves = np.zeros(stems.shape, np.uint64)
        moves[is_slot] = POWERS[np.nonzero(headwords >= FIRST_SLOT)[1]]
        move_keys = moves @ POWERS[::-1][:LONGEST].cumsum()
        self._move = np.zeros(len(patterns), np.intp)
        self._masks, self._moves = {}, {}
        for size in np.flatnonzero(np.bincount(self.size_of)).tolist():
            rows = np.flatnonzero(self.size_of == size)
            masked = rows[distinct(salts[rows])[0]]
            self._masks[size] = (fixed[masked, :size] * POWERS[:size]).T, salts[masked]
            first, self._move[rows] = distinct(move_keys[rows])
            self._moves[size] = moves[rows[first], :size].T

    def _index_repeats(self, stems: Ints, is_repeat: Bools) -> None:
        """Factors under which a stem's letters sum to 0 if it repeats what the pattern repeats."""
        self._has_repeats = np.any(is_repeat, axis=1)
        self._repeats = np.zeros(stems.shape, np.uint64)
        rows, places = np.nonzero(is_repeat)
        firsts = (stems[rows] == stems[rows, places][:, None]).argmax(axis=1)
        self._repeats[rows, places] = POWERS[places]
        np.subtract.at(self._repeats, (rows, firsts), POWERS[places])


def _kind_keys(kinds: Iterable[str]) -> Keys:
    return key_of(np.fromiter(map(zlib.crc32, map(str.encode, kinds)), np.uint64))
