from nuhara.morph.word_list import WordList
from tests.morph.engine.words import KING, best, rankings, sentence

KINGS = KING.replace({"number": "plural"})


def test_the_word_list_gives_the_commonest_analysis():
    words = WordList([sentence(KING, KINGS, KINGS)])
    assert [each.analysis for each in rankings(words, "ܡ̈ܠܟܐ")[0]] == [KINGS, KING]
    assert best(words, "ܡܠܟܐ", precedents={0: [KING]}) == KING
