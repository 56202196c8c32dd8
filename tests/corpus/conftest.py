import pytest

from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from tests.corpus.store.builders import document, stored_words


@pytest.fixture
def store(new_location):
    with Store.create(new_location) as store:
        yield store


@pytest.fixture
def editor(store):
    return Editor(store, "Mary")


@pytest.fixture
def ids(editor):
    """The words of a small text that has been imported."""
    import_documents(editor, [document()])
    return [word.id for word in stored_words(editor.store.location)]
