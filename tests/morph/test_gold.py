from nuhara.morph.analyzer import Query
from nuhara.morph.gold import GoldAnalyzer
from tests.morph.engine.words import KING, WROTE, best, sentence

KINGS = KING.replace({"number": "plural"})


def test_the_gold_analyzer_answers_only_its_own_sentences():
    gold = GoldAnalyzer([sentence(WROTE, KINGS)])
    assert best(gold, "ܟܬܒ ܡܠܟܐ", 1) == KINGS
    assert best(gold, "ܟܬܒ ܡܠܟܐ", 1, fixed={1: {"number": "singular"}}) == KING
    assert gold.analyse([Query(["ܡܠܟܐ"])]) == [[[]]]
