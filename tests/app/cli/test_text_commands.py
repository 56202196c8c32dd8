import csv
import json
import subprocess
import sys

import pytest

from nuhara.app.cli import main
from nuhara.corpus.formats import read_documents, write_documents
from nuhara.corpus.formats.writers import WRITERS
from tests.corpus.formats.samples import ROUND_TRIPS, content, forms, saved, story, tei, text_of

TEXT = "ܘܐܡܪ ܠܗ ܡܠܟܐ. ܫܠܡܐ ܠܟ܀"
LONG = (TEXT + " " * 100 + "\n") * 1_500
"""Enough characters to be read in two pieces."""


@pytest.fixture
def nuhara(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, fails=False):
        assert main(command.split()) == int(fails)
        printed = capsys.readouterr()
        return printed.err if fails else printed.out

    return run


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_annotate_suggests_an_analysis_for_each_word(nuhara, tmp_path):
    saved(tmp_path, "a.txt", TEXT)
    summary = json.loads(nuhara("annotate a.txt -o a.tsv --json"))
    assert summary == {"texts": 1, "sentences": 2, "words": 5, "notices": []}
    table = rows(tmp_path / "a.tsv")
    assert [row["sentence"] for row in table] == ["1", "1", "1", "2", "2"]
    assert (table[0]["prefix"], table[0]["category"]) == ("ܘ", "verb")
    for row in table:
        assert row["prefix"] + row["stem"] + row["suffix"] == row["word"]
        assert row["status"] == "suggested"
        assert 0 < float(row["confidence"]) <= 1


def test_filled_cells_are_kept_and_constrain_the_rest(nuhara, tmp_path):
    saved(
        tmp_path,
        "a.csv",
        "sentence,word,stem,category,headword,number,My remark\n"
        "1,ܘܐܡܪ,ܘܐܡܪ,,,,odd\n1,ܡܠܟܐ,,,,plural\n1,ܠܗ,ܠܗ,idiom,ܠܗ\n",
    )
    nuhara("annotate a.csv -o a.tsv")
    unsplit, plural, complete = rows(tmp_path / "a.tsv")
    assert (unsplit["prefix"], unsplit["stem"], unsplit["My remark"]) == ("", "ܘܐܡܪ", "odd")
    assert (plural["number"], plural["category"], plural["status"]) == (
        "plural",
        "noun",
        "suggested",
    )
    assert (complete["category"], complete["root"], complete["status"]) == ("idiom", "", "accepted")


def test_each_annotators_run_is_completed_on_its_own(nuhara, tmp_path):
    saved(tmp_path, "a.csv", "sentence,word,category,annotator\n1,ܟܬܒܐ,noun,A\n1,ܟܬܒܐ,verb,B\n")
    nuhara("annotate a.csv -o a.tsv")
    table = rows(tmp_path / "a.tsv")
    assert [(row["category"], row["annotator"]) for row in table] == [("noun", "A"), ("verb", "B")]
    assert all(row["headword"] for row in table)


def test_a_model_for_spans_marks_each_span_on_its_first_word(nuhara, tmp_path):
    taught = "".join(f"{n},Mar,person,2\n{n},Aprem\n{n},sang\n" for n in range(20))
    saved(tmp_path, "taught.csv", "sentence,word,entity,length\n" + taught)
    saved(tmp_path, "a.txt", "Mar Aprem sang.")
    nuhara("train taught.csv --scheme named-entities -o names.nuhara-model")
    nuhara("annotate a.txt --model names.nuhara-model -o a.tsv")
    found = [(row["word"], row["entity"], row["length"]) for row in rows(tmp_path / "a.tsv")]
    assert found == [("Mar", "person", "2"), ("Aprem", "", ""), ("sang", "", "")]


@pytest.mark.parametrize("name", ["out.tsv", "out.xml"])
def test_two_processes_write_what_one_does(nuhara, tmp_path, name):
    (tmp_path / "in").mkdir()
    saved(tmp_path / "in", "a.txt", LONG)
    saved(tmp_path / "in", "b.xml", tei(f"<p>{TEXT}</p>"))
    nuhara(f"annotate in -o {name} --jobs 1")
    nuhara(f"annotate in -o two-{name} --jobs 2")
    assert (tmp_path / name).read_bytes() == (tmp_path / f"two-{name}").read_bytes()
    long, short = read_documents(tmp_path / name)
    assert text_of(long) == LONG
    assert [sentence.label for sentence in short.sentences] == ["b 1", "b 2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.txt cut.xml -o out.tsv", "cut.xml, line 1: the XML is broken"),
        ("a.txt gone.txt -o out.tsv", "gone.txt could not be read"),
        ("a.txt -o a.txt", "is also to be read"),
        ("a.txt -o out.tsv --model a.txt --jobs 2", "a.txt"),
    ],
)
def test_a_failure_is_one_message_and_no_file(nuhara, tmp_path, arguments, message):
    before = {saved(tmp_path, "a.txt", TEXT), saved(tmp_path, "cut.xml", "<TEI><text>")}
    [line] = nuhara(f"annotate {arguments}", fails=True).splitlines()
    assert message in line
    assert set(tmp_path.iterdir()) == before


