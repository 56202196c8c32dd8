"""How often each part of a candidate was seen.

Training sees each word through counts that leave its own share of the data out, or the ranker would
never meet an unknown word. Each such view is a fold. A finished model has a single one.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.engine.arrays import (
    Bools,
    Floats,
    Ints,
    Keys,
    Scalar,
    SortedKeys,
    distinct,
    key_of,
)
from nuhara.morph.engine.lexicon.diacritics import Seyame, Style, span
from nuhara.morph.engine.lexicon.lexicon import Lexicon
from nuhara.morph.engine.lexicon.rules import Rules
from nuhara.morph.engine.lexicon.tags import Tags

Rows: TypeAlias = Mapping[str, NDArray[Any]]
"""Columns of entries or of candidates, which are keyed alike."""
Key: TypeAlias = Callable[[Rows, Tags], Keys]

LEVELS_PER_NAT = 16
_OPENING = 3
_OUTLIER_SHARE = 0.02


def entry_key(rows: Rows, tags: Tags) -> Keys:
    return key_of(rows["lexeme"], rows["stem"], rows["tag"] * 4096 + rows["suffix"])


def trait_key(rows: Rows, tags: Tags) -> Keys:
    return key_of(rows["lexeme"], tags.trait[rows["tag"]])


LEXICAL: dict[str, Key] = {
    "entry": entry_key,
    "trait": trait_key,
    "entry prefix": lambda r, t: key_of(entry_key(r, t), r["prefix"]),
    "lexeme stem tag": lambda r, t: key_of(r["lexeme"], r["stem"], r["tag"]),
    "lexeme stem": lambda r, t: key_of(r["lexeme"], r["stem"]),
    "lexeme tag": lambda r, t: key_of(r["lexeme"], r["tag"]),
    "lexeme build": lambda r, t: key_of(r["lexeme"], t.build[r["tag"]]),
    "lexeme shape": lambda r, t: key_of(r["lexeme"], t.shape[r["tag"]]),
    "lexeme prefix": lambda r, t: key_of(r["lexeme"], r["prefix"]),
    "lexeme suffix kind": lambda r, t: key_of(r["lexeme"], t.suffix_kind[r["suffix"]]),
}
"""Counted by the word."""
_BY_PREFIX = ("entry prefix", "lexeme prefix")
FORMAL: dict[str, Key] = {
    "outline tag": lambda r, t: key_of(r["outline"], r["tag"]),
    "outline change": lambda r, t: key_of(r["outline"], r["change"]),
    "size change": lambda r, t: key_of(r["size"], r["change"]),
}
"""Counted by the lexeme, since they are to foretell new ones."""


def body_of(bits: Keys, rows: Rows, tags: Tags) -> Keys:
    return span(bits, 0, rows["size"] + tags.suffix_size[rows["suffix"]])


def stem_of(bits: Keys, rows: Rows, tags: Tags) -> Keys:
    return span(bits, tags.suffix_size[rows["suffix"]], rows["size"])


def opening_of(bits: Keys, rows: Rows, tags: Tags) -> Keys:
    """The stem's first letters, whose vowels hardly depend on the ending."""
    size = np.minimum(rows["size"], _OPENING)
    skip = tags.suffix_size[rows["suffix"]] + rows["size"] - size
    opening: Keys = span(bits, skip, size) << (6 * (_OPENING - size)).astype(np.uint64)
    return opening


def ending_of(bits: Keys, rows: Rows, tags: Tags) -> Keys:
    return span(bits, 0, tags.suffix_size[rows["suffix"]] + 2)


