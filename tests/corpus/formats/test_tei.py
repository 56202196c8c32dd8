import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from nuhara.corpus.document import Label, Sentence
from nuhara.corpus.formats import read_documents, read_pasted, write_documents
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.errors import NuharaError
from nuhara.morph.script import LETTER_CLASS, consonants
from tests.corpus.formats.samples import (
    KING,
    content,
    forms,
    out_and_in,
    saved,
    story,
    tei,
    text_of,
)
from tests.corpus.formats.tei_edits import (
    KINDS,
    analyse_all,
    edit,
    source_letters,
    tags,
    without_analyses,
)

EDITION = tei(
    """<div n="3"><head>Chapter three</head><!-- checked -->
      <p>ܐܡܪ ܡܠ
         <lb break="no"/> ܟܐ<note xml:id="n1">ܢܘܗܪܐ</note>ܠܗ<pb n="7"/>ܕ<hi rend="red">ܐܢܐ ܐܢܐ</hi>.
         [ܗܢܕ]ܘܝܐ &amp; 😀 <persName>ܬܐܘܡܐ</persName> ܀</p>
      <lg n="1"><l n="1">ܫܠܡܐ ܠܟ</l>
      <l n="2"><choice><sic>ܡܪܪܝ</sic><corr>ܡܪܝ</corr></choice> <odd>ܛܒܐ</odd></l></lg>
      <ab type="verse" n="9">ܚܕ. ܬܪܝܢ</ab></div>""",
    header="<author>ܐܦܪܝܡ</author>",
)


def edition():
    return read_pasted(EDITION)[0]


def test_only_running_text_is_read_and_the_rest_is_reported():
    text = edition()
    assert forms(text) == [
        ["ܐܡܪ", "ܡܠܟܐ", "ܠܗ", "ܕܐܢܐ", "ܐܢܐ"],
        ["[ܗܢܕ]ܘܝܐ", "ܬܐܘܡܐ"],
        ["ܫܠܡܐ", "ܠܟ", "ܡܪܝ", "ܛܒܐ"],
        ["ܚܕ", "ܬܪܝܢ"],
    ]
    assert "ܐܢܐ. [ܗܢܕ]ܘܝܐ & 😀 ܬܐܘܡܐ ܀\nܫܠܡܐ ܠܟ\nܡܪܝ" in text_of(text)
    assert summary_of([text]) == [
        "Read: 1 correction by the editor, 1 editor's note.",
        "Kept, but not annotated: 1 heading.",
        "Nuhara does not know the markup “odd”, and read what it holds as text.",
    ]


def test_references_follow_divisions_lines_and_pages():
    text = edition()
    refs = list(dict.fromkeys(word.ref for word in text.words()))
    assert refs == ["3", "3, p. 7", "3.1:1, p. 7", "3.1:2, p. 7", "3:9, p. 7"]
    assert text.sentences[-1].label == "3:9"


@pytest.mark.parametrize(
    "body",
    [
        '<p>ܡܠ<lb break="no"/>ܟܐ</p>',
        '<p>ܡܠ-\n<pb break="no"/>\n<lb break="no"/>ܟܐ</p>',
        "<p>ܡܠ<del>ܠ</del><supplied>ܟ</supplied>ܐ</p>",
        "<p>ܡܠ<app><rdg>ܬ</rdg><lem>ܟ</lem></app>ܐ</p>",
        '<l>ܡܠ</l>\n<l><lb break="no"/>ܟܐ</l>',
        '<p><w lemma="x">ܡܠܟܐ</w></p>',
    ],
)
def test_markup_inside_a_word_leaves_one_word_and_survives_export(tmp_path, body):
    [text] = read_pasted(tei(body))
    assert [consonants(word.form) for word in text.words()] == ["ܡܠܟܐ"]
    [again] = out_and_in([analyse_all(text)], tmp_path, "tei")
    assert content(again) == content(text)
    assert without_analyses(again.source) == without_analyses(text.source)


def test_analyses_go_into_the_source_and_exporting_again_changes_nothing(tmp_path):
    text = analyse_all(edition())
    [once] = out_and_in([text], tmp_path, "tei")
    [twice] = out_and_in([once], tmp_path, "tei")
    assert content(once) == content(text)
    assert without_analyses(once.source) == without_analyses(text.source)
    assert twice.source == once.source


def test_a_word_after_an_emoji_gets_its_own_analysis(tmp_path):
    [text] = read_pasted(tei("<p>😀😀 ܐܡܪ 😀ܡܠܟܐ ܠܗ</p>"))
    text.sentences[0].words[1].labels = (Label(KING),)
    root = etree.fromstring(out_and_in([text], tmp_path, "tei")[0].source)
    assert root.xpath("//*[@lemma]/text()") == ["ܡܠܟܐ"]


