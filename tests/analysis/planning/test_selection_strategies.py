from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from nuhara.analysis.planning import costs
from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.planning.selection_strategies import choices
from nuhara.analysis.timing.cost_model import CARROLL


def pool_of(*sentences, **more):
    """Each word is a letter, for its form, and its chance of error."""
    words = [word for sentence in sentences for word in sentence]
    forms = np.array([ord(form) for form, _ in words])
    pool = Pool(
        opens=np.array([at == 0 for sentence in sentences for at in range(len(sentence))]),
        form=forms,
        lexeme=forms,
        weight=np.ones(len(words)),
        error=np.array([error for _, error in words], float),
        is_done=np.zeros(len(words), bool),
        is_open=np.ones(len(words), bool),
    )
    return replace(pool, **{name: np.array(values) for name, values in more.items()})


def order(pool, strategy, unit=Unit.SENTENCE, cost=CARROLL, count=None):
    chosen = choices(pool, Strategy(strategy), unit, cost, np.random.default_rng(0))
    return [int(pool.sentence_of(each.key_word)) for each in islice(chosen, count)]


MIXED = pool_of([("a", 0.1), ("b", 0.1)], [(c, 0.3) for c in "cdefg"], [("h", 0.6)])


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [("order", [0, 1, 2]), ("longest", [1, 0, 2]), ("qbu", [1, 2, 0]), ("nqbu", [2, 1, 0])],
)
def test_each_strategy_has_its_order(strategy, expected):
    assert order(MIXED, strategy) == expected


def test_the_committee_goes_where_its_members_differ():
    assert order(replace(MIXED, dissent=np.array([1.0, 1, 0, 0, 0, 0, 0, 0])), "qbc")[0] == 0


def test_benefit_per_cost_follows_the_way_of_paying():
    assert order(MIXED, "ebpb", cost=costs.pay_model(Pay.SENTENCE))[0] == 1
    assert order(MIXED, "ebpb", cost=costs.pay_model(Pay.WORD))[0] == 2


def test_a_word_that_recurs_is_worth_more_but_only_once():
    pool = pool_of([("a", 0.9)], [("b", 0.9)], *[[("z", 0.6)]] * 20)
    first = order(pool, "ebpb", count=5)
    assert first[0] > 1
    assert {0, 1} < set(first)


@pytest.mark.parametrize("strategy", ["qbu", "nqbu", "qbc"])
def test_one_unknown_word_does_not_fill_the_queue(strategy):
    pool = pool_of([("a", 0.5)], [("b", 0.5)], *[[("z", 0.9)]] * 20)
    assert {0, 1} < set(order(pool, strategy, count=4))


def test_a_weightier_text_comes_first():
    assert order(pool_of([("a", 0.5)], [("b", 0.2)], weight=[1.0, 5.0]), "ebpb") == [1, 0]


@pytest.mark.parametrize("unit", Unit)
@pytest.mark.parametrize("strategy", Strategy)
def test_every_open_word_is_offered_once_and_no_other(strategy, unit):
    rng = np.random.default_rng(1)
    sentences = [
        [(rng.choice([*"abcdef"]), rng.random()) for _ in range(n)] for n in rng.integers(1, 6, 40)
    ]
    pool = pool_of(*sentences)
    pool = replace(pool, is_open=rng.random(len(pool)) < 0.7)
    offered = np.concatenate([each.words for each in choices(pool, strategy, unit, CARROLL, rng)])
    assert sorted(offered) == list(np.flatnonzero(pool.is_open))


def offers(pool, strategy, unit):
    return list(choices(pool, strategy, unit, CARROLL, np.random.default_rng(0)))


def test_doubtful_words_come_before_the_rest_of_their_sentences():
    pool = pool_of(
        [("a", 0.01), ("b", 0.3), ("c", 0.02)], [("d", 0.5), ("e", 0.05), ("f", 0.6), ("g", 0.05)]
    )
    offered = [each.words.tolist() for each in offers(pool, Strategy.EBPB, Unit.DOUBTS)]
    assert offered == [[3, 5], [1], [4, 6], [0, 2]]


def test_a_model_that_doubts_most_words_gets_whole_sentences():
    pool = pool_of([("a", 0.01), ("b", 0.8), ("c", 0.9)])
    assert [each.words.tolist() for each in offers(pool, Strategy.EBPB, Unit.DOUBTS)] == [[0, 1, 2]]


def test_a_common_word_that_the_model_nearly_knows_is_neither_first_nor_the_reason():
    pool = pool_of([("z", 0.11), ("a", 0.2)], [("b", 0.9)], *[[("z", 0.11)]] * 200)
    assert [each.key_word for each in offers(pool, Strategy.EBPB, Unit.SENTENCE)[:2]] == [2, 1]


@pytest.mark.parametrize("unit", Unit)
@pytest.mark.parametrize("strategy", [Strategy.EBPB, Strategy.NQBU])
def test_ranking_in_parts_gives_the_order_of_ranking_all_at_once(strategy, unit, monkeypatch):
    rng = np.random.default_rng(2)
    lengths = rng.integers(1, 6, 150)
    pool = pool_of(
        *([(chr(rng.integers(60)), rng.random() ** 5) for _ in range(n)] for n in lengths)
    )
    whole = [each.key_word for each in offers(pool, strategy, unit)[:100]]
    monkeypatch.setattr("nuhara.analysis.planning.selection_strategies._SHORTLIST", 20)
    monkeypatch.setattr("nuhara.analysis.planning.selection_strategies._AT_ONCE", 7)
    assert [each.key_word for each in offers(pool, strategy, unit)[:100]] == whole
