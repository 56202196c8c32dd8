import datetime
import os

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nuhara import analyse
from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents, read_pasted
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from tests.corpus.formats.samples import content, forms, saved

CLEAN = "ܐܡܪ ܡܠܟܐ ܠܓܒܪ̈ܐ ܕܢܚܙܘܢ ܟܬܒ̈ܐ ܕܡܕܝܢܬܐ."


@pytest.mark.filterwarnings("ignore:Read")
@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\u0308", "¨"),
        CLEAN.replace("\u0308", " \u0308"),
        CLEAN.replace("ܪ̈", "ܖ̈").replace("ܪ", "ܖ\u0307").replace("ܕ", "ܖ\u0323"),
        CLEAN.replace("ܢܚ", "ܢ-\nܚ"),
    ],
)
def test_another_way_of_typing_gives_the_same_analyses(text):
    def analyses(text):
        return [
            (r["stem"], r["headword"], r["number"], round(r["confidence"], 2))
            for r in analyse(text)
        ]

    assert analyses(text) == analyses(CLEAN)


@settings(derandomize=True)
@given(
    st.lists(st.text("ܐܒܡܠ", min_size=2, max_size=6), min_size=1),
    st.sampled_from(["-\n", "¬ \n ", "\u00ad\r\n", "\u2010\n\n", "-\u200f\n\f"]),
)
def test_words_hyphenated_at_a_lines_end_come_out_whole(words, hyphen):
    [text] = read_pasted(" ".join(word[0] + hyphen + word[1:] for word in words))
    assert forms(text) == [words]
    assert summary_of([text])[0].startswith(f"Read: {len(words)} word")


@pytest.mark.parametrize("text", ["ܐܡܪ -\nܡܠܟܐ", "ܕܟܠܗܘܢ \u0308ܡܠܟܐ", "ܐܡܪܝܢ \u073fܡܛܠ"])
def test_a_dash_or_a_mark_between_two_words_does_not_fuse_them(text):
    assert read_pasted(text)[0].size == 2


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [CLEAN, "sentence\tword\r\n1\tܐܡܪ\r\n"])
def test_utf_16_with_its_mark_reads_as_utf_8(tmp_path, text, encoding):
    [expected] = read_documents(saved(tmp_path, "a.txt", text))
    [read] = read_documents(saved(tmp_path, "a.txt", f"\ufeff{text}".encode(encoding)))
    assert content(read) == content(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "It is empty"),
        ("The king said to the men that they should go.", "right file"),
        (">MR MLK> L<BDWHJ", "ETCBC's transliteration"),
        ("ʾemar malkā l-ʿabdaw", "a transliteration"),
        (")mr mlk) lgbr)", "old font"),
        ("אמר מלכא", "Hebrew script"),
        (CLEAN.encode().decode("cp1252", "replace"), "wrong encoding"),
        (CLEAN.encode("cp1252", "replace"), "question marks"),
        (CLEAN.encode("ascii", "xmlcharrefreplace"), "written as codes"),
        ('[{"text": "ܐܡܪ"}]', "is JSON"),
        ("== ܪܫܐ ==\n[[ܡܠܟܐ]] ܐܡܪ", "is wiki markup"),
        ("<p>ܐܡܪ</p>", "is HTML"),
    ],
)
def test_a_refusal_names_the_true_cause(tmp_path, text, cause):
    with pytest.raises(NuharaError, match=cause) as refusal:
        read_documents(saved(tmp_path, "a.txt", text))
    assert ("font" in str(refusal.value)) == ("font" in cause)


def test_an_editors_double_brackets_are_no_wiki_markup():
    assert read_pasted("ܐܡܪ [[ܡܠ|ܟܐ]] {ܠܗ}")[0].size == 3


def test_text_that_does_not_read_as_syriac_is_noticed():
    assert summary_of(read_pasted(f"{CLEAN} " * 3)) == []
    backwards = "ܐܡܪ ܡܠܟܐ ܠܬܠܡܝܕܘܗܝ ܕܢܐܙܠܘܢ ܠܡܕܝܢܬܐ ܘܢܚܙܘܢ ܠܐܠܗܐ "[::-1] * 2
    assert "reverse order" in summary_of(read_pasted(backwards))[0]


