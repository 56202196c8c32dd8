"""Hashed features of an option among the words around it, and of two options together."""

from collections.abc import Iterable

import numpy as np

from nuhara.morph.engine.arrays import Ints, Keys, key_of
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.belief_propagation import OptionPairs
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.lattice import Lattice
from nuhara.morph.engine.scoring.recent_words import RECENT_CUES

_NEAR = {f"word {offset:+}": offset for offset in (-2, -1, 1, 2)}
_OF_TAGS = (
    *("sort", "agreement", "concord", "build", "inflection", "shape", "person"),
    *("number", "category", "aspect", "speaker"),
)
VIEWS = ("tag", "lexeme", "prefix", "suffix", "all", "last", "next", *_OF_TAGS)
"""`last` and `next` are the likely role of the word before and after."""
CUES = (
    *_NEAR,
    *("speaker before", "feminine before", "feminine's prefix before"),
    *("speaker after", "feminine after", "feminine's prefix after"),
    *("feminine noun before", "own shape", "verb before"),
    *RECENT_CUES,
)
LINKS = ("word +1", "word +2", "verb before", "verb after", "noun before", "noun after")
_HIGH = np.uint64(36)


class Salts:
    """The multipliers that keep one template's keys apart from another's, a row for each."""

    def __init__(self, feature_set: FeatureSet) -> None:
        self.among_words = multipliers(each.salt for each in feature_set.among_words)
        self.between_options = [
            (multipliers(t.left_salt for t in each), multipliers(t.right_salt for t in each))
            for each in feature_set.between_options.values()
        ]


def multipliers(salts: Iterable[int]) -> Keys:
    return (key_of(np.fromiter(salts, np.int64), 5) | np.uint64(1))[:, None]


class ContextFeatures:
    """A feature's key is the sum of a key for each of its two sides, so pairs cost one addition."""

    def __init__(self, lattice: Lattice, tags: Tags, feature_set: FeatureSet, salts: Salts) -> None:
        self._lattice, self._tags, self._feature_set, self._salts = (
            lattice,
            tags,
            feature_set,
            salts,
        )
        options = lattice.options
        self._tag = options["tag"].astype(np.intp)
        self._views: dict[str, Keys] = {
            "tag": key_of(self._tag, 1),
            "lexeme": key_of(options["lexeme"], 2),
            "prefix": key_of(options["prefix"], 3),
            "suffix": tags.suffix_tag[options["suffix"]],
        }
        self._views["all"] = self._view("tag lexeme suffix")
        has_suffix = tags.suffix_size[options["suffix"][lattice.starts]] > 0
        roles = np.append(tags.role[self._tag[lattice.starts]] + has_suffix, np.uint64(0))
        for name, offset in (("last", -1), ("next", 1)):
            self._views[name] = key_of(roles[lattice.neighbours(offset)], 4)[lattice.owners]

    def partners(self) -> list[Ints]:
        lattice, tags = self._lattice, self._tags
        best = self._tag[lattice.starts]
        verbs, nouns = tags.is_verb[best], tags.is_noun[best]
        found = {
            "word +1": lattice.neighbours(1),
            "word +2": lattice.neighbours(2),
            "verb before": lattice.nearest(verbs, -1, 2),
            "verb after": np.where(verbs, len(lattice), lattice.nearest(verbs, 1, 2)),
            "noun before": lattice.nearest(nouns, -1, 2),
            "noun after": np.where(nouns, len(lattice), lattice.nearest(nouns, 1, 2)),
        }
        return [found[name] for name in self._feature_set.between_options]

    def _cues(self) -> dict[str, Ints]:
        """For each word, keys for what is around it."""
        lattice, tags = self._lattice, self._tags
        best = lattice.options.take(lattice.starts)
        tag, places = best["tag"], np.arange(len(lattice))

        def seen(values: Ints, words: Ints) -> Ints:
            return np.append(values, values.dtype.type(0))[words]

        cues = {
            name: seen(lattice.spellings, lattice.neighbours(offset))
            for name, offset in _NEAR.items()
        }
        speaker = tags.speaker[tag] + tags.suffix_speaker[best["suffix"]]
        for side, direction in (("before", -1), ("after", 1)):
            cues[f"speaker {side}"] = seen(speaker, lattice.nearest(speaker > 0, direction))
            her = lattice.nearest(tags.is_feminine[tag], direction)
            distance = np.log2(np.abs(her - places)).astype(np.intp) + 1
            distance *= her < len(lattice)
            cues[f"feminine {side}"] = key_of(distance, seen(tags.sort[tag], her))
            cues[f"feminine's prefix {side}"] = key_of(distance, seen(best["prefix"], her))
        her = lattice.nearest(tags.is_feminine[tag] & tags.is_noun[tag], -1)
        cues["feminine noun before"] = seen(best["lexeme"], her)
        cues["own shape"] = tags.shape[tag]
        cues["verb before"] = seen(best["lexeme"], lattice.nearest(tags.is_verb[tag], -1))
        return {**cues, **lattice.recent}

    def among_words(self) -> Ints:
        """A row for each template, and a column for each option that has rivals."""
        lattice = self._lattice
        words = lattice.owners[lattice.open]
        found = self._cues()
        around = {
            name: key_of(found[name], salt)[words]
            for name, salt in self._feature_set.cue_salts.items()
        }
        keys = np.array(
            [
                sum((around[cue] for cue in cues), self._view(view)[lattice.open])
                for view, cues, _ in self._feature_set.among_words
            ]
        )
        return salted_keys(keys, self._salts.among_words)

    def between_options(self, pairs: OptionPairs) -> list[Ints]:
        """For each kind of link, a row for each template and a column for each pair."""
        keys = []
        for place, templates in enumerate(self._feature_set.between_options.values()):
            some = slice(*pairs.bounds[place : place + 2])
            views = [each.left for each in templates], [each.right for each in templates]
            left, right = (
                salted_keys(np.array([self._view(view) for view in side]), salts)
                for side, salts in zip(views, self._salts.between_options[place], strict=True)
            )
            keys.append(left.take(pairs.left[some], axis=1) + right.take(pairs.right[some], axis=1))
        return keys

    def _view(self, names: str) -> Keys:
        if names not in self._views:
            first, _, rest = names.partition(" ")
            self._views[names] = (
                self._view(first) + self._view(rest)
                if rest
                else getattr(self._tags, first)[self._tag]
            )
        return self._views[names]


def salted_keys(keys: Keys, salts: Keys) -> Ints:
    keys *= salts
    keys >>= _HIGH
    return keys.astype(np.uint32)