def test_annotate_imports_no_window_or_database(tmp_path):
    saved(tmp_path, "a.txt", TEXT)
    script = (
        "import sys; from nuhara.app.cli import main; main(['annotate', 'a.txt', '-o', 'a.tsv']);"
        "print({'PySide6', 'sqlalchemy', 'openpyxl'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["Analysed 5 words in 1 text, and wrote a.tsv.", "set()"]


@pytest.mark.parametrize(("format", "name"), ROUND_TRIPS.items())
def test_a_text_goes_through_a_project_unchanged(nuhara, tmp_path, format, name):
    text = story()
    text.sentences[1].words[1].labels = ()  # A project keeps drafts to itself.
    write_documents([text], tmp_path / f"in-{name}", format=format)
    nuhara("project create p.nuhara")
    nuhara(f"project import p.nuhara in-{name} --no-analysis")
    nuhara(f"project export p.nuhara -o {name} --format {format}")
    assert list(map(content, read_documents(tmp_path / name))) == [content(text)]


def test_a_tables_own_columns_and_flags_go_through_a_project(nuhara, tmp_path):
    saved(tmp_path, "a.txt", TEXT)
    saved(tmp_path, "b.csv", "sentence,word,Hand,flags\n1,ܛܒܐ,second,illegible")
    nuhara("project create p.nuhara")
    nuhara("project import p.nuhara a.txt b.csv --no-analysis")
    nuhara("project export p.nuhara -o out.tsv")
    last = rows(tmp_path / "out.tsv")[-1]
    assert (last["Hand"], last["flags"]) == ("second", "illegible")
    [loss] = json.loads(nuhara("project export p.nuhara -o out.xml --json"))["losses"]
    assert loss.endswith("left out: Hand.")


def test_import_analyses_new_words_and_adds_a_text_once(nuhara, tmp_path):
    saved(tmp_path, "a.txt", TEXT)
    nuhara("project create p.nuhara")
    nuhara("project import p.nuhara a.txt")
    nuhara("project export p.nuhara -o a.tsv")
    assert {row["status"] for row in rows(tmp_path / "a.tsv")} == {"suggested"}
    saved(tmp_path, "b.tsv", (tmp_path / "a.tsv").read_text("utf-8").replace("suggested", ""))
    summary = json.loads(nuhara("project import p.nuhara b.tsv --annotator Ada --json"))
    assert (summary["new_texts"], summary["analyses"]) == (0, 5)
    nuhara("project export p.nuhara -o a.tsv --annotator Ada")
    found = [(row["status"], row["annotator"]) for row in rows(tmp_path / "a.tsv")]
    assert found == [("accepted", "Ada")] * 5


def test_a_bad_last_file_imports_nothing_and_texts_are_chosen_by_title(nuhara, tmp_path):
    for name, text in [("king.txt", TEXT), ("peace.txt", "ܫܠܡܐ"), ("bad.txt", "none")]:
        saved(tmp_path, name, text)
    nuhara("project create p.nuhara")
    assert "no Syriac" in nuhara("project import p.nuhara king.txt bad.txt", fails=True)
    assert "no text to write" in nuhara("project export p.nuhara -o a.tsv", fails=True)
    nuhara("project import p.nuhara king.txt peace.txt --no-analysis")
    nuhara("project export p.nuhara -o a.tsv --text Peace")
    assert list(map(forms, read_documents(tmp_path / "a.tsv"))) == [[["ܫܠܡܐ"]]]
    assert "holds a project" in nuhara("project export p.nuhara -o p.nuhara", fails=True)


@pytest.mark.parametrize("command", ["project export p.nuhara", "annotate long.txt"])
def test_texts_too_long_for_a_format_are_refused(nuhara, tmp_path, monkeypatch, command):
    monkeypatch.setitem(WRITERS, "docx", WRITERS["docx"]._replace(most_words=4))
    saved(tmp_path, "long.txt", "ܫܠܡܐ " * 5)
    saved(tmp_path, "short.txt", "ܫܠܡܐ " * 4)
    nuhara("project create p.nuhara")
    nuhara("project import p.nuhara long.txt --no-analysis")
    assert "at most 4 words" in nuhara(f"{command} -o a.docx", fails=True)
    assert not list(tmp_path.glob("*.docx"))
    nuhara("annotate short.txt -o a.docx")