Stretch: TypeAlias = Callable[[Keys, Rows, Tags], Keys]
POINTED_BY_LEXEME: dict[str, tuple[Key, Stretch]] = {
    "entry": (entry_key, body_of),
    "lexeme's stem": (lambda r, t: key_of(r["lexeme"], t.build[r["tag"]], r["stem"]), stem_of),
    "lexeme's opening": (lambda r, t: key_of(r["lexeme"], t.build[r["tag"]]), opening_of),
}
"""These have nothing to say of a guess."""
POINTED_BY_FORM: dict[str, tuple[Key, Stretch]] = {
    "pattern's stem": (lambda r, t: key_of(r["change"], r["size"], r["tag"]), stem_of),
    "pattern's opening": (
        lambda r, t: key_of(r["change"], r["size"], t.build[r["tag"]]),
        opening_of,
    ),
    "ending": (lambda r, t: key_of(t.inflection[r["tag"]], r["suffix"]), ending_of),
}
POINTED = POINTED_BY_LEXEME | POINTED_BY_FORM
"""What the vowels of some stretch of a word are compared within."""


def level(counts: Floats) -> Ints:
    levels: Ints = np.minimum(np.ceil(np.log1p(counts) * LEVELS_PER_NAT), 255).astype(np.uint8)
    return levels


def sums(numbers: Ints, weights: Floats, size: int) -> Floats:
    """For each fold, the entries' weights summed by number."""
    return np.array([np.bincount(numbers, fold, size) for fold in weights], np.float32)


def pick(table: NDArray[Scalar], folds: Ints, numbers: Ints) -> NDArray[Scalar]:
    return table.take(numbers if len(table) == 1 else folds * table.shape[1] + numbers)


class CountTable:
    """Each key's count in each fold, as a byte on a log scale."""

    def __init__(self, keys: Keys, weights: Floats) -> None:
        # Each row's number would take several times the room of the table, and is not kept.
        firsts, numbers = distinct(keys)
        self.index = SortedKeys(keys.take(firsts))
        self.levels = level(sums(numbers, weights, self.index.size + 1))

    def __call__(self, folds: Ints, keys: Keys) -> Ints:
        return pick(self.levels, folds, self.index.find(keys))

    def union(self, numbers: Ints, bits: Keys, weights: Floats) -> Keys:
        """For each fold and key, the bits that any of its entries has."""
        table = np.zeros(self.levels.shape, np.uint64)
        for row, fold in zip(table, weights, strict=True):
            np.bitwise_or.at(row, numbers, bits * (fold > 0))
        return table


class VowelCounts:
    """The vowels and points seen within each key, letter by letter and as whole patterns."""

    def __init__(self, keys: Keys, vowels: Keys, points: Keys, weights: Floats) -> None:
        self.any = CountTable(keys, weights)
        self.exact = CountTable(key_of(keys, vowels), weights)
        numbers = self.any.index.find(keys)
        self.vowels, self.points = (
            self.any.union(numbers, bits, weights) for bits in (vowels, points)
        )


def _is_outlier(rows: Rows, tags: Tags, counts: Floats) -> Bools:
    """Whether a common word has an entry's vowels so seldom that they must be a mistake."""
    words = entry_key(rows, tags)
    alike, in_all = (
        np.bincount(numbers := distinct(keys)[1], counts)[numbers]
        for keys in (key_of(words, body_of(rows["vowels"], rows, tags)), words)
    )
    return alike < _OUTLIER_SHARE * in_all