@pytest.mark.parametrize("fresh", [False, True])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(KINDS), st.integers(0, 3), st.integers(0, 9))))
def test_any_edits_are_written_into_the_source(tmp_path, fresh, edits):
    text = out_and_in([story()], tmp_path, "tei")[0] if fresh else edition()
    for kind, sentence, position in edits:
        words = text.sentences[sentence % len(text.sentences)].words
        edit(words, kind, position % len(words))
    [again] = out_and_in([analyse_all(text)], tmp_path, "tei")
    assert forms(again) == forms(text)
    assert [word.labels for word in again.words()] == [word.labels for word in text.words()]
    assert [word.notes for word in again.words()] == [word.notes for word in text.words()]
    assert "".join(text_of(again).split()) == "".join(text_of(text).split())
    assert tags(again.source) == tags(text.source)
    assert source_letters(again.source) == source_letters(text.source)
    holders = etree.fromstring(again.source).xpath("//*[local-name()='w']/..")
    assert not {etree.QName(each).localname for each in holders} & {"text", "body", "div", "lg"}


def test_the_users_own_sentences_come_back(tmp_path):
    text = edition()
    words = list(text.words())
    text.sentences = [Sentence("first", words[:2]), Sentence("rest", words[2:])]
    assert content(out_and_in([text], tmp_path, "tei")[0]) == content(text)


def test_several_texts_make_a_corpus_with_distinct_ids(tmp_path):
    texts = [analyse_all(edition()), edition(), story()]
    assert list(map(content, out_and_in(texts, tmp_path, "tei"))) == list(map(content, texts))
    ids = etree.parse(tmp_path / "out.xml").xpath("//@xml:id")
    assert len(ids) == len(set(ids)) == 2


def test_a_namespace_prefix_is_followed(tmp_path):
    source = re.sub(r"<(/?)(?=\w)", r"<\1t:", tei("<p>ܡܠܟܐ</p>")).replace("xmlns", "xmlns:t")
    [again] = out_and_in(
        [analyse_all(read_documents(saved(tmp_path, "a.xml", source))[0])], tmp_path, "tei"
    )
    assert etree.fromstring(again.source).findtext(".//{http://www.tei-c.org/ns/1.0}w") == "ܡܠܟܐ"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (EDITION[:-30], r"a.xml, line \d+: the XML is broken or incomplete"),
        ("<html><p>ܐܡܪ</p></html>", "XML but not TEI"),
        (tei("<p>English</p>", "<author>ܐܦܪܝܡ</author>"), "Syriac only in its header"),
        (tei("<p>English<note>ܐܦܪܝܡ</note></p>"), "Syriac only in its notes"),
        (tei("<p>English</p>"), "no Syriac words"),
        ('<!DOCTYPE TEI [<!ENTITY k "ܡܠܟܐ">]>' + tei("<p>ܐ &k;</p>"), "never expanded"),
        (tei("<p>ܐ&nbsp;ܒ</p>"), "line 2, defines or uses entities"),
        (tei("<p>ܐ & ܒ</p>"), "line 2: the XML is broken"),
        (tei("<div>" * 300 + "ܐ" + "</div>" * 300), "exceeds a limit"),
        (tei('<p><w type="nuhara-2">ܐ</w></p>'), "newer Nuhara"),
        (tei('<p><w type="nuhara-1" pos="nuon">ܐ</w></p>'), "line 2: 'nuon' is not a value"),
    ],
    ids=range(11),
)
def test_bad_xml_is_explained(tmp_path, source, message):
    with pytest.raises(NuharaError, match=message):
        read_documents(saved(tmp_path, "a.xml", source))


def test_an_entity_does_not_bring_in_another_file(tmp_path):
    other = saved(tmp_path, "other.txt", "ܪܐܙܐ").as_uri()
    source = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other}">]>' + tei("<p>ܐ &x;</p>")
    with pytest.raises(NuharaError, match="never expanded"):
        read_documents(saved(tmp_path, "a.xml", source))


def test_the_deepest_nesting_allowed_is_read():
    assert forms(read_pasted(tei("<div>" * 250 + "ܐ" + "</div>" * 250))[0]) == [["ܐ"]]


def test_corpus_files_keep_every_letter_in_and_out(data, tmp_path):
    traps = [data / "tei" / f"{name}.xml" for name in (146, 228, 332, 358, 526)]
    for path in traps + random.Random(1).sample(sorted((data / "tei").glob("*.xml")), 12):
        outside_notes = "/*/*[local-name()='text']//text()[not(ancestor::*[local-name()='note'])]"
        expected = re.sub(f"[^{LETTER_CLASS}]", "", "".join(etree.parse(path).xpath(outside_notes)))
        [text] = read_documents(path)
        found = "".join(word.form for word in text.words())
        assert re.sub(f"[^{LETTER_CLASS}]", "", found) == expected, path.name
        write_documents([text], tmp_path / "out.xml")
        written = (tmp_path / "out.xml").read_bytes()
        assert without_analyses(written) == without_analyses(path.read_bytes()), path.name


def test_verses_stay_whole_and_page_breaks_part_words(data):
    [matthew] = read_documents(data / "tei" / "100.xml")
    assert sum(":" in verse.label for verse in matthew.sentences) == 1071
    words = list(read_documents(data / "tei" / "526.xml")[0].words())
    turn = next(at for at, word in enumerate(words) if word.ref.endswith("p. 12"))
    assert words[turn - 1].after == " "
    assert words[turn - 1].ref.endswith("p. 11")
