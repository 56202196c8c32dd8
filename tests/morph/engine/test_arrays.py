import numpy as np
import pytest

from nuhara.morph.engine.arrays import KeyIndex, distinct, key_of


@pytest.mark.parametrize("size", [0, 1, 2, 500, 4096])
@pytest.mark.parametrize("hashed", [True, False])
def test_distinct_keys_are_those_that_numpy_finds(size, hashed):
    """Small numbers differ only in the low bits, which the quick sort gives to the row."""
    numbers = np.random.default_rng(size).integers(size // 2 + 1, size=size)
    keys = key_of(numbers) if hashed else numbers.astype(np.uint64)
    _, *expected = np.unique(keys, return_index=True, return_inverse=True)
    assert [each.tolist() for each in distinct(keys)] == [each.tolist() for each in expected]


@pytest.mark.parametrize("size", [0, 1, 300, 5000])
@pytest.mark.parametrize("asked", [10, 9000])
def test_an_index_finds_its_own_keys_and_no_others(size, asked):
    index = KeyIndex(key_of(np.arange(size)))
    found = index.find(key_of(np.arange(asked)))
    assert found.tolist() == [*index.numbers[:asked].tolist(), *[size] * (asked - size)]


def test_making_a_key_leaves_its_columns_as_they_were():
    first, second = np.arange(5, dtype=np.uint64), np.arange(5)
    key_of(first, second, 3)
    assert first.tolist() == second.tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_number_stands_for_a_whole_column_in_any_place(size):
    rows, sevens = np.arange(size), np.full(size, 7)
    assert key_of(7, rows).shape == key_of(rows, 7).shape == (size,)
    assert key_of(sevens[:1], rows).tolist() == key_of(sevens, rows).tolist()
