import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from nuhara.analysis.agreement import Agreement, Answers, agreement
from nuhara.app.features.team.report_jobs import report_agreement
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.messages import percent
from nuhara.morph.scheme import WHOLE
from nuhara.progress import silent
from tests.corpus.store.builders import decided, document, stored_words


def score(table, words_a_sentence=5):
    """A row for each person and a column for each word. NaN is no answer."""
    table = np.array(table, float)
    word, person = np.nonzero(np.isfinite(table.T))
    return agreement(Answers(word, word // words_a_sentence, person, table[person, word]))


@pytest.mark.parametrize("seed", range(5))
def test_scores_match_the_reference_libraries(seed):
    rng = np.random.default_rng(seed)
    truth = rng.integers(4, size=80)
    answers = np.where(rng.random((3, 80)) < 0.7, truth, rng.integers(4, size=(3, 80)))
    pair = score(answers[:2])
    assert pair.kappa.value == pytest.approx(cohen_kappa_score(answers[0], answers[1]))
    assert pair.raw.value == pytest.approx(np.mean(answers[0] == answers[1]))

    gappy = np.where(rng.random((3, 80)) < 0.3, np.nan, answers)
    team, alpha = score(gappy), krippendorff.alpha(gappy, level_of_measurement="nominal")
    assert team.alpha.value == pytest.approx(alpha)
    assert team.compared == np.sum(np.isfinite(gappy).sum(axis=0) > 1)


@pytest.mark.parametrize(("people", "sentences", "hard"), [(2, 15, 0.2), (2, 80, 0.1), (3, 40, 1)])
def test_intervals_hold_the_truth_when_mistakes_come_in_hard_sentences(people, sentences, hard):
    rng = np.random.default_rng(0)

    def simulated(sentences):
        slips = np.repeat(rng.random(sentences) < hard, 10) * 0.06 / hard + 0.02
        truth, wrong = (
            rng.choice(3, size, p=[0.6, 0.3, 0.1]) for size in (len(slips), (people, len(slips)))
        )
        return score(np.where(rng.random(wrong.shape) < slips, wrong, truth), 10)

    truth, samples = simulated(20_000), [simulated(sentences) for _ in range(300)]
    for name in ("raw", "kappa", "alpha"):
        intervals = (getattr(each, name) for each in samples)
        held = np.mean([low <= getattr(truth, name).value <= high for _, low, high in intervals])
        assert 0.92 <= held < 0.997, (name, held)


def test_the_same_disagreements_say_less_if_they_share_sentences():
    spread, together = (
        score([[0] * 200, other], 10).raw for other in (([1] + [0] * 9) * 20, [1] * 20 + [0] * 180)
    )
    assert spread.value == together.value == 0.9
    assert together.high - together.low > 2 * (spread.high - spread.low)


def test_full_agreement_on_a_few_words_is_no_certainty_and_one_sentence_has_no_interval():
    assert score([[0, 1] * 10] * 2).raw.low < 0.8
    assert score([[0, 1, 0], [0, 1, 1]]).raw[1:] == (None, None)


def test_people_who_share_no_words_have_no_score():
    assert score([[1, np.nan], [np.nan, 1]]) == Agreement()


def test_one_answer_throughout_leaves_kappa_and_alpha_undefined():
    found = score([[1] * 5] * 2)
    assert (found.compared, found.raw.value, found.kappa, found.alpha) == (5, 1.0, None, None)
    assert found.lacks_variety


def test_a_step_compares_only_the_words_that_it_applies_to(tmp_path):
    with Store.create(path := tmp_path / "two.nuhara") as store:
        import_documents(Editor(store, "Mary"), [document(["ܐܡܪ ܡܢ"])])
        first, second = (word.id for word in stored_words(path))
        for person, category in (("Mary", "noun"), ("John", "verb")):
            said = {first: decided("ܐܡܪ", category), second: decided("ܡܢ", "particle")}
            Editor(store, person).annotate("Accept", said)
        scores = report_agreement(store, None, None, silent)
    assert [scores[step].raw.value for step in ("Category", "Headword", WHOLE)] == [0.5, 1.0, 0.5]
    assert (scores["Stem tags"].compared, scores["Suffix tags"].compared) == (1, 0)


@pytest.mark.parametrize(
    ("share", "places", "shown"),
    [
        (33 / 35, 1, "94.3%"),
        (0.29, 0, "29%"),
        (0.9996, 1, "99.9%"),
        (0.996, 0, "99%"),
        (1, 0, "100%"),
    ],
)
def test_a_share_is_rounded_to_the_nearest_but_never_up_to_a_whole(share, places, shown):
    assert percent(share, places) == shown
