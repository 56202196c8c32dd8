import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from nuhara.morph.evaluation.outcomes import try_out, with_marks
from nuhara.morph.evaluation.scores import score
from nuhara.morph.examples import Example
from nuhara.morph.model_file import load_model, model_from_bytes, model_to_bytes
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.training import train
from nuhara.morph.word_list import WordList
from tests.morph.engine.words import BOOK, KING, WROTE, best, noun, rankings, sentence, verb

ONE_SENTENCE = [sentence(WROTE, KING, BOOK)]
KINGS = KING.replace({"number": "plural"})


def scores(analyzer, sentences, marks="none"):
    return score(try_out(analyzer, with_marks(sentences, marks)), syriac_scheme())


def test_twelve_thousand_words_teach_more_than_eighty_per_cent(small_model, learned_from, held_out):
    assert sum(map(len, learned_from)) <= 12_000
    bare, seyame, pointed = (scores(small_model, held_out, m) for m in ("none", "seyame", "all"))
    assert 80 < bare.word_accuracy < seyame.word_accuracy < pointed.word_accuracy
    assert bare.word_accuracy > scores(WordList(learned_from), held_out).word_accuracy + 15
    assert bare.unknown.accuracy > 60
    assert bare.calibration.expected_error < 2.5


def test_training_on_from_a_model_keeps_what_it_knew(small_model, verses, held_out):
    name, before = small_model.name, scores(small_model, held_out).word_accuracy
    further = train(verses[1::20], base=model_from_bytes(model_to_bytes(small_model)))
    assert scores(further, held_out).word_accuracy > before + 0.5
    train(verses[1:3], base=small_model)
    assert model_from_bytes(model_to_bytes(small_model)).name == name


def test_the_shipped_model_learns_a_new_word_and_its_other_forms():
    word = noun("ܙܩܦܛܐ", "ܩܦܛ", gender="feminine")
    model = train([sentence(WROTE, word)], base=load_model())
    assert best(model, "ܙܩܦܛܐ") == word
    assert best(model, "ܕܙܩܦܛܗܘܢ").meets({"headword": "ܙܩܦܛܐ", "root": "ܩܦܛ", "suffix": "ܗܘܢ"})
    assert best(model, "ܐܠܗܐ")["headword"] == "ܐܠܗܐ"


def test_the_same_seed_gives_the_same_file():
    data = [*ONE_SENTENCE, sentence(KINGS, BOOK), sentence(KING)] * 4
    first, again, other = (train(data, seed=seed) for seed in (1, 1, 2))
    assert model_to_bytes(first) == model_to_bytes(again)
    assert first.name == again.name != other.name


def test_one_sentence_is_learned_and_its_verb_is_conjugated():
    model = train(ONE_SENTENCE)
    assert [ranking[0].analysis for ranking in rankings(model, "ܟܬܒ ܡܠܟܐ ܟܬܒܐ")] == [
        WROTE,
        KING,
        BOOK,
    ]
    assert best(model, "ܘܢܟܬܒܘܢ").meets({"prefix": "ܘ", "headword": "ܟܬܒ", "aspect": "imperfect"})
    assert (model.knows("ܡܰܠܟܳܐ"), model.knows("ܘܡܠܟܐ")) == (True, False)


@pytest.mark.parametrize(
    ("headword", "form", "tags"),
    [
        ("ܡܠ", "ܡܡܠܠܝܢ", {"conjugation": "pael", "aspect": "participle"}),
        ("ܥܠ", "ܥܠܝܠܝܢ", {"conjugation": "peal", "participle_type": "passive"}),
        ("ܪܓ", "ܐܬܪܓܪܓܘ", {"conjugation": "ethpalpal"}),
        ("ܡܠܐ", "ܐܫܬܡܠܝܬ", {"conjugation": "eshtaphal"}),
        ("ܣܠܩ", "ܐܣܩܗ", {"conjugation": "aphel"}),
        ("ܐܬܐ", "ܬܝܬܐ", {"conjugation": "aphel"}),
    ],
)
def test_doubled_rare_and_irregular_forms_of_a_known_verb_are_offered(headword, form, tags):
    ranking = rankings(train([], words=[verb(headword)]), form, limit=12)[0]
    assert any(each.analysis.meets({"headword": headword, **tags}) for each in ranking)


