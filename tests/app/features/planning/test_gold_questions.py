"""Simulated words whose tags nothing but their gold can tell, and someone who accepts anything."""

import random

import pytest

from nuhara.app.features.planning.project_forecast import forecast_project
from nuhara.app.features.planning.project_planning import rank_offers
from nuhara.corpus.document import Document, Label, Sentence, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import sentence_of
from nuhara.corpus.team.plan import Plan
from nuhara.corpus.worksheet import Worksheet
from nuhara.learning.retraining import is_due, model_in_use, retrain
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import WHOLE
from nuhara.morph.scheme_file import find_scheme
from nuhara.progress import silent

TAGS = [Analysis.of({"pos": tag}) for tag in ("NN", "VB", "JJ", "RB")]


def add(store, seed, *authors):
    rng = random.Random(seed)

    def word():
        tag = rng.choice(TAGS)
        labels = tuple(Label(tag, annotator=each) for each in authors)
        return Word("".join(rng.choices("abcdefghij", k=8)), labels=labels)

    sentences = [Sentence(str(n), [word() for _ in range(4)]) for n in range(60)]
    import_documents(Editor(store, "Mary"), [Document(f"Text {seed}", sentences)])


@pytest.fixture
def store(tmp_path):
    with Store.create(tmp_path / "work.nuhara", find_scheme("english-pos")) as store:
        add(store, 1, GOLD, "John")
        # Gold questions are put in among other offers.
        add(store, 2)
        yield store


def questions(store):
    offers = rank_offers(store, "Anna", set(), silent)
    return [each.word_id for each in offers if each.done_before > 1]


def switch_on(store):
    Plan(gold_share=1.0).save(Editor(store, "Mary"))


@pytest.mark.parametrize("colleagues", [False, True])
def test_accepting_an_earlier_models_answers_earns_no_ability(store, colleagues):
    RetrainingSettings(colleagues=colleagues).save(store, "Anna")
    assert retrain(store, "Anna").took_over
    switch_on(store)
    model = model_in_use(store, "Anna")
    for word_id in questions(store):
        with store.read() as db:
            sheet = Worksheet(Editor(store, "Anna"), sentence_of(db, word_id))
        sheet.solve(model)
        sheet.shown()
        for _ in range(4):
            sheet.accept_word()
    ability = forecast_project(store, "Anna").abilities["Anna"][WHOLE]
    assert ability.words >= 20
    assert ability.mean < 0.5


@pytest.mark.parametrize("own_work", [False, True])
def test_retraining_then_forgets_the_answers_so_that_all_can_be_asked(store, own_work):
    if own_work:
        add(store, 3, "Anna")
    RetrainingSettings(colleagues=True).save(store, "Anna")
    retrain(store, "Anna")
    assert not is_due(store, "Anna")
    switch_on(store)
    assert len(questions(store)) < 25
    assert is_due(store, "Anna")
    result = retrain(store, "Anna")
    assert (result.took_over, "gold questions" in str(result)) == (True, True)
    assert (len(questions(store)) > 30, is_due(store, "Anna")) == (True, False)
