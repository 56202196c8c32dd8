import pytest

from nuhara.morph.engine.lexicon.diacritics import MarkConventions, read_pointing
from nuhara.morph.mark_levels import Marking
from nuhara.morph.model_file import load_model
from tests.morph.engine.words import BARE, DOTTED, POINTED, WITH_SEYAME, best, chance, rankings


@pytest.fixture(scope="module")
def model():
    return load_model()


def test_marking_is_measured_by_the_word():
    assert Marking.of(["ܡܰܠܟܶ̈ܐ", "ܐܡܿܪ", "ܠܗ", "ܡ̣ܢ"]) == Marking(0.25, vowels=0.5, dots=0.5)
    assert Marking.of([]) == Marking(0)


@pytest.mark.parametrize(
    ("western", "other"),
    [
        ("ܡܰܠܟܳܐ", "ܡܲܠܟܵܐ"),
        ("ܡܰܠܟܳܐ", "ܡܱܠܟܴܐ"),
        ("ܡܰܠܟܳܐ", "ܡܰـ[ܠ\u200d]ܟܳܐ"),
        ("ܟܬܺܝܒ", "ܟܬܝܼܒ"),
        ("ܟܬܺܝܒ", "ܟܬܼܝܒ"),
        ("ܢܶܟܬܽܘܒ", "ܢܸܟܬܘܿܒ"),
        ("ܝܰܘܡܳܐ", "ܝܵܘܡܵܐ"),
        ("ܣܶܦܪ\u0308\u0736ܐ", "ܣܶܦܪ\u0736\u0308ܐ"),
    ],
)
def test_traditions_of_pointing_give_the_same_vowels(western, other):
    first, second, bare = read_pointing([western, other, "ܟܬܒ"], MarkConventions.of(POINTED))[
        "vowels"
    ]
    assert first == second != bare


@pytest.mark.parametrize("form", ["ܡ̈ܠܟܐ", "ܡܠܟ̈ܐ", "ܡܠܟܐ̈"])
def test_seyame_marks_a_plural_wherever_it_stands(model, form):
    assert best(model, form, marking=None)["number"] == "plural"


@pytest.mark.parametrize("form", ["ܠܶܗ", "ܠܹܗ"])
def test_a_few_mislabelled_words_cast_no_doubt_on_a_vowel(model, form):
    assert chance(rankings(model, form, marking=POINTED)[0], suffix_gender="masculine") > 0.97


def test_a_missing_seyame_counts_only_where_the_text_uses_it(model):
    unsaid, said = (
        chance(rankings(model, "ܐܬܘ ܓܒܪܐ", marking=marking)[1], number="plural")
        for marking in (BARE, WITH_SEYAME)
    )
    assert unsaid > 0.5 > said


@pytest.mark.parametrize(
    ("form", "marking", "expected"),
    [
        ("ܟܬܰܒ", POINTED, {"aspect": "perfect"}),
        ("ܟܳܬܶܒ", POINTED, {"aspect": "participle"}),
        ("ܟܬܲܒܼ", POINTED, {"aspect": "perfect"}),
        ("ܟܵܬܹܒܼ", POINTED, {"aspect": "participle"}),
        ("ܥܳܒܕ", WITH_SEYAME, {"aspect": "participle"}),
        pytest.param(
            *("ܟܳܬܒ", WITH_SEYAME, {"aspect": "participle"}),
            marks=pytest.mark.xfail(strict=True, reason="one vowel loses to a very common perfect"),
        ),
        ("ܠܵܗ̇", POINTED, {"suffix_gender": "feminine"}),
        ("ܐܡܼܪ", DOTTED, {"aspect": "perfect"}),
        ("ܐܡܿܪ", DOTTED, {"aspect": "participle"}),
        ("ܫ̇ܡܥ", DOTTED, {"aspect": "participle"}),
        ("ܠܗܿ", DOTTED, {"suffix_gender": "feminine"}),
        ("ܠܗ", DOTTED, {"suffix_gender": "masculine"}),
        ("ܗܿܘ", DOTTED, {"demonstrative": "far", "person": ""}),
        ("ܗ̣ܘ", DOTTED, {"person": "third"}),
    ],
)
def test_vowels_and_dots_tell_homographs_apart(model, form, marking, expected):
    analysis = best(model, form, marking=marking)
    assert {name: analysis[name] for name in expected} == expected
