"""A program that follows the manual of 0.1.0 still runs. Do not update these names."""

from importlib import import_module
from pathlib import Path

import pytest

from nuhara.study.preparation.demo import SAMPLE

SHOWN = {
    "corpus.document": "Status",
    "corpus.editor": "Editor",
    "corpus.examples": "read_examples",
    "corpus.exporting": "export_documents",
    "corpus.formats": "losses read_documents read_pasted write_documents",
    "corpus.importing": "import_documents",
    "corpus.records": "Annotation",
    "corpus.store.loading": "stream_text",
    "corpus.store.store": "Store",
    "errors": "NuharaError",
    "morph.analyzer": "Query",
    "morph.evaluation.outcomes": "try_out",
    "morph.evaluation.scores": "score",
    "morph.examples": "Example",
    "morph.model_file": "load_model save_model",
    "morph.scheme_file": "syriac_scheme",
    "morph.training": "train",
    "study.timing_table": "read_timings",
}
WORDS = ["ܟܬܒ", "ܡܠܟܐ", "ܐܓܪܬܐ"]


@pytest.mark.parametrize("module", SHOWN)
def test_each_name_is_defined_where_the_manual_imports_it_from(module):
    imported = import_module(f"nuhara.{module}")
    for name in SHOWN[module].split():
        home = getattr(imported, name).__module__
        # A package may offer the names of its own modules.
        assert f"{home}.".startswith(f"{imported.__name__}."), name


def test_analysing_with_constraints():
    from nuhara.morph.analyzer import Query
    from nuhara.morph.model_file import load_model

    model = load_model()
    [rankings] = model.analyse([Query(WORDS)], limit=3)
    analysis, probability, guessed = best = rankings[1][0]
    assert (analysis["headword"], analysis["aspect"], guessed) == ("ܡܠܟܐ", "", False)
    assert (best.analysis, best.probability) == (analysis, probability)
    [rankings] = model.analyse([Query(WORDS, constraints=[{"aspect": "participle"}, {}, {}])])
    assert rankings[0][0].analysis["aspect"] == "participle"


def test_reading_and_writing(tmp_path):
    from nuhara.corpus.formats import losses, read_documents, read_pasted, write_documents

    def roots(documents):
        words = documents[0].sentences[0].words
        return [(word.form, [label.analysis["root"] for label in word.labels]) for word in words]

    documents = read_documents(SAMPLE)
    write_documents(documents, tmp_path / "a.conllu")
    assert roots(read_documents(tmp_path / "a.conllu")) == roots(documents)
    assert losses(documents, Path("a.txt"))
    assert roots(read_pasted("ܐܡܪ ܠܗ.")) == [("ܐܡܪ", []), ("ܠܗ", [])]


def test_training_and_scoring(tmp_path):
    from nuhara.corpus.examples import read_examples
    from nuhara.corpus.formats import read_documents
    from nuhara.morph.evaluation.outcomes import try_out
    from nuhara.morph.evaluation.scores import score
    from nuhara.morph.examples import Example
    from nuhara.morph.model_file import load_model, save_model
    from nuhara.morph.scheme_file import syriac_scheme
    from nuhara.morph.training import train

    save_model(train(read_examples([SAMPLE]), seed=0), tmp_path / "a.nuhara-model")
    mine = load_model(tmp_path / "a.nuhara-model")
    scores = score(try_out(mine, read_examples([SAMPLE])), syriac_scheme())
    assert 50 < scores.word_accuracy <= scores.decision_accuracy <= 100

    word = read_documents(SAMPLE)[0].sentences[0].words[0]
    analysis = word.labels[0].analysis
    sentence = [
        Example.gold(word.form, analysis),
        Example.weighted(word.form, [(analysis, 1.0)]),
        Example.partial(word.form, {"category": "noun"}),
        Example(word.form),
    ]
    assert train([sentence], base=mine, effort=0.5).name != mine.name


def test_working_in_a_project(tmp_path):
    from nuhara.corpus.document import Status
    from nuhara.corpus.editor import Editor
    from nuhara.corpus.exporting import export_documents
    from nuhara.corpus.formats import read_pasted
    from nuhara.corpus.importing import import_documents
    from nuhara.corpus.records import Annotation
    from nuhara.corpus.store.loading import stream_text
    from nuhara.corpus.store.store import Store
    from nuhara.morph.model_file import load_model

    with Store.create(tmp_path / "a.nuhara") as store:
        editor = Editor(store, "Mary")
        [text_id] = import_documents(editor, read_pasted("ܡܠܟܐ ܐܡܪ."), load_model()).text_ids
        with store.read() as db:
            word = next(stream_text(db, text_id)).words[0]
        plural = word.suggestion.analysis.replace({"number": "plural"})
        editor.annotate("Correct", {word.id: Annotation(plural, Status.CORRECTED)})
    with Store.open(tmp_path / "a.nuhara") as store:
        [text] = export_documents(store)
    [label] = text.sentences[0].words[0].labels
    assert (label.analysis["number"], label.annotator) == ("plural", "Mary")


def test_reading_timings(tmp_path):
    from nuhara.study.timing_table import read_timings

    path = tmp_path / "timings.csv"
    path.write_text("annotator,sentence,position,condition,category,seconds\nA,1,0,none,noun,2.5\n")
    assert [(row.condition, row.seconds) for row in read_timings(path)] == [("none", 2.5)]
