from dataclasses import replace

import pytest

from nuhara.analysis.planning.options import Pay, Strategy
from nuhara.analysis.planning.simulation import Setup
from nuhara.app.features.planning.project_planning import (
    compare_strategies,
    rank_offers,
)
from nuhara.app.features.texts.jobs import SAMPLE
from nuhara.corpus.document import Status
from nuhara.corpus.editing.structure import weigh_text
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD, SEDRA, Annotation
from nuhara.corpus.store.progress_queries import precedents
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.assignments import assign
from nuhara.corpus.team.plan import Plan, Queue
from nuhara.morph.model_file import load_model
from nuhara.morph.scheme_file import find_scheme
from nuhara.progress import silent
from tests.corpus.store.builders import decided, document, stored_words

LINES = ("ܐܡܪ ܠܗ ܝܫܘܥ", "ܗܘ ܕܝܢ ܐܡܪ ܠܗܘܢ", "ܘܐܬܐ ܠܘܬ ܓܘܢܕܦܪ", "ܐܠܐ ܐܢܐ ܐܡܪ ܐܢܐ ܠܟܘܢ")
UNKNOWN = 9


def add_lines(editor):
    """With set confidences, so that the order of offers does not hang on the shipped model."""
    import_documents(editor, [document(LINES)], load_model())
    sure = {
        word.id: replace(word.suggestion, confidence=0.2 if at == UNKNOWN else 0.97)
        for at, word in enumerate(stored_words(editor.store.location))
    }
    editor.annotate("Suggest", {}, suggested=sure)


@pytest.fixture
def store(tmp_path):
    with Store.create(tmp_path / "work.nuhara") as store:
        add_lines(Editor(store, "Mary"))
        yield store


@pytest.fixture
def words(store):
    return stored_words(store.location)


def offered(store, person):
    return [each.word_id for each in rank_offers(store, person, set(), silent)]


def accept(store, person, words):
    made = {
        w.id: Annotation(w.suggestion.analysis, Status.ACCEPTED, shown=w.suggestion) for w in words
    }
    Editor(store, person).annotate("Accept", made)


@pytest.mark.parametrize("strategy", ["ebpb", "nqbu", "qbc"])
def test_the_unknown_word_comes_first_with_its_reason(store, words, strategy):
    Plan(strategy).save(Editor(store, "Mary"))
    first = rank_offers(store, "Mary", set(), silent)[0]
    assert first.word_id == words[UNKNOWN].id
    assert "ܓܘܢܕܦܪ" in first.reason


@pytest.mark.parametrize("unit", ["sentence", "doubts", "word"])
def test_a_reason_names_only_a_doubtful_word(store, words, unit):
    editor = Editor(store, "Mary")
    Plan(unit=unit).save(editor)
    certain = {w.id: replace(w.suggestion, confidence=0.999) for w in words[:UNKNOWN]}
    editor.annotate("Suggest", {}, suggested=certain)
    first, *others = (each.reason for each in rank_offers(store, "Mary", set(), silent))
    among = " It is the least sure of the 3 words on offer." * (unit == "sentence")
    assert first == f"The analyzer is 20% sure of \u2068ܓܘܢܕܦܪ\u2069.{among}"
    assert {each.split(",")[0] for each in others} == {"The analyzer doubts nothing here"}


def test_a_sentence_is_offered_again_once_its_doubts_are_decided_but_not_if_skipped(store, words):
    passed, rest = {words[UNKNOWN].id}, {word.id for word in words[7:UNKNOWN]}

    def is_offered():
        return any(each.word_id in rest for each in rank_offers(store, "Mary", passed, silent))

    assert not is_offered()
    accept(store, "Mary", [words[UNKNOWN]])
    assert is_offered()


