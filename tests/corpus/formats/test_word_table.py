from dataclasses import replace

import openpyxl
import pytest

from nuhara.corpus.document import Document, Label, Sentence, Status, Word
from nuhara.corpus.formats import read_documents, read_pasted, read_table, write_documents
from nuhara.errors import NuharaError
from nuhara.morph.scheme_file import syriac_scheme
from tests.corpus.formats.samples import KING, NAMES, content, forms, out_and_in, saved, text_of

HEADER = "sentence,word,prefix,stem,suffix,headword,category,status,annotator\n"


@pytest.fixture
def table(tmp_path):
    return lambda rows, header=HEADER: read_documents(saved(tmp_path, "t.csv", header + rows))[0]


def annotators(document):
    return [[label.annotator for label in word.labels] for word in document.words()]


def test_rows_are_empty_drafts_or_complete(table):
    text = table("a,ܡܠܟܐ\na,ܡܠܟܐ,,,,,Noun\na,ܡܰܠܟܳܐ,,ܡܰܠܟܳܐ,,ܡܠܟܐ,noun\nb,ܡܠܟܐ,,,,,noun,suggested")
    assert forms(text) == [["ܡܠܟܐ", "ܡܠܟܐ", "ܡܰܠܟܳܐ"], ["ܡܠܟܐ"]]
    empty, [draft], [complete], [suggested] = (word.labels for word in text.words())
    assert empty == ()
    assert (draft.status, draft.constraints(syriac_scheme())) == ("draft", {"category": "noun"})
    assert (complete.status, complete.analysis["stem"]) == ("accepted", "ܡܠܟܐ")
    assert len(complete.constraints(syriac_scheme())) == 21
    assert suggested.status == "suggested"


@pytest.mark.parametrize(
    ("row", "fixed"),
    [
        ("ܡܠܟܗ,,ܡܠܟܗ", {"prefix": "", "stem": "ܡܠܟܗ", "suffix": ""}),
        ("ܘܡܠܟܗ,,ܡܠܟ", {"prefix": "ܘ", "stem": "ܡܠܟ", "suffix": "ܗ"}),
        ("ܘܡܠܟܗ,ܘ", {"prefix": "ܘ"}),
    ],
)
def test_a_stem_fixes_all_three_segments(table, row, fixed):
    [word] = table(f"1,{row}").words()
    assert word.labels[0].constraints(syriac_scheme()) == fixed


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,ܐ\n1,ܡܠܟܐ,,,,,nuon", "row 3: 'nuon' is not a value of category.*closest is 'noun'"),
        ("1,ܡܠܟܐ,,,,,adj", "closest is 'adjective'"),
        ("1,ܡܠܟܐ,,ܡܠܬܐ", "row 2: the segments .* do not spell the word ܡܠܟܐ"),
        ("1,ܘܡܠܟܐ,,ܡܠܟܐ,,ܡܠܟܐ,noun", "do not spell"),
        ("1,ܡܠܟܐ,ܘ", "do not spell"),
        ("1,ܡܠܟܐ,,malka", "the stem 'malka' is not Syriac"),
        ("1,ܡܠܟܐ,,,,,noun,acepted", "closest is 'accepted'"),
        ("1,,,,,,noun", "row 2: the word is empty"),
        (",ܡܠܟܐ", "row 2: the sentence is empty"),
        ("1,king", "no Syriac words"),
        ("", "no Syriac words"),
        ("1,ܐ,,,,,,,A\n1,ܒ,,,,,,,A\n1,ܐ,,,,,,,B\n1,ܓ,,,,,,,B", "row 4: sentence '1' starts again"),
    ],
)
def test_faults_name_the_row_and_the_cure(table, rows, message):
    with pytest.raises(NuharaError, match=message):
        table(rows)


def test_a_misspelt_column_is_refused_and_an_unrelated_one_reported(table):
    with pytest.raises(NuharaError, match=r"'catagory' looks misspelt\. Rename it 'category'"):
        table("1,ܐ,noun", "sentence,word,catagory\n")
    assert "Meaning" in table("1,ܐ,x", "sentence,word,Meaning\n").notices[0]


def test_a_label_written_once_and_rows_of_punctuation(table):
    text = table("1,(\n,ܐ\n,ܒ\n,܀\n2,ܓ")
    assert (forms(text), text_of(text)) == ([["ܐ", "ܒ"], ["ܓ"]], "( ܐ ܒ ܀ ܓ ")
    assert "2 rows with no Syriac letter, from row 2" in text.notices[0]


@pytest.mark.parametrize("order", ["1A 1B 2A 2B", "1A 2A 1B 2B"])
def test_annotators_runs_merge_wherever_they_stand(table, tmp_path, order):
    rows = [f"{run[0]},{word},,,,,noun,,{run[1]}" for run in order.split() for word in "ܐܒ"]
    text = table("\n".join(rows))
    assert forms(text) == [["ܐ", "ܒ"]] * 2
    assert annotators(text) == [["A", "B"]] * 4
    assert content(out_and_in([text], tmp_path, "tsv")[0]) == content(text)


