import json

import pytest

from nuhara.app.cli import main
from nuhara.corpus.document import Document, Label, Sentence, Status, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import GOLD, Annotation
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.settings import set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.assignments import assign
from nuhara.corpus.team.merge import merge
from nuhara.corpus.team.personal_copy import save_copy_for
from nuhara.corpus.team.plan import Plan
from nuhara.errors import NuharaError
from nuhara.learning.dataset import load_dataset, words_in
from nuhara.learning.retraining import (
    dataset_for,
    is_due,
    model_in_use,
    refresh_suggestions,
    retrain,
)
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.morph.analyzer import Query
from nuhara.morph.evaluation.outcomes import gold_of
from nuhara.morph.model_file import load_model
from nuhara.morph.scheme_file import find_scheme
from tests.learning.made_up import IDIOM, NEW_WORD, add, analysis, document
from tests.morph.tagger.invented import invented


@pytest.fixture
def store(tmp_path):
    with Store.create(tmp_path / "work.nuhara") as store:
        yield store


def sentences(store, title="Made up"):
    with store.read() as db:
        [text] = [each for each in list_texts(db) if each.title == title]
        return list(stream_text(db, text.id))


def reading(model):
    return model.analyse([Query(["ܐܦ", "ܟܕ", NEW_WORD, "ܓܝܪ"])])[0][2][0].analysis


