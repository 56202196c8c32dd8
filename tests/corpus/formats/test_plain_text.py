import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from nuhara.corpus.formats import plain_text, read_documents, read_pasted
from nuhara.corpus.formats.broken_words import HYPHENATED, SPACED
from nuhara.corpus.formats.chunks import whole_texts
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.corpus.formats.tokeniser import tokenise
from nuhara.errors import NuharaError
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.script import consonants, has_syriac
from tests.corpus.formats.samples import NAMES, content, forms, saved, text_of

AWKWARD = st.text("ܐܒܡܪܤ\u0730\u0308\u0640\u200d\u200f\u070f []()<>{}⸢⸣|-.܀܆\n1a😀", max_size=60)


def words_of(text):
    return [word.form for word in tokenise(text)[1]]


@given(st.one_of(AWKWARD, st.text()), st.sampled_from([None, NAMES]))
def test_tokeniser_keeps_every_code_point(text, scheme):
    before, words = tokenise(text, scheme)
    assert before + "".join(word.form + word.after for word in words) == text


@given(AWKWARD)
def test_every_syriac_letter_is_in_a_word(text):
    before, words = tokenise(text)
    assert not has_syriac(before + "".join(word.after for word in words))
    assert all(has_syriac(word.form) for word in words)


@given(AWKWARD, st.integers(1, 9))
def test_where_a_file_is_cut_into_chunks_makes_no_difference(text, size):
    text = f"ܐܡܪ {text}"
    chunks = [text[at : at + size] for at in range(0, len(text), size)]
    [chunked] = whole_texts(plain_text.pieces(chunks, syriac_scheme(), "x", "x"))
    [whole] = whole_texts(plain_text.pieces([text], syriac_scheme(), "x", "x"))
    assert content(chunked) == content(whole)
    assert text_of(chunked) == text or {HYPHENATED, SPACED} & {*+chunked.counts}


def test_vowels_do_not_split_a_word_and_punctuation_stands_apart():
    _, [word] = tokenise("ܡܰܠܟܳܐ\u0701")
    assert (word.form, word.after) == ("ܡܰܠܟܳܐ", "\u0701")


@pytest.mark.parametrize(
    "word", ["[ܗܢܕ]ܘܝܐ", "ܗܢ[ܕܘܝܐ]", "ܗܢـ[ـܕܘـ]ـܝܐ", "ܗܢܕ]ܘܝܐ", "ܗ(ܢ)ܕܘܝܐ", "ܗܢܕ[…]ܘܝܐ"]
)
def test_editorial_brackets_stay_inside_the_word(word):
    assert words_of(f"ܐܡܪ {word} ܠܗ") == ["ܐܡܪ", word, "ܠܗ"]
    assert consonants(word) == "ܗܢܕܘܝܐ"


def test_a_hyphen_joins_only_letters():
    assert words_of("ܒܝܬ-ܠܚܡ ܐ- ܒ -ܓ") == ["ܒܝܬ-ܠܚܡ", "ܐ", "ܒ", "ܓ"]


def test_the_order_of_marks_is_kept_and_does_not_matter_to_matching():
    spellings = ["\u072a\u0308\u0736ܫܐ", "\u072a\u0736\u0308ܫܐ"]
    assert words_of(" ".join(spellings)) == spellings
    assert len(set(map(consonants, spellings))) == 1


def test_letter_shapes_tatweel_and_direction_marks_are_kept_and_ignored():
    spellings = ["ܢܡܘܣܐ", "ܢܡܘ\u0724ܐ", "ܢܡـܘܣܐ", "ܢܡ\u200fܘܣܐ", "ܢ\u200eܡܘ\u061cܣܐ"]
    assert words_of(" ".join(spellings)) == spellings
    assert set(map(consonants, spellings)) == {"ܢܡܘܣܐ"}


def test_stops_and_blank_lines_end_sentences():
    [text] = read_pasted("ܐ. ܒ܀ ܓ܁ ܕ܂ ܗ܆ ܘ:\nܙ [...] ܚ 1.2 ܛ\n\nܝ")
    assert forms(text) == [["ܐ"], ["ܒ"], ["ܓ"], ["ܕ"], ["ܗ", "ܘ", "ܙ", "ܚ", "ܛ"], ["ܝ"]]
    assert [word.ref for word in text.words()][5:] == ["line 1", *["line 2"] * 3, "line 4"]


def test_unpunctuated_verse_is_divided_by_its_lines():
    assert forms(read_pasted("ܐ ܒ\nܓ ܕ\n")[0]) == [["ܐ", "ܒ"], ["ܓ", "ܕ"]]
    assert forms(read_pasted("ܐ.\n" + "ܐ ܒ ܓ\n" * 100 + ".")[0])[1:] == [["ܐ", "ܒ", "ܓ"]] * 100


