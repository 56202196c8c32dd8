import os
import random
import shutil
import zipfile
from contextlib import suppress

import pytest

from nuhara.app.cli import main
from nuhara.corpus.formats import read_documents, read_table
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.corpus.formats.manuscript.images import PageImages
from nuhara.corpus.formats.readers import read_files
from nuhara.errors import NuharaError
from nuhara.morph.script import ALPHABET
from tests.corpus.formats.manuscripts import alto, page_xml, write_pages

PAGES = {
    "add_f9v": [
        ("MainZone", ["ܐܡܪ ܡܠܟܐ", "ܠܗ. ܡܠ¬"]),
        ("MainZone", ["ܟܘܬܐ ܪܒܬܐ", "", "ܗܝ"]),
        ("MarginTextZone", ["ܩܪܝܢܐ", "ܕܚܕ"]),
        ("NumberingZone", ["9"]),
    ],
    "add_f10r": [("MainZone", ["ܫܠܡܐ ܠܟ."])],
}
CITED = [
    ("ܐܡܪ", "f. 9v, col. 1, line 1"),
    ("ܡܠܟܐ", "f. 9v, col. 1, line 1"),
    ("ܠܗ", "f. 9v, col. 1, line 2"),
    ("ܡܠܟܘܬܐ", "f. 9v, col. 1, line 2"),
    ("ܪܒܬܐ", "f. 9v, col. 2, line 1"),
    ("ܗܝ", "f. 9v, col. 2, line 3"),
    ("ܫܠܡܐ", "f. 10r, line 1"),
    ("ܠܟ", "f. 10r, line 1"),
]


def cited(text):
    return [(word.form, word.ref) for word in text.words()]


@pytest.mark.parametrize("write", [page_xml, alto])
@pytest.mark.parametrize("given", ["folder", "zip", "files"])
def test_pages_become_one_text_by_folio_and_line(tmp_path, write, given):
    folder = write_pages(tmp_path / "export" / "Add 1" / "page", PAGES, write)
    (folder.parent / "add_f9v.png").write_bytes(b"image")
    paths = {
        "folder": [tmp_path / "export"],
        "zip": [tmp_path / "export.zip"],
        "files": sorted(folder.iterdir()),
    }
    shutil.make_archive(tmp_path / "export", "zip", tmp_path / "export")
    [text] = read_files(paths[given])
    assert (text.title, cited(text)) == ("Add 1", CITED)
    assert [len(each.words) for each in text.sentences] == [3, 5]
    assert [word.notes for word in text.words() if word.notes] == [("ܩܪܝܢܐ ܕܚܕ",)]
    assert [PageImages.decode(text.source).read(page) for page in (0, 1)] == [b"image", None]
    summary = " ".join(summary_of([text]))
    for words in ("2 pages", "2 lines in margins", "1 running title", "1 word broken"):
        assert words in summary
    assert "passed over" not in summary


def test_pages_in_both_formats_are_read_once_in_the_order_of_their_list(tmp_path):
    pages = {"b": [("MainZone", ["ܐܡܪ"])], "a": [("MainZone", ["ܠܗ"])]}
    write_pages(tmp_path / "page", pages)
    write_pages(tmp_path / "alto", pages, alto)
    links = "".join(f'<FLocat x:href="page/{name}.xml"/>' for name in pages)
    mets = f'<mets xmlns:x="http://www.w3.org/1999/xlink">{links}</mets>'
    (tmp_path / "mets.xml").write_text(mets)
    (tmp_path / "letter.txt").write_text("ܫܠܡܐ", encoding="utf-8")
    pages, letter = read_documents(tmp_path)
    assert cited(pages) == [("ܐܡܪ", "p. 1, line 1"), ("ܠܗ", "p. 2, line 1")]
    assert letter.title == "letter"


def test_the_command_reads_one_page_alone(tmp_path):
    folder = write_pages(tmp_path / "pages", PAGES)
    assert main(["annotate", str(folder / "add_f10r.xml"), "-o", str(tmp_path / "out.tsv")]) == 0
    [sentence] = read_table(tmp_path / "out.tsv")
    assert [(word.form, word.ref) for word in sentence.words] == CITED[-2:]


def test_refusals_name_their_cause(tmp_path, monkeypatch):
    with pytest.raises(NuharaError, match="no transcribed lines"):
        read_documents(write_pages(tmp_path / "blank", {"1": [("MainZone", [""])]}))
    with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
        archive.writestr("a.txt", "ܫܠܡܐ")
    with pytest.raises(NuharaError, match="unpack it"):
        read_documents(tmp_path / "texts.zip")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "texts.zip").read_bytes()[:30])
    with pytest.raises(NuharaError, match="damaged"):
        read_documents(tmp_path / "cut.zip")
    monkeypatch.setattr("nuhara.corpus.formats.manuscript.reader.MANUSCRIPT_PAGES", 1)
    with pytest.raises(NuharaError, match="limit of 1 pages"):
        read_documents(write_pages(tmp_path / "long", PAGES))


def test_a_project_from_elsewhere_names_no_image_outside_its_folder(tmp_path):
    (tmp_path / "private.png").write_bytes(b"image")
    (tmp_path / "pages").mkdir()
    names = ["../private.png", str(tmp_path / "private.png")]
    assert [PageImages(str(tmp_path / "pages"), names).read(at) for at in (0, 1)] == [None, None]
    assert PageImages(f"/{tmp_path}", ["private.png"]).read(0) is None


