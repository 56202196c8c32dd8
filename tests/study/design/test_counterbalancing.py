from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nuhara.study.design.counterbalancing import Order, orders


@given(st.integers(1, 20), st.integers(1, 70), st.sampled_from(Order), st.integers(0, 999))
def test_each_sentence_meets_each_condition_once_and_people_meet_them_evenly(n, size, order, seed):
    table = orders(n, size, order, seed)
    for start in range(0, len(table), n):
        for sentence in zip(*table[start : start + n], strict=True):
            assert sorted(sentence) == list(range(n))
    for person in table:
        assert len(person) == size
        counts = [person.count(condition) for condition in range(n)]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize(("n", "size", "spread"), [(4, 4, 0), (5, 5, 0), (16, 16, 0), (16, 30, 1)])
def test_williams_balances_which_condition_follows_which(n, size, spread):
    pairs = Counter(pair for row in orders(n, size, Order.WILLIAMS, 3) for pair in pairwise(row))
    assert len(pairs) == n * (n - 1)
    assert max(pairs.values()) - min(pairs.values()) == spread


def test_the_seed_fixes_a_square_that_shows_no_rising_trend():
    table = orders(16, 30, Order.LATIN, 7)
    assert table == orders(16, 30, Order.LATIN, 7) != orders(16, 30, Order.LATIN, 8)
    assert len({(b - a) % 16 for a, b in pairwise(table[0])}) > 4
    assert len({(b[0] - a[0]) % 16 for a, b in pairwise(table)}) > 4
