from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nuhara.corpus.formats import limits, read_documents, read_pasted
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.errors import NuharaError
from tests.corpus.formats.samples import forms, saved, text_of

SEEDED = settings(
    derandomize=True, max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
WORDS = st.from_regex("[ܐܒܓܕܡܠܟܪ]([ܐܒܓܕܡܠܟܪ][\u0730\u0308]?){1,4}", fullmatch=True)
CHAPTERS = st.lists(
    st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=2, max_size=3),
    min_size=1,
    max_size=3,
)
# A file's name, its opening, a chapter's opening, a verse, and its end.
LAYOUTS = [
    ("a.usfm", "\\id JHN\n", "\\c {c}\n\\p\n", "\\v {v} {t}\\f + \\ft ܢܘܗܪܐ\\f*\n", ""),
    ("usfm.txt", "\\id JHN\n", "\\c {c} \\s1 ܪܫܐ\n", "\\q1 \\v {v} \\wj {t}\\wj* ", ""),
    (
        "usx.xml",
        '<usx><book code="JHN"/>',
        '<chapter number="{c}"/>',
        '<para style="p"><verse number="{v}"/>{t}<verse eid="x"/></para>',
        "</usx>",
    ),
    (
        "a.osis",
        "<osis>",
        "<title>ܪܫܐ</title>",
        '<verse osisID="John.{c}.{v}">{t}</verse>',
        "</osis>",
    ),
    (
        "osis.xml",
        "<!-- x --><osis><header>ܪܫܐ</header>",
        '<chapter sID="c" osisID="John.{c}"/>',
        '<verse sID="v" osisID="John.{c}.{v}"/>{t}<note>ܢܘܗܪܐ</note><verse eID="v"/>',
        "</osis>",
    ),
    ("lines.txt", "", "Chapter {c}\n\n", "{v} {t}.\n", ""),
    ("running.txt", "", "\nJohn {c}\n", "{v} {t} ", ""),
    ("full.txt", "", "", "1 John {c}:{v}\t{t}\n", ""),
    ("ours.csv", "sentence,word\n", "", "{c}:{v},{t}\n", ""),
    ("levels.csv", "Book;Chapter;Verse;Text\n", "", "John;{c};{v};{t}\n", ""),
    ("named.tsv", "Place\tEnglish\tPeshitta\n", "", "{c}:{v}\tAnd so, he said\t{t}\n", ""),
    ("headless.tsv", "", "", "John\t{c}\t{v}\t{t}\n", ""),
]
every_layout = pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout[0])


def written(layout, chapters):
    _, text, chapter, verse, end = layout
    for c, verses in enumerate(chapters, 1):
        text += chapter.format(c=c)
        text += "".join(verse.format(c=c, v=v, t=" ".join(t)) for v, t in enumerate(verses, 1))
    return text + end


def verses_of(text):
    return {each.label: " ".join(word.form for word in each.words) for each in text.sentences}


@every_layout
@SEEDED
@given(chapters=CHAPTERS, encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_every_verse_comes_out_with_its_words(tmp_path, layout, chapters, encoding):
    [text] = read_documents(saved(tmp_path, layout[0], written(layout, chapters).encode(encoding)))
    assert forms(text) == [verse for verses in chapters for verse in verses]
    refs = [f"{c}:{v}" for c, each in enumerate(chapters, 1) for v in range(1, len(each) + 1)]
    assert [sentence.label.split()[-1] for sentence in text.sentences] == refs


@every_layout
@SEEDED
@given(
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), st.text('\\|*<>/"\n\t ,;:-+1vcfwܐ')))
)
def test_a_damaged_file_is_read_or_explained(tmp_path, layout, edits):
    text = written(layout, [[["ܐܡܪ", "ܠܗ"], ["ܡܠܟܐ"]]] * 2)
    for at, cut, added in edits:
        at %= len(text) + 1
        text = text[:at] + added + text[at + cut :]
    with suppress(NuharaError):
        for document in read_documents(saved(tmp_path, layout[0], text)):
            assert all(sentence.words for sentence in document.sentences)


def test_usfm_gives_books_drafts_and_one_summary():
    book = (
        '\\id {}\n\\h {}\n\\ip ܥܠܬܐ\n\\c 3\n\\d ܕܕܘܝܕ\n\\q1 \\v 1-2 ܘ\\w ܐܡܪ|lemma="ܐܡܪ" '
        'x-gloss="say" strong="G1"\\w* ܠܗ | ܡܪܝܐ\n\\q2 ܒܪܝ\\x - \\xt ܡܬܝ\\x*\n\\v 3ܐܢܬ\n'
    )
    texts = read_pasted(book.format("PSA", "ܡܙܡܘܪܐ") + book.format("PRO", "ܡܬܠܐ"))
    assert [text.title for text in texts] == ["ܡܙܡܘܪܐ", "ܡܬܠܐ"]
    assert text_of(texts[1]) == "ܕܕܘܝܕ\nܘܐܡܪ ܠܗ ¦ ܡܪܝܐ\nܒܪܝ\nܐܢܬ\n"
    said = texts[1].sentences[1].words[0]
    assert (said.ref, said.gloss, said.labels[0].status) == ("3:1-2", "say", "draft")
    assert said.labels[0].analysis["headword"] == "ܐܡܪ"
    read, left_out = summary_of(texts)[:2]
    assert read == "Read: 4 verses, 2 glosses, 2 lemmas as drafts."
    assert "2 introductory passages" in left_out
    assert "2 cross-references" in left_out


