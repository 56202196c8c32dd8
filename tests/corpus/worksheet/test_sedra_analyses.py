"""SEDRA's analyses keep their credit, and serve the scholar as their own would."""

import pytest

from nuhara.app.features.planning.project_planning import rank_offers
from nuhara.corpus.document import Status
from nuhara.corpus.editing.correct_everywhere import (
    Correction,
    correct_words,
    preview,
    source_word_at,
)
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import SEDRA
from nuhara.corpus.store.precedence import opinions
from nuhara.corpus.store.progress_queries import (
    count_new_decisions,
    decided_words,
    next_open_word,
    precedents,
)
from nuhara.corpus.store.texts import sentence_of
from nuhara.corpus.team.adjudication import shared_words
from nuhara.corpus.team.assignments import assign
from nuhara.corpus.team.people import list_people
from nuhara.corpus.team.plan import Queue
from nuhara.corpus.worksheet import Worksheet
from nuhara.corpus.worksheet.nearby_sentences import NearbySentences
from nuhara.errors import NuharaError
from nuhara.learning.project_consensus import project_consensus
from nuhara.learning.retraining import dataset_for, is_due, retrain
from nuhara.progress import silent
from tests.corpus.search.projects import Project, project  # noqa: F401
from tests.learning.made_up import IDIOM, NEW_WORD, analysis, document

ADVERB = analysis(NEW_WORD, "adverb")


@pytest.fixture
def mary(project):  # noqa: F811
    import_documents(project.editor, [document(3)], annotator=SEDRA)
    return project


def lens(mary, at=2):
    word = mary.words()[at]
    with mary.store.read() as db:
        sheet = Worksheet(mary.editor, sentence_of(db, word.id), word_id=word.id)
    sheet.shown()
    return sheet


def correct(mary):
    sheet = lens(mary)
    sheet.choose("category", "adverb")
    sheet.accept_word()


def exported(mary):
    [text] = export_documents(mary.store)
    return [word.labels[0] for word in text.words()]


def test_the_lens_shows_them_as_decided_and_looking_takes_no_credit(mary):
    sheet = lens(mary)
    assert (sheet.current.values, sheet.drafts.open) == (IDIOM, set())
    assert NearbySentences(sheet).words(1)[2].annotation_by("Mary").analysis == IDIOM
    sheet.accept_row()
    sheet.move_word(1)
    assert {label.annotator for label in exported(mary)} == {SEDRA}
    with mary.store.read() as db:
        assert next_open_word(db, "Mary", sheet.head.text_id) is None
    assert rank_offers(mary.store, "Mary", set(), silent) == []
    assert list_people(mary.store) == []


def accept_every_row(sheet):
    for _ in sheet.rows():
        sheet.accept_row()


@pytest.mark.parametrize(
    ("accept", "accepted"),
    [
        (Worksheet.accept_word, [2]),
        (accept_every_row, [2]),
        (lambda sheet: sheet.accept_run(range(3)), [2]),
        (lambda sheet: sheet.accept_run(range(4)), [2, 3]),
        (Worksheet.commit, [0, 1, 2, 3]),
    ],
)
def test_each_way_of_accepting_them_is_the_scholars_decision(mary, accept, accepted):
    before = exported(mary)
    accept(lens(mary))
    after = exported(mary)
    assert [at for at, label in enumerate(after) if label.annotator == "Mary"] == accepted
    assert [(a.analysis, a.status) for a in after] == [(a.analysis, a.status) for a in before]
    mary.editor.undo()
    assert exported(mary) == before


def test_two_who_accept_them_outweigh_one_who_corrects(mary):
    for name in ("John", "Anna"):
        lens(Project(mary.store, Editor(mary.store, name))).accept_word()
    correct(mary)
    with mary.store.read() as db:
        assert [each.groups for each in shared_words(db)] == [[["Anna", "John"], ["Mary"]]]
    assert project_consensus(mary.store).best_given[mary.words()[2].id] == [(IDIOM, 1.0)]


def test_accepting_them_teaches_the_model_nothing_new(mary):
    lens(mary).commit()
    assert dataset_for(mary.store, "Mary").whole == []
    with mary.store.read() as db:
        assert count_new_decisions(db, ["Mary", SEDRA]) == 0


