import pytest

from nuhara.app.cli import main
from nuhara.corpus.dictionary.glossary_import import import_glossary
from nuhara.corpus.sources.download import copy_from
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from tests.corpus.dictionary.test_dictionary import loaded
from tests.corpus.dictionary.test_word_glosses import export
from tests.corpus.search.projects import reading

GLOSSARY = """Lemma,Meaning,Category,Conjugation,Note,Page
ܐܘܣܝܐ,essence; substance,,,From Greek,3
ܡܶܠܟܳܐ,advice,noun,,,4
ܨܠܝ,say prayers,,Pael,,5
ܩܘܡ,get up,verb,,,5
ܙܰܙܳܐ,buzz,,,,6
ܙܶܙܳܐ,hum,,,,6
ܒܝܬ ܠܚܡ,House of Bread,,,,7
ܚܕ,,,,,8
"""


@pytest.fixture
def table(tmp_path):
    def write(content):
        (path := tmp_path / "mine.csv").write_text(content, "utf-8")
        return path

    return write


def test_each_row_goes_to_its_entry_and_a_second_import_changes_nothing(project, data, table):
    copy_from(data, ["sedra3"])
    result = import_glossary(project.editor, table(GLOSSARY))
    assert (result.added, result.changed, result.unchanged) == (3, 4, 0)
    assert result.notices == ["Left out: 1 row with no gloss, from row 9."]
    dictionary = loaded(project)

    def meanings(*args, **more):
        analysis = reading(*args, **more)
        return [entry.meaning(analysis) for entry in dictionary.choices(analysis)]

    assert meanings("ܐܘܣܝܐ", root="ܐܘܣܝܐ") == ["essence, substance"]
    assert dictionary.entry_for(reading("ܐܘܣܝܐ")).note == "From Greek"
    assert meanings("ܡܠܟܐ") == ["king", "advice"]
    assert meanings("ܨܠܐ", "verb", conjugation="pael") == ["say prayers"]
    assert meanings("ܨܠܐ", "verb", conjugation="peal")[0].startswith("incline")
    assert meanings("ܩܡ", "verb", conjugation="peal") == ["get up"]
    assert sorted(meanings("ܙܙܐ")) == ["buzz", "hum"]
    assert meanings("ܒܝܬ-ܠܚܡ") == ["House of Bread"]
    again = import_glossary(project.editor, table(GLOSSARY))
    assert (again.added, again.changed) == (0, 0)
    project.editor.undo()
    assert loaded(project).meaning(reading("ܐܘܣܝܐ")) == ""


def test_what_the_project_had_written_stays_behind_the_new_meanings(project, table):
    for gloss in ("being", "essence"):
        import_glossary(project.editor, table(f"headword;gloss\nܐܘܣܝܐ;{gloss}\n"))
    assert [entry.glosses for entry in loaded(project).entries()] == ["essence; being"]


def test_a_glossary_that_nuhara_wrote_changes_nothing(project, data):
    copy_from(data, ["sedra3", "etcbc-syriac"])
    project.add("ܨܠܝ ܨܠܐ ܡܠܟܐ ܡܠܬܐ ܩܠܡܐ")
    project.decide(0, "verb", headword="ܨܠܐ", conjugation="pael")
    project.decide(1, "verb", conjugation="peal")
    for at in (2, 3, 4):
        project.decide(at)
    result = import_glossary(project.editor, export(project, "g.xlsx", "glossary"))
    assert (result.added, result.changed, result.unchanged) == (0, 0, 4)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ܐܒܐ,father\nܐܡܐ,mother\n", "no column 'headword'"),
        ("headword,gloss\nܐܒܐ,father\nmother,ܐܡܐ\n", "row 3: the headword 'mother' is not Syriac"),
        ("headword,gloss,category\nܐܒܐ,father,nuon\n", "row 2: 'nuon' is not a value"),
        ("headword,gloss\nܐܒܐ,\n", "has no meanings"),
    ],
)
def test_a_bad_table_is_refused_whole(project, table, content, message):
    with pytest.raises(NuharaError, match=message):
        import_glossary(project.editor, table(content))
    assert loaded(project).entries() == []


def test_the_command_says_what_it_did(tmp_path, table, capsys):
    Store.create(path := tmp_path / "p.nuhara").close()
    assert main(["project", "glossary", str(path), str(table(GLOSSARY))]) == 0
    assert capsys.readouterr().out.startswith("Entries: 7 added, 0 changed, 0 as they were.")
