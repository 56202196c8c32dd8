import pytest

from nuhara.corpus.document import Flag
from nuhara.corpus.editing import notes as remarks
from nuhara.corpus.editing.notes import load_remarks, set_flag, write_note
from nuhara.corpus.editing.word_edits import rewrite_word
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import SECOND
from nuhara.corpus.store.precedence import best_annotation
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from tests.corpus.formats.samples import ROUND_TRIPS, out_and_in
from tests.corpus.search.projects import Project, reading


@pytest.fixture
def word_id(project):
    project.add("ܟܬܒ ܡܠܟܐ")
    return project.decide(0, "verb")


def said(project, word_id, author=None):
    with project.store.read() as db:
        found = load_remarks(db, [word_id], author).get(word_id, remarks.Remarks())
    return [note.text for note in found.notes], found.flags


def test_a_note_is_changed_only_by_its_author(project, word_id):
    write_note(project.editor, word_id, "Peal?")
    with project.store.read() as db:
        [note] = load_remarks(db, [word_id])[word_id].notes
    with pytest.raises(NuharaError, match="Only its author"):
        write_note(Editor(project.store, "Addai"), word_id, "", note.id)
    write_note(project.editor, word_id, "Pael?", note.id)
    assert said(project, word_id)[0] == ["Pael?"]
    project.editor.undo()
    write_note(project.editor, word_id, " ", note.id)
    assert said(project, word_id)[0] == []


def test_doubt_is_personal_and_a_foreign_word_is_so_for_everyone(project, word_id):
    set_flag(project.editor, word_id, Flag.DOUBT, True)
    set_flag(project.editor, word_id, Flag.FOREIGN, True)
    assert said(project, word_id, "Addai")[1] == {Flag.FOREIGN}
    with project.store.read() as db:
        assert remarks.signs_of(db, [word_id], "Mary") == {word_id: "⚑ƒ"}
    set_flag(Editor(project.store, "Addai"), word_id, Flag.FOREIGN, False)
    assert said(project, word_id)[1] == {Flag.DOUBT}


def test_a_second_analysis_stands_beside_the_first_and_can_take_its_place(project, word_id):
    with pytest.raises(NuharaError, match="must spell ܟܬܒ"):
        remarks.set_second_analysis(project.editor, word_id, reading("ܟܬ"))
    remarks.set_second_analysis(project.editor, word_id, reading("ܟܬܒ"))
    assert project.found("category=verb") == [0]
    remarks.swap_analyses(project.editor, word_id)
    word = project.words()[0]
    assert best_annotation(word).analysis == reading("ܟܬܒ")
    assert word.annotation_by("Mary", SECOND).analysis == reading("ܟܬܒ", "verb")


@pytest.mark.parametrize("format", ROUND_TRIPS)
def test_notes_flags_and_entries_survive_each_format(project, word_id, tmp_path, format):
    project.decide(1, entry="sedra:1")
    for text in ("=1+1", "<b>Zain</b>\n\nor nun"):
        write_note(project.editor, word_id, text)
    set_flag(project.editor, word_id, Flag.DOUBT, True)
    set_flag(project.editor, word_id, Flag.ILLEGIBLE, True)
    again = out_and_in(export_documents(project.store), tmp_path, format)
    with Store.create(tmp_path / "other.nuhara") as store:
        other = Project(store)
        for _ in range(2):
            import_documents(other.editor, again)
        assert said(other, word_id) == said(project, word_id)
        notes = ["=1+1", "<b>Zain</b>\nor nun"]
        assert said(other, word_id) == (notes, {Flag.DOUBT, Flag.ILLEGIBLE})
        assert other.found("entry=sedra:1") == [1]


def test_the_history_says_who_changed_what_and_can_leave_colleagues_out(project, word_id):
    project.decide(0, "noun")
    project.decide(0, "particle", author="Addai")
    rewrite_word(Editor(project.store, "Addai"), word_id, "ܟܬܒܐ")
    write_note(project.editor, word_id, "See the margin")
    project.editor.undo()

    def history(authors=None):
        with project.store.read() as db:
            found = word_history(db, project.store.scheme, word_id, authors)
        bare = str.maketrans("", "", "\u2068\u2069")
        return [(each.author, *(line.translate(bare) for line in each.details)) for each in found]

    assert history() == [
        ("Mary", "Note removed: See the margin"),
        ("Mary", "Note: See the margin"),
        ("Addai", "Spelling: ܟܬܒ → ܟܬܒܐ"),
        ("Addai", "Accepted: ܟܬܒ  particle  ܟܬܒ"),
        ("Mary", "Accepted: category verb → noun"),
        ("Mary", "Accepted: ܟܬܒ  verb  ܟܬܒ"),
    ]
    assert history(["Mary"]) == [*history()[:3], *history()[4:]]
