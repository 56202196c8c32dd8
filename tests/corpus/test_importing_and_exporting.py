import pytest

from nuhara.corpus.document import Label, Status
from nuhara.corpus.editing import structure
from nuhara.corpus.editing.notes import set_second_analysis, write_note
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import losses, read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD, Annotation, Suggestion
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.any_model import open_model
from tests.corpus.store.builders import LINES, analysis, decided, document, stored_words


def authors(editor):
    return [
        sorted(each.author for each in word.annotations)
        for word in stored_words(editor.store.location)
    ]


def test_colleagues_who_import_the_same_text_share_its_ids(ids, tmp_path):
    with Store.create(tmp_path / "other.nuhara") as other:
        import_documents(Editor(other, "John"), [document(title="Another name")])
    assert [word.id for word in stored_words(other.location)] == ids


def test_a_text_that_is_there_gains_the_analyses(editor, ids):
    assert import_documents(editor, [document(annotator="John")]).new_texts == 0
    assert authors(editor) == [["John"]] * len(ids)
    assert not import_documents(editor, [document(annotator="John")]).changed


def test_some_sentences_of_a_text_land_on_that_text(editor, ids):
    import_documents(editor, [document(LINES[2:], first=3, annotator="John")])
    assert authors(editor) == [[]] * 7 + [["John"]] * 2


@pytest.mark.parametrize(
    ("named", "in_file", "expected"),
    [("Anna", "John", "Anna"), (None, "John", "John"), (None, "", "Mary")],
)
def test_whose_work_imported_analyses_are(editor, named, in_file, expected):
    import_documents(editor, [document(annotator=in_file)], annotator=named)
    assert authors(editor)[0] == [expected]


@pytest.mark.parametrize(("status", "as_suggestions"), [("suggested", False), ("accepted", True)])
def test_suggestions_never_become_a_persons_work(editor, status, as_suggestions):
    import_documents(editor, [document(status=Status(status))], as_suggestions=as_suggestions)
    words = stored_words(editor.store.location)
    assert all(word.suggestion.analysis == analysis(word.form) for word in words)
    assert not any(word.annotations for word in words)


def test_half_filled_rows_shape_the_suggestions_that_they_become(editor):
    table = read_pasted("sentence,word,category\n1,ܟܬܒ,noun\n1,ܡܠܟܐ,")
    import_documents(editor, table, open_model(None), as_suggestions=True)
    word, _ = stored_words(editor.store.location)
    assert word.suggestion.analysis["category"] == "noun"
    assert editor.store.scheme.is_complete(word.suggestion.analysis)
    assert not word.annotations


def test_two_peoples_analyses_are_not_folded_into_one_name(editor):
    both = document(annotator="John")
    both.sentences[0].words[0].labels += (Label(analysis("ܐܡܪ", "verb"), annotator="Anna"),)
    with pytest.raises(NuharaError, match="Anna and John"):
        import_documents(editor, [both], annotator="Mary")
    assert authors(editor) == []


def test_an_import_is_one_undo_step(editor):
    import_documents(editor, [document(annotator="John"), document(["ܫܠܡܐ ܠܟ"])])
    editor.undo()
    assert authors(editor) == []
    import_documents(editor, [document()])
    assert authors(editor) == [[]] * 9


def test_a_removed_text_comes_back_with_its_work(editor, ids):
    editor.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    structure.remove_text(editor, stored_words(editor.store.location)[0].text_id)
    assert list(export_documents(editor.store)) == []
    import_documents(editor, [document()])
    assert authors(editor)[0] == ["Mary"]


def test_export_takes_gold_then_a_person_then_the_suggestion(editor, ids):
    suggested = {word: Suggestion(analysis("ܠܗ"), 0.5, "m") for word in ids[:3]}
    Editor(editor.store, GOLD).annotate("Settle", {ids[0]: decided("ܐܡܪ", "verb")})
    editor.annotate("Accept", {ids[0]: decided("ܐܡܪ"), ids[1]: decided("ܡ")}, suggested=suggested)

    def exported(**options):
        words = list(next(export_documents(editor.store, **options)).words())[:4]
        return [[(label.annotator, label.status) for label in word.labels] for word in words]

    rest = [[("Mary", "corrected")], [("", "suggested")], []]
    assert exported() == [[(GOLD, "corrected")], *rest]
    assert exported(annotator="Mary") == [[("Mary", "corrected")], *rest]
    with pytest.raises(NuharaError, match="Mary, gold"):
        exported(annotator="Marie")


def test_an_export_keeps_what_a_person_chose_in_a_draft(editor, ids, tmp_path):
    draft = Annotation(Analysis.of({"headword": "ܡܠܟ"}), Status.DRAFT, frozenset({"headword"}))
    offer = Suggestion(analysis("ܡܠܟܐ"), 0.5, "m")
    editor.annotate("Choose", {ids[1]: draft, ids[8]: draft}, suggested={ids[1]: offer})
    [text] = export_documents(editor.store)
    words = list(text.words())
    assert words[1].labels == (Label(analysis("ܡܠܟܐ", headword="ܡܠܟ"), Status.SUGGESTED),)
    assert words[8].labels == (Label(draft.analysis, Status.DRAFT, "Mary"),)
    [loss] = losses([text, text], tmp_path / "out.tsv")
    assert "drafts" in loss


def test_an_export_says_first_what_stays_in_the_project(editor, ids, tmp_path):
    def said(**options):
        found = losses(export_documents(editor.store, **options), tmp_path / "out.tsv")
        return [loss.split()[0] for loss in found]

    editor.annotate("Accept", {ids[0]: decided("ܐܡܪ")})
    write_note(editor, ids[0], "Mine")
    assert said() == []
    set_second_analysis(editor, ids[0], analysis("ܐܡܪ", "verb"))
    assert said() == ["Second"]
    Editor(editor.store, "John").annotate("Accept", {ids[0]: decided("ܐܡܪ", "verb")})
    assert said() == ["Notes", "Second", "Where"]
    assert said(annotator="John") == []
