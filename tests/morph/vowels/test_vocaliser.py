import random
import unicodedata

import numpy as np
import pytest

from nuhara.corpus.examples import read_examples
from nuhara.learning.shipped.vowels import pointed_verses
from nuhara.morph.analysis import Analysis
from nuhara.morph.script import ALPHABET, SEYAME, consonants
from nuhara.morph.vowels import Tradition, load_vocaliser, transliterate
from nuhara.morph.vowels.chain import Chain
from nuhara.morph.vowels.file import vocaliser_to_bytes
from nuhara.morph.vowels.signs import qualities
from nuhara.morph.vowels.training import train_vocaliser
from nuhara.study.preparation.demo import SAMPLE

WEST, EAST = Tradition
VERB = {"category": "verb", "conjugation": "peal", "gender": "masculine", "number": "singular"}
PERFECT = VERB | {"aspect": "perfect", "person": "third"}
PARTICIPLE = VERB | {"aspect": "participle", "participle_type": "active"}
KING = {"stem": "ܡܠܟܐ", "headword": "ܡܠܟܐ", "root": "ܡܠܟ", "category": "noun"}
KING |= {"noun_type": "common", "state": "emphatic", "gender": "masculine", "number": "singular"}


def verb(letters, tags):
    return Analysis.of({"stem": letters, "headword": letters, "root": letters, **tags})


@pytest.mark.parametrize(
    ("word", "analysis", "tradition", "pointed"),
    [
        ("ܟܬܒ", verb("ܟܬܒ", PERFECT), WEST, "ܟܬܰܒ"),
        ("ܟܬܒ", verb("ܟܬܒ", PARTICIPLE), WEST, "ܟܳܬܶܒ"),
        ("ܟܬܒ", verb("ܟܬܒ", PARTICIPLE), EAST, "ܟܵܬܹܒ"),
        ("ܘܟܬܒ", verb("ܟܬܒ", PERFECT | {"prefix": "ܘ"}), WEST, "ܘܰܟܬܰܒ"),
        ("ܓܠܦ", verb("ܓܠܦ", PARTICIPLE), WEST, "ܓܳܠܶܦ"),
        ("ܡ[ܠ]ܟܐ", Analysis.of(KING), WEST, "ܡܰ[ܠ]ܟܳܐ"),
        ("ܡܱܠܟܐ", Analysis.of(KING), WEST, "ܡܱܠܟܳܐ"),
        ("ܡܠܟܐ", Analysis.of(KING | {"number": "plural"}), WEST, "ܡܰܠܟ̈ܶܐ"),
    ],
)
def test_vowels_follow_the_analysis_and_keep_the_words_own_signs(
    word, analysis, tradition, pointed
):
    made = load_vocaliser().vocalise(word, analysis, tradition)
    assert unicodedata.normalize("NFC", made) == unicodedata.normalize("NFC", pointed)


def test_headwords_paradigms_and_contradictions():
    vocaliser, writing = load_vocaliser(), verb("ܟܬܒ", PARTICIPLE)
    assert vocaliser.headword(writing, WEST) == "ܟܬܰܒ"
    assert "ܟܶܬܒܶܬ" in [form for form, _ in vocaliser.paradigm(writing, WEST)]
    assert vocaliser.contradicts("ܟܬܰܒ", writing)
    assert not vocaliser.contradicts("ܟܳܬܶܒ", writing)
    assert transliterate("ܟܳܬܶܒ") == "kāteb"


@pytest.mark.parametrize("tradition", Tradition)
@pytest.mark.parametrize(
    ("headword", "root", "sound"),
    [
        ("ܢܘܚ", "ܢܚ", "nuḥ"),
        ("ܩܘܡ", "ܩܡ", "qum"),
        ("ܕܘܢ", "ܕܘܢ", "dun"),
        ("ܣܝܡ", "ܣܡ", "sim"),
        ("ܩܡ", "ܩܡ", "qām"),
        ("ܚܘܪ", "ܚܪ", "ḥur"),
        ("ܪܘܙ", "ܪܘܙ", "rwaz"),
        ("ܚܝܠ", "ܚܝܠ", "ḥayel"),
    ],
)
def test_a_headwords_middle_waw_is_a_vowel_if_the_verb_is_hollow(headword, root, sound, tradition):
    analysis = verb(headword, PARTICIPLE | {"root": root})
    assert transliterate(load_vocaliser().headword(analysis, tradition)) == sound


