import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nuhara
from nuhara import parallel
from nuhara.corpus import exporting
from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.editing.structure import split_sentence
from nuhara.corpus.editing.word_edits import insert_words
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import text_loader
from nuhara.corpus.formats import read_documents, read_pasted, writers
from nuhara.corpus.formats.rendering import Rendered
from nuhara.corpus.formats.spreadsheet.writer import as_cell, encoded_cells
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.dictionary import entries
from tests.corpus.formats.samples import ROUND_TRIPS, forms, story

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>100%</title>
</titleStmt></fileDesc></teiHeader><text><body><p xml:id="p" corresp="#p #q">{}</p></body></text>
</TEI>"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Its texts share titles, labels and ids, which no process can see by itself."""
    texts = [story(), *(read_pasted(TEI.format(each))[0] for each in ("ܐܡܪ ܠܗ 5%d.", "ܟܬܒ ܣܦܪܐ."))]
    king = Entry("ܡܠܟܐ", "2", category="noun", glosses="sovereign")
    with Store.create(tmp_path_factory.mktemp("large") / "work.nuhara") as store:
        import_documents(Editor(store, "Mary"), texts)
        with store.write() as db:
            db.execute(entries.insert(), {name: getattr(king, name) for name in entries.c.keys()})  # noqa: SIM118
        yield store


def export(store, folder, format, processes=None):
    folder.mkdir()
    path, said, glosses = folder / ROUND_TRIPS[format], [], glosses_of(store)
    writer, options = writers.choose(path, store.scheme, format, glosses)
    ahead = {"options": options, "processes": processes} if processes else {}
    texts = list(exporting.export_documents(store, writer=writer, **ahead))
    assert all(isinstance(text, Rendered) == bool(processes) for text in texts)
    writers.write_documents(texts, path, store.scheme, format, glosses, warn=said.append)
    files = {each.name: each.read_bytes() for each in folder.rglob("*") if each.is_file()}
    return files, sorted(said)


@pytest.mark.parametrize(
    ("format", "processes"), [("tsv", 2), ("csv", 1), ("conllu", 1), ("tei", 1), ("text-fabric", 1)]
)
def test_texts_that_are_rendered_apart_make_the_same_file(
    project, tmp_path, monkeypatch, format, processes
):
    monkeypatch.setattr(exporting, "WORDS_A_PROCESS", 1)
    files, said = export(project, tmp_path / "apart", format, processes)
    assert (files, said) == export(project, tmp_path / "together", format)
    assert b"sovereign" in b"".join(files.values())
    again = read_documents(tmp_path / "apart" / ROUND_TRIPS[format])
    assert list(map(forms, again)) == list(map(forms, exporting.export_documents(project)))


def test_a_later_text_gives_up_an_id_and_its_pointers_follow(project, tmp_path):
    written = export(project, tmp_path / "out", "tei", 1)[0]["out.xml"]
    assert b'<p xml:id="p" corresp="#p #q">' in written
    assert b'<p xml:id="text3-p" corresp="#text3-p #q">' in written


def test_a_text_that_is_edited_meanwhile_is_exported_as_it_was(tmp_path, monkeypatch):
    load_columns = text_loader.load_columns

    def load_and_edit(db, text_id):
        columns = load_columns(db, text_id)
        split_sentence(editor, columns.ids[1])
        insert_words(editor, columns.ids[0], "ܗܘ")
        return columns

    with Store.create(tmp_path / "work.nuhara") as store:
        editor = Editor(store, "Mary")
        import_documents(editor, read_pasted("ܐܡܪ ܡܠܟܐ ܠܥܒܕܗ."))
        before = list(exporting.export_documents(store))
        with monkeypatch.context() as patch:
            patch.setattr(text_loader, "load_columns", load_and_edit)
            assert list(exporting.export_documents(store)) == before
        assert list(exporting.export_documents(store)) != before


def test_a_users_script_starts_no_process_that_would_run_it_again(project, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "WORDS_A_PROCESS", 1)
    monkeypatch.delattr(parallel, "ProcessPoolExecutor")
    opened = nuhara.open_project(project.location)
    with pytest.warns(UserWarning, match="markup"):
        opened.export(tmp_path / "out.tsv")
    written = [word.form for text in read_documents(tmp_path / "out.tsv") for word in text.words()]
    assert written == [row["word"] for row in opened.rows()]


@settings(derandomize=True, max_examples=150)
@given(st.lists(st.text("ܐa1 \xa0'=+-@,\"\t\r\n", max_size=3), max_size=3), st.sampled_from(",\t"))
def test_a_column_is_written_as_each_of_its_cells_is(texts, separator):
    assert encoded_cells(texts, separator) == [as_cell(each, separator).encode() for each in texts]
