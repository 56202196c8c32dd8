import shutil
import subprocess
import zipfile

import lxml.html
import pytest
from lxml import etree

from nuhara.corpus.formats import limits, losses, read_pasted, write_documents
from nuhara.corpus.page_options import USUAL_TIERS, PageOptions, Script, TranslationPlace
from nuhara.errors import NuharaError
from nuhara.morph.script import has_syriac
from tests.corpus.formats.editions import GLOSSES, NOTE, SOURCE, VARIANT, hymn
from tests.corpus.formats.samples import NAMES, story

W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
LAYOUTS = {
    "facing": PageOptions(notes=True),
    "readers": PageOptions(notes=True, gloss_below=3, translation=TranslationPlace.BENEATH),
    "interlinear": PageOptions(notes=True, tiers=USUAL_TIERS, script=Script.SERTO),
}
CREDITS = (SOURCE.author, SOURCE.edition, SOURCE.licence)
UNSAFE = r'\input{a} #panic("no") *b* <i>]'


def written(path, format="edition", pages=None):
    write_documents([hymn()], path, format=format, glosses=GLOSSES, pages=pages)
    return path


def installed(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def printed_pages(path):
    output = subprocess.check_output([installed("pdftotext"), "-enc", "UTF-8", path, "-"])
    return [" ".join(page.split()) for page in output.decode().split("\f")[:-1]]


def word_parts(path):
    with zipfile.ZipFile(path) as archive:
        names = (name for name in archive.namelist() if name.endswith((".xml", ".rels")))
        return {name.removeprefix("word/"): etree.fromstring(archive.read(name)) for name in names}


def text_of(element):
    return "".join(element.itertext()).replace("\u200e", "").replace("\u200f", "")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_pdf_prints_notes_as_text_and_the_credits_on_every_page(tmp_path, layout):
    text, *_, glossary = printed_pages(written(tmp_path / "a.pdf", None, LAYOUTS[layout]))
    assert UNSAFE in text
    assert "The king spoke" in text
    assert all(each in glossary for each in ("Glossary", "Index of names", GLOSSES.credit))
    assert all(credit in page for credit in CREDITS for page in (text, glossary))


def test_a_word_edition_has_real_footnotes_and_only_styles_that_it_defines(tmp_path):
    parts = word_parts(written(tmp_path / "a.docx", pages=LAYOUTS["facing"]))
    marks = parts["document.xml"].xpath("//w:footnoteReference/@w:id", namespaces=W)
    notes = {each.get(f"{{{W['w']}}}id"): text_of(each).strip() for each in parts["footnotes.xml"]}
    assert [notes[each] for each in marks] == [VARIANT, NOTE]
    used = "//w:pStyle/@w:val | //w:rStyle/@w:val"
    styles = {name for part in parts.values() for name in part.xpath(used, namespaces=W)}
    assert {"Verse", "NumberedProse", "Entry", "Headword", "FootnoteText"} <= styles
    assert styles <= set(parts["styles.xml"].xpath("//@w:styleId", namespaces=W))


@pytest.mark.parametrize("format", ["edition", "docx", "glossary"])
def test_word_is_told_the_direction_of_every_run_and_has_the_credits(tmp_path, format):
    parts = word_parts(written(tmp_path / "a.docx", format))
    runs = [run for part in parts.values() for run in part.xpath("//w:r[w:t]", namespaces=W)]
    assert any(has_syriac(text_of(run)) for run in runs)
    for run in runs:
        if any(map(str.isalnum, text := text_of(run))):
            assert (run.find("w:rPr/w:rtl", W) is not None) == has_syriac(text), text
    assert all(credit in text_of(parts["footer1.xml"]) for credit in CREDITS)


def test_a_web_edition_links_each_note_to_its_word(tmp_path):
    page = lxml.html.parse(written(tmp_path / "a.html", pages=LAYOUTS["facing"])).getroot()
    links = page.xpath("//a[@role='doc-noteref']/@href")
    notes = [page.get_element_by_id(each[1:]) for each in links]
    assert [each.text_content() for each in notes] == [f"1 {VARIANT}", f"2 {NOTE}"]
    assert (notes[1].get("dir"), notes[1].findtext("bdi")) == ("ltr", "ܡܠܟܐ")
    assert page.find_class("facing")[0].find_class("rendering")[0].text == "The king spoke"


@pytest.mark.parametrize("format", ["edition", "html", "glossary"])
def test_a_web_page_has_the_credits_and_the_chosen_script(tmp_path, format):
    pages = PageOptions(script=Script.EAST_SYRIAC)
    page = written(tmp_path / "a.html", format, pages).read_text(encoding="utf-8")
    assert all(credit in page for credit in CREDITS)
    assert "Nuhara East Syriac" in page
    assert "Estrangela" not in page


def test_a_glossarys_counts_stand_outside_its_syriac(tmp_path):
    page = lxml.html.parse(written(tmp_path / "a.html", "glossary"))
    said = page.find(".//h2")
    assert [each.text for each in said.findall("bdi")] == ["ܐܶܡܰܪ", "ܐܡܪ"]
    assert said[-1].text == "4×, 1 unreviewed"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_latex_compiles_after_it_is_moved(tmp_path, layout):
    (home := tmp_path / "home").mkdir()
    written(home / "a.tex", None, LAYOUTS[layout])
    moved = home.rename(tmp_path / "moved")
    command = [installed("xelatex"), "-interaction=batchmode", "-no-shell-escape", "a.tex"]
    subprocess.run(command, cwd=moved, check=True, capture_output=True)
    assert b"Missing character" not in (moved / "a.log").read_bytes()
    text, *_, glossary = printed_pages(moved / "a.pdf")
    assert all(each in text for each in (r'\input{a} #panic("no")', "a---b", "<<c>>"))
    assert all(credit in page for credit in CREDITS for page in (text, glossary))


@pytest.mark.parametrize("extension", ["pdf", "docx", "html", "tex"])
def test_another_task_and_odd_characters_still_make_an_edition(tmp_path, extension):
    text = story()
    text.title = text.sentences[1].label = '"#} \x0c%'
    write_documents([text, text], path := tmp_path / f"a.{extension}", NAMES, "edition")
    assert path.stat().st_size > 3000


def test_only_typeset_files_warn_of_scripts_that_their_fonts_lack(tmp_path):
    text = hymn()
    assert not any("fonts" in each for each in losses([text], tmp_path / "a.pdf"))
    text.sentences[0].words[0].notes = ("In Ethiopic ሰላም",)
    assert any("fonts" in each for each in losses([text], tmp_path / "a.pdf"))
    assert not any("fonts" in each for each in losses([text], tmp_path / "a.docx"))


def test_a_pdf_takes_other_scripts_from_the_computers_fonts(tmp_path):
    if not subprocess.check_output([installed("fc-list"), ":lang=ar"]):
        pytest.skip("no Arabic font is installed")
    text = hymn()
    text.sentences[0].words[0].apparatus = ("In Arabic م",)
    write_documents([text], tmp_path / "a.pdf")
    assert "م" in printed_pages(tmp_path / "a.pdf")[0]


def test_working_notes_stay_out_of_an_edition_but_not_of_an_interlinear_page(tmp_path):
    for format, has_notes in (("edition", False), ("html", True)):
        page = written(tmp_path / "a.html", format).read_text(encoding="utf-8")
        assert ("#panic" in page) == has_notes
        said = losses([hymn()], tmp_path / "a.html", format=format)
        assert any("only if you ask" in each for each in said) != has_notes


def test_prose_has_line_numbers_on_the_web_and_beside_a_translation_in_word(tmp_path):
    [text] = read_pasted("ܐܡܪ ܠܗ ܡܠܟܐ. " * 40)
    text.sentences[0].words[0].translation = "The king said"
    for name in ("a.html", "a.docx"):
        write_documents([text], tmp_path / name, format="edition")
    margins = lxml.html.parse(tmp_path / "a.html").getroot().find_class("margin")
    assert [each.text_content() for each in margins[3:10]] == ["", "5", "", "", "", "", "10"]
    body = word_parts(tmp_path / "a.docx")["document.xml"]
    numbers = body.xpath("//w:r[w:rPr/w:rStyle/@w:val='Citation']", namespaces=W)
    assert list(map(text_of, numbers))[:2] == ["5", "10"]


def test_each_text_begins_a_page_in_word(tmp_path):
    write_documents([hymn(), hymn()], tmp_path / "a.docx", format="edition")
    body = word_parts(tmp_path / "a.docx")["document.xml"]
    assert len(body.xpath("//w:sectPr[w:type/@w:val='nextPage']", namespaces=W)) == 3


def test_a_typeset_glossary_names_every_text_however_many(tmp_path):
    write_documents([hymn()] * 120, tmp_path / "a.pdf", format="glossary")
    assert " ".join(printed_pages(tmp_path / "a.pdf")).count("Author: Aba") == 120


def test_an_interlinear_pdf_has_a_lower_limit_and_no_glosses_in_footnotes(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "INTERLINEAR_PDF_WORDS", 5)
    written(tmp_path / "a.docx", pages=LAYOUTS["interlinear"])
    with pytest.raises(NuharaError, match="at most 5 words"):
        written(tmp_path / "a.pdf", pages=LAYOUTS["interlinear"])
    with pytest.raises(NuharaError, match="gloss-below"):
        written(tmp_path / "a.docx", pages=PageOptions(tiers=USUAL_TIERS, gloss_below=5))


def test_reviewed_words_only_says_when_there_are_none(tmp_path):
    for texts, is_said in (([hymn()], False), (read_pasted("ܐܡܪ ܠܗ."), True)):
        said = losses(texts, tmp_path / "a.pdf", pages=PageOptions(reviewed_only=True))
        assert any("no reviewed word" in each for each in said) == is_said


def test_an_option_that_the_format_lacks_is_refused(tmp_path):
    with pytest.raises(NuharaError, match=r"no option “reviewed-only”.* edition"):
        written(tmp_path / "a.tsv", None, PageOptions(reviewed_only=True))
    assert not list(tmp_path.iterdir())


def test_a_name_that_is_no_kind_of_edition_is_refused(tmp_path):
    with pytest.raises(NuharaError, match=r"cannot be a \.odt"):
        written(tmp_path / "a.odt")


def test_a_glossary_can_be_a_pdf_if_it_is_not_too_long(tmp_path, monkeypatch):
    [page] = printed_pages(written(tmp_path / "a.pdf", "glossary"))
    assert "4×, 1 unreviewed" in page
    monkeypatch.setattr(limits, "TYPESET_WORDS", 5)
    with pytest.raises(NuharaError, match="at most 5 words"):
        written(tmp_path / "b.pdf", "glossary")
