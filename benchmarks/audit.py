"""Does an audit's 95% interval hold a corpus's true accuracy? Corpora and auditors are simulated.

The errors of the auditor are the one thing that the interval does not allow for.
"""

from functools import cache

import numpy as np

from benchmarks.common import print_table
from nuhara.analysis.planning.certificate import Count
from nuhara.corpus.audit.sampling import LARGEST, LEAST_GROWTH, USUAL_SIZE

CORPUS, AUDITS = 1_000_000, 2000
ACCURACIES = (80, 92, 99)


@cache
def interval(right, size, undecided=0):
    return Count(int(right), int(size - right - undecided), int(undecided), CORPUS).interval


def as_planned(is_right, truth, rng):
    return interval(is_right[:USUAL_SIZE].sum(), USUAL_SIZE)


def skipping(is_right, truth, rng):
    """A third of the wrong words are skipped, and a hundredth of the right ones."""
    is_right = is_right[:USUAL_SIZE]
    skipped = rng.random(USUAL_SIZE) < np.where(is_right, 0.01, 1 / 3)
    return interval((is_right & ~skipped).sum(), USUAL_SIZE, skipped.sum())


def extending(is_right, truth, rng):
    """By the smallest steps allowed, until the interval lies above the truth."""
    size = USUAL_SIZE
    while (found := interval(is_right[:size].sum(), size))[0] <= truth and size < LARGEST:
        size = min(int(size * LEAST_GROWTH), LARGEST)
    return found


def peeking(is_right, truth, rng):
    """Nuhara does not allow this: the same, looking after every 20 words."""
    so_far = np.cumsum(is_right)
    looks = (interval(so_far[size - 1], size) for size in range(40, LARGEST, 20))
    return next((each for each in looks if each[0] > truth), interval(so_far[-1], LARGEST))


def erring(is_right, truth, rng):
    """The auditor passes a tenth of the wrong words, and fails one right word in 200."""
    passed = rng.random(USUAL_SIZE) < np.where(is_right[:USUAL_SIZE], 0.995, 0.1)
    return interval(passed.sum(), USUAL_SIZE)


AUDITORS = {
    "400 words, as planned": as_planned,
    "Skips mostly wrong words": skipping,
    "Extends until the result flatters": extending,
    "Stops when it flatters (not allowed)": peeking,
    "Misses a tenth of the errors": erring,
}


def main():
    rng, rows = np.random.default_rng(0), {name: [] for name in AUDITORS}
    for truth in ACCURACIES:
        samples = [rng.choice(CORPUS, LARGEST, False) < CORPUS * truth / 100 for _ in range(AUDITS)]
        for name, auditor in AUDITORS.items():
            low, high = np.array([auditor(each, truth, rng) for each in samples]).T
            rows[name].append(f"{100 * np.mean((low <= truth) & (truth <= high)):.1f}")
    headings = ["Intervals that cover, %", *(f"Corpus {each}% right" for each in ACCURACIES)]
    print_table(headings, ([name, *cells] for name, cells in rows.items()))


if __name__ == "__main__":
    main()
