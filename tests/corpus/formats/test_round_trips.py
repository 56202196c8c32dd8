import io
import unicodedata

import conllu
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tf.core.fabric import FabricCore
from udtools import Validator

from nuhara.corpus.document import Document, Flag, Label, Sentence, Status, Word
from nuhara.corpus.formats import losses, read_documents, read_pasted, write_documents
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme_file import syriac_scheme
from tests.corpus.formats.samples import (
    NAMES,
    ROUND_TRIPS,
    SAID,
    UNNORMALISED,
    content,
    forms,
    out_and_in,
    saved,
    story,
    tei,
    text_of,
)

every_format = pytest.mark.parametrize("format", ROUND_TRIPS)


def assert_valid_conllu(path):
    report = io.StringIO()
    state = Validator(lang="syc", level=2, output=report).validate_files([str(path)])
    assert state.passed(), report.getvalue()


@every_format
def test_everything_comes_back(tmp_path, format):
    second = story()
    second.title, second.sentences[0].label = "Another", "2"
    texts = [story(), second]
    assert list(map(content, out_and_in(texts, tmp_path, format))) == list(map(content, texts))


@every_format
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text("ܐܡܪ\u0730\u073c\u0308\u200f []-.܀\n\t\"'=\\|,<&#e\u0301😀\u00a0", max_size=40))
def test_any_text_comes_back_with_its_code_points(tmp_path, format, typed):
    [text] = read_pasted(typed + "ܐ" + typed)
    assert content(out_and_in([text], tmp_path, format)[0]) == content(text)
    if format == "conllu":
        assert_valid_conllu(tmp_path / "out.conllu")


TYPED = st.text("ܐa1 \n\t\"'=+-@\\|,;<&#%é😀", min_size=1, max_size=8).map(str.strip).filter(bool)
ONE_LINE = TYPED.map(lambda text: " ".join(text.split()))


@st.composite
def analysed_words(draw):
    prefix, stem, suffix = (draw(st.text("ܘܕܡܠ", min_size=n, max_size=2)) for n in (0, 1, 0))
    values = {"prefix": prefix, "stem": stem, "suffix": suffix, "headword": stem}
    for field in syriac_scheme().fields:
        if field.values and (field.required or draw(st.booleans())):
            values[field.name] = draw(st.sampled_from(field.values))
    status = draw(st.sampled_from(Status))
    annotator = "" if status is Status.SUGGESTED else draw(ONE_LINE)
    confidence = draw(st.none() | st.integers(0, 10_000).map(lambda count: count / 10_000))
    label = Label(Analysis.of(values), status, annotator, confidence, draw(st.just("") | ONE_LINE))
    notes = draw(st.lists(TYPED.filter(lambda note: "\n\n" not in note), max_size=2))
    flags = sorted(draw(st.sets(st.sampled_from(Flag))))
    return Word(
        prefix + stem + suffix, " ", draw(ONE_LINE), "", (label,), tuple(notes), tuple(flags)
    )


@every_format
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(ONE_LINE, ONE_LINE, st.lists(analysed_words(), min_size=1, max_size=3))
def test_any_analyses_and_remarks_come_back(tmp_path, format, title, label, words):
    text = Document(title, [Sentence(label, words)])
    assert list(map(content, out_and_in([text], tmp_path, format))) == [content(text)]


@every_format
def test_spans_of_another_scheme_come_back(tmp_path, format):
    [text] = read_pasted('"Mar Aprem" left Nisibis.', NAMES)
    text.sentences[0].words[0].labels = (Label(Analysis.of({"kind": "PERSON"}), length=2),)
    text.sentences[0].words[2].labels = (Label(Analysis(), annotator="In no span"),)
    assert content(out_and_in([text], tmp_path, format, NAMES)[0]) == content(text)


@every_format
def test_a_book_of_the_new_testament_comes_back(tmp_path, new_testament, format):
    assert content(out_and_in([new_testament], tmp_path, format)[0]) == content(new_testament)
    if format == "conllu":
        assert_valid_conllu(tmp_path / "out.conllu")


@pytest.fixture(scope="module")
def new_testament(data, tmp_path_factory):
    header, *rows = (data / "peshitta-nt.tsv").read_text(encoding="utf-8").splitlines(True)
    galatians = "".join(row for row in rows if row.startswith("Gal "))
    return read_documents(saved(tmp_path_factory.mktemp("nt"), "nt.tsv", header + galatians))[0]


def test_conllu_is_normalised_and_valid_and_the_text_keeps_its_order(tmp_path):
    text, path = story(), tmp_path / "out.conllu"
    assert any("normal form C" in loss for loss in losses([text], path))
    write_documents([text], path)
    written = path.read_text(encoding="utf-8")
    assert "\u0721\u073c\u0730" in written
    assert unicodedata.is_normalized("NFC", written)
    assert_valid_conllu(path)
    assert text.sentences[0].words[2].form == UNNORMALISED


def test_conllu_has_multiword_tokens_and_universal_tags(tmp_path):
    write_documents([story()], tmp_path / "out.conllu")
    first, _ = conllu.parse((tmp_path / "out.conllu").read_text(encoding="utf-8"))
    token, conjunction, verb, _, preposition, pronoun = first[4:10]
    assert (token["id"], token["form"], token["misc"]["status"]) == (
        (5, "-", 6),
        "ܘܶܐܡܰܪ",
        "accepted",
    )
    parts = [(each["form"], each["upos"]) for each in (conjunction, verb, preposition, pronoun)]
    assert parts == [("ܘ", "CCONJ"), ("ܐܡܪ", "VERB"), ("ܠ", "ADP"), ("ܗ", "PRON")]
    assert verb["feats"].items() >= {"Aspect": "Perf", "Person": "3", "Gender": "Masc"}.items()


