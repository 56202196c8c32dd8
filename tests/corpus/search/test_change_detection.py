import random
import shutil

import pytest

from nuhara.corpus.document import Status
from nuhara.corpus.editing import word_edits
from nuhara.corpus.editing.structure import join_with_previous, remove_text, split_sentence
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Annotation
from nuhara.corpus.search import cache, index
from nuhara.corpus.search.column_reader import ColumnReader
from nuhara.corpus.store.annotation_writer import put_annotations
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.assignments import assign
from nuhara.corpus.team.merge import merge
from nuhara.corpus.team.personal_copy import save_copy_for
from nuhara.places import cache_folder
from tests.corpus.search.projects import Project, reading

TEXT = "ܐܡܪ ܡܠܟܐ ܠܗ. ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ. ܘܩܪܐ ܡܠܟܐ ܐܓܪܬܐ."
QUERIES = [
    "*ܐ *",
    "category=verb",
    "annotator=Addai,category=noun",
    "status=review",
    "confidence<1",
]


def test_after_any_change_the_index_answers_as_a_new_one_would(new_location):
    chance = random.Random(7)
    with Store.create(new_location) as store:
        project = Project(store)
        editor = project.editor
        project.add(TEXT)
        other = project.add("ܒܪܫܝܬ ܐܝܬܘܗܝ ܗܘܐ ܡܠܬܐ")
        deeds = [
            lambda at, word: project.decide(at, chance.choice(["noun", "verb"])),
            lambda at, word: project.decide(at, author="Addai"),
            lambda at, word: project.suggest(at, "verb"),
            lambda at, word: word_edits.rewrite_word(editor, word, "ܘ ܥܒܕܐ"),
            lambda at, word: word_edits.insert_words(editor, word, "ܕܝܢ", before=True),
            lambda at, word: word_edits.delete_word(editor, word),
            lambda at, word: split_sentence(editor, word),
            lambda at, word: join_with_previous(editor, word),
            lambda at, word: (remove_text(editor, other), project.search("*"), editor.undo()),
            lambda at, word: (project.decide(at, "verb"), project.search("*"), editor.undo()),
        ]
        for deed in chance.sample(deeds * 3, len(deeds) * 3):
            at = chance.randrange(6)
            deed(at, project.words()[at].id)
            fresh = Project(store)
            for query in QUERIES:
                assert project.search(query).word_ids() == fresh.search(query).word_ids()


@pytest.mark.parametrize("words_at_once", [1, 12, 1000])
def test_texts_that_are_read_together_keep_each_word_s_best_analysis(
    project, monkeypatch, words_at_once
):
    monkeypatch.setattr(index, "_WORDS_AT_ONCE", words_at_once)
    for text in (TEXT, "ܒܪܫܝܬ [ܐܝܬܘܗܝ] ܗܘܐ", "ܡܠܬܐ. ܗܝ"):
        project.add(text)
    for at, author, category in [
        (14, "Zakkai", "verb"),
        (1, "Addai", "verb"),
        (14, "Mary", "noun"),
    ]:
        project.decide(at, category, author)
    project.decide(1, "noun")
    project.decide(10, "verb")
    assert project.found("category=noun") == [1, 14]
    assert project.found("annotator=Zakkai|Addai") == [1, 14]
    assert project.found("category=verb * *") == [10]
    assert project.found("flag=restored") == [11]
    assert project.found("ܗܘܐ *") == project.found("ܡܠܬܐ *") == []


def test_an_annotation_does_not_make_the_index_read_its_text_again(project):
    project.add(TEXT)
    project.search("*")
    project.decide(3, "verb")
    with project.store.read() as db:
        assert project.index.backlog(db).size == 1


def test_merged_work_is_found_though_it_is_older_than_the_index(project, tmp_path):
    project.add(TEXT)
    project.store.save_copy(tmp_path / "copy.nuhara")
    with Store.open(tmp_path / "copy.nuhara") as copy:
        colleague = Project(copy, Editor(copy, "Addai"))
        colleague.decide(3, "verb", author="Addai")
        colleague.suggest(7, "verb")
        project.decide(0, "verb")
        assert project.found("category=verb") == [0]
        merge(project.editor, [copy])
    assert project.found("category=verb") == [0, 3, 7]


def assert_as_fresh(project):
    fresh = Project(project.store)
    for query in (*QUERIES, "* * *"):
        assert project.search(query).word_ids() == fresh.search(query).word_ids()
    assert project.index.wording.opens.tolist() == fresh.index.wording.opens.tolist()


