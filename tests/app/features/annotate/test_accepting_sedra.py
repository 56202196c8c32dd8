"""Reviewing SEDRA's analyses in the main window."""

from nuhara.corpus.document import Status
from nuhara.corpus.editor import Editor, set_default_author
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import SEDRA
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.adjudication import shared_words
from tests.app.features.annotate.user import User
from tests.corpus.store.builders import stored_words
from tests.learning.made_up import document


def test_accepting_is_a_decision_that_disputes_a_colleagues_correction(qtbot, open_shell, tmp_path):
    path = tmp_path / "team.nuhara"
    with Store.create(path) as store:
        import_documents(Editor(store, "Mary"), [document(2)], annotator=SEDRA)

    def work(name, *keys):
        set_default_author(name)
        shell = open_shell(path)
        User(qtbot, shell.show_view("annotate")).press(*keys)
        shell.window.close()
        made = enumerate(word.annotation_by(name) for word in stored_words(path))
        return {at: each.status for at, each in made if each}

    corrected = work("Mary", "Ctrl+Left", "Ctrl+Left", "Down", "P", "A", "Tab")
    assert corrected == {2: Status.CORRECTED}
    assert work("John", "Space", "Space", "Space") == dict.fromkeys(range(3), Status.ACCEPTED)
    assert work("Anna", "Return") == dict.fromkeys(range(4), Status.ACCEPTED)
    with Store.open(path) as store, store.read() as db:
        camps = [each.groups for each in shared_words(db)]
    assert camps == [[["Anna", "John"]], [["Anna", "John"]], [["Anna", "John"], ["Mary"]]]
