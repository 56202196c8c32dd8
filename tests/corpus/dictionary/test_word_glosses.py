import csv

import pytest

from nuhara.api.export import export_texts
from nuhara.app.cli import main
from nuhara.app.features.team.jobs import merge_copies
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents, read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import WordGloss
from nuhara.corpus.sources.download import copy_from
from nuhara.corpus.store.store import Store
from nuhara.progress import silent
from tests.corpus.search.projects import Project

OWN = '=a "plea", <to|God> & \\ ܨܠܘܬܐ'


@pytest.fixture
def glossed(project, data):
    copy_from(data, ["sedra3"])
    project.add("ܨܠܝ ܨܠܝ ܐܒܐ ܙܙܙ ܙܙܙ")
    for at in (0, 1):
        project.decide(at, "verb", headword="ܨܠܐ", root="ܨܠܐ", conjugation="pael")
    project.suggest(2, root="ܐܒ")
    give(project, 1, OWN)
    give(project, 3, "buzz")
    return project


def give(project, at, text, editor=None):
    word_id = project.words()[at].id
    glosses = {word_id: text and WordGloss(text, typed=True)}
    (editor or project.editor).annotate("Set meaning", {}, glosses=glosses, focus=word_id)


def own(project):
    return ["|".join(gloss.text for _, gloss in word.glosses) for word in project.words()]


def export(project, name, format=None, annotator=None):
    path = project.store.path.with_name(name)
    export_texts(project.store, path, [], annotator=annotator, format=format, warn=lambda _: None)
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(rows, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return read_documents(path)


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.xlsx", "a.conllu", "a.xml", "fabric"])
def test_an_export_has_every_meaning_and_only_a_persons_come_back_as_theirs(
    glossed, name, tmp_path
):
    path = export(glossed, name, "text-fabric" if name == "fabric" else None)
    [document] = read_documents(path)
    assert [word.gloss for word in document.words()] == ["pray", OWN, "father", "buzz", ""]
    assert not import_documents(glossed.editor, read_documents(path)).changed
    with Store.create(tmp_path / "other.nuhara") as store:
        import_documents(Editor(store, "Addai"), [document])
        assert own(Project(store)) == ["", OWN, "", "buzz", ""]


def test_pages_print_a_persons_meaning_and_files_with_comments_credit_sedra(glossed):
    assert "buzz" in export(glossed, "a.html").read_text("utf-8")
    glossary = {
        row["headword"]: row["gloss"] for row in rows_of(export(glossed, "g.csv", "glossary"))
    }
    assert glossary["ܨܠܐ"].startswith("pael: pray; =a")
    assert all(
        "Kiraz" in export(glossed, name).read_text("utf-8") for name in ("a.xml", "a.conllu")
    )


def test_an_edited_table_changes_only_the_meanings_that_were_edited(glossed):
    rows = rows_of(path := export(glossed, "a.csv"))
    give(glossed, 1, "entreat")
    rows[0]["conjugation"] = "peal"
    rows[2] |= {"headword": "ܐܡܐ", "root": "ܐܡ"}
    rows[3]["gloss"], rows[4]["gloss"] = "hum", "drone"
    import_documents(glossed.editor, save(rows, path))
    assert own(glossed) == ["", "entreat", "", "hum", "drone"]
    glossed.editor.undo()
    assert own(glossed) == ["", "entreat", "", "buzz", ""]


def test_a_search_finds_a_word_by_the_meaning_that_it_has_here(glossed):
    assert glossed.found("gloss=Pray") == [0]
    assert glossed.found("gloss=plea|fath*") == [1, 2]
    assert glossed.found('gloss="to god"') == []
    assert glossed.found("gloss=") == [4]
    assert glossed.found("gloss=*,category!=verb") == [2, 3]


def test_colleagues_meanings_are_merged_and_the_analysts_is_exported(glossed, tmp_path):
    glossed.store.save_copy(copy := tmp_path / "copy.nuhara")
    with Store.open(copy) as store:
        theirs = Project(store, Editor(store, "Addai"))
        give(theirs, 1, "beg")
        give(theirs, 4, "drone")
    merge_copies(glossed.editor, [str(copy)], progress=silent)
    assert own(glossed) == ["", f"{OWN}|beg", "", "buzz", "drone"]
    exported = [word.gloss for word in read_documents(export(glossed, "a.tsv"))[0].words()]
    assert exported == ["pray", OWN, "father", "buzz", "drone"]
    assert rows_of(export(glossed, "a.csv", annotator="Mary"))[4]["gloss"] == ""


def test_annotating_a_file_gives_meanings_once_they_are_loaded(data, tmp_path):
    (text := tmp_path / "in.txt").write_text("ܐܒܐ ܪܒܐ", "utf-8")
    glosses = []
    for names in ([], ["sedra3"]):
        if names:
            copy_from(data, names)
        assert main(["annotate", str(text), "-o", str(tmp_path / "out.csv")]) == 0
        glosses.append(rows_of(tmp_path / "out.csv")[0]["gloss"])
    assert glosses == ["", "father"]


def test_a_gloss_column_that_an_older_project_kept_unread_is_exported_once(project, tmp_path):
    [document] = read_pasted("ܐܒܐ ܪܒܐ", project.store.scheme)
    next(document.words()).extra = (("Gloss", "abba"), ("page", "3"))
    import_documents(project.editor, [document])
    [first, _] = rows_of(export(project, "a.csv"))
    assert (first["gloss"], first["page"], "Gloss" in first) == ("abba", "3", False)