def test_a_correction_is_the_scholars_and_wins_everywhere(mary):
    correct(mary)
    label = exported(mary)[2]
    assert (label.analysis, label.status, label.annotator) == (ADVERB, Status.CORRECTED, "Mary")
    assert lens(mary).current.values == ADVERB
    assert (mary.found("category=adverb"), mary.found("category=idiom")) == ([2], [6, 10])
    learnt = [
        each.examples[2].analyses for each in dataset_for(mary.store, "Mary", weigh=True).whole
    ]
    assert learnt == [[(ADVERB, 1.0)]]
    with mary.store.read() as db:
        assert precedents(db, "Mary", NEW_WORD) == {(NEW_WORD, ADVERB): 1, (NEW_WORD, IDIOM): 2}
        assert list(shared_words(db)) == []


def test_they_neither_call_for_retraining_nor_outweigh_the_scholar_in_its_test(project):  # noqa: F811
    import_documents(project.editor, [document()], annotator=SEDRA)
    assert not is_due(project.store, "Mary")
    with pytest.raises(NuharaError, match=r"has 0 analysed words.* SEDRA's do not count"):
        retrain(project.store, "Mary")
    import_documents(project.editor, [document(60, title="Hers", start=10)])
    result = retrain(project.store, "Mary")
    assert result.words + result.held_back == 240


def test_an_unfinished_correction_is_open_and_reset_brings_the_published_back(mary):
    lens(mary).choose("category", "verb")
    sheet = lens(mary)
    assert sheet.drafts.open == {2}
    assert not exported(mary)[2].status.is_decided
    assert 2 not in mary.found("status=decided")
    with mary.store.read() as db:
        assert list(decided_words(db).values()) == [11]
    sheet.reset()
    assert (sheet.current.values, sheet.current.decided) == (IDIOM, True)
    assert mary.words()[2].annotation_by("Mary") is None


def test_importing_them_later_outranks_nobodys_work(project):  # noqa: F811
    import_documents(project.editor, [document(3, None)])
    project.decide(2, "adverb")
    import_documents(project.editor, [document(3)], annotator=SEDRA)
    assert (exported(project)[2].annotator, project.found("category=adverb")) == ("Mary", [2])


def test_correcting_everywhere_takes_in_published_words_but_no_colleagues(mary):
    correct(mary)
    mary.decide(10, "idiom", "John")
    correction = Correction({"category": "adverb"}, {"category": "idiom"})
    among = mary.search(NEW_WORD)
    with mary.store.read() as db:
        hits, ticked = preview(db, among, correction, "Mary", mary.store.scheme)
    chosen = hits.index.places.ids_at(ticked.nonzero()[0]).tolist()
    assert chosen == [mary.words()[6].id]
    correct_words(mary.editor, chosen, correction)
    assert [each.author for each in opinions(mary.words()[6])] == ["Mary"]


def test_an_assigned_text_is_done_afresh(mary):
    assign(mary.editor, [mary.words()[0].text_id], ["Mary", "John"], blind=True)
    sheet = lens(mary)
    assert (sheet.drafts.open, sheet.current.fixed) == ({0, 1, 2, 3}, {})


@pytest.mark.parametrize("assigned", [False, True])
def test_a_colleagues_correction_is_offered_only_where_the_lens_has_it_open(mary, assigned):
    correct(mary)
    word = mary.words()[2]
    if assigned:
        assign(mary.editor, [word.text_id], ["John"], blind=False)
    queue = Queue(mary.store, "John")
    queue.replace(rank_offers(mary.store, "John", set(), silent))
    assert bool(queue.offers) == assigned
    assert (word.id in [offer.word_id for offer in iter(queue.take, None)]) == assigned


def test_the_current_sentence_follows_their_import_and_its_undoing(project):  # noqa: F811
    import_documents(project.editor, [document(3, None)])
    sheet = lens(project)
    sheet.reload(import_documents(project.editor, [document(3)], annotator=SEDRA).changed.words)
    sheet.reset()
    assert (sheet.current.values, sheet.current.decided) == (IDIOM, True)
    sheet.reload(project.editor.undo().words)
    sheet.reset()
    assert not sheet.current.decided


def test_correcting_everywhere_does_not_give_away_an_assigned_text(mary):
    word = mary.words()[2]
    assign(mary.editor, [word.text_id], ["Mary"], blind=True)
    with mary.store.read() as db, pytest.raises(NuharaError, match="not analysed this word"):
        source_word_at(db, mary.store.scheme, "Mary", word.id)
