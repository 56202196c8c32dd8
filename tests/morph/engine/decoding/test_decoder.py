import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nuhara.morph.analyzer import Query
from nuhara.morph.engine.decoding import candidate_cache, decoder
from nuhara.morph.model_file import load_model
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.script import ALPHABET, consonants
from nuhara.morph.training import train
from nuhara.morph.word_list import WordList
from tests.morph.engine.words import (
    BARE,
    KING,
    WITH_SEYAME,
    WROTE,
    best,
    chance,
    noun,
    rankings,
    sentence,
)

STORY = "ܘܟܕ ܫܡܥ ܡܠܟܐ ܡܠܬܐ ܕܢܒܝܐ ܟܬܒ ܠܗ ܐܓܪܬܐ ܘܐܡܪ ܠܥܒܕܘܗܝ ܕܢܐܙܠܘܢ ܠܡܕܝܢܬܐ"
CHOICES = {each.name: each.values for each in syriac_scheme().fields if each.kind == "choice"}


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture(scope="module")
def analyzers(model):
    lesson = [sentence(WROTE, KING)]
    return model, train([]), train(lesson), WordList(lesson)


@st.composite
def constrained_words(draw):
    odd = st.text(ALPHABET + "\u0308\u0730\u073c\u0724\u071e\u0640-[a", max_size=30)
    form = draw(st.sampled_from(STORY.split()) | st.text(ALPHABET, min_size=1, max_size=7) | odd)
    letters = consonants(form)
    start, end = sorted(draw(st.integers(0, len(letters))) for _ in range(2))
    possible = {
        "prefix": st.just(letters[:start]),
        "stem": st.just(letters[start:end]),
        "suffix": st.just(letters[end:]),
        "headword": st.sampled_from(["ܟܬܒ", "ܡܠܟܐ", "ܙܙܙܙ", "{x}", ""]),
        "root": st.sampled_from(["ܟܬܒ", ""]),
        **{name: st.sampled_from([*values, ""]) for name, values in CHOICES.items()},
    }
    names = draw(st.lists(st.sampled_from([*possible, "prefix", "stem", "suffix"]), max_size=4))
    return form, {name: draw(possible[name]) for name in names}


@given(st.lists(constrained_words(), max_size=6))
def test_every_reading_meets_its_constraints_and_spells_its_word(analyzers, words):
    query = Query([form for form, _ in words], [fixed for _, fixed in words])
    for analyzer in analyzers:
        for (form, fixed), ranking in zip(words, analyzer.analyse([query], 5)[0], strict=True):
            probabilities = [each.probability for each in ranking]
            assert 1 <= len({each.analysis for each in ranking}) == len(ranking) <= 5
            assert probabilities == pytest.approx(sorted(probabilities, reverse=True), abs=1e-6)
            assert 0 <= min(probabilities) <= sum(probabilities) <= 1.0001
            for analysis, *_ in ranking:
                assert analysis.meets(fixed)
                assert analysis["prefix"] + analysis["stem"] + analysis["suffix"] == consonants(
                    form
                )


def test_a_correction_propagates_to_the_neighbours(model):
    for number in ("singular", "plural"):
        assert best(model, "ܥܒܕܐ ܛܒܐ", 1, fixed={0: {"number": number}})["number"] == number


def test_a_category_that_no_candidate_has_brings_its_own_tags(model):
    analysis = best(model, "ܐܒܪܗܡ", fixed={0: {"category": "verb"}})
    assert analysis["conjugation"]
    assert not analysis["noun_type"]


def test_a_fixed_prefix_splits_the_rest_again(model):
    assert best(model, "ܒܪܗ")["prefix"] == ""
    analysis = best(model, "ܒܪܗ", fixed={0: {"prefix": "ܒ"}})
    assert analysis["stem"] + analysis["suffix"] == "ܪܗ"
    assert analysis["headword"] != "ܒܪܐ"


@pytest.mark.parametrize("form", ["ܡ̈ܠܟܐ", "ܘܙܩܦܛܘܬܗܘܢ", "ܕܢܐܙܠܘܢ"])
def test_fixing_what_was_suggested_keeps_the_suggestion(model, form):
    suggested = best(model, form)
    assert best(model, form, fixed={0: {"prefix": suggested["prefix"]}}) == suggested


