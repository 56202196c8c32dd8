import re
import uuid
import zipfile

import docx
import lxml.html
import pytest

from nuhara.corpus.formats import Gloss, Glosses, read_pasted, write_documents
from nuhara.corpus.formats.pages.edition import FONTS
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.errors import NuharaError
from tests.corpus.formats.samples import story, tei

MEANINGS = {("ܡܠܟܐ", ""): "king", ("ܡܠܟܐ", "2"): "counsel <n>"}
GLOSSES = Glosses(
    lambda values, entry, form: Gloss(MEANINGS.get((values["headword"], entry), ""), entry),
    "By a lexicon.",
)
NOTE = '<script>alert("x")</script> & | \\n'


def written(tmp_path, name, format=None):
    write_documents([story()], tmp_path / name, format=format, glosses=GLOSSES)
    return tmp_path / name


def test_the_web_page_marks_suggestions_and_keeps_notes_as_text(tmp_path):
    page = lxml.html.parse(written(tmp_path, "a.html")).getroot()
    words = page.find_class("word")
    assert ["unreviewed" in word.classes for word in words] == [0, 1, 0, 0, 1, 0]
    assert [each.text for each in words[0]] == [
        "😀 (1) ܘܶܐܡܰܪ",
        "ܘ-ܐܡܪ",
        "ܐܡܪ",
        "verb · peal pf 3 m sg",
    ]
    assert words[1].find_class("tags")[0].text.endswith("?")
    assert [each.text for each in page.find_class("gloss")] == ["counsel <n>", "king"]
    assert NOTE in page.find_class("note")[1].text_content()
    assert page.find_class("legend")[0].text.endswith(GLOSSES.credit)
    assert "; pf = perfect; " in page.findtext(".//footer")
    assert page.find(".//script") is None
    assert page.findtext(".//h1") == story().title


def test_the_word_document_has_a_cell_for_each_word(tmp_path):
    document = docx.Document(written(tmp_path, "a.docx"))
    said, to_him, king, _spare = dict.fromkeys(document.tables[0].rows[0].cells)
    assert said.text.split("\n")[1:] == ["ܘ-ܐܡܪ", "ܐܡܪ", "verb · peal pf 3 m sg"]
    styles = [cell.paragraphs[3].runs[0].style.name for cell in (said, to_him)]
    assert [name == "Unreviewed" for name in styles] == [False, True]
    assert king.text.endswith("counsel <n>")
    assert f"2 {NOTE}" in [paragraph.text for paragraph in document.paragraphs]


def test_the_glossary_is_in_order_and_keeps_homographs_apart(tmp_path):
    with open_sheet(written(tmp_path, "a.csv", "glossary"), ["headword"]) as sheet:
        rows = [(r["headword"], r["gloss"], r["references"]) for _, r in sheet.records()]
    assert rows == [
        ("ܐܡܪ", "", "1:1"),
        ("ܠ", "", "1:1?"),
        ("ܡܠܟܐ", "king", "Book 1/2?"),
        ("ܡܠܟܐ", "counsel <n>", "1:1, p. 2"),
    ]


def test_the_glossary_as_a_page_and_as_a_document(tmp_path):
    page = lxml.html.parse(written(tmp_path, "a.html", "glossary")).getroot().body.text_content()
    paragraphs = docx.Document(written(tmp_path, "a.docx", "glossary")).paragraphs
    for text in (page, "\n".join(each.text for each in paragraphs)):
        assert "counsel <n>" in text
        assert "1×, 1 unreviewed" in text
        assert "Book 1/2?" in text
        assert GLOSSES.credit in text


def test_a_text_with_no_analyses_has_no_glossary(tmp_path):
    with pytest.raises(NuharaError, match="No word has a headword"):
        write_documents(read_pasted("ܐܡܪ"), tmp_path / "a.html", format="glossary")


def test_the_word_document_carries_the_font_that_its_styles_name(tmp_path):
    with zipfile.ZipFile(written(tmp_path, "a.docx")) as archive:
        table, styles = (archive.read(f"word/{n}.xml").decode() for n in ("fontTable", "styles"))
        font = archive.read("word/fonts/font1.odttf")
    family, key = re.search('w:name="(.*?)".*w:fontKey="(.*?)"', table).groups()
    mask = 2 * uuid.UUID(key).bytes[::-1]
    assert (
        bytes(map(int.__xor__, font, mask)) + font[32:]
        == (FONTS / "NuharaEstrangela.ttf").read_bytes()
    )
    assert f'w:cs="{family}"' in styles


@pytest.mark.parametrize(
    ("body", "headings"),
    [
        ('<div n="1"><p>ܐ. ܒ. ܓ.</p></div>', ["1 · 1", "2 · 1", "3 · 1"]),
        ('<pb n="7"/><ab type="verse" n="1">ܐ. ܒ</ab>', ["1, p. 7"]),
    ],
)
def test_a_texts_sentences_are_all_headed_alike(tmp_path, body, headings):
    write_documents(read_pasted(tei(body)), tmp_path / "a.html")
    assert lxml.html.parse(tmp_path / "a.html").xpath("//h2/text()") == headings


@pytest.mark.parametrize("format", ["docx", "glossary"])
def test_markup_and_control_characters_leave_a_word_document_sound(tmp_path, format):
    text, odd = story(), "<w:sectPr> & \x0c\x01"
    text.title = odd
    text.sentences[0].label = odd
    for word in text.words():
        word.ref, word.after, word.notes = odd, odd, (odd,)
    write_documents([text, text], tmp_path / "a.docx", format=format, glosses=GLOSSES)
    document = docx.Document(tmp_path / "a.docx")
    assert len(document.sections) == (2 if format == "docx" else 1)
    assert any("<w:sectPr> &" in paragraph.text for paragraph in document.paragraphs)
