"""Simulated scores of two strategies on the same test sentences."""

import numpy as np
import pytest

from nuhara.analysis.planning.verdict import verdict


def said(rng, sentences, seeds, gain, luck=0.01):
    sizes = rng.integers(5, 20, sentences)

    def right(chance):
        of_sentences = rng.normal(chance, 0.05, sentences)
        return rng.binomial(sizes, (of_sentences + rng.normal(0, luck, (seeds, 1))).clip(0, 1))

    return verdict({"Plain": right(0.7), "Clever": right(0.7 + gain)}, sizes)


@pytest.mark.parametrize(
    ("sentences", "seeds", "luck"), [(30, 20, 0), (400, 3, 0.03), (60, 3, 0.01)]
)
def test_equal_strategies_seldom_have_a_winner(sentences, seeds, luck):
    rng = np.random.default_rng(0)
    verdicts = [said(rng, sentences, seeds, 0, luck) for _ in range(300)]
    assert np.mean([each.startswith("Most accurate") for each in verdicts]) < 0.08


def test_a_clear_lead_wins_only_with_enough_sentences_and_seeds():
    rng = np.random.default_rng(0)
    assert said(rng, 100, 3, 0.15).startswith("Most accurate for its cost here: Clever.")
    assert said(rng, 1, 3, 0.15).startswith("There is too little work")
    assert said(rng, 100, 1, 0.15).startswith("One seed cannot")
