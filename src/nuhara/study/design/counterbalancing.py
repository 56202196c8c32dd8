"""Who meets which sentence under which condition."""

import random
from enum import StrEnum
from itertools import pairwise


class Order(StrEnum):
    LATIN = "latin"
    WILLIAMS = "williams"
    """Each condition also follows each other one equally often."""


def orders(conditions: int, sentences: int, order: Order, seed: int) -> list[list[int]]:
    """For each participant of one round, the condition of each sentence, by its index.

    Later participants begin the round again. Each `conditions` participants in a row, counted
    from the first, see every sentence under every condition once.
    """
    chance = random.Random(seed)
    if order is Order.WILLIAMS:
        return _williams(conditions, sentences, chance)
    rows = chance.sample(range(conditions), conditions)
    columns = chance.sample(range(conditions), conditions)
    return [
        [(rows[at % conditions] + column) % conditions for at in range(sentences)]
        for column in columns
    ]


def _williams(size: int, sentences: int, chance: random.Random) -> list[list[int]]:
    """Permuting rows would undo the balance, so the conditions' names are permuted instead."""
    zigzag = [(at + 1) // 2 if at % 2 else -at // 2 for at in range(size)]
    steps = [after - before for before, after in pairwise(zigzag)] or [0]
    first = list(zigzag)
    while len(first) < sentences:
        # Repeats are joined by the steps that an unfinished last repeat leaves out.
        start = first[-1] + steps[-(len(first) // size) % len(steps)]
        first += [start + each for each in zigzag]
    names = chance.sample(range(size), size)
    # An odd number of conditions balances only together with the square's mirror image.
    signs = (1, -1) if size % 2 and size > 1 else (1,)
    return [
        [names[(sign * each + column) % size] for each in first[:sentences]]
        for sign in signs
        for column in chance.sample(range(size), size)
    ]
