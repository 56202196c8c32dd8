import random

import pytest

from nuhara.morph.analysis import Analysis
from nuhara.morph.paradigms.cells import tags_of
from nuhara.morph.script import ALPHABET
from nuhara.morph.vowels import Tradition, load_vocaliser, transliterate
from nuhara.morph.vowels.file import vocaliser_to_bytes
from nuhara.morph.vowels.training import PointedText, train_vocaliser

WEST, EAST = Tradition


def verb(stem, headword="ܟܬܒ", code="3ms", **tags):
    plain = {"category": "verb", "conjugation": "peal", "aspect": "perfect", "root": headword}
    return Analysis.of(plain | {"stem": stem, "headword": headword} | tags_of(code) | tags)


def noun(stem, code="Ems", headword="ܡܠܟܐ", **tags):
    plain = {"category": "noun", "noun_type": "common", "root": headword[:3]}
    return Analysis.of(plain | {"stem": stem, "headword": headword} | tags_of(code) | tags)


WRITING = verb("ܟܬܒ", aspect="participle", participle_type="active")
HIS = {"suffix_kind": "suffix"} | {f"suffix_{k}": v for k, v in tags_of("3ms").items()}


@pytest.mark.parametrize(
    ("word", "analysis", "western", "eastern"),
    [
        ("ܟܬܒܬܝ", verb("ܟܬܒܬܝ", code="2fs"), "ܟܬܰܒܬܝ", "ܟܬܲܒܬܝ"),
        ("ܢܟܬܘܒ", verb("ܢܟܬܘܒ", aspect="imperfect"), "ܢܶܟܬܽܘܒ", "ܢܸܟܬܘܿܒ"),
        ("ܘܐܡܪ", verb("ܐܡܪ", "ܐܡܪ", prefix="ܘ"), "ܘܶܐܡܰܪ", "ܘܐܸܡܲܪ"),
        ("ܦܓܪܗ", noun("ܦܓܪ", headword="ܦܓܪܐ", suffix="ܗ", **HIS), "ܦܰܓܪܶܗ", "ܦܲܓܪܹܗ"),
        ("ܡܠܟܝ", noun("ܡܠܟܝ", "Cmp"), "ܡܰܠܟ\u0308\u0730ܝ", "ܡܲܠܟ\u0308\u0732ܝ"),
        ("ܦܓܨܘ", verb("ܦܓܨܘ", "ܦܓܨ", "3mp", conjugation="pael"), "ܦܰܓܶܨܘ", "ܦܲܓܸܨܘ"),
        ("ܡܶܠܟܐ", noun("ܡܠܟܐ"), "ܡܶܠܟܳܐ", "ܡܸܠܟܵܐ"),
        ("ܟܳܬܶܒ", None, "ܟܳܬܶܒ", "ܟܳܬܶܒ"),
    ],
)
def test_rare_and_unseen_forms_follow_their_pattern(word, analysis, western, eastern):
    pointed = [load_vocaliser().vocalise(word, analysis, each) for each in Tradition]
    assert pointed == [western, eastern]


def test_a_paradigm_has_the_forms_of_a_grammar():
    vocaliser = load_vocaliser()
    assert vocaliser.headword(noun("ܡܠܟܝܢ", "Amp"), EAST) == "ܡܲܠܟܵܐ"
    forms = [transliterate(form) for form, _ in vocaliser.paradigm(WRITING, WEST)]
    assert forms[:5] == ["ktab", "ketbat", "ktabt", "ktabt(y)", "ketbet"]
    assert {"nektub", "mektab", "kāteb", "ktib"} <= set(forms)
    city = noun("ܡܕܝܢܬܐ", "Efs", "ܡܕܝܢܬܐ")
    plurals = [form["stem"] for _, form in vocaliser.paradigm(city, WEST)][3:]
    assert plurals == ["ܡܕܝܢܢ", "ܡܕܝܢܬ", "ܡܕܝܢܬܐ"]


def test_any_word_keeps_all_its_characters_whatever_its_analysis():
    chance = random.Random(0)
    signs = "\u0308\u0307\u0323\u0331\u0742\u0640\u0711\u071e\u0716\u0724[]-."
    for tradition, vowels in ((WEST, "\u0730\u0734\u073a\u073d"), (EAST, "\u0732\u0735\u0739")):
        for _ in range(500):
            word = "".join(chance.choices(ALPHABET + signs + vowels, k=chance.randint(0, 9)))
            cut = {"prefix": word[: chance.randint(0, 2)], "suffix": word[chance.randint(0, 9) :]}
            analysis = chance.choice([WRITING, noun(word, "Emp"), noun("")]).replace(cut)
            rest = iter(load_vocaliser().vocalise(word, analysis, tradition))
            assert all(character in rest for character in word), ascii(word)


def test_training_repeats_and_trusts_the_texts_that_agree(tmp_path):
    analyses = [verb("ܟܬܒ"), WRITING, noun("ܡܠܟܐ")]
    sound = PointedText(WEST, [(["ܟܬܰܒ", "ܟܳܬܶܒ", "ܡܰܠܟܳܐ"], analyses)])
    faulty = PointedText(WEST, [(["ܟܬܺܒ", "ܟܶܬܶܒ", "ܡܽܠܟܳܐ"], analyses)] * 20)
    texts = [sound, sound, sound, faulty]
    (path := tmp_path / "vowels").write_bytes(vocaliser_to_bytes(train_vocaliser(texts)))
    assert path.read_bytes() == vocaliser_to_bytes(train_vocaliser(texts))
    assert load_vocaliser(path).vocalise("ܡܠܟܐ", analyses[2], WEST) == "ܡܰܠܟܳܐ"