def test_a_repeated_radical_fits_only_the_same_letter():
    model = train([sentence(verb("ܫܪܪ", headword="ܫܪ", conjugation="pael"), verb("ܩܛ"))])
    assert best(model, "ܩܛܛ")["headword"] == "ܩܛ"
    assert "ܩܛ" not in {each.analysis["headword"] for each in rankings(model, "ܩܛܪ", limit=12)[0]}


def test_a_misspelled_verb_is_no_model_for_others():
    model = train([sentence(verb("ܟܬ", headword="ܟܬܒ"), verb("ܪܗܒ"))])
    assert best(model, "ܟܬ")["headword"] == "ܟܬܒ"
    assert "ܪܗܒ" not in {each.analysis["headword"] for each in rankings(model, "ܪܗ", limit=12)[0]}


def test_the_shipped_model_guesses_an_adverb_by_its_ending():
    reading = rankings(load_model(), "ܦܠܣܘܦܐܝܬ")[0][0]
    assert (reading.analysis["category"], reading.guessed) == ("adverb", True)


@pytest.mark.parametrize("nothing", [[], [[]], [[Example("ܡܠܟܐ")]]])
def test_a_model_trained_on_nothing_guesses_with_little_confidence(nothing):
    reading = rankings(train(nothing), "ܡܠܟܐ")[0][0]
    assert reading.guessed
    assert reading.probability < 0.2


@pytest.mark.parametrize("share", [0.2, 0.8])
def test_weighted_labels_set_the_probabilities(share):
    word = Example.weighted("ܡܠܟܐ", [(KING, share), (KINGS, 1 - share)])
    ranking = rankings(train([[word]] * 1500), "ܡܠܟܐ")[0]
    assert dict(each[:2] for each in ranking)[KING] == pytest.approx(share, abs=0.1)


def test_partial_labels_teach_context():
    def after(context, number):
        return [Example(context), Example.partial("ܡܠܟܐ", {"number": number})]

    partial = [after("ܒܒܒ", "plural"), after("ܓܓܓ", "singular")] * 200
    model = train([sentence(KING), sentence(KINGS)] * 20 + partial)
    assert (best(model, "ܒܒܒ ܡܠܟܐ", 1), best(model, "ܓܓܓ ܡܠܟܐ", 1)) == (KINGS, KING)


def test_dictionary_words_are_known_without_a_sentence():
    reading = rankings(train([], words=[KING]), "ܕܡܠܟܗ")[0][0]
    assert (reading.analysis["root"], reading.guessed) == ("ܡܠܟ", False)


def test_odd_analyses_are_learned_or_passed_over():
    foreign = noun("ܓܓܐ", "{0}", headword="Gog")
    long = noun("ܒ" * 40, "ܒ")
    model = train([sentence(foreign, long, KING), [Example.gold("ܒܬ", KING)]])
    assert best(model, "ܓܓܐ") == foreign


def test_progress_rises_to_the_end():
    reported = []
    train(ONE_SENTENCE * 9, progress=lambda stage, finished: reported.append(finished))
    assert reported == sorted(reported)
    assert (reported[0], reported[-1]) == (0, 1)


def test_training_keeps_to_one_blas_thread_and_gives_the_callers_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]}

    during = {}
    with threadpool_limits(2):
        before = threads()
        train(ONE_SENTENCE, progress=lambda stage, done: during.setdefault(stage, threads()))
        assert threads() == before
    assert during["Learning words"] == {1 for _ in before}
