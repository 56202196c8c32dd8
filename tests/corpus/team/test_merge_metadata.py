from nuhara.corpus.editing.text_metadata import edit_metadata
from nuhara.corpus.store.text_metadata import load_metadata
from nuhara.corpus.team.conflict_text import outcomes_of
from nuhara.corpus.team.merge import merge
from tests.corpus.team.copies import conflicts


def test_details_merge_field_by_field(copy, mary, ids):
    addai, text_id = copy("Addai", mary), ids[0]
    edit_metadata(mary, [text_id], {"author": "Aba", "date": "540"})
    edit_metadata(addai, [text_id], {"licence": "CC0", "date": "550"})
    merge(mary, [addai.store])
    [conflict] = conflicts(mary)
    with mary.store.read() as db:
        assert load_metadata(db, text_id) == ("Aba", "550", "", "CC0")
        assert outcomes_of(db, conflict, mary.store.scheme) == ["value: 540", "value: 550"]
