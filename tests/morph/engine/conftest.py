import pytest

from nuhara.corpus.examples import read_examples
from nuhara.morph.training import train


@pytest.fixture(scope="session")
def verses(data):
    return read_examples([data / "peshitta-nt.tsv"])


@pytest.fixture(scope="session")
def learned_from(verses):
    return verses[::10]


@pytest.fixture(scope="session")
def held_out(verses):
    return verses[5::30]


@pytest.fixture(scope="session")
def small_model(learned_from):
    return train(learned_from)
