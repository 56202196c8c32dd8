from contextlib import ExitStack

from nuhara.corpus.dictionary.entry_edits import new_entry, save_entry
from nuhara.corpus.document import Flag
from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editing.notes import set_flag, signs_of, write_note
from nuhara.corpus.editing.refresh_suggestions import suggest_again
from nuhara.corpus.editing.translations import write_translation
from nuhara.corpus.editing.word_edits import delete_word, rewrite_word
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.people import admit_person
from tests.corpus.search.projects import Project
from tests.postgres import PASSWORD


def test_an_annotator_edits_a_shared_text_without_touching_a_colleagues_rows(postgres):
    database = postgres.new_database()
    with ExitStack() as stack:
        lead = Project(stack.enter_context(Store.create(postgres.url(database))))
        text_id = lead.add("ܐܡܪ ܡܠܟܟܐ ܠܗ ܕܝܢ ܟܬܒ")
        lead.suggest(1)
        ids = [lead.decide(at) for at in range(5)]
        admit_person(lead.store, "john", PASSWORD)
        store = stack.enter_context(Store.open(postgres.url(database, "john")))
        john = Editor(store, "john")
        suggest_again(store, None, rewrite_word(john, ids[1], "ܡܠܟܐ").words)
        write_translation(lead.editor, ids[0], "The king said")
        write_translation(john, ids[2], "The king told him")
        assert lead.found("translation=told") == [0]
        delete_word(john, ids[3])
        write_note(john, ids[1], "Dittography")
        set_flag(john, ids[1], Flag.DOUBT, True)
        set_flag(john, ids[2], Flag.ILLEGIBLE, True)
        save_entry(john, new_entry("ܡܠܟܐ"))
        correct_words(john, [ids[4]], Correction({"root": "ܟܬܒ"}))
        import_edition(john, text_id, read_pasted("ܐܡܪ ܡܠܟܐ ܠܗ ܟܬܒ ܗܘ")[0])
        with store.read() as db:
            assert signs_of(db, ids, "john") == {ids[1]: "⚑*", ids[2]: "†"}
            assert word_history(db, store.scheme, ids[1])[0].author == "john"
        assert lead.found("status=review,annotator=Mary") == [1]
        assert lead.found("annotator=john,root=ܟܬܒ") == [3]
        for _ in range(9):
            john.undo()
        assert lead.found("status=decided,annotator=Mary") == [0, 1, 2, 3, 4]
        assert lead.found("translation=said") == [0]
        assert check_project(lead.store) == []
