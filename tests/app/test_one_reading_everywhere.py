"""A word gets the same suggestion whichever way its text reaches the analyzer."""

import csv

import pytest

import nuhara
from nuhara.app.cli import main
from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.entry_edits import save_entry
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.chunks import PIECE_WORDS
from nuhara.corpus.formats.readers import read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.worksheet import Worksheet
from nuhara.morph.model_file import load_model
from tests.app.harness import PATIENCE


def stored(project):
    with Store.open(project) as store, store.read() as db:
        return list(stream_text(db, list_texts(db)[0].id, ()))


def test_annotate_the_api_import_and_the_lens_agree(data, tmp_path):
    source, table, project = data / "tei" / "332.xml", tmp_path / "a.csv", tmp_path / "p.nuhara"
    assert main(["annotate", str(source), "-o", str(table)]) == 0
    assert main(["project", "create", str(project)]) == 0
    assert main(["project", "import", str(project), str(source)]) == 0
    sentences = stored(project)
    imported = [word.suggestion.confidence for each in sentences for word in each.words]
    assert len(imported) > PIECE_WORDS
    with table.open(encoding="utf-8-sig", newline="") as file:
        for rows in (csv.DictReader(file), nuhara.analyse_file(source)):
            assert [float(row["confidence"]) for row in rows] == pytest.approx(imported, abs=2e-4)
    model = load_model()
    with Store.open(project) as store:
        for sentence in sentences[::150]:
            sheet = Worksheet(Editor(store, "Mary"), sentence.head)
            rankings = sheet.take_request().answer(model).rankings
            wanted = [word.suggestion.confidence for word in sentence.words]
            assert [each[0].probability for each in rankings] == pytest.approx(wanted, abs=2e-4)


PLUM = Entry("ܒܪܩܘܩܢܐ", "x1", root="ܒܪܩܘܩ", category="noun", glosses="plum")


def test_an_import_uses_the_projects_own_entries(tmp_path):
    project, text = tmp_path / "p.nuhara", tmp_path / "text.txt"
    text.write_text("ܐܟܠܘ ܡܢ ܒܪܩܘܩܢܝܗܘܢ.", encoding="utf-8")
    assert main(["project", "create", str(project)]) == 0
    with Store.open(project) as store:
        save_entry(Editor(store, "Mary"), PLUM)
    assert main(["project", "import", str(project), str(text)]) == 0
    analysis = stored(project)[0].words[-1].suggestion.analysis
    assert (analysis["headword"], analysis["root"]) == (PLUM.headword, PLUM.root)


def test_the_lens_uses_an_entry_as_soon_as_it_is_saved(qtbot, open_shell, tmp_path):
    with Store.create(tmp_path / "p.nuhara") as store:
        import_documents(Editor(store, "Mary"), read_pasted("ܒܪܩܘܩܢܝܗܘܢ ܐܟܠܘ.", store.scheme))
    shell = open_shell(str(tmp_path / "p.nuhara"))
    qtbot.waitUntil(lambda: shell.has_project, timeout=PATIENCE)
    view = shell.show_view("annotate")

    def root():
        return view.sheet and view.sheet.drafts[0].values["root"]

    qtbot.waitUntil(lambda: bool(root()), timeout=PATIENCE)
    assert root() != PLUM.root
    save_entry(shell.editor, PLUM)
    qtbot.waitUntil(lambda: root() == PLUM.root, timeout=PATIENCE)
