import pytest

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.importing import import_documents
from nuhara.corpus.worksheet.reference_lookup import find_destinations
from tests.corpus.worksheet.samples import AUTHOR

VERSES = {"Matt 1:12": "p. 7", "Matt 1:120": "p. 7", "Matt 12:1": "p. 172", "1Cor 7:2": "p. 172"}


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("12", ["Matt 12:1", "Matt 1:12"]),
        ("matthew 1.12", ["Matt 1:12"]),
        (" 1 cor 7", ["1Cor 7:2"]),
        ("Page 172", ["Page 172"]),
        ("17", []),
        ("%' 9", []),
        ("", ["The first word that you have not accepted", "The beginning", "The last sentence"]),
    ],
)
def test_a_place_is_found_as_people_type_it(project, typed, names):
    verses = [Sentence(label, [Word("ܟܬܒ", " ", ref)]) for label, ref in VERSES.items()]
    [text_id] = import_documents(project.editor, [Document("Verses", verses)]).text_ids
    with project.store.read() as db:
        assert [each.name for each in find_destinations(db, AUTHOR, text_id, typed)] == names
