import pytest

from nuhara.morph.editorial_signs import (
    Sign,
    has_lost_letters,
    is_restored,
    letter_pattern,
    sign_ranges,
)
from nuhara.morph.script import consonants


@pytest.mark.parametrize(
    ("form", "pattern"),
    [
        ("ܟܬܒܐ", "ܟܬܒܐ"),
        ("ܟ[ܬ]ܒ⟨ܐ⟩", "ܟܬܒܐ"),
        ("ܟܬ{ܬ}ܒܐ", "ܟܬܒܐ"),
        ("ܟܬ⟦ܡ⟧ܒܐ", "ܟܬܒܐ"),
        ("ܟܬ[[ܡ]]ܒܐ", "ܟܬܒܐ"),
        ("ܡ}ܟܬܒܐ{ܘ", "ܟܬܒܐ"),
        ("{ܟܬܒܐ}", "ܟܬܒܐ"),
        ("ܟܬ[34]ܒܐ", "ܟܬܒܐ"),
        ("ܟ[..]ܐ", "ܟ??ܐ"),
        ("ܟ[ܬ.]ܐ", "ܟܬ?ܐ"),
        ("ܟ[- - -]ܐ", "ܟ*ܐ"),
        ("ܟ[c. 5]ܐ", "ܟ*ܐ"),
        ("]ܬܒ[", "*ܬܒ*"),
    ],
)
def test_the_letters_to_analyse(form, pattern):
    assert letter_pattern(form) == pattern
    assert consonants(form) == pattern.replace("?", "").replace("*", "")
    assert has_lost_letters(form) == (pattern != consonants(form))


def test_a_word_is_restored_when_the_editor_supplied_every_letter():
    assert all(map(is_restored, ["[ܟܬܒ]", "[ܟܬܒ", "ܟܬܒ]", "⟨ܟܬܒ⟩", "<ܟ>[ܬܒ]", "[ܟܬ..]"]))
    attested = ["ܟܬܒ", "[ܟܬ]ܒ", "⸢ܟܬܒ⸣", "[[ܟܬܒ]]", "]ܟܬܒ[", "[..]ܟܬܒ", "<<ܟܬܒ>>", "ܟ(ܬܒ)"]
    assert not any(map(is_restored, attested))


def test_ranges_hold_their_brackets():
    assert sign_ranges("ܟ]ܬ⸢ܒ⸣ܐ") == ((0, 2, Sign.RESTORED), (3, 6, Sign.UNCLEAR))
