import random

import pytest

from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import from_bytes, open_model, starting_model, to_bytes, train_for
from nuhara.morph.evaluation.outcomes import try_out
from nuhara.morph.examples import Example
from nuhara.morph.scheme_file import find_scheme, parse_scheme
from tests.morph.tagger.invented import MAKERS, invented


@pytest.fixture(scope="module")
def models():
    return {task: train_for(find_scheme(task), invented(task, 60)) for task in MAKERS}


def best(model, text, constraints=()):
    (rankings,) = model.analyse([Query(text.split(), constraints)])
    return [ranking[0].analysis.as_dict() if ranking else None for ranking in rankings]


@pytest.mark.parametrize("task", MAKERS)
def test_it_learns_each_shipped_task_and_survives_a_file(models, task):
    model = from_bytes(to_bytes(models[task]))
    outcomes = [each for sentence in try_out(model, invented(task, 30, 1)) for each in sentence]
    assert outcomes
    assert all(each.is_right for each in outcomes)
    assert model.name == models[task].name


def test_an_unknown_word_is_guessed_from_its_ending_and_neighbours(models):
    tags = [each["pos"] for each in best(models["english-pos"], "they bind the codex firmly")]
    assert tags == ["PRP", "VBP", "DT", "NN", "RB"]


def test_a_correction_moves_its_neighbour(models):
    def verb_after(tag):
        (rankings,) = models["english-pos"].analyse([Query(["xq", "watch"], [{"pos": tag}, {}])], 9)
        return next(each.probability for each in rankings[1] if each.analysis["pos"] == "VBP")

    assert verb_after("PRP") > 2 * verb_after("DT")


def test_a_span_fixed_longer_takes_in_the_next_word(models):
    model, text = models["named-entities"], "near Edessa Antioch"
    longer = {"entity": "location", "length": "2"}
    assert best(model, text, [{}, longer, {}]) == [{}, longer, {}]


@pytest.mark.parametrize("task", MAKERS)
def test_any_constraints_are_obeyed_and_probabilities_stay_shares(models, task):
    rng, (field,) = random.Random(0), find_scheme(task).fields
    for sentence in invented(task, 40, 2):
        fixed = [
            {field.name: rng.choice((*field.values, ""))} if rng.random() < 0.3 else {}
            for _ in sentence
        ]
        if task == "named-entities":
            rng.choice(fixed)["length"] = rng.choice("123")
        (rankings,) = models[task].analyse([Query([e.form for e in sentence], fixed)], limit=9)
        assert rankings[0]
        for ranking, wanted in zip(rankings, fixed, strict=True):
            assert all(each.analysis.meets(wanted) for each in ranking)
            assert 0 <= sum(each.probability for each in ranking) <= 1.0001


@pytest.mark.parametrize("count", [0, 1])
@pytest.mark.parametrize("task", MAKERS)
def test_it_trains_on_next_to_nothing(task, count):
    model = train_for(find_scheme(task), invented(task, count))
    assert (best(model, "we met")[0] is not None) == bool(count)


def test_before_any_training_it_offers_the_persons_earlier_choice():
    earlier = Analysis.of({"pos": "NN"})
    model = starting_model(find_scheme("english-pos"))
    (rankings,) = model.analyse([Query(["codex", "new"], precedents=[[earlier], []])])
    assert [[each.analysis for each in ranking] for ranking in rankings] == [[earlier], []]


def test_typed_fields_are_looked_up():
    fields = '[[field]]\nname="class"\nvalues=["noun","verb"]\n[[field]]\nname="lemma"\nkind="text"'
    said = {"ran": {"class": "verb", "lemma": "run"}, "mice": {"class": "noun", "lemma": "mouse"}}
    sentence = [Example.gold(word, Analysis.of(values)) for word, values in said.items()]
    model = from_bytes(to_bytes(train_for(parse_scheme(f'name="x"\n{fields}'), [sentence] * 3)))
    assert best(model, "ran Mice") == list(said.values())


def test_a_model_for_another_task_is_refused(models, tmp_path):
    path = tmp_path / "mood.nuhara-model"
    path.write_bytes(to_bytes(models["sentiment"]))
    with pytest.raises(NuharaError, match="for Sentiment, not for Named entities"):
        open_model(path, find_scheme("named-entities"))