def test_annotators_who_share_one_run_do_not_double_it(table, tmp_path):
    assert annotators(table("1,ܐ,,,,,noun,,A\n1,ܒ,,,,,noun,,B")) == [["A"], ["B"]]
    twice = [Word("ܡܠܟܐ", labels=(Label(KING, annotator=name),)) for name in "AB"]
    [text] = out_and_in([Document("t", [Sentence("1", twice)])], tmp_path, "csv")
    assert annotators(text) == [["A"], ["B"]]


def test_neighbours_with_one_name_stay_apart(tmp_path):
    text = Document("t", [Sentence("1", [Word("ܐ")]), Sentence("1", [Word("ܒ")])])
    assert list(map(forms, out_and_in([text, text], tmp_path, "tsv"))) == [[["ܐ"], ["ܒ"]]] * 2


def test_csv_has_a_byte_order_mark_that_does_not_come_back(tmp_path):
    write_documents(read_pasted("ܫܠܡܐ"), tmp_path / "peace.csv")
    assert (tmp_path / "peace.csv").read_bytes().startswith(b"\xef\xbb\xbfsentence,word,")
    [text] = read_documents(tmp_path / "peace.csv")
    assert (forms(text), text.notices) == ([["ܫܠܡܐ"]], [])


def test_a_table_is_known_when_pasted_or_saved_as_txt(tmp_path):
    rows = "Sentence\tWord\tCategory\r\n7\tܡܠܟܐ\tnoun\r\n"
    for [text] in (read_pasted(rows), read_documents(saved(tmp_path, "t.txt", rows))):
        assert text.sentences[0].label == "7"
        assert next(text.words()).labels[0].status is Status.DRAFT


def test_a_span_stays_inside_its_sentence(tmp_path):
    path = saved(tmp_path, "t.csv", "sentence,word,kind,length\n1,Mar,person,3\n1,Aprem")
    with pytest.raises(NuharaError, match=r"row 2: the span .* runs past"):
        read_table(path, NAMES)


def test_the_syrnt_folder_has_the_analyses_of_the_table(data):
    books = read_documents(data / "syrnt")
    assert (len(books), books[6].title) == (27, "1 Corinthians")
    verses = [verse for book in books for verse in book.sentences]
    for ours, theirs in zip(verses, read_table(data / "peshitta-nt.tsv"), strict=True):
        assert ours.label == theirs.label
        credited = [(replace(word.labels[0], annotator="SEDRA"),) for word in theirs.words]
        assert [word.labels for word in ours.words] == credited


def test_direction_marks_around_headings_and_tags_make_no_difference(table):
    row = "a,ܡܠܟܐ,,ܡܠܟܐ,,ܡܠܟܐ,noun,corrected,"
    marked = "a,ܡܠܟܐ,\u200f,\u200fܡܠܟܐ,,ܡܠܟܐ,\u200enoun,\u202acorrected\u202c,"
    assert content(table(marked, HEADER.replace(",", ",\u200f"))) == content(table(row))


def test_labels_and_names_that_look_the_same_are_the_same(tmp_path):
    rows = [("Matt 1", "José"), ("Matt\u00a01", "Jose\u0301"), ("Matt 1\u200f", "\u200eJosé")]
    table = "sentence,word,category,annotator\n" + "".join(f"{s},ܐ,noun,{a}\n" for s, a in rows)
    [text] = read_documents(saved(tmp_path, "a.csv", table))
    assert [(each.label, len(each.words)) for each in text.sentences] == [("Matt 1", 3)]
    assert {word.labels[0].annotator for word in text.words()} == {"José"}


def test_one_annotators_words_may_be_in_another_normal_form(tmp_path):
    spellings = {"Ada": "Zoë", "Bar": "Zoe\u0308"}
    runs = (f"1,{form},PERSON,{name}\n1,left,,{name}\n" for name, form in spellings.items())
    path = saved(tmp_path, "a.csv", "sentence,word,kind,annotator\n" + "".join(runs))
    first, _ = read_documents(path, NAMES)[0].words()
    assert [label.annotator for label in first.labels] == ["Ada", "Bar"]


def test_a_second_worksheet_of_words_is_not_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for name in ("Template", "One", "Two"):
        sheet = book.create_sheet(name)
        sheet.append(["Sentence", "Word"])
        if name != "Template":
            sheet.append([name, "ܡܠܟܐ"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(NuharaError, match="worksheets 'One', 'Two', so none was read"):
        read_documents(tmp_path / "a.xlsx")
    del book["One"]
    book.save(tmp_path / "a.xlsx")
    assert read_documents(tmp_path / "a.xlsx")[0].sentences[0].label == "Two"
