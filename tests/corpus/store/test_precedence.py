"""The lens, exports, search, progress counts and retraining agree on which annotation counts."""

import random

import pytest

from nuhara.corpus.document import Label, Status
from nuhara.corpus.editing.notes import set_second_analysis
from nuhara.corpus.editing.word_edits import rewrite_word
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import SEDRA, Annotation
from nuhara.corpus.search.kwic import shown_label
from nuhara.corpus.store.precedence import opinions
from nuhara.corpus.store.progress_queries import decided_words, next_open_word
from nuhara.corpus.team.adjudication import settle
from nuhara.corpus.worksheet import Worksheet
from nuhara.learning import opinion_table
from nuhara.learning.dataset import load_dataset
from nuhara.learning.opinion_table import SETTLED, VOTES, current_opinions
from nuhara.morph.analysis import Analysis
from tests.corpus.search.projects import project, reading  # noqa: F401

TEXT = "ܐܡܪ ܡܠܟܐ ܠܗ ܟܬܒ ܣܦܪܐ"
CATEGORIES = ("noun", "verb", "adverb", "particle")


def lens(work, author, at=0):
    [sentence] = work.sentences()
    sheet = Worksheet(Editor(work.store, author), sentence.head, word_id=sentence.words[at].id)
    sheet.shown()
    return sheet


def exported(work, annotator=None):
    [text] = export_documents(work.store, annotator=annotator)
    labels = enumerate(word.labels for word in text.words())
    return {at: each.analysis for at, given in labels for each in given if each.status.is_decided}


def learnt(work, authors=None):
    examples = [
        each for worked in load_dataset(work.store, authors).whole for each in worked.examples
    ]
    return {at: each.analyses[0][0] for at, each in enumerate(examples) if each.analyses}


def adjudicate(work, at, category):
    word = work.words()[at]
    settle(work.editor, {word.id: Annotation(reading(word.form, category), Status.ACCEPTED)})


def test_a_word_corrected_after_adjudication_and_an_edit_is_learnt(project):  # noqa: F811
    project.add(TEXT)
    adjudicate(project, 1, "noun")
    rewrite_word(project.editor, project.words()[1].id, "ܡܠܟ")
    assert learnt(project) == exported(project) == {}
    project.decide(1, "verb")
    assert learnt(project) == exported(project) == {1: reading("ܡܠܟ", "verb")}


def act(work, chance, people):
    at, category = chance.randrange(5), chance.choice(CATEGORIES)
    author, word = chance.choice(people), work.words()[at]
    editor = Editor(work.store, author)
    match chance.randrange(8):
        case 0 | 1:
            work.decide(at, category, author)
        case 2:
            draft = Analysis.of({"category": category})
            made = Annotation(draft, Status.DRAFT, frozenset({"category"}))
            editor.annotate("Choose", {word.id: made})
        case 3:
            lens(work, author, at).accept_word()
        case 4:
            lens(work, author, at).reset()
        case 5:
            rewrite_word(editor, word.id, word.form[:-1] if word.form[3:] else word.form + "ܐ")
        case 6 if len(people) > 1:
            adjudicate(work, at, category)
        case 7 if (own := word.annotation_by(author)) and own.is_settled:
            set_second_analysis(editor, word.id, reading(word.form, "idiom"))


@pytest.mark.parametrize("people", [["Mary"], ["Mary", "John"]])
@pytest.mark.parametrize("seed", range(4))
def test_every_reader_agrees_after_any_work(project, seed, people, monkeypatch):  # noqa: F811
    monkeypatch.setattr(opinion_table, "WORTH_SAVING", seed % 2)
    chance = random.Random(seed)
    [text] = read_pasted(TEXT)
    for word in list(text.words())[:3]:
        word.labels = (Label(reading(word.form, "adjective"), annotator=SEDRA),)
    [text_id] = import_documents(project.editor, [text]).text_ids
    for _ in range(30):
        act(project, chance, people)
        words, done = project.words(), exported(project)
        assert learnt(project) == done
        assert project.found("status=decided") == list(done)
        assert [at for at, word in enumerate(words) if opinions(word)] == list(done)
        for at, analysis in done.items():
            assert shown_label(words[at]).analysis == analysis
            assert at in project.found(f"category={analysis['category']}")

        sheet = lens(project, "Mary")
        open_by_query = sorted(sheet.drafts.open)
        in_lens = {at: sheet.drafts[at].values for at in range(5) if sheet.drafts[at].decided}
        assert open_by_query == [at for at in range(5) if at not in in_lens]
        assert in_lens == learnt(project, ["Mary", SEDRA])
        assert in_lens == done or len(people) > 1

        own = len(learnt(project, ["Mary"]))
        table = current_opinions(project.store)
        assert (table.by("Mary") & (table.rows.state >= SETTLED)).sum() == own
        votes = table.rows.take(table.rows.state == VOTES)
        assert {
            (key, table.authors[at]) for key, at in zip(votes.word, votes.author, strict=True)
        } == {(word.id, each.author) for word in words for each in opinions(word)}
        with project.store.read() as db:
            assert decided_words(db).get(text_id, 0) == len(done)
            assert decided_words(db, "Mary").get(text_id, 0) == own
            first_open = words[open_by_query[0]].id if open_by_query else None
            assert next_open_word(db, "Mary", text_id) == first_open