@pytest.mark.skipif(os.name == "nt", reason="No folder there can have this name")
def test_a_network_path_is_known_by_either_slash(tmp_path, monkeypatch):
    (tmp_path / "\\" / "pages").mkdir(parents=True)
    (tmp_path / "\\" / "pages" / "a.png").write_bytes(b"image")
    monkeypatch.chdir(tmp_path)
    assert PageImages("\\/pages", ["a.png"]).read(0) is None


def test_a_damaged_image_in_a_zip_file_counts_as_missing(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "pages.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.png", b"image" * 100)
    content = bytearray(path.read_bytes())
    content[content.index(b"a.png") + len("a.png")] = 0xFF
    path.write_bytes(content)
    assert PageImages(str(path), ["a.png"]).read(0) is None


@pytest.mark.parametrize("seed", range(10))
def test_the_words_that_go_in_come_out_on_their_lines(tmp_path, seed):
    chance = random.Random(seed)

    def line():
        words = ("".join(chance.choices(ALPHABET, k=4)) for _ in range(chance.randrange(4)))
        return " ".join(word + chance.choice(["", "", ".", " ܀"]) for word in words)

    lines = {f"{n}": ["ܐܡܪ", *(line() for _ in range(9))] for n in range(8, 13)}
    pages = {name: [("MainZone", each)] for name, each in lines.items()}
    [text] = read_documents(write_pages(tmp_path, pages, chance.choice([page_xml, alto])))
    assert cited(text) == [
        (word.strip("."), f"p. {name}, line {number}")
        for name, page in lines.items()
        for number, each in enumerate(page, 1)
        for word in each.split()
        if word != "܀"
    ]


@pytest.mark.parametrize("write", [page_xml, alto])
def test_a_spoilt_page_is_read_or_refused(tmp_path, write):
    chance, whole = random.Random(0), write("1.png", PAGES["add_f9v"]).split('"')
    for _ in range(150):
        parts = list(whole)
        for at in chance.sample(range(len(parts)), 3):
            parts[at] = (
                chance.choice(["", "-1", "1e999", "0", "7,", "{", parts[at][::-1]])
                if at % 2 or chance.random() < 0.1
                else parts[at]
            )
        (tmp_path / "1.xml").write_text('"'.join(parts), encoding="utf-8")
        with suppress(NuharaError):
            [text] = read_documents(tmp_path / "1.xml")
            assert all(word.ref for word in text.words())


@pytest.mark.parametrize(
    ("tags", "written", "said"),
    [
        ("supplied {offset:2; length:8;}", "ܐܡ[ܪ] [ܡܠܟܐ] [ܠ]ܗ", "1 restored passage"),
        (
            "unclear {offset:4;length:1} supplied {offset:4;length:4}",
            "ܐܡܪ [⸢ܡ⸣ܠܟܐ] ܠܗ",
            "1 unclear",
        ),
        ("textStyle {offset:5; length:1;strikethrough:true;}", "ܐܡܪ ܡ⟦ܠ⟧ܟܐ ܠܗ", "1 deletion"),
        ("gap {offset:6; length:0;}", "ܐܡܪ ܡܠ[…]ܟܐ ܠܗ", "1 gap"),
        ("person {offset:4; length:4;}", "ܐܡܪ ܡܠܟܐ ܠܗ", "Left out: 1 tag"),
    ],
)
def test_tags_on_letters_become_signs_or_are_counted(tmp_path, tags, written, said):
    page = page_xml("f1r.png", [("MainZone", ["ܐܡܪ ܡܠܟܐ ܠܗ"])])
    tagged = page.replace("<TextLine>", f'<TextLine custom="readingOrder {{index:0;}} {tags}">')
    (path := tmp_path / "f1r.xml").write_text(tagged, encoding="utf-8")
    [text] = read_documents(path)
    assert [word.form for word in text.words()] == written.split()
    assert said in " ".join(summary_of([text]))


@pytest.mark.parametrize(("end", "word"), [("[ܡܠ-]", "[ܡܠ]ܟܐ"), ("ܡܠ-\u200f", "ܡܠܟܐ")])
def test_a_hyphen_before_a_bracket_or_a_hidden_mark_shifts_no_line(tmp_path, end, word):
    [text] = read_documents(write_pages(tmp_path, {"f1r": [("MainZone", [end, "ܟܐ ܪܒܐ"])]}))
    assert cited(text) == [(word, "f. 1r, line 1"), ("ܪܒܐ", "f. 1r, line 2")]


def test_alto_joins_a_word_whose_parts_are_marked_without_a_hyphen(tmp_path):
    page = alto("f1r.png", [("MainZone", ["ܡܠ", "ܟܐ ܪܒܐ"])])
    marked = page.replace('"ܡܠ"', '"ܡܠ" SUBS_TYPE="HypPart1"')
    (path := tmp_path / "f1r.xml").write_text(marked, encoding="utf-8")
    assert [word.form for word in read_documents(path)[0].words()] == ["ܡܠܟܐ", "ܪܒܐ"]
    path.write_bytes(b"")
    with pytest.raises(NuharaError, match="is empty\\. Save"):
        read_documents(path)
