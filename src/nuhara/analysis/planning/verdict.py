"""Whether a simulation shows that one strategy is the best."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import scipy

FEWEST_TEST_SENTENCES = 30


class Lead(NamedTuple):
    """In percentage points, with half the width of its 95% interval."""

    mean: float
    margin: float


def lead(ahead: np.ndarray, sizes: np.ndarray) -> Lead:
    """`ahead` has the further words right, by seed and test sentence. Both are samples."""
    (seeds, sentences), total = ahead.shape, sizes.sum()
    mean = ahead.mean(axis=0).sum() / total
    by_seed = (ahead.sum(axis=1) / total).var(ddof=1) / seeds
    by_sentence = sentences * (ahead.mean(axis=0) - mean * sizes).var(ddof=1) / total**2
    # Each part has its own t, as in Banerjee's interval, since there are only a few seeds.
    t = scipy.special.stdtrit([seeds - 1, sentences - 1], 0.975)
    return Lead(100 * mean, 100 * float(np.sqrt(t**2 @ [by_seed, by_sentence])))


def verdict(right: Mapping[str, np.ndarray], sizes: np.ndarray) -> str:
    """`right` has each strategy's words right, by seed and test sentence, over the whole budget."""
    best, *others = sorted(right, key=lambda name: -right[name].sum())
    if not others:
        return "Tick two or more strategies to compare them."
    if len(sizes) < FEWEST_TEST_SENTENCES:
        return (
            f"There is too little work to name a winner. Every tenth sentence is tested, so that "
            f"needs {10 * FEWEST_TEST_SENTENCES} analysed ones. This test has only {len(sizes)}."
        )
    if len(right[best]) < 2:
        return "One seed cannot show a winner. Simulate with three or more."
    leads = {name: lead(right[best] - right[name], sizes) for name in others}
    rival = min(leads, key=lambda name: leads[name].mean - leads[name].margin)
    mean, margin = leads[rival]
    figures = (
        f"{mean:.1f} points ahead of {rival} on average "
        f"(95% interval {mean - margin:.1f} to {mean + margin:.1f})"
    )
    if mean > margin:
        return f"Most accurate for its cost here: {best}. It is {figures}."
    return f"No clear winner. {best} is {figures}, which could be chance. More seeds may decide it."
