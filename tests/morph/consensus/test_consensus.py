import csv
import json
import random

import pytest

from nuhara.app.cli import main
from nuhara.corpus.examples import read_examples
from nuhara.learning.consensus_labels import training_examples
from nuhara.morph.analyzer import Query, Reading
from nuhara.morph.consensus.cases import Case, Opinion
from nuhara.morph.consensus.estimation import Consensus
from nuhara.morph.evaluation.outcomes import gold_of, with_marks
from nuhara.morph.scheme import WHOLE
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.word_list import WordList
from tests.corpus.store.builders import analysis
from tests.morph.consensus.crowd import ONE_GOOD_FOUR_POOR, STYLES, crowd_cases, majority

SCHEME = syriac_scheme()
NOUN, VERB = analysis("ܟܬܒ"), analysis("ܟܬܒ", "verb")
EVEN = [Reading(NOUN, 0.5), Reading(VERB, 0.45)]


@pytest.fixture(scope="module")
def unseen(data):
    """Verses, their gold analyses, and the readings of a word list that has not seen them."""
    verses = with_marks(read_examples([data / "peshitta-nt.tsv"]), "none")
    test = verses[9::30]
    model = WordList(verse for number, verse in enumerate(verses) if number % 10 != 9)
    rankings = model.analyse([Query([word.form for word in verse]) for verse in test], 9)
    return test, [list(map(gold_of, verse)) for verse in test], rankings


@pytest.mark.parametrize("style", STYLES)
def test_it_halves_the_errors_of_a_majority_and_finds_who_is_good(unseen, style):
    _, golds, rankings = unseen
    cases = crowd_cases(golds, rankings, style)
    gold, estimate = [each for verse in golds for each in verse], Consensus(cases, SCHEME)
    wrong = sum(truths[0][0] != right for truths, right in zip(estimate.truths, gold, strict=True))
    assert (
        wrong <= sum(majority(case) != right for case, right in zip(cases, gold, strict=True)) / 2
    )
    confidence = sum(truths[0][1] for truths in estimate.truths) / len(gold)
    assert confidence == pytest.approx(1 - wrong / len(gold), abs=0.03)
    for person, steps in estimate.abilities().items():
        assert steps[WHOLE].mean == pytest.approx(ONE_GOOD_FOUR_POOR[person], abs=0.05)
        assert steps[WHOLE].low < steps[WHOLE].mean < steps[WHOLE].high <= steps["Headword"].high


def test_choosing_against_a_suggestion_outweighs_accepting_one():
    case = Case([Opinion("Anna", NOUN, True), Opinion("John", VERB, False)], EVEN)
    assert Consensus([case], SCHEME).truths[0][0][0] == VERB


def test_gold_questions_tell_who_to_believe():
    dispute = Case([Opinion("Anna", VERB), Opinion("John", NOUN)], EVEN)
    assert Consensus([dispute], SCHEME).truths[0][0][0] == NOUN
    questions = [Case(dispute.opinions, EVEN, gold=VERB)] * 10
    assert Consensus([dispute, *questions], SCHEME).truths[0][0][0] == VERB


def test_a_lone_opinion_is_only_as_sure_as_its_author():
    questions = [Case([Opinion("John", each)], EVEN, gold=VERB) for each in [NOUN, VERB] * 20]
    lone = Case([Opinion("John", analysis("ܓܡܠܐ"))])
    ((_, confidence),) = Consensus([lone, *questions], SCHEME).truths[0]
    assert 0.4 < confidence < 0.75


def write_crowd(path, verses, cases):
    cases = iter(cases)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(
            file, ["sentence", "word", *SCHEME.columns, "annotator"], delimiter="\t"
        )
        table.writeheader()
        for number, verse in enumerate(verses):
            opinions = [next(cases).opinions for _ in verse]
            for run in zip(*opinions, strict=True):
                for word, (who, said, _) in zip(verse, run, strict=True):
                    table.writerow(
                        {"sentence": number, "word": word.form, "annotator": who, **said.as_dict()}
                    )
    return path


def test_the_command_writes_one_row_a_word_with_its_confidence(unseen, tmp_path, capsys):
    verses, golds, rankings = (each[:30] for each in unseen)
    table = write_crowd(tmp_path / "crowd.tsv", verses, crowd_cases(golds, rankings, "slips"))
    assert main(["consensus", str(table), "-o", str(tmp_path / "one.tsv"), "--json"]) == 0
    abilities = json.loads(capsys.readouterr().out)["abilities"]
    assert max(abilities, key=lambda who: abilities[who][WHOLE]["mean"]) == "good"
    with (tmp_path / "one.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert [row["word"] for row in rows] == [word.form for verse in verses for word in verse]
    assert all(0 < float(row["confidence"]) <= 1 for row in rows)
    assert main(["consensus", str(table), "-o", str(table)]) == 1


def test_training_labels_discount_a_careless_annotator(unseen, tmp_path):
    verses, golds, rankings = unseen
    abilities = {"careful": 0.99, "able": 0.9, "careless": 0.3}
    cases = crowd_cases(golds, rankings, "slips", random.Random(0).random(), abilities)
    table = write_crowd(tmp_path / "crowd.tsv", verses, cases)

    def weight_on_errors(sentences):
        words = zip((w for s in sentences for w in s), (g for s in golds for g in s), strict=True)
        return sum(weight for word, gold in words for a, weight in word.analyses if a != gold)

    by_votes = weight_on_errors(read_examples([table]))
    assert weight_on_errors(training_examples([table], SCHEME)) < by_votes / 5
