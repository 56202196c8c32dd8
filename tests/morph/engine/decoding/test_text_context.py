import pickle
import random
from dataclasses import replace

import pytest

from nuhara.corpus.dictionary.citation_forms import citation_forms
from nuhara.corpus.dictionary.entry import Entry
from nuhara.morph.analyzer import Query
from nuhara.morph.engine.scoring.feature_set import Leaning
from nuhara.morph.model import Model
from nuhara.morph.model_file import model_from_bytes, model_to_bytes
from nuhara.morph.recurring_names import TextSample
from nuhara.morph.text_context import TextContext, text_queries
from tests.morph.engine.words import BARE, best, chance, rankings


def firsts(answers):
    readings = [ranking[0] for sentence in answers for ranking in sentence]
    return [each.analysis for each in readings], [each.probability for each in readings]


@pytest.mark.parametrize("seed", range(3))
def test_a_text_is_read_alike_however_the_work_is_cut_up(small_model, verses, seed):
    sentences = [[word.form for word in verse] for verse in verses[2000:2400]]
    sentences[150:290] = [[form for each in sentences[150:290] for form in each], []]
    queries, draw = text_queries(sentences), random.Random(seed)
    analyses, probabilities = firsts(small_model.analyse(queries))
    order = sorted(range(len(queries)), key=lambda at: (at // 7 * 31 + seed) % 11)
    cuts = sorted(draw.sample(range(len(order)), 20))
    answers = {}
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        some = order[start:end]
        answers.update(zip(some, small_model.analyse([queries[at] for at in some]), strict=True))
    again = firsts(answers[at] for at in range(len(queries)))
    assert again == (analyses, pytest.approx(probabilities, abs=1e-4))


def test_the_speaker_of_earlier_sentences_bears_on_a_verb(small_model):
    def let_us(earlier):
        query = TextContext(BARE).after(earlier.split() * 6).query(["ܢܐܙܠ", "ܠܬܡܢ"])
        return chance(small_model.analyse([query], 9)[0][0], person="first")

    assert let_us("ܚܢܢ ܝܕܥܝܢܢ ܕܝܗܒ ܠܢ") > 1.2 * let_us("ܗܘ ܝܕܥ ܕܝܗܒ ܠܗ")


NAMED = ["ܩܛܝܦܐ", "ܘܩܛܝܦܐ", "ܠܩܛܝܦܐ", "ܕܩܛܝܦܐ"] * 2


def read(model, text, **options):
    query = Query(NAMED, marking=BARE, sample=TextSample(text), **options)
    return firsts(model.analyse([query]))


def test_a_name_that_recurs_is_one_proper_noun(small_model):
    analyses, probabilities = read(small_model, NAMED)
    assert {(each["headword"], each["noun_type"]) for each in analyses} == {("ܩܛܝܦܐ", "proper")}
    assert min(probabilities) > 0.8
    fixed = read(small_model, NAMED, constraints=[{"noun_type": "common"}] * len(NAMED))[0]
    assert {each["noun_type"] for each in fixed} == {"common"}


@pytest.mark.parametrize("text", [NAMED[:4], [*NAMED, "ܩܛܝ̈ܦܐ"], [*NAMED, "ܘܩܛܝܦܗ"]])
def test_a_word_that_is_rare_or_inflected_is_read_as_it_is_alone(small_model, text):
    assert read(small_model, text) == read(small_model, []) != read(small_model, NAMED)


def test_a_known_word_does_not_become_a_name(small_model):
    text = ["ܐܠܗܐ", "ܠܐܠܗܐ", "ܕܐܠܗܐ"] * 4
    analyses, _ = firsts(small_model.analyse(text_queries([text])))
    assert {each["noun_type"] for each in analyses} == {"common"}


def test_a_dictionarys_entries_are_lexemes(small_model):
    entries = [
        Entry("ܒܪܩܘܩܐ", "1", root="ܒܪܩܘܩ", category="noun", glosses="apricot"),
        Entry("ܓܠܦ", "2", category="verb"),
        Entry("ܕܩܠܛܝܢܐ", "3", glosses="Diocletian"),
        Entry("not Syriac", "4"),
    ]
    model = pickle.loads(pickle.dumps(small_model.with_lexemes(citation_forms(entries))))
    text = "ܘܒܪܩܘܩܝܗܘܢ ܢܓܠܦܘܢ ܠܕܩܠܛܝܢܐ"
    assert all(ranking[0].guessed for ranking in rankings(small_model, text))
    found = [ranking[0] for ranking in rankings(model, text)]
    assert [(each.analysis["root"], each.analysis["noun_type"]) for each in found] == [
        ("ܒܪܩܘܩ", "common"),
        ("ܓܠܦ", ""),
        ("ܕܩܠܛܝܢܐ", "proper"),
    ]
    assert not any(each.guessed for each in found)
    assert model_to_bytes(model) == model_to_bytes(small_model)


def test_a_leaning_is_saved_with_its_model(small_model):
    features = replace(small_model.features, leanings=(Leaning("aspect", "perfect", -9),))
    leaning = Model(small_model.lexicon, small_model.weights, features)
    assert best(small_model, "ܘܐܡܪ ܠܗ")["aspect"] == "perfect"
    assert best(model_from_bytes(model_to_bytes(leaning)), "ܘܐܡܪ ܠܗ")["aspect"] == "participle"