def test_a_merge_makes_the_index_read_only_what_it_touched(project, tmp_path):
    project.add(TEXT)
    project.suggest(0)
    project.store.save_copy(tmp_path / "copy.nuhara")
    project.search("*")
    with Store.open(tmp_path / "copy.nuhara") as copy:
        for at in (2, 5):
            Project(copy).decide(at, author="Addai")
        merge(project.editor, [copy])
    with project.store.read() as db:
        assert project.index.backlog(db).size == 2
    assert project.found("annotator=Addai") == [2, 5]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_merges_the_index_answers_as_a_new_one_would(project, tmp_path, seed):
    chance = random.Random(seed)
    project.add(TEXT)
    project.store.save_copy(tmp_path / "copy.nuhara")
    deeds = [
        lambda own, at, word: own.decide(at, chance.choice(["noun", "verb"]), "Addai"),
        lambda own, at, word: own.suggest(at, chance.choice(["noun", "verb"]), chance.random()),
        lambda own, at, word: word_edits.rewrite_word(own.editor, word, "ܘ ܥܒܕܐ"),
        lambda own, at, word: word_edits.insert_words(own.editor, word, "ܕܝܢ"),
        lambda own, at, word: split_sentence(own.editor, word),
        lambda own, at, word: own.add(f"ܒܪܫܝܬ ܐܝܬܘܗܝ ܗܘܐ {'ܐ' * (at + 1)}"),
    ]
    with Store.open(tmp_path / "copy.nuhara") as copy:
        pair = [project, Project(copy, Editor(copy, "Addai"))]
        for _ in range(8):
            for own in pair * 2:
                at = chance.randrange(6)
                chance.choice(deeds)(own, at, own.words()[at].id)
            chance.shuffle(pair)
            pair[0].search("*")
            merge(pair[0].editor, [pair[1].store])
            assert_as_fresh(pair[0])


def test_the_index_follows_a_text_that_a_merge_takes_from_a_richer_file(project, tmp_path):
    project.add(TEXT)
    project.search("*")
    [richer] = read_pasted(TEXT.replace(".", ""), project.store.scheme)
    richer.source_format = "tei"
    with Store.create(tmp_path / "apart.nuhara") as apart:
        import_documents(Editor(apart, "Addai"), [richer])
        merge(project.editor, [apart])
    assert len(project.sentences()) == 1
    assert_as_fresh(project)


def test_the_index_finds_the_rest_of_a_gesture_that_a_blind_copy_lacked(project, tmp_path):
    assign(project.editor, [project.add(TEXT)], ["Addai"], blind=True)
    made = {
        word.id: Annotation(reading(word.form, "verb"), Status.ACCEPTED, author=author)
        for word, author in zip(project.words(), ("Addai", "Mary"), strict=False)
    }
    with project.editor.gesture("Import") as gesture:
        put_annotations(gesture, made.items())
    save_copy_for(project.store, "Addai", tmp_path / "copy.nuhara")
    with Store.open(tmp_path / "copy.nuhara") as copy:
        colleague = Project(copy, Editor(copy, "Addai"))
        assert colleague.found("category=verb") == [0]
        merge(colleague.editor, [project.store])
        assert colleague.found("category=verb") == [0, 1]


def test_the_saved_index_is_used_and_never_believed_over_the_project(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "QUICK_BACKLOG", 0)
    monkeypatch.setattr(cache, "_MAPPED_BYTES", 0)
    path, backup = tmp_path / "work.nuhara", tmp_path / "backup.nuhara"

    def verbs(store):
        project = Project(store)
        project.index = cache.current_index(store)
        return project.found("category=verb"), project.found("*ܡܠܟܐ")

    with Store.create(path) as store:
        project = Project(store)
        project.add(TEXT)
        project.decide(0, "verb")
        store.save_copy(backup)
        assert verbs(store) == ([0], [1, 6, 8])
        project.decide(3, "verb")
        with monkeypatch.context() as patch:
            patch.delattr(ColumnReader, "texts")
            assert verbs(store) == ([0, 3], [1, 6, 8])
    shutil.copy(backup, path)
    with Store.open(path) as store:
        Project(store).decide(7, "verb")
        assert verbs(store) == ([0, 7], [1, 6, 8])
        [saved] = cache_folder().glob("index-*/index.best.reading.npy")
        saved.write_bytes(saved.read_bytes()[:-8])
        assert verbs(store) == ([0, 7], [1, 6, 8])
