import pytest

from nuhara.learning.shipped.headwords import settle_headwords
from nuhara.learning.shipped.later_words import later_words
from nuhara.learning.shipped.loanwords import loanwords
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Example


def noun(stem, headword, root):
    return Analysis.of({"category": "noun", "stem": stem, "headword": headword, "root": root})


def settled(standard, others):
    standard, others = ([[Example.gold(a["stem"], a) for a in each]] for each in (standard, others))
    sentences, _ = settle_headwords(standard, standard + others, [])
    return [(a["headword"], a["root"]) for word in sentences[-1] for a, _ in word.analyses]


def test_a_word_with_two_headwords_gets_the_standards():
    waves, doubled = noun("ܓܠܠܐ", "ܓܠܐ", "ܓܠ"), noun("ܓܠܠܐ", "ܓܠܠܐ", "ܓܠܠ")
    assert settled([waves], [doubled] * 5) == [("ܓܠܐ", "ܓܠ")] * 5


def test_two_words_that_share_no_form_stay_apart():
    flock, cloud = noun("ܥܢܐ", "ܥܢܐ", "ܥܢܐ"), noun("ܥܢܢܐ", "ܥܢܢܐ", "ܥܢ")
    assert settled([flock], [cloud]) == [("ܥܢܢܐ", "ܥܢ")]


@pytest.mark.parametrize(
    ("headword", "root"),
    [("ܐܘܣܝܐ", "ܐܘܣܝܐ"), ("ܬܐܘܦܢܝܐ", "ܬܐܘܦܢܝܐ"), ("ܬܘܩܢܐ", "ܬܩܢ"), ("ܒܘܠܒܠܐ", "ܬܩܢ")],
)
def test_a_loanword_is_its_own_root(headword, root):
    assert settled([], [noun(headword, headword, "ܬܩܢ")]) == [(headword, root)]


def test_the_standard_keeps_its_own_root_for_a_loanword():
    bishop = noun("ܐܣܩܘܦܐ", "ܐܣܩܘܦܐ", "ܐܣܩܦ")
    assert settled([bishop], [bishop]) == [("ܐܣܩܘܦܐ", "ܐܣܩܦ")]


def test_the_listed_words_are_written_in_consonants_alone():
    listed = [a for phrase in later_words() for word in phrase for a, _ in word.analyses]
    for each in (*listed, *loanwords()):
        assert set(each["stem"] + each["headword"] + each["root"]) <= set("ܐܒܓܕܗܘܙܚܛܝܟܠܡܢܣܥܦܨܩܪܫܬ")
