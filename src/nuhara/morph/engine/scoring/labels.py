"""What the training data says of each candidate, and the gradient of the loss."""

from typing import NamedTuple

import numpy as np

from nuhara.morph.engine.arrays import Floats, Ints, weighted_counts

TINY = 1e-30


class Labels(NamedTuple):
    """For each candidate, the weight of the labels that it meets, apart for the two kinds."""

    whole: Floats
    partial: Floats

    def take(self, rows: Ints) -> "Labels":
        return Labels(self.whole[rows], self.partial[rows])

    def gradient(self, probabilities: Floats, owners: Ints) -> Floats:
        """Of the cross-entropy, by the logits whose softmax gave the probabilities."""
        ratio, weight = self.target_ratio(probabilities, owners)
        return (probabilities - (probabilities + TINY) * ratio) * weight

    def target_ratio(self, probabilities: Floats, owners: Ints) -> tuple[Floats, Floats]:
        """The factor that takes each probability to its target, and how much its word counts.

        A whole label's weight goes to its candidate. A partial label's is shared among those that
        meet it, as the model sees fit. A word that no label reaches stays as it is.
        """
        probabilities = probabilities.astype(float) + TINY
        covered = weighted_counts(owners, probabilities * (self.partial > 0))[owners]
        ratio = self.whole / probabilities + self.partial / (covered + TINY)
        weight = weighted_counts(owners, ratio * probabilities)[owners]
        return np.where(weight > 0, ratio / (weight + TINY), 1), weight
