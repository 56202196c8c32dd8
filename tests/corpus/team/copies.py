"""Colleagues with copies of one small project."""

import itertools
from contextlib import ExitStack
from dataclasses import replace

import pytest

from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.conflicts import open_conflicts
from tests.corpus.store.builders import document, stored_sentences, stored_words


@pytest.fixture
def copy(tmp_path):
    """Makes an editor on a copy of another's project, or on a project of its own."""
    numbers = itertools.count()
    with ExitStack() as stack:

        def make(author, of=None):
            path = tmp_path / f"copy {next(numbers)}.nuhara"
            if of:
                of.store.save_copy(path)
            store = stack.enter_context(Store.open(path) if of else Store.create(path))
            return Editor(store, author)

        yield make


@pytest.fixture
def mary(copy):
    editor = copy("Mary")
    import_documents(editor, [document()])
    return editor


@pytest.fixture
def ids(mary):
    return [word.id for word in stored_words(mary.store.location)]


def state(editor):
    return [
        (s.head, [replace(w, annotations=frozenset(w.annotations)) for w in s.words])
        for s in stored_sentences(editor.store.location)
    ]


def conflicts(editor):
    with editor.store.read() as db:
        return open_conflicts(db)