def test_a_fixed_headword_brings_its_root_and_category(model):
    analysis = best(model, "ܡܠܟܐ", fixed={0: {"headword": "ܫܡܥ"}})
    assert (analysis["root"], analysis["category"]) == ("ܫܡܥ", "verb")


def test_a_word_that_is_fixed_in_full_is_certain(model):
    fixed = {name: KING[name] for name in syriac_scheme().columns}
    assert rankings(model, "ܡܠܟܐ", {0: fixed}) == [[(KING, pytest.approx(1), False)]]


def test_an_unknown_word_is_a_labelled_guess(model):
    (reading, *_), (known, *_) = rankings(model, "ܘܠܙܩܦܛܘܬܗܘܢ ܕܡܠܟܐ")
    assert reading.analysis.meets({"prefix": "ܘܠ", "suffix": "ܗܘܢ", "headword": "ܙܩܦܛܘܬܐ"})
    assert (reading.guessed, known.guessed) == (True, False)


@pytest.mark.parametrize(
    "precedent",
    [KING.replace({"number": "plural"}), noun("ܡܠܟܐ", "ܙܙܙ", headword="ܙܙܙܐ", gender="feminine")],
)
def test_a_precedent_becomes_the_suggestion(model, precedent):
    assert best(model, "ܥܡ ܡܠܟܐ", 1) == KING
    assert best(model, "ܥܡ ܡܠܟܐ", 1, precedents={1: [precedent]}) == precedent


@pytest.mark.parametrize("precedent", [KING, noun("ܡܠܟܐ", "ܙܙܙ")])
def test_seyame_outweighs_a_singular_precedent_which_is_still_offered(model, precedent):
    ranking = rankings(model, "ܡ̈ܠܟܐ", precedents={0: [precedent]}, marking=WITH_SEYAME)[0]
    assert ranking[0].analysis["number"] == "plural"
    assert precedent in [each.analysis for each in ranking]


def test_a_constraint_outranks_a_precedent(model):
    ranking = rankings(model, "ܡܠܟܐ", {0: {"number": "plural"}}, {0: [KING]})[0]
    assert chance(ranking, number="singular") == 0


def test_the_suggestion_does_not_depend_on_the_limit(model):
    assert [each[:1] for each in rankings(model, STORY)] == rankings(model, STORY, limit=1)


def flat(answers):
    readings = [ranking[0] for each in answers for ranking in each]
    return [each.analysis for each in readings], [each.probability for each in readings]


def assert_alike(answers, expected):
    (analyses, probabilities), wanted = flat(answers), flat(expected)
    assert analyses == wanted[0]
    assert probabilities == pytest.approx(wanted[1], abs=1e-3)


def test_sentences_do_not_affect_each_other(model):
    words = STORY.split()
    queries = [Query(words[start:end], marking=BARE) for start, end in ((0, 5), (5, 5), (5, 12))]
    together = model.analyse(queries)
    assert [len(each) for each in together] == [5, 0, 7]
    assert_alike(together, [load_model().analyse([query])[0] for query in queries])


def test_a_long_sentence_shows_no_seams(model, monkeypatch):
    queries = [Query(STORY.split() * 40)]
    whole = model.analyse(queries)
    monkeypatch.setattr(decoder, "_WINDOW", 70)
    assert_alike(model.analyse(queries), whole)


def test_the_cache_is_emptied_when_full_and_answers_stay_the_same(monkeypatch):
    monkeypatch.setattr(candidate_cache, "_MOST_WORDS", 20)
    model = load_model()
    query = Query(STORY.split(), [{"category": "noun"}] * 12)
    first = model.analyse([query])
    for letter in ALPHABET:
        model.analyse([Query([letter + word for word in STORY.split()])])
    assert model._decoder.cache.words.size <= 20 + 12
    assert_alike(model.analyse([query]), first)


def test_a_model_can_be_sent_to_a_child_process(model):
    assert rankings(pickle.loads(pickle.dumps(model)), STORY, limit=1)[2][0].analysis == KING