@pytest.mark.parametrize("tradition", Tradition)
def test_any_word_keeps_its_letters_and_brackets_under_any_analysis(tradition):
    chance = random.Random(0)
    analyses = [word.analyses[0][0] for each in read_examples([SAMPLE]) for word in each]
    for _ in range(300):
        letters = "".join(chance.choices(ALPHABET, k=chance.randint(1, 9)))
        word = chance.choice(["{}", "[{}]", "{}" + SEYAME, "{}\u0730"]).format(letters)
        made = load_vocaliser().vocalise(word, chance.choice(analyses), tradition)
        assert (consonants(made), made.count("["), made.count(SEYAME) < 2) == (
            letters,
            word.count("["),
            True,
        )


def test_the_chain_agrees_with_counting_every_path():
    chance = np.random.default_rng(0)
    scores, steps = chance.normal(size=(1, 3, 4)), chance.normal(size=(1, 3, 4, 4))
    paths = {
        p: sum(scores[0, at, v] for at, v in enumerate(p))
        + sum(steps[0, at, p[at - 1], p[at]] for at in (1, 2))
        for p in np.ndindex(4, 4, 4)
    }
    chain, total = Chain(scores, steps), np.logaddexp.reduce(list(paths.values()))
    assert tuple(chain.best()[0]) == max(paths, key=paths.get)
    assert chain.log_total()[0] == pytest.approx(total)
    middle = sum(np.exp(score - total) for path, score in paths.items() if path[1] == 2)
    assert chain.marginals()[0][0, 1, 2] == pytest.approx(middle)


def test_a_vocaliser_learns_from_verses_and_is_the_same_when_saved(data, tmp_path):
    head = (data / "peshitta-nt.tsv").read_text(encoding="utf-8").splitlines()[:9000]
    (table := tmp_path / "verses.tsv").write_text("\n".join(head), encoding="utf-8")
    verses = read_examples([table])
    trained = train_vocaliser([pointed_verses(verses[:-40])])
    (saved := tmp_path / "vowels").write_bytes(vocaliser_to_bytes(trained))
    test = pointed_verses(verses[-40:]).sentences
    bare = [(list(map(consonants, words)), analyses) for words, analyses in test]
    made = trained.sentences(bare, WEST)
    assert load_vocaliser(saved).sentences(bare, WEST) == made
    pairs = [
        p for (words, _), own in zip(test, made, strict=True) for p in zip(words, own, strict=True)
    ]
    assert (
        np.mean([qualities(a, WEST) == qualities(b, WEST) for a, b in pairs if qualities(a, WEST)])
        > 0.8
    )


@pytest.mark.parametrize(
    ("word", "tags", "tradition", "expected"),
    [
        ("ܡܠܟܐ", {}, WEST, "ܡܶܠܟܳܐ"),
        ("ܡܠܟܐ", {}, EAST, "ܡܸܠܟܵܐ"),
        ("ܘܡܠܟܐ", {"prefix": "ܘ"}, WEST, "ܘܡܶܠܟܳܐ"),
        ("ܡܠܟ̈ܐ", {"number": "plural"}, WEST, "ܡܶܠܟ̈ܶܐ"),
        ("ܡܰܠܟܐ", {}, WEST, "ܡܰܠܟܳܐ"),
        ("ܡܠܟ", {"stem": "ܡܠܟ", "state": "absolute"}, WEST, None),
    ],
)
def test_a_homograph_has_its_entrys_vowels_unless_it_has_its_own_or_another_shape(
    word, tags, tradition, expected
):
    vocaliser, analysis = load_vocaliser(), Analysis.of(KING | tags)
    usual = vocaliser.vocalise(word, analysis, tradition)
    assert vocaliser.as_listed(word, usual, analysis, tradition, "ܡܶܠܟܳܐ") == (expected or usual)
