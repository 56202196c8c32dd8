import random

import pytest

from nuhara.morph.language import Cause, evidence_of, foreign_words, reads_as_syriac
from nuhara.morph.letter_model import encoded, log_probabilities
from nuhara.morph.script import ALPHABET

SYRIAC = str.split("ܘܟܕ ܫܡܥ ܕܝܪܝܐ ܡ̈ܠܘܗܝ ܕܣܒܐ ܒܟܐ ܣܓܝ ܘܢܦܠ ܩܕܡ ܪ̈ܓܠܘܗܝ ܘܒܥܐ ܡܢܗ ܕܢܨܠܐ ܥܠܘܗܝ")
GARSHUNI = str.split("ܦܠܡܐ ܣܡܥ ܐܠܪܐܗܒ ܟܠܐܡܗ ܒܟܝ ܒܟܐ ܫܕܝܕܐ ܘܣܓܕ ܒܝܢ ܝܕܝܗ")
REVERSED = [word[::-1] for word in reversed(SYRIAC)]


@pytest.mark.parametrize(
    "words", [SYRIAC, SYRIAC[:1], [], ["12", "-"], [*SYRIAC, "ܙܩܛܦܚ", *SYRIAC]]
)
def test_syriac_reads_as_syriac_even_with_a_strange_name(words):
    assert reads_as_syriac(words)


@pytest.mark.parametrize(
    ("words", "cause"), [(GARSHUNI, Cause.GARSHUNI), (REVERSED, Cause.REVERSED)]
)
def test_the_cause_is_named(words, cause):
    verdict = reads_as_syriac(words)
    assert not verdict
    assert (verdict.cause, verdict.words) == (cause, len(words))


def test_random_letters_are_not_called_garshuni():
    chance = random.Random(0)
    words = ["".join(chance.choices(ALPHABET, k=5)) for _ in range(30)]
    assert reads_as_syriac(words).cause is Cause.OTHER


def test_one_reversed_line_is_found_in_a_long_text():
    words = SYRIAC * 33 + REVERSED + SYRIAC * 40
    start = 33 * len(SYRIAC)
    assert list(foreign_words(words, evidence_of(words))) == list(range(start, start + len(SYRIAC)))


def test_reading_backwards_is_reading_the_reversed_word():
    backwards = log_probabilities(*encoded(GARSHUNI), backwards=True)
    assert backwards.tolist() == log_probabilities(*encoded([w[::-1] for w in GARSHUNI])).tolist()
