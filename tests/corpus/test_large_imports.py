from nuhara.corpus import suggestions
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import document_buffer
from nuhara.corpus.formats.readers import read_files
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.morph.model_file import load_model
from nuhara.study.preparation.demo import SAMPLE
from tests.corpus.store.builders import stored_words


def test_packing_texts_and_sharing_out_the_analysis_change_nothing(tmp_path, monkeypatch):
    files = [tmp_path / "first.txt", SAMPLE, tmp_path / "last.txt"]
    files[0].write_text("ܐܡܪ ܡܠܟܐ ܠܥܒܕܗ.", encoding="utf-8")
    files[2].write_text("ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ. ܘܐܙܠ.", encoding="utf-8")
    # More than wait for the child, so that this process takes some too.
    for count in range(1, 7):
        files.append(tmp_path / f"{count}.txt")
        files[-1].write_text("ܩܡ ܡܠܟܐ. " * count, encoding="utf-8")

    def imported(name, processes):
        with Store.create(tmp_path / name) as store:
            editor = Editor(store, "Mary")
            done = import_documents(editor, read_files(files), load_model(), processes=processes)
        words = stored_words(store.location)
        assert done.words == len(words)
        return [(w.form, w.suggestion.analysis, [a.analysis for a in w.annotations]) for w in words]

    usual = imported("usual.nuhara", 1)
    monkeypatch.setattr(document_buffer, "WORDS_IN_MEMORY", 0)
    monkeypatch.setattr(suggestions, "WORTH_A_PROCESS", 1)
    assert imported("large.nuhara", 2) == usual


def test_a_half_filled_row_of_a_packed_text_becomes_a_whole_suggestion(tmp_path, monkeypatch):
    monkeypatch.setattr(document_buffer, "WORDS_IN_MEMORY", 0)
    first, table = tmp_path / "first.txt", tmp_path / "table.tsv"
    first.write_text("ܐܡܪ ܠܗ.", encoding="utf-8")
    table.write_text("sentence\tword\tnumber\n1\tܡܠܟܐ\tplural\n", encoding="utf-8")
    with Store.create(tmp_path / "work.nuhara") as store:
        documents = read_files([first, table])
        import_documents(Editor(store, "Mary"), documents, load_model(), as_suggestions=True)
    [king] = [w.suggestion.analysis for w in stored_words(store.location) if w.form == "ܡܠܟܐ"]
    assert (king["number"], king["category"], king["headword"]) == ("plural", "noun", "ܡܠܟܐ")