def test_a_better_model_takes_over_for_its_author_only(store, tmp_path, capsys):
    add(store, "Ada", document())
    assert is_due(store, "Ada")
    path = tmp_path / "mine.nuhara-model"
    arguments = [store.location, "--annotator", "Ada", "-o", str(path), "--json"]
    assert main(["project", "retrain", *arguments]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["took_over"]
    assert result["words"] + result["held_back"] == 500
    assert not is_due(store, "Ada")
    model = model_in_use(store, "Ada")
    assert model.name == result["name"] == load_model(path).name
    assert reading(model) == IDIOM
    assert model.calibrator not in (None, load_model().calibrator)
    assert reading(model_in_use(store, "Ben")) != IDIOM


def test_a_worse_model_does_not(store):
    add(store, "Ada", document())
    good = retrain(store, "Ada")
    held_back = {each.split_key for each in load_dataset(store, None).held_back}
    slip = Annotation(analysis(NEW_WORD, "adverb"), Status.CORRECTED)
    trained_on = [s for s in sentences(store) if content_id(str(s.head.id)) not in held_back]
    Editor(store, "Ada").annotate("Slip", {each.words[2].id: slip for each in trained_on})
    assert not retrain(store, "Ada").took_over
    assert model_in_use(store, "Ada").name == good.name


def test_a_sentence_once_trained_on_is_never_held_back(store, monkeypatch):
    monkeypatch.setattr("nuhara.learning.dataset._MOST_HELD_BACK", 40)
    add(store, "Ada", document(100))
    before = load_dataset(store, None)
    add(store, "Ada", document(25, title="More", start=100))
    after = load_dataset(store, None)
    assert words_in(before.held_back) == words_in(after.held_back) == 40
    assert not {each.split_key for each in before.training} & {
        each.split_key for each in after.held_back
    }


def test_suggestions_teach_nothing(store):
    add(store, "Ada", document(status=Status.SUGGESTED))
    assert not is_due(store, "Ada")
    with pytest.raises(NuharaError, match="has 0 analysed words"):
        retrain(store, "Ada")


def test_colleagues_teach_only_on_request(store):
    add(store, "Ben", document())
    with pytest.raises(NuharaError, match="colleagues' work too"):
        retrain(store, "Ada")
    RetrainingSettings(colleagues=True).save(store, "Ada")
    assert retrain(store, "Ada").took_over


def test_new_suggestions_name_their_model_and_spare_imported_ones(store):
    add(store, "Ada", document(100), document(3, Status.SUGGESTED, "Imported", 100))
    add(store, "Ada", document(2, None, "Open", 110), analyzer=load_model())
    imported, work = sentences(store, "Imported"), sentences(store)[0].words[0].annotations
    result = retrain(store, "Ada")
    refresh_suggestions(store, "Ada")
    suggestion = sentences(store, "Open")[0].words[2].suggestion
    assert (suggestion.analysis, suggestion.model) == (IDIOM, result.name)
    assert sentences(store, "Imported") == imported
    assert sentences(store)[0].words[0].annotations == work


def test_suggestions_that_a_colleague_sees_give_nothing_away(store):
    add(store, "Ada", document(100), analyzer=load_model())
    add(store, "Ben", document(2, title="Ben's", start=100))
    retrain(store, "Ada")
    refresh_suggestions(store, "Ada")
    assert sentences(store)[0].words[2].suggestion.analysis != IDIOM


def test_a_project_of_spans_learns_their_lengths(tmp_path):
    def word(example):
        gold = gold_of(example)
        label = Label(gold.replace({"length": ""}), length=int(gold["length"] or 1))
        return Word(example.form, labels=(label,))

    text = [Sentence(str(n), [*map(word, s)]) for n, s in enumerate(invented("named-entities", 80))]
    with Store.create(tmp_path / "names.nuhara", find_scheme("named-entities")) as store:
        add(store, "Ada", Document("Simulated", text))
        result = retrain(store, "Ada")
        [rankings] = model_in_use(store, "Ada").analyse([Query(["we", "met", "Mary", "Smith"])])
    assert result.accuracy_before < result.accuracy_after == 100
    assert rankings[2][0].analysis.as_dict() == {"entity": "person", "length": "2"}


def test_a_careless_colleague_who_came_last_neither_teaches_nor_marks_the_model(store):
    for person in ("Ada", "Ben"):
        add(store, person, document(60))
    ids = [each.words[2].id for each in sentences(store)]
    slip = Annotation(analysis(NEW_WORD, "adverb"), Status.CORRECTED)
    Editor(store, "Carl").annotate("Correct", dict.fromkeys(ids, slip))
    RetrainingSettings(colleagues=True).save(store, "Carl")
    work = load_dataset(store, None, weigh=True)
    assert {each.examples[2].analyses[0][0] for each in work.whole} == {IDIOM}
    assert work.held_back
    assert retrain(store, "Carl").took_over
    assert reading(model_in_use(store, "Carl")) == IDIOM


def test_a_model_that_learnt_a_blind_text_does_not_suggest_its_answers(store, tmp_path):
    def gives_away(project):
        suggestion = sentences(project)[0].words[2].suggestion
        return bool(suggestion) and suggestion.analysis == IDIOM

    add(store, "Ada", document(60), analyzer=load_model())
    retrain(store, "Ada")
    refresh_suggestions(store, "Ada")
    assert gives_away(store)
    store.save_copy(tmp_path / "old.nuhara")
    ada = Editor(store, "Ada")
    assign(ada, [sentences(store)[0].head.text_id], ["Ada", "Ben"], blind=True)
    refresh_suggestions(store, "Ada")
    assert not gives_away(store)
    with Store.open(tmp_path / "old.nuhara") as old:
        merge(ada, [old])
    save_copy_for(store, "Ben", tmp_path / "Ben.nuhara")
    with Store.open(tmp_path / "Ben.nuhara") as bens:
        assert not gives_away(bens)


def test_gold_that_may_be_asked_as_a_question_is_not_learnt(store):
    add(store, GOLD, document(20))
    first = sentences(store)[0].words[2]
    ada = Editor(store, "Ada")
    ada.annotate("Correct", {first.id: Annotation(analysis(NEW_WORD, "adverb"), Status.CORRECTED)})
    assert len(dataset_for(store, "Ada").whole) == 20
    Plan(gold_share=0.1).save(ada)
    [answered] = dataset_for(store, "Ada").whole
    assert [each.analyses for each in answered.examples if each.labels] == [[(IDIOM, 1.0)]]


def test_a_large_imported_corpus_does_not_put_off_retraining(store, monkeypatch):
    with store.write() as db:
        set_setting(db, "retraining.words", 100_000, "Ada")
    for words, due in ((101_999, False), (102_000, True)):
        monkeypatch.setattr("nuhara.learning.retraining._decided", lambda *_, n=words: n)
        assert is_due(store, "Ada") == due
