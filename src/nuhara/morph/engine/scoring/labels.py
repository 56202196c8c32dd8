"""What the training data says of each candidate, and which way that pulls a model."""

from typing import NamedTuple

import numpy as np

from nuhara.morph.engine.arrays import Array

TINY = 1e-30


class Labels(NamedTuple):
    """For each candidate, the weight of the labels that it meets, apart for the two kinds."""

    whole: Array
    partial: Array

    def take(self, rows: Array) -> "Labels":
        return Labels(self.whole[rows], self.partial[rows])

    def target_ratio(self, probabilities: Array, owners: Array) -> tuple[Array, Array]:
        """The factor that takes each probability to its target, and how much its word counts.

        A whole label's weight goes to its candidate. A partial label's is shared among those that
        meet it, as the model sees fit. A word that no label reaches stays as it is.
        """
        probabilities = probabilities.astype(float) + TINY
        covered = np.bincount(owners, probabilities * (self.partial > 0))[owners]
        ratio = self.whole / probabilities + self.partial / (covered + TINY)
        weight = np.bincount(owners, ratio * probabilities)[owners]
        return np.where(weight > 0, ratio / (weight + TINY), 1), weight