@pytest.mark.parametrize("verse", ["\\v\u00a03\u00a0", "\\v 3", "\\v3 ", "\\v ٣\u200f "])
def test_a_verses_number_is_read_however_it_was_typed(tmp_path, verse):
    [text] = read_documents(saved(tmp_path, "a.sfm", f"\\id JHN\n\\c\u00a01\n{verse}ܐܡܪ ܠܗ"))
    assert verses_of(text) == {"JHN 1:3": "ܐܡܪ ܠܗ"}


def test_a_table_of_verses_in_another_script_is_refused_for_that(tmp_path):
    with pytest.raises(NuharaError, match="Hebrew script"):
        read_documents(saved(tmp_path, "a.csv", "ref,text\n1:1,אמר מלכא"))


def test_a_note_that_is_not_closed_takes_no_later_verse():
    [text] = read_pasted("\\id JHN\n\\c 1\n\\p\n\\v 1 ܐܡܪ \\f + \\ft ܢܘܗܪܐ\n\\v 2 ܠܗ\n")
    assert verses_of(text) == {"JHN 1:1": "ܐܡܪ", "JHN 1:2": "ܠܗ"}
    assert "not closed in 1:1" in text.notices[0]


def test_osis_words_that_touch_stay_apart_but_for_a_proclitic():
    [text] = read_pasted(
        '<osis><verse osisID="Matt.1.1 Matt.1.2"><w>ܘ</w><w lemma="strong:G3004 lemma:ܐܡܪ">ܐܡܪ</w>'
        '<w gloss="king">ܡܠܟܐ</w><seg type="x-variant" subType="x-2">ܠܗ</seg></verse></osis>'
    )
    assert verses_of(text) == {"Matt 1:1-2": "ܘܐܡܪ ܡܠܟܐ"}
    said, king = text.words()
    assert (said.labels[0].analysis["headword"], king.gloss) == ("ܐܡܪ", "king")
    assert summary_of([text])[1] == "Left out: 1 variant reading."


@pytest.mark.parametrize("name", ["a.usfm", "a.osis"])
def test_a_bible_past_the_limit_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(limits.BIBLE_BYTES + 1)
    with pytest.raises(NuharaError, match="limit of 200 MB"):
        read_documents(tmp_path / name)


def test_a_chapter_past_the_limit_is_refused():
    with pytest.raises(NuharaError, match="line 2: the chapter is longer"):
        read_pasted("\\id JHN\n\\c 1 \\v 1 " + "ܐ " * limits.USFM_CHAPTER_CHARACTERS)


@pytest.mark.parametrize(
    ("text", "verses"),
    [
        ("1. ܐ\n2. ܒ\n1. ܓ", {"1:1": "ܐ", "1:2": "ܒ", "2:1": "ܓ"}),
        ("(١) ܐ. ܒ\n(٢) ܓ [57] ܕ", {"1": "ܐ ܒ", "2": "ܓ ܕ"}),
        ("ܡܬܝ\n\n¹ܐ ²ܒ", {"0 (1)": "ܡܬܝ", "1": "ܐ", "2": "ܒ"}),
        ("Chapter 4\nܐ 2 ܒ\nPage 7\n3 ܓ", {"4:1": "ܐ", "4:2": "ܒ", "4:3": "ܓ"}),
        ("5 ܐ\nܒ.\n10 ܓ\n15 ܕ.", {"1": "ܐ ܒ", "2": "ܓ ܕ"}),
        ("ܐ 1 ܒ 2 ܓ.", {"1": "ܐ ܒ ܓ"}),
    ],
)
def test_verse_numbers_are_told_from_those_of_lines_pages_and_notes(text, verses):
    [document] = read_pasted(text)
    assert (verses_of(document), text_of(document)) == (verses, text)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.usfm", "\\id JHN\n\\c 1\n\\p\n\\v 1 ܩܪܐ \\add ܟܬܒܐ ܗܢܐ ܛܒܐ\\add* ܬܘܒ"),
        (
            "a.osis",
            '<osis><verse osisID="John.1.1">ܩܪܐ <transChange type="added">ܟܬܒܐ ܗܢܐ ܛܒܐ'
            "</transChange> ܬܘܒ</verse></osis>",
        ),
        ("a.csv", "ref,text\n1:1,ܩܪܐ ⟨ܟܬܒܐ ܗܢܐ\n1:2,ܛܒܐ⟩ ܬܘܒ\n"),
        ("a.tsv", "form\tlemma\nܩܪܐ\n⟨ܟܬܒܐ\nܗܢܐ\nܛܒܐ⟩\nܬܘܒ\n"),
    ],
)
def test_no_added_word_looks_attested(tmp_path, name, source):
    (path := tmp_path / name).write_text(source, encoding="utf-8")
    [text] = read_documents(path)
    assert [word.form for word in text.words()] == ["ܩܪܐ", "⟨ܟܬܒܐ⟩", "⟨ܗܢܐ⟩", "⟨ܛܒܐ⟩", "ܬܘܒ"]


@pytest.mark.parametrize(
    "verse",
    ['<verse osisID="John.1.1">ܩܪܐ</verse>', '<verse sID="John.1.1"/>ܩܪܐ<verse eID="John.1.1"/>'],
)
def test_osis_gives_its_details_and_keeps_a_colophon_out_of_the_last_verse(tmp_path, verse):
    header = "<header><work><creator>Rabbula</creator><rights>CC0</rights></work></header>"
    source = f'<osis>{header}{verse}.<div type="colophon">ܫܠܡ</div></osis>'
    (path := tmp_path / "a.osis").write_text(source, encoding="utf-8")
    [text] = read_documents(path)
    assert [(word.form, word.ref) for word in text.words()] == [("ܩܪܐ", "1:1"), ("ܫܠܡ", "1")]
    assert (text.metadata.author, text.metadata.licence) == ("Rabbula", "CC0")
