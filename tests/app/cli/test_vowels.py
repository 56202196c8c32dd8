import csv

import pytest

import nuhara
from nuhara.app.cli import main
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import write_documents
from nuhara.corpus.formats.export_options import Gloss, Glosses
from nuhara.corpus.store.store import Store
from nuhara.ui.texts.export_dialog import ExportDialog
from tests.app.harness import choose_file, dialog, keys, press, settle

TEXT = "ܘܐܡܪ ܠܗ ܡ[ܠ]ܟܐ.\nܫܠܡܐ ܠܟ!"


def run(*arguments):
    assert main(list(map(str, arguments))) == 0


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "in.txt").write_text(TEXT, encoding="utf-8")
    return path


@pytest.fixture
def project(text, tmp_path):
    Store.create(path := tmp_path / "p.nuhara").close()
    run("project", "import", path, text)
    return path


@pytest.mark.parametrize(("vowels", "king"), [("western", "ܡܰ[ܠ]ܟܳܐ"), ("eastern", "ܡܲ[ܠ]ܟܵܐ")])
def test_every_way_out_has_the_same_vowels(text, project, tmp_path, vowels, king):
    pointed = [row["vocalised"] for row in nuhara.analyse(TEXT, vowels=vowels)]
    assert pointed[2] == king
    assert [row["vocalised"] for row in nuhara.open_project(project).rows(vowels=vowels)] == pointed
    for command in (["annotate", text], ["project", "export", project]):
        for name in ("out.tsv", "out.txt", "out.html"):
            run(*command, "--vowels", vowels, "-o", tmp_path / name)
        table = rows(tmp_path / "out.tsv")
        assert ([row["vocalised"] for row in table], table[2]["word"]) == (pointed, "ܡ[ܠ]ܟܐ")
        assert (tmp_path / "out.txt").read_text("utf-8") == "{} {} {}.\n{} {}!".format(*pointed)
        assert king in (tmp_path / "out.html").read_text("utf-8")


def test_vowels_change_with_tags_that_are_edited_in_the_table(tmp_path):
    (text := tmp_path / "in.txt").write_text("ܡܠܟܐ", encoding="utf-8")
    run("annotate", text, "--vowels", "western", "-o", table := tmp_path / "out.tsv")
    table.write_text(table.read_text("utf-8").replace("singular", "plural"), encoding="utf-8")
    run("annotate", table, "--vowels", "western", "-o", again := tmp_path / "again.tsv")
    assert list(rows(again)[0]) == list(rows(table)[0])
    assert "\u0736" in rows(again)[0]["vocalised"]


def test_a_users_own_column_of_that_name_is_kept(tmp_path):
    (table := tmp_path / "in.tsv").write_text("sentence\tword\tvocalised\n1\tܡܠܟܐ\tmine\n", "utf-8")
    run("annotate", table, "-o", tmp_path / "out.tsv")
    [row] = rows(tmp_path / "out.tsv")
    assert (row["vocalised"], row["own vocalised"]) == ("", "mine")


def test_a_glossary_has_the_dictionarys_vowels_in_the_chosen_signs(project, tmp_path):
    glosses = Glosses(lambda analysis, *_: Gloss("king", "1", "ܡܰܠܟܳܐ"))
    with Store.open(project) as store:
        documents = list(export_documents(store))
    page = tmp_path / "glossary.html"
    write_documents(documents, page, format="glossary", glosses=glosses, vowels="eastern")
    assert "ܡܲܠܟܵܐ" in page.read_text("utf-8")
    assert "\u0730" not in page.read_text("utf-8")


def test_a_format_without_room_for_vowels_says_so(text, tmp_path, capsys):
    run("annotate", text, "--vowels", "western", "-o", tmp_path / "out.xml")
    assert "none were added" in capsys.readouterr().err


def test_the_window_exports_the_pointed_text(qtbot, open_shell, project, tmp_path):
    shell = open_shell(project)
    keys(qtbot, shell, "Ctrl+E")
    asking = dialog(qtbot, shell, ExportDialog)
    asking.format.setCurrentText("Plain text")
    asking.vowels.setCurrentText("Add Eastern vowels")
    qtbot.waitUntil(asking.go.isEnabled)
    press(asking, "Export…")
    choose_file(qtbot, shell, tmp_path / "pointed.txt")
    settle(qtbot, shell)
    assert "ܡܲ[ܠ]ܟܵܐ" in (tmp_path / "pointed.txt").read_text("utf-8")
