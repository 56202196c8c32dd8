import random

from nuhara.morph.letter_marks import (
    EASTERN_VOWELS,
    OTHER_MARKS,
    WESTERN_VOWELS,
    letter_starts,
    toggle_mark,
)
from nuhara.morph.script import consonants


def test_a_vowel_replaces_a_vowel_and_leaves_other_marks():
    a, e = WESTERN_VOWELS["a"], WESTERN_VOWELS["e"]
    assert toggle_mark(f"ܡܠܟ\u0308{a}ܐ", 2, e) == f"ܡܠܟ\u0308{e}ܐ"
    assert toggle_mark(f"ܡ{a}ܠܟܐ", 0, a) == "ܡܠܟܐ"


def test_no_marks_change_the_letters_or_an_editors_signs():
    chance = random.Random(0)
    marks = [*WESTERN_VOWELS.values(), *EASTERN_VOWELS.values(), *OTHER_MARKS.values()]
    word = written = "\u070fܕ[ܡܠ]ܟܐ"
    for _ in range(200):
        word = toggle_mark(word, chance.randrange(len(letter_starts(word))), chance.choice(marks))
        assert consonants(word) == consonants(written)
        assert "".join(each for each in word if each not in marks) == written