class Counts:
    def __init__(self, lexicon: Lexicon, tags: Tags, rules: Rules, weights: Floats) -> None:
        """`weights` has a row for each fold and a column for each entry."""
        rows = {name: lexicon.entries[name] for name in lexicon.entries.dtype.names or ()}
        rows |= {name: rows[name].astype(np.intp) for name in ("lexeme", "prefix")}
        lexemes = sums(rows["lexeme"], weights, len(lexicon.lexemes) + 1)
        shares = weights / np.maximum(lexemes[:, rows["lexeme"]], 1)
        once = np.minimum(weights, 1)
        self.lexemes = level(lexemes)
        # Most counts need neither prefix nor marks, without which two rows in three are repeats.
        entry_keys = entry_key(rows, tags)
        firsts, numbers = distinct(key_of(entry_keys, rows["change"]))
        bare = {name: column[firsts] for name, column in rows.items()}
        bare_weights, bare_shares = (sums(numbers, each, len(firsts)) for each in (weights, shares))
        self.lexical = {
            name: CountTable(key(rows, tags), weights)
            if name in _BY_PREFIX
            else CountTable(key(bare, tags), bare_weights)
            for name, key in LEXICAL.items()
        }
        self.formal = {
            name: CountTable(key(bare, tags), 4 * bare_shares) for name, key in FORMAL.items()
        }
        self.headwords = CountTable(key_of(rules.lexeme_headword[bare["lexeme"]]), bare_weights)
        self.prefixes = level(sums(rows["prefix"], once, len(lexicon.prefixes)))

        stem_rules, joins = rules.stem_rule[rules.of_entries], rules.join[rules.of_entries]
        self.rules = level(sums(rules.of_entries, once, len(rules.tag)))
        self.stem_rules = level(sums(stem_rules, once, rules.stem_rule_count))
        self.joins = level(sums(joins, once, rules.join_count))
        self.changes = level(sums(rows["change"], once, len(lexicon.changes)))
        self.tags = level(sums(rows["tag"], once, len(lexicon.tags)))
        self.usable = rules.regular | (
            (self.stem_rules[:, rules.stem_rule] > 0) & (self.joins[:, rules.join] > 0)
        )
        self._estimate_novelty(
            lexicon, rules, shares / np.sqrt(np.maximum(lexemes[:, rows["lexeme"]], 1))
        )

        self.seyame = [
            CountTable(entry_keys[chosen], weights[:, chosen])
            for chosen in (rows["seyame"] == Seyame.PRESENT, rows["seyame"] == Seyame.ABSENT)
        ]
        full = np.flatnonzero(rows["style"] >= Style.ROUGH)
        rows = {name: column[full] for name, column in rows.items()}
        usual = ~_is_outlier(rows, tags, weights.max(axis=0)[full])
        rows, full = {name: column[usual] for name, column in rows.items()}, full[usual]
        self.vowel_counts = {
            name: VowelCounts(
                key(rows, tags),
                part(rows["vowels"], rows, tags),
                part(rows["points"], rows, tags),
                (weights if name == "entry" else once)[:, full],
            )
            for name, (key, part) in POINTED.items()
        }

    def _estimate_novelty(self, lexicon: Lexicon, rules: Rules, rarity: Floats) -> None:
        """Rough log probabilities that a new lexeme shows up under each rule and pattern."""
        entries, of_entries = lexicon.entries, rules.of_entries
        stems = sums(rules.stem_rule[of_entries], rarity, rules.stem_rule_count)
        bare = rules.suffix == 0
        mass = sums(of_entries, rarity, len(rules.tag))
        mass += 0.03 * stems[:, rules.stem_rule] + np.float32(0.002) * rules.regular * (
            1 + 9 * bare
        )
        self.novelty = np.log(mass + 1e-6)
        groups = rules.groups.index
        self.group_novelty = np.log(sums(groups.numbers, mass, groups.size) + 1e-6)
        width = int(rules.size_of.max()) + 1
        cells = entries["change"] * width + entries["size"]
        sized = sums(cells, rarity, len(lexicon.changes) * width)
        whole = sums(entries["change"], rarity, len(lexicon.changes))[:, rules.change_of]
        lengths = np.bincount(rules.change_of)[rules.change_of]
        usual = np.where(lengths == 1, 1, 0.3 * 0.5 ** np.abs(rules.slots_of - 3.5))
        share = (sized[:, rules.change_of * width + rules.size_of] + usual) / (whole + 1)
        self.pattern_novelty = (np.log(share) - _LETTER_COST * rules.slots_of).astype(np.float32)


_LETTER_COST = 2.6