def test_another_programs_conllu_gives_drafts(tmp_path):
    lines = [
        "1-2 ܘܐܡܪ _ _ _ _ _ _ _ SpaceAfter=No",
        "1 ܘ ܘ CCONJ _ _ 2 cc _ _",
        "2 ܐܡܪ ܐܡܪ VERB _ Aspect=Perf|Person=3 0 root _ _",
        "3 . . PUNCT _ _ 2 punct _ _",
    ]
    source = "# sent_id = s1\n" + "\n".join(lines).replace(" ", "\t")
    [text] = read_documents(saved(tmp_path, "a.conllu", source))
    assert (text.sentences[0].label, text_of(text)) == ("s1", "ܘܐܡܪ. ")
    expected = {name: SAID[name] for name in ("headword", "category", "aspect", "person")}
    assert next(text.words()).labels == (Label(Analysis.of(expected), Status.DRAFT),)
    with pytest.raises(NuharaError, match="line 1: a line of CoNLL-U has 10 columns"):
        read_documents(saved(tmp_path, "a.conllu", lines[1]))


def test_text_fabric_loads_the_export(tmp_path):
    write_documents([story()], tmp_path / "out", format="text-fabric")
    api = FabricCore(locations=str(tmp_path / "out"), silent="deep").loadAll(silent="deep")
    assert api.F.status.v(2) == "suggested"
    assert api.F.headword.v(3) == "ܡܠܟܐ"
    assert api.T.sectionFromNode(4) == (story().title, "Book 1/2")
    assert api.T.text(api.F.otype.s("text")[0]) == text_of(story()).removeprefix(story().before)
    [again] = out_and_in(read_pasted("ܐ"), tmp_path, "text-fabric")
    assert forms(again) == [["ܐ"]]
    assert [each.name for each in tmp_path.iterdir()] == ["out"]


def test_text_fabric_never_replaces_a_folder_of_other_files(tmp_path):
    (tmp_path / "out").mkdir()
    thesis = saved(tmp_path / "out", "thesis.txt", "mine")
    with pytest.raises(NuharaError, match="in use for something else"):
        write_documents([story()], tmp_path / "out", format="text-fabric")
    assert thesis.read_text() == "mine"


def test_text_fabric_replaces_an_export_that_a_file_manager_has_shown(tmp_path):
    write_documents([story()], tmp_path / "out", format="text-fabric")
    for name in (".DS_Store", "._word.tf", "desktop.ini"):
        saved(tmp_path / "out", name, "\0")
    assert not read_documents(tmp_path / "out")[0].notices
    write_documents(read_pasted("ܐܡܪ ܠܗ."), tmp_path / "out", format="text-fabric")
    [again] = read_documents(tmp_path / "out")
    assert [word.form for word in again.words()] == ["ܐܡܪ", "ܠܗ"]


def test_losses_are_told_only_where_there_are_some(tmp_path):
    [edition], shared = read_pasted(tei("<p>ܐܡܪ</p>")), story()
    next(shared.words()).labels += (Label(SAID, annotator="Bar"),)
    assert losses([shared], tmp_path / "a.csv") == losses([edition], tmp_path / "a.xml") == []
    assert "header and markup" in losses([edition], tmp_path / "a.csv")[0]
    assert "one analysis per word" in losses([shared], tmp_path / "a.xml")[0]
    assert "control characters" in losses(read_pasted("ܐ\fܒ"), tmp_path / "a.xml")[0]
    assert "cannot be imported" in losses([shared], tmp_path / "a.html")[0]


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("a.odt", None, "does not say which format"),
        ("a", "textfabric", "closest is 'text-fabric'"),
        ("missing/a.xlsx", None, "could not be written"),
        ("missing/a", "text-fabric", "could not be written"),
    ],
)
def test_a_bad_destination_is_explained(tmp_path, name, format, message):
    with pytest.raises(NuharaError, match=message):
        write_documents([story()], tmp_path / name, format=format)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["out.csv", "out.conllu"])
def test_files_with_byte_order_marks_can_be_joined_end_to_end(tmp_path, name):
    texts, joined = [story(), *read_pasted("ܫܠܡܐ ܠܟ.")], ""
    for text in texts:
        write_documents([text], tmp_path / name)
        joined += "\ufeff" + (tmp_path / name).read_text(encoding="utf-8-sig")
    again = read_documents(saved(tmp_path, name, joined))
    assert list(map(content, again)) == list(map(content, texts))


def test_a_blank_line_inside_a_conllu_sentence_is_named(tmp_path):
    rows = [f"{number}\tܡܠܟܐ" + "\t_" * 8 for number in (1, 2)]
    with pytest.raises(NuharaError, match=r"line 3: .* none inside one"):
        read_documents(saved(tmp_path, "spaced.conllu", "\n\n".join(rows)))


def test_blank_lines_at_the_end_of_a_datasets_files_make_no_difference(tmp_path):
    write_documents([story()], tmp_path / "out", format="text-fabric")
    for file in (tmp_path / "out").iterdir():
        file.write_bytes(file.read_bytes().replace(b"Format=1", b"Format=1 ") + b"\n\n")
    assert content(read_documents(tmp_path / "out")[0]) == content(story())
