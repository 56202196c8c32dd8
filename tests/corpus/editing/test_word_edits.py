import random

import pytest

from nuhara.corpus.document import Status
from nuhara.corpus.editing.notes import load_remarks, write_note
from nuhara.corpus.editing.refresh_suggestions import suggest_again
from nuhara.corpus.editing.structure import split_sentence
from nuhara.corpus.editing.word_edits import delete_word, insert_words, join_with_next, rewrite_word
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_documents, write_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.progress_queries import decided_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.merge import merge
from nuhara.errors import NuharaError
from nuhara.morph.word_list import WordList
from tests.corpus.search.projects import Project


def annotated(project, text):
    project.add(text)
    for at in range(len(project.words())):
        project.decide(at)
    return project.words()


def test_a_split_keeps_the_old_analysis_for_review_and_undo_restores_everything(project):
    before = annotated(project, "ܐܡܪ ܠܗ. ܘܡܠܟܐ ܟܬܒ.")
    sentences = project.sentences()
    rewrite_word(project.editor, before[2].id, "ܘ ܡܠܟܐ")
    with Store.open(project.store.location) as reopened:
        saved = Project(reopened)
        assert saved.wording() == ["ܐܡܪ ܠܗ.", "ܘ ܡܠܟܐ ܟܬܒ."]
        *first, waw, king, last = saved.words()
        assert [*first, last] == [*before[:2], before[3]]
        assert waw.annotations == ()
        [old] = king.annotations
        assert (old.analysis, old.review) == (before[2].annotations[0].analysis, True)
        saved.editor.undo()
    assert project.sentences() == sentences


def test_a_corrected_typo_flags_every_annotators_analysis_and_moves_no_other(project):
    project.add("ܐܡܪ ܡܠܟܟܐ ܠܗ ܟܬܒ")
    for at in range(4):
        project.decide(at)
        project.decide(at, "verb", author="Addai")
    before = project.words()
    rewrite_word(project.editor, before[1].id, "ܡܠܟܐ")
    after = project.words()
    assert [after[0], *after[2:]] == [before[0], *before[2:]]
    assert after[1].form == "ܡܠܟܐ"
    kept = {(each.author, each.analysis["stem"], each.review) for each in after[1].annotations}
    assert kept == {("Mary", "ܡܠܟܟܐ", True), ("Addai", "ܡܠܟܟܐ", True)}
    project.decide(1)
    assert project.found("status=review,annotator=Mary") == []
    assert project.found("status=review,annotator=Addai") == [1]


def test_a_changed_vowel_is_flagged_and_changed_punctuation_is_not(project):
    words = annotated(project, "ܟܬܰܒ ܠܗ")
    rewrite_word(project.editor, words[0].id, "ܟܳܬܶܒ")
    rewrite_word(project.editor, words[1].id, "ܠܗ", "܀ ")
    assert [word.annotations[0].review for word in project.words()] == [True, False]
    assert project.wording() == ["ܟܳܬܶܒ ܠܗ܀"]


def test_an_analysis_that_awaits_review_is_exported_as_a_draft_that_reads_back(project, tmp_path):
    project.add("ܡܠܟܟܐ ܟܬܬܒ")
    project.decide(0)
    project.suggest(1)
    for word, form in zip(project.words(), ["ܡܠܟܐ", "ܟܬܒ"], strict=True):
        rewrite_word(project.editor, word.id, form)
    write_documents(export_documents(project.store), tmp_path / "out.tsv")
    king, wrote = read_documents(tmp_path / "out.tsv")[0].words()
    [label] = king.labels
    assert (label.status, label.analysis["category"]) == (Status.DRAFT, "noun")
    assert (label.analysis["stem"], wrote.labels) == ("", ())


def test_edited_words_get_suggestions_for_their_new_letters(project):
    project.add("ܘܡܠܟܐ ܟܬܒ")
    project.suggest(0)
    project.suggest(1, "verb")
    changed = rewrite_word(project.editor, project.words()[0].id, "ܘ ܡܠܟܐ")
    suggest_again(project.store, WordList(), changed.words)
    offers = [word.suggestion for word in project.words()]
    assert [offer.analysis["stem"] for offer in offers] == ["ܘ", "ܡܠܟܐ", "ܟܬܒ"]
    assert offers[2].model == "model"


def test_a_join_keeps_the_notes_and_shows_the_other_words_analysis_in_the_history(project):
    words = annotated(project, "ܐܡܪ ܡ. ܠܟܐ ܠܗ.")
    write_note(project.editor, words[1].id, "Broken here")
    joined = join_with_next(project.editor, words[1].id).focus
    assert project.wording() == ["ܐܡܪ ܡܠܟܐ", "ܠܗ."]
    with project.store.read() as db:
        assert [note.text for note in load_remarks(db, [joined])[joined].notes] == ["Broken here"]
        latest = word_history(db, project.store.scheme, joined)[0]
        assert list(decided_words(db).values()) == [2]
    assert any("removed" in line and "noun" in line for line in latest.details)