def test_a_text_in_which_errors_weigh_more_is_offered_first(store):
    editor, first = Editor(store, "Mary"), offered(store, "Mary")[0]
    (other,) = import_documents(editor, [document(["ܐܡܪ ܡܠܟܐ"])], load_model()).text_ids
    plain = [word for word in stored_words(store.location) if word.text_id == other]
    editor.annotate(
        "Suggest", {}, suggested={w.id: replace(w.suggestion, confidence=0.9) for w in plain}
    )
    assert offered(store, "Mary")[0] == first
    weigh_text(editor, other, 100)
    assert offered(store, "Mary")[0] in {word.id for word in plain}


def test_a_doubtful_analysis_goes_to_someone_else_up_to_three_times(store, words):
    Plan(unit="word").save(Editor(store, "Mary"))
    accept(store, "John", words[1:])
    odd = {words[0].id: decided("ܐܡܪ", "numeral")}
    Editor(store, "John").annotate("Correct", odd)
    assert offered(store, "John") == []
    assert offered(store, "Anna")[0] == words[0].id
    for person, category in (("Anna", "adverb"), ("Peter", "idiom")):
        Editor(store, person).annotate("Correct", {words[0].id: decided("ܐܡܪ", category)})
    assert words[0].id not in offered(store, "Thomas")


def test_gold_is_offered_only_as_a_question_whose_answer_is_not_suggested(store, words):
    accept(store, GOLD, words[:3])
    gold = {word.id for word in words[:3]}
    assert gold.isdisjoint(offered(store, "Anna"))
    Plan(gold_share=1.0).save(Editor(store, "Mary"))
    assert offered(store, "Anna")[0] in gold
    with store.read() as db:
        assert precedents(db, "Anna", "ܝܫܘܥ")
        assert not precedents(db, "Anna", "ܝܫܘܥ", hidden=gold)


def test_a_text_assigned_to_others_is_not_offered(store, words):
    assign(Editor(store, "Mary"), [words[0].text_id], ["John"], blind=False)
    assert (len(offered(store, "John")), offered(store, "Anna")) == (5, [])


def test_sedras_words_are_offered_only_to_someone_who_is_to_do_them_afresh(store, words):
    accept(store, SEDRA, words)
    assert offered(store, "John") == []
    assign(Editor(store, "Mary"), [words[0].text_id], ["John"], blind=False)
    assert offered(store, "John")
    accept(store, "John", words)
    assert offered(store, "John") == []


def test_the_queue_outlasts_a_restart_and_skips_what_was_done_meanwhile(store, words):
    offers = rank_offers(store, "Mary", set(), silent)
    Queue(store, "Mary").replace(offers)
    accept(store, "John", [words[UNKNOWN]])
    assert Queue(store, "Mary").take() == offers[1]


def test_the_queue_skips_a_text_that_was_given_to_others_meanwhile(store, words):
    Queue(store, "Anna").replace(rank_offers(store, "Anna", set(), silent))
    assign(Editor(store, "Mary"), [words[0].text_id], ["John"], blind=False)
    assert Queue(store, "Anna").take() is None


def test_a_sentence_to_label_is_not_chosen_for_its_first_word(tmp_path):
    with Store.create(tmp_path / "moods.nuhara", find_scheme("sentiment")) as store:
        text = document(["the end", "the start", "the rest", "fine"])
        import_documents(Editor(store, "Mary"), [text])
    offers = rank_offers(store, "Mary", set(), silent)
    assert offers[0].word_id == stored_words(store.location)[-1].id
    reason = "The analyzer has no suggestion for this sentence."
    assert [each.reason for each in offers] == [reason] * 4


def test_a_comparison_ends_where_the_pool_does_whatever_the_budget(store):
    setup = Setup(Strategy.RANDOM, Pay.SENTENCE, 10_000, points=2, effort=0.1)
    figure, verdict = compare_strategies(store, "Mary", SAMPLE, [setup], 1, silent)
    assert figure.caption.endswith(
        f"6 sentences. The work ran out before the budget did. {verdict}"
    )
    [series] = figure.series
    assert series.x[-1] == 54
    # Had it been trained only once, at the end, the curve would be straight.
    assert series.y[10] != pytest.approx((series.y[0] + series.y[-1]) / 2)