def test_another_scheme_reads_another_script():
    [text] = read_pasted("Dr. Payne Smith didn't pay 1,000.50. Why? Café-goers do!", NAMES)
    assert forms(text) == [
        ["Dr", "Payne", "Smith", "didn't", "pay", "1,000.50"],
        ["Why"],
        ["Café-goers", "do"],
    ]


def test_windows_line_ends_and_a_byte_order_mark_change_nothing(tmp_path):
    [clean] = read_documents(saved(tmp_path, "a.txt", "ܐܡܪ\nܠܗ.\n\nܛܒ"))
    [windows] = read_documents(saved(tmp_path, "a.TXT", "\ufeffܐܡܪ\r\nܠܗ.\r\n\r\nܛܒ"))
    assert content(windows) == content(clean)


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.txt", "no such script", "a.txt has no Syriac words"),
        ("a.txt", "", "no Syriac words"),
        ("a.txt", "é ܐ".encode("cp1252", "replace"), "not UTF-8"),
        ("a.txt", "ܐ ܒ".encode("utf-16-le"), "not plain UTF-8"),
        ("a.txt", "ܐ" * 300_000, "longer than the limit"),
        ("a.pdf", "%PDF", "Save it as .docx or .txt"),
        ("a.docx", "ܐܡܪ", "not really a .docx"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_files_are_explained(tmp_path, name, contents, message):
    with pytest.raises(NuharaError, match=message):
        read_documents(saved(tmp_path, name, contents))


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(NuharaError, match=r"gone\.xml could not be read"):
        read_documents(tmp_path / "gone.xml")


def test_a_folder_is_read_in_natural_order_past_files_with_no_syriac(tmp_path):
    for name, text in [("10.txt", "ܒ"), ("9.txt", "ܐ"), ("README.md", "Texts"), ("x.png", "")]:
        saved(tmp_path, name, text)
    texts = read_documents(tmp_path)
    assert [text.title for text in texts] == ["9", "10"]
    assert "README.md" in dict(texts[0].skipped_files)


def test_a_word_document_reads_as_it_looks(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("ܐܡܪ ܡܠ")
    paragraph.add_run("ܟ").bold = True
    for markup in [
        "<w:del {}><w:r><w:delText>ܬ</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>ܐ</w:t></w:r></w:ins>",
        '<w:r {}><w:footnoteReference w:id="2"/><w:tab/><w:t>ܠܗ.</w:t></w:r>',
    ]:
        paragraph._p.append(parse_xml(markup.format(nsdecls("w"))))
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "ܫܠܡܐ.", "Peace"
    document.sections[0].header.paragraphs[0].text = "ܪܫܐ"
    document.save(tmp_path / "typed.docx")
    [text] = read_documents(tmp_path / "typed.docx")
    assert forms(text) == [["ܐܡܪ", "ܡܠܟܐ", "ܠܗ"], ["ܫܠܡܐ"]]
    assert (
        summary_of([text])[-1]
        == "Left out: 1 tracked deletion, 1 footnote, 1 page header or footer."
    )


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("He left on Jan. 5 for the U.S. coast. She stayed.", 2),
        ("Ask Dr.\nSmith about it. Then go.", 2),
        ("It sold ink, pens, etc., and paper. It closed.", 2),
        ("It was in Jan.\n\nThen it snowed.", 2),
        ("Was it Jan? It was.", 2),
    ],
)
def test_an_english_abbreviation_ends_no_sentence(text, sentences):
    [document] = read_pasted(text, scheme=NAMES)
    assert len(document.sentences) == sentences


@pytest.mark.parametrize("end", ["", "\n", "\n\n\n", "\n  \n"])
def test_blank_lines_after_unpunctuated_verse_make_no_difference(end):
    [text] = read_pasted("ܐܡܪ ܡܠܟܐ\nܐܙܠ ܠܗ" + end)
    assert forms(text) == [["ܐܡܪ", "ܡܠܟܐ"], ["ܐܙܠ", "ܠܗ"]]


def test_a_word_documents_headings_and_rows_stand_apart_and_hidden_text_is_left_out(tmp_path):
    file = docx.Document()
    file.styles["Heading 1"].element.styleId = "berschrift1"
    file.add_heading("ܬܫܥܝܬܐ", 1)
    file.add_paragraph("ܐܡܪ ").add_run("ܟܣܝܐ").font.hidden = True
    file.add_paragraph().add_run("ܡܠܟܐ").font.hidden = False
    for row, word in zip(file.add_table(2, 2).rows, ["ܫܠܡܐ", "ܠܟ"], strict=True):
        row.cells[0].text, row.cells[1].text = word, "English"
    file.save(tmp_path / "a.docx")
    [text] = read_documents(tmp_path / "a.docx")
    assert forms(text) == [["ܬܫܥܝܬܐ"], ["ܐܡܪ", "ܡܠܟܐ"], ["ܫܠܡܐ"], ["ܠܟ"]]
    assert summary_of([text])[-1] == "Left out: 1 hidden passage."