def test_subfolders_are_read_and_each_file_passed_over_is_named(tmp_path):
    (tmp_path / "more").mkdir()
    if os.name != "nt":
        (tmp_path / "more" / "again").symlink_to(tmp_path)
    table = "sentence,word,mine\n1,{},x"
    files = {f"more/{n}.csv": table.format(word) for n, word in enumerate(CLEAN.split())}
    others = {"a.rtf": "", "more/b.odt": "", "c.png": "", "d.xml": "<d/>", ".DS_Store": ""}
    for name, text in (files | others).items():
        saved(tmp_path, name, text)
    assert summary_of(read_documents(tmp_path)) == [
        "2 files passed over (save as .docx or .txt first): a.rtf, more/b.odt.",
        "1 file passed over (not a format that Nuhara reads): c.png.",
        "1 file passed over (XML of a kind that Nuhara does not read): d.xml.",
        "These columns are kept, but are not part of an analysis: mine.",
    ]


def test_note_letters_and_struck_text_are_no_part_of_a_word_documents_words(tmp_path):
    file = docx.Document()
    file.styles.add_style("Mark", 2).font.superscript = True
    paragraph = file.add_paragraph("ܐܡܪ")
    paragraph.add_run("ܒ").font.superscript = True
    paragraph.add_run(" ܣܦܪܐ").font.strike = True
    paragraph.add_run(" ܡܠܟܐ")
    paragraph.add_run("ܓ", "Mark")
    file.save(tmp_path / "a.docx")
    [text] = read_documents(tmp_path / "a.docx")
    assert forms(text) == [["ܐܡܪ", "ܡܠܟܐ"]]
    assert "2 raised note letters, 1 passage that is struck" in summary_of([text])[0]


@pytest.mark.parametrize(
    ("latin", "is_blamed"), [("'emar malko lgabre dnezun", True), ("The king and the men", False)]
)
def test_a_font_is_blamed_only_for_what_is_not_western_prose(tmp_path, latin, is_blamed):
    file = docx.Document()
    file.add_paragraph("ܐܡܪ ").add_run(latin).font.name = "Serto Kharput"
    file.save(tmp_path / "a.docx")
    notices = " ".join(read_documents(tmp_path / "a.docx")[0].notices)
    assert ("font Serto Kharput" in notices) == is_blamed


def test_a_workbooks_labels_are_those_that_were_typed(tmp_path):
    book = openpyxl.Workbook()
    labels = [1.1, 1.1, 2.9, 2.1, datetime.datetime(1900, 1, 1, 2, 5), datetime.time(1, 2, 3)]
    for row in [["sentence", "word"], *([label, "ܐܡܪ"] for label in labels)]:
        book.active.append([None, *row])
    book.active["B3"].number_format = "0.00"
    book.active["B6"].number_format = "h:mm"
    book.save(tmp_path / "a.xlsx")
    [text] = read_documents(tmp_path / "a.xlsx")
    assert [each.label for each in text.sentences] == [
        "1.1",
        "1.10",
        "2.9",
        "2.10",
        "26:5",
        "1:2:3",
    ]


def test_a_text_that_was_stored_in_fragments_does_not_become_a_second_text(tmp_path):
    with Store.create(tmp_path / "a.nuhara") as store:
        editor = Editor(store, "Mary")
        fragments = [Word("ܡܠ", "-\n"), Word("ܟܘܬܐ"), Word("ܕܫ", "-\n"), Word("ܡܝܐ")]
        import_documents(editor, [Document("a", [Sentence("1", fragments)])])
        again = read_documents(saved(tmp_path, "a.txt", "ܡܠ-\nܟܘܬܐ ܕܫ-\nܡܝܐ"))
        assert import_documents(editor, again).new_texts == 0


def test_a_table_whose_stem_has_the_dotless_letter_is_still_read(tmp_path):
    [text] = read_documents(saved(tmp_path, "a.csv", "sentence,word,stem\n1,ܐܡܖ\u0307,ܐܡܖ"))
    assert next(text.words()).labels[0].analysis["stem"] == "ܐܡܪ"
