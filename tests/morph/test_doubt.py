import pickle

import numpy as np
import pytest

from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import DOUBT_BELOW, Doubt, Query
from nuhara.morph.dictionary_words import Homograph
from nuhara.morph.doubt.calibrator import PREDICTORS, Calibrator, fit_core
from nuhara.morph.examples import Example
from nuhara.morph.model_file import load_model, model_from_bytes, model_to_bytes
from nuhara.morph.recalibration import recalibrated
from nuhara.morph.training import train

SENTENCE = ["ܘܐܡܪ", "ܠܗܘܢ", "ܕܢܥܒܪ", "ܠܡܕܝܢܬܐ"]


@pytest.fixture(scope="module")
def model():
    return load_model()


def best(model, words, constraints=()):
    return [ranking[0] for ranking in model.analyse([Query(words, constraints)])[0]]


def test_a_fit_recovers_simulated_chances():
    random = np.random.default_rng(0)
    predictors = random.normal(size=(len(PREDICTORS), 20_000)).astype(np.float32)
    truth = 1 / (1 + np.exp(-2 * predictors[PREDICTORS.index("core")]))
    fitted = fit_core(predictors, random.random(len(truth)) < truth).core
    assert fitted["core"] == pytest.approx(2, abs=0.1)
    assert fitted["guess"] == pytest.approx(0, abs=0.1)


def test_calibration_changes_the_probabilities_and_never_the_readings(model):
    plain, calibrated = (
        each.analyse([Query(SENTENCE)], 9)[0] for each in (model.with_calibrator(None), model)
    )
    for before, after, first in zip(plain, calibrated, best(model, SENTENCE), strict=True):
        assert [each.analysis for each in before] == [each.analysis for each in after]
        chances = [each.probability for each in after]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) < 1.001
        assert chances[0] == pytest.approx(first.probability)
    assert plain[2][0].probability != calibrated[2][0].probability


def test_a_word_that_is_wholly_given_is_certain(model):
    given = best(model, SENTENCE)[2].analysis
    fixed = dict.fromkeys(["suffix", "state", "participle_type"], "") | given.as_dict()
    assert best(model, SENTENCE, [{}, {}, fixed, {}])[2].probability == 1


@pytest.mark.parametrize(
    ("word", "fixed", "doubt"),
    [
        ("ܡܰܠܟܳܐ", {}, None),
        ("ܡܽܠܟܳܐ", {"headword": "ܡܠܟܐ"}, Doubt.VOWELS),
        ("ܐܽܠܺܗܳܐ", {}, Doubt.VOWELS),
        ("ܡ̈ܠܟܐ", {"number": "singular"}, Doubt.DOTS),
        ("ܒܝܬܗ̇", {"suffix_gender": "masculine"}, Doubt.DOTS),
    ],
)
def test_marks_that_contradict_the_reading_are_doubted(model, word, fixed, doubt):
    [reading] = best(model, [word], [fixed])
    assert reading.doubt is doubt
    assert (reading.probability < DOUBT_BELOW) == bool(doubt)


def test_only_the_stretch_that_is_not_syriac_loses_its_confidence(model):
    backwards = [word[::-1] for word in reversed(SENTENCE * 2)]
    garshuni = ["ܘܟܐܢ", "ܦܝ", "ܐܠܡܕܝܢܗ", "ܪܓܠ", "ܩܐܠ", "ܠܗ"]
    answers = model.analyse([Query(each) for each in (backwards, SENTENCE, garshuni)])
    doubts = [{ranking[0].doubt for ranking in answer} for answer in answers]
    assert doubts == [{Doubt.REVERSED}, {None}, {Doubt.GARSHUNI}]
    assert max(ranking[0].probability for ranking in answers[0] + answers[2]) <= 0.1


def test_the_calibrator_goes_with_the_model_but_not_into_one_trained_from_it(model):
    for copy in (pickle.loads(pickle.dumps(model)), model_from_bytes(model_to_bytes(model))):
        assert (copy.name, best(copy, SENTENCE)) == (model.name, best(model, SENTENCE))
    assert train([], base=model).calibrator is None


def test_a_model_with_an_unknown_predictor_is_refused(model):
    content = model_to_bytes(model.with_calibrator(Calibrator({"moon": 1.0}, {})))
    with pytest.raises(NuharaError, match="lacks moon"):
        model_from_bytes(content)


def test_corrections_lower_the_confidence_and_acceptances_raise_it(model):
    readings = best(model, SENTENCE)

    def after(change):
        sentence = [Example.gold(w, r.analysis) for w, r in zip(SENTENCE, readings, strict=True)]
        sentence[2] = Example.gold(SENTENCE[2], readings[2].analysis.replace(change))
        return best(recalibrated(model, model.calibrator, [[sentence]] * 30), SENTENCE)[2]

    corrected, accepted = after({"conjugation": "shaphel"}), after({})
    assert corrected.probability < readings[2].probability < accepted.probability


def test_the_entry_that_the_vowels_choose_gives_the_word_its_gender(model):
    king = best(model, ["ܡܰܠܟܳܐ"])[0].analysis
    said = Analysis.of({name: king[name] for name in ("headword", "category", "gender")})
    made_up = Homograph(said.replace({"gender": "feminine"}), "ܡܶܠܟܳܐ", "counsel")
    both = model.with_lexemes((), [Homograph(said, "ܡܰܠܟܳܐ", "king"), made_up])
    genders = [best(both, [word])[0].analysis["gender"] for word in ("ܡܰܠܟܳܐ", "ܠܡܸܠܟܵܐ")]
    assert genders == ["masculine", "feminine"]
    assert best(both, ["ܡܶܠܟܳܐ"], [{"gender": "masculine"}])[0].analysis["gender"] == "masculine"
