import json

import numpy as np
import pytest

from benchmarks.common import new_testament, write_verses
from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.analysis.planning.simulation import Setup, simulate
from nuhara.app.cli import main
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Example
from nuhara.morph.scheme_file import find_scheme
from tests.morph.tagger.invented import invented

POS = find_scheme("english-pos")
POOL, TEST = invented("english-pos", 60), invented("english-pos", 20, 1)


def run(pool, setup, processes=1):
    return simulate(pool, TEST, POS, setup, processes=processes)


@pytest.mark.parametrize("pay", [Pay.WORD, Pay.HOUR])
@pytest.mark.parametrize("strategy", Strategy)
def test_a_strategy_never_sees_the_gold_of_what_it_has_not_chosen(strategy, pay):
    setup = Setup(strategy, pay, 45 if pay is Pay.WORD else 0.12, points=5)
    outcome = run(POOL, setup)
    chosen = {at for at, _ in outcome.selected}
    assert 5 < len(chosen) < 20
    spoilt = [
        each if at in chosen else [Example.gold(w.form, Analysis.of({"pos": "SYM"})) for w in each]
        for at, each in enumerate(POOL)
    ]
    assert run(spoilt, setup) == outcome


def test_offering_doubts_sees_no_gold_of_the_words_that_it_leaves_out():
    setup = Setup(Strategy.EBPB, Pay.HOUR, 0.3, Unit.DOUBTS, points=6)
    outcome = run(POOL, setup)
    chosen = {(at, place) for at, places in outcome.selected for place in places}
    assert any(len(places) < len(POOL[at]) for at, places in outcome.selected)
    wrong = Analysis.of({"pos": "SYM"})
    spoilt = [
        [w if (at, n) in chosen else Example.gold(w.form, wrong) for n, w in enumerate(each)]
        for at, each in enumerate(POOL)
    ]
    assert run(spoilt, setup) == outcome


def test_the_curve_is_dense_keeps_to_the_budget_and_is_the_same_on_two_cores():
    setup = Setup(Strategy.EBPB, Pay.WORD, 40, Unit.WORD, points=10)
    outcome = run(POOL, setup)
    spent = [point.cost for point in outcome.curve]
    assert (spent[0], spent[-1], max(np.diff(spent))) == (0, 40, 4)
    assert outcome.curve[-1].accuracy > 90 > outcome.curve[0].accuracy
    assert run(POOL, setup, processes=2) == outcome


def test_a_budget_beyond_the_pool_ends_with_the_pool():
    outcome = run(POOL[:5], Setup(Strategy.RANDOM, Pay.SENTENCE, 1000))
    assert [point.cost for point in outcome.curve] == [0, 5]


def test_the_last_point_is_what_train_reaches_on_the_selected(data, tmp_path, capsys):
    verses = new_testament()
    pool, test = (write_verses(tmp_path / f"{n}.tsv", verses[n : n + 40]) for n in (0, 40))
    terms = ["--strategy", "ebpb", "--pay", "sentence", "--budget", "4", "--json"]
    assert main(["simulate", str(pool), "--test", str(test), *terms]) == 0
    outcome = json.loads(capsys.readouterr().out)
    by_label = {verse[0]["sentence"]: verse for verse in verses}
    selected = write_verses(tmp_path / "chosen.tsv", [by_label[x] for x in outcome["selected"]])
    model = str(tmp_path / "chosen.nuhara-model")
    assert main(["train", str(selected), "-o", model]) == 0
    capsys.readouterr()
    assert main(["evaluate", str(test), "--model", model, "--json"]) == 0
    reached = json.loads(capsys.readouterr().out)["word_accuracy"]
    assert outcome["curve"][-1]["accuracy"] == pytest.approx(reached)
