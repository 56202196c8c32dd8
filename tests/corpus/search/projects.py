"""A small project to search and to change, for the tests of both."""

import pytest

from nuhara.corpus.document import Status
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Annotation, Suggestion
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import stream_lines
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search, parse_terms
from nuhara.corpus.store.annotation_writer import put_suggestions
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.morph.analysis import Analysis
from nuhara.morph.script import consonants


def reading(form, category="noun", **more):
    letters = consonants(form)
    return Analysis.of({"stem": letters, "headword": letters, "category": category, **more})


class Project:
    """Keeps one index throughout, as the window does."""

    def __init__(self, store, editor=None):
        self.store = store
        self.editor = editor or Editor(store, "Mary")
        self.index = Index.empty(store.scheme)

    def add(self, text, title="A letter"):
        [document] = read_pasted(text, self.store.scheme)
        document.title = title
        return import_documents(self.editor, [document]).text_ids[0]

    def sentences(self):
        with self.store.read() as db:
            return [each for text in list_texts(db) for each in stream_text(db, text.id)]

    def words(self):
        return [word for sentence in self.sentences() for word in sentence.words]

    def wording(self):
        return ["".join(w.form + w.after for w in each.words).strip() for each in self.sentences()]

    def decide(self, at, category="noun", author="Mary", entry="", **more):
        word = self.words()[at]
        analysis = reading(word.form, category, **more)
        made = Annotation(analysis, Status.ACCEPTED, shown=word.suggestion, entry=entry)
        editor = self.editor if author == self.editor.author else Editor(self.store, author)
        editor.annotate("Accept", {word.id: made})
        return word.id

    def suggest(self, at, category="noun", confidence=0.8, **more):
        word = self.words()[at]
        offer = Suggestion(reading(word.form, category, **more), confidence, "model")
        with self.store.write() as db:
            put_suggestions(db, {word.id: offer})

    def search(self, query, marks="none"):
        with self.store.read() as db:
            self.index = self.index.catch_up(db, self.index.backlog(db))
            return find(db, self.index, Search(parse_terms(query, self.store.scheme), marks))

    def lines(self, query, marks="none", order=Order.TEXT):
        hits = self.search(query, marks)
        with self.store.read() as db:
            return list(stream_lines(db, hits, hits.rows(order)))

    def found(self, query, marks="none"):
        """The places of the matches among all the project's words."""
        ids = [word.id for word in self.words()]
        return [ids.index(each) for each in self.search(query, marks).word_ids()]


@pytest.fixture
def project(tmp_path):
    with Store.create(tmp_path / "work.nuhara") as store:
        yield Project(store)
        assert check_project(store) == []
