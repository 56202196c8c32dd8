import random

import pytest

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import DOUBT_BELOW, Doubt, Query
from nuhara.morph.homographs import precedents_for
from nuhara.morph.manuscripts.numerals import read_numeral
from nuhara.morph.model_file import load_model
from nuhara.morph.script import ALPHABET, consonants

BAR = "\u070f"


@pytest.fixture(scope="module")
def model():
    return load_model()


def read(model, text, at=0, limit=1, fixed=None, **rest):
    words = text.replace("~", BAR).split()
    constraints = [fixed if place == at else {} for place in range(len(words))] if fixed else ()
    return model.analyse([Query(words, constraints, **rest)], limit)[0][at]


def segments(analysis):
    return "|".join(analysis[name] for name in ("prefix", "stem", "suffix"))


@pytest.mark.parametrize(
    ("written", "full", "headword", "cut"),
    [
        ("ܕܥܒ̈ܕ~ܘ", "ܕܥܒ̈ܕܘܗܝ", "ܥܒܕܐ", "ܕ|ܥܒܕ|ܘ"),
        ("ܘܥܠ~ܘ", "ܘܥܠܘܗܝ", "ܥܠ", "ܘ|ܥܠ|ܘ"),
        ("ܕܐܝܬܘ\u0304", "ܕܐܝܬܘܗܝ", "ܐܝܬ", "ܕ|ܐܝܬ|ܘ"),
        ("ܩܕܝ\u0305ܫ\u0305", "ܩܕܝܫܐ", "ܩܕܝܫܐ", "|ܩܕܝܫ|"),
        ("ܒܐܘܪܫ~", "ܒܐܘܪܫܠܡ", "ܐܘܪܫܠܡ", "ܒ|ܐܘܪܫ|"),
        ("ܠܬܫܒ\u0304", "ܠܬܫܒܘܚܬܐ", "ܬܫܒܘܚܬܐ", "ܠ|ܬܫܒ|"),
    ],
)
def test_an_abbreviation_is_read_as_its_full_word(model, written, full, headword, cut):
    [best] = read(model, written)
    assert (best.expansion, best.analysis["headword"]) == (full, headword)
    assert segments(best.analysis) == cut


@pytest.mark.parametrize("word", ["ܗ\u0304ܘ", "ܐ\u0304ܢܐ", "ܩܛܠܘ\u0304", "ܡܪܝ\u0304", "[ܡܠ]ܟܐ"])
def test_a_silent_or_restored_letter_makes_no_abbreviation(model, word):
    assert read(model, word) == model.analyse_as_written([Query([word])], 1)[0][0]


@pytest.mark.parametrize(
    ("text", "cut", "value"),
    [
        ("ܙܒܢ ~ܟܕ", "|ܟܕ|", 24),
        ("ܙܒܢ ܕ~ܡܓ", "ܕ|ܡܓ|", 43),
        ("ܙܒܢ ܕܠܓ\u0304", "ܕ|ܠܓ|", 33),
        ("ܒܫܢܬ ~ܐܬܩܨܒ", "|ܐܬܩܨܒ|", 1592),
        ("ܒܫܢܬ ~ܐܦܟܐ", "|ܐܦܟܐ|", 1821),
        ("ܒܫܢܬ ~ܒܩܝ", "|ܒܩܝ|", 2110),
        ("ܒܫܢܬ ܬܪܥܓ", "|ܬܪܥܓ|", 673),
        ("ܡܙܡܘܪܐ ~ܩܕ", "|ܩܕ|", 104),
    ],
)
def test_letters_as_a_number_are_a_numeral_with_its_value(model, text, cut, value):
    [best] = read(model, text, 1)
    assert (best.analysis["category"], best.analysis["headword"]) == ("numeral", str(value))
    assert segments(best.analysis) == cut


def test_every_number_below_a_thousand_is_read_back():
    for value in range(1, 1000):
        taws, hundreds = divmod(value // 100, 4)
        digits = ((18, hundreds), (9, value // 10 % 10), (0, value % 10))
        letters = "ܬ" * taws + "".join(ALPHABET[base + n - 1] for base, n in digits if n)
        assert read_numeral(BAR + letters).value == value


def test_lost_letters_get_the_words_that_fit_and_are_doubted(model):
    readings = read(model, "ܐܡܪ ܢܒ[.]ܐ", 1, limit=9)
    assert readings[0].expansion == "ܢܒܝܐ"
    assert all(each.expansion.startswith("ܢܒ") for each in readings)
    assert (readings[0].doubt, segments(readings[0].analysis)) == (Doubt.LOST_LETTERS, "|ܢܒܐ|")
    assert readings[0].probability < DOUBT_BELOW


def test_the_expansion_follows_a_correction(model):
    assert read(model, "ܐ~ܒܘ", fixed={"suffix_person": "first"})[0].expansion == "ܐܒܘܢ"
    assert read(model, "~ܩܕ", fixed={"category": "numeral"})[0].analysis["headword"] == "104"
    [typed] = read(model, "~ܩܕ", expansions=["ܩܕܡܝܐ"])
    assert (typed.analysis["headword"], typed.analysis["stem"]) == ("ܩܕܡܝܐ", "ܩܕ")


def test_a_number_is_no_precedent_for_the_word_with_its_letters():
    number, word = read_numeral(BAR + "ܠܗ").analysis, Analysis.of({"stem": "ܠ", "suffix": "ܗ"})
    decided = {(BAR + "ܠܗ", number): 5, ("ܠܗ", word): 1}
    assert precedents_for(["ܠܗ", BAR + "ܠܗ"], [decided] * 2) == [[word], [number]]


def test_any_marked_letters_get_readings_that_spell_them_and_meet_constraints(model):
    chance = random.Random(0)
    for _ in range(150):
        letters = chance.choices(ALPHABET + "ܐܘܝܡܢܠ-", k=chance.randint(1, 5))
        for mark in chance.sample([BAR, "\u0304", "\u0305", "[..]", "[ ]", "\u0308"], 2):
            letters.insert(chance.randint(0, len(letters)), mark)
        word = "".join(letters)
        fixed = chance.choice([{}, {"category": "verb"}, {"category": "numeral"}, {"prefix": ""}])
        query = Query(["ܐܡܪ", word], [{}, fixed])
        [first], readings = (model.analyse([query], limit)[0][1] for limit in (1, 9))
        assert first.analysis == readings[0].analysis
        chances = [each.probability for each in readings]
        assert chances == sorted(chances, reverse=True)
        for each in readings:
            assert segments(each.analysis).replace("|", "") == consonants(word), word
            assert each.analysis["stem"]
            assert each.analysis.meets(fixed)
