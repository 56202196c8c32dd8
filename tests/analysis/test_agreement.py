import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from nuhara.analysis.agreement import NO_ITEMS, agreement, agreement_by_step
from nuhara.morph.scheme import WHOLE
from nuhara.morph.scheme_file import syriac_scheme
from tests.corpus.store.builders import decided


@pytest.mark.parametrize("seed", range(5))
def test_scores_match_the_reference_libraries(seed):
    rng = np.random.default_rng(seed)
    truth = rng.integers(4, size=80)
    answers = np.where(rng.random((3, 80)) < 0.7, truth, rng.integers(4, size=(3, 80)))
    pair = agreement({"a": a, "b": b} for a, b in answers[:2].T)
    assert pair.kappa == pytest.approx(cohen_kappa_score(answers[0], answers[1]))
    assert pair.raw == pytest.approx(np.mean(answers[0] == answers[1]))

    gappy = np.where(rng.random((3, 80)) < 0.3, np.nan, answers)
    team = agreement({n: a for n, a in zip("abc", w, strict=True) if a == a} for w in gappy.T)
    assert team.alpha == pytest.approx(krippendorff.alpha(gappy, level_of_measurement="nominal"))
    assert team.compared == np.sum(np.isfinite(gappy).sum(axis=0) > 1)


def test_people_who_share_no_words_have_no_score():
    score = agreement([{"Mary": "noun"}, {"John": "noun"}])
    assert (score.compared, score.raw, score.kappa, score.alpha) == (0, None, None, None)
    assert score.reason == NO_ITEMS


def test_one_answer_throughout_leaves_kappa_and_alpha_undefined():
    score = agreement([{"Mary": "noun", "John": "noun"}] * 5)
    assert (score.compared, score.raw, score.kappa, score.alpha) == (5, 1.0, None, None)
    assert score.reason.startswith("undefined")


def test_a_step_compares_only_the_words_that_it_applies_to():
    words = [
        {"Mary": decided("ܐܡܪ"), "John": decided("ܐܡܪ", "verb")},
        {"Mary": decided("ܡܢ", "particle"), "John": decided("ܡܢ", "particle")},
    ]
    scores = agreement_by_step(words, syriac_scheme())
    assert (scores["Category"].raw, scores["Headword"].raw, scores[WHOLE].raw) == (0.5, 1.0, 0.5)
    assert (scores["Stem tags"].compared, scores["Suffix tags"].compared) == (1, 0)