@pytest.mark.parametrize(
    ("deed", "at", "wording"),
    [
        (delete_word, 0, ["ܡܠܟܐ.", "ܟܬܒ.", "ܩܪܐ ܠܗ"]),
        (delete_word, 1, ["ܐܡܪ.", "ܟܬܒ.", "ܩܪܐ ܠܗ"]),
        (delete_word, 2, ["ܐܡܪ ܡܠܟܐ.", "ܩܪܐ ܠܗ"]),
        (lambda *a: insert_words(*a, "ܗܘ ܕܝܢ"), 1, ["ܐܡܪ ܡܠܟܐ ܗܘ ܕܝܢ.", "ܟܬܒ.", "ܩܪܐ ܠܗ"]),
        (lambda *a: insert_words(*a, "ܗܘ", before=True), 0, ["ܗܘ ܐܡܪ ܡܠܟܐ.", "ܟܬܒ.", "ܩܪܐ ܠܗ"]),
        (lambda *a: insert_words(*a, "ܗܘ", before=True), 2, ["ܐܡܪ ܡܠܟܐ.", "ܗܘ ܟܬܒ.", "ܩܪܐ ܠܗ"]),
        (join_with_next, 1, ["ܐܡܪ ܡܠܟܐܟܬܒ.", "ܩܪܐ ܠܗ"]),
    ],
)
def test_edits_at_the_edges_of_sentences(project, deed, at, wording):
    project.add("ܐܡܪ ܡܠܟܐ. ܟܬܒ. ܩܪܐ ܠܗ")
    deed(project.editor, project.words()[at].id)
    assert project.wording() == wording


def test_any_run_of_edits_reads_as_on_paper_and_can_be_undone(project):
    chance = random.Random(3)
    annotated(project, "ܐ ܒ ܓ. ܕ. ܗ ܘ ܙ ܚ. ܛ ܝ")
    original, forms = project.sentences(), [word.form for word in project.words()]
    for _ in range(60):
        at = chance.randrange(len(forms) - 1)
        word_id, new = project.words()[at].id, chance.choices("ܟܠܡܢ", k=chance.randint(1, 3))
        kind = chance.randrange(5 if len(forms) > 4 else 3)
        if kind == 0:
            rewrite_word(project.editor, word_id, " ".join(["ܣܣ" + forms[at], *new]))
            forms[at : at + 1] = ["ܣܣ" + forms[at], *new]
        elif kind < 3:
            insert_words(project.editor, word_id, " ".join(new), before=kind == 1)
            forms[at + kind - 1 : at + kind - 1] = new
        elif kind == 3:
            delete_word(project.editor, word_id)
            del forms[at]
        else:
            join_with_next(project.editor, word_id)
            forms[at : at + 2] = [forms[at] + forms[at + 1]]
        assert [word.form for word in project.words()] == forms
        assert all(
            each.words and each.words[0].position == each.head.position
            for each in project.sentences()
        )
    for _ in range(60):
        project.editor.undo()
    assert project.sentences() == original


def test_there_is_always_room_for_another_word(project):
    project.add("ܐ ܒ. ܓ ܕ. ܗ")
    for number in range(1, 41):
        insert_words(project.editor, project.words()[1].id, "ܠ" * number)
        split_sentence(project.editor, project.words()[2].id)
    assert [len(word.form) for word in project.words()] == [1, 1, *range(40, 0, -1), 1, 1, 1]


def test_colleagues_who_make_the_same_edit_have_one_word_after_a_merge(project, tmp_path):
    project.add("ܘܡܠܟܐ ܟܬܒ")
    project.store.save_copy(tmp_path / "copy.nuhara")
    with Store.open(tmp_path / "copy.nuhara") as copy:
        word_id = project.words()[0].id
        for editor in (project.editor, Editor(copy, "Addai")):
            rewrite_word(editor, word_id, "ܘ ܡܠܟܐ")
        merge(project.editor, [copy])
    assert project.wording() == ["ܘ ܡܠܟܐ ܟܬܒ"]


def test_analyses_from_a_file_older_than_an_edit_await_review(project):
    project.add("ܡܠܟܟܐ ܟܬܒ")
    project.decide(0)
    old = list(export_documents(project.store))
    rewrite_word(project.editor, project.words()[0].id, "ܡܠܟܐ")
    import_documents(project.editor, old, annotator="Addai")
    assert project.words()[0].annotation_by("Addai").review


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (lambda *a: rewrite_word(*a, "mlka"), "no Syriac words"),
        (lambda *a: rewrite_word(*a, "12 ܡܠܟܐ"), "not part of a word"),
        (lambda *a: insert_words(*a, "ܐ " * 3000), "corrected edition"),
        (join_with_next, "last word"),
        (delete_word, "only word"),
    ],
)
def test_an_impossible_edit_changes_nothing(project, deed, cause):
    [word] = annotated(project, "ܡܠܟܐ")
    with pytest.raises(NuharaError, match=cause):
        deed(project.editor, word.id)
    assert project.words() == [word]
