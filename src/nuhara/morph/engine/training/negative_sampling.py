"""Negative sampling: give easy words wrong options, so that they too train the context model.

Most words have one plausible analysis and so teach nothing, although a plain imperative shows where
imperatives stand as well as a doubtful one does. Negatives are drawn as often as their tags occur,
so what is learned is how much context adds to a tag's frequency, which is what ranking needs.
"""

import numpy as np

from nuhara.morph.engine.arrays import Ints, Records
from nuhara.morph.engine.candidates.generator import GUESS
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.labels import Labels
from nuhara.morph.engine.scoring.lattice import Lattice

_SHARE, _NEGATIVES = 0.3, 3
_EASY = np.log(0.9)


class NegativeSampler:
    def __init__(self, entries: Records, tags: Tags) -> None:
        self._tags = tags
        order = np.argsort(self._classes(entries), kind="stable")
        self._columns = {name: entries[name][order] for name in ("tag", "suffix", "lexeme")}
        self._class = self._classes(entries)[order]
        self._running = np.r_[0, np.cumsum(entries["count"][order], dtype=float)]

    def with_negatives(
        self, lattice: Lattice, labels: Labels, random: np.random.Generator
    ) -> tuple[Lattice, Labels]:
        options = lattice.options
        easy = (labels.whole > 0.9) & (options["score"] > _EASY) & (options["lexeme"] != GUESS)
        truths = np.repeat(np.flatnonzero(easy & (random.random(len(easy)) < _SHARE)), _NEGATIVES)
        negatives = options.take(truths)
        low, high = (
            self._running[self._class.searchsorted(self._classes(negatives), side)]
            for side in ("left", "right")
        )
        drawn = self._running[1:-1].searchsorted(random.uniform(low, high), "right")
        alike = np.ones(len(negatives), bool)
        # Half the time a negative is another form of the same lexeme, and otherwise another word.
        for name in ("tag", "suffix", "lexeme")[: random.integers(2, 4)]:
            alike &= self._columns[name][drawn] == negatives[name]
            negatives[name] = self._columns[name][drawn]

        # The truth stays first, and a negative that happens to equal it adds to its share.
        shares = np.bincount(truths[alike], minlength=len(options)) + 1
        negatives, truths = negatives[~alike], truths[~alike]
        changed = np.zeros(len(lattice), bool)
        changed[lattice.owners[truths]] = True
        options = options.copy()
        options["score"][truths] = np.log(shares[truths] / (_NEGATIVES + 1))
        negatives["score"] = -np.log(_NEGATIVES + 1)
        kept = np.flatnonzero(~changed[lattice.owners] | easy)
        owners = lattice.owners[np.r_[kept, truths]]
        order = np.argsort(owners, kind="stable")
        options = np.concatenate([options.take(kept), negatives]).take(order)
        labels = Labels(*(np.r_[each[kept], np.zeros(len(negatives))][order] for each in labels))
        sizes = np.bincount(owners)
        return Lattice(options, sizes, lattice.spellings, lattice.lengths, lattice.recent), labels

    def _classes(self, rows: Records) -> Ints:
        """Negative samples share the category, and have a suffix only if the word does."""
        classes: Ints = self._tags.category_number[rows["tag"]] * 2 + (
            self._tags.suffix_size[rows["suffix"]] > 0
        )
        return classes
