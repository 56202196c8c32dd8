import random
from dataclasses import replace

import pytest
from lxml import etree

from nuhara.corpus.document import Metadata, Status
from nuhara.corpus.formats import read_documents, read_pasted, write_documents
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.errors import NuharaError
from nuhara.morph.editorial_signs import has_lost_letters, is_restored
from nuhara.morph.script import consonants
from tests.corpus.formats.samples import content, forms, out_and_in, story, tei, text_of
from tests.corpus.formats.tei_edits import KINDS, analyse_all, edit, source_letters, tags


def read(body):
    return read_pasted(tei(body))[0]


def apparatus(text):
    return {word.form: list(word.apparatus) for word in text.words() if word.apparatus}


def refs(body):
    return [word.ref for word in read(body).words()]


@pytest.mark.parametrize(
    ("markup", "written"),
    [
        ('ܟ<supplied reason="lost">ܬܒܐ ܗܢܐ ܛ</supplied>ܒܐ', "ܟ[ܬܒܐ] [ܗܢܐ] [ܛ]ܒܐ"),
        ('ܟ<supplied reason="omitted">ܬ</supplied>ܒܐ', "ܟ⟨ܬ⟩ܒܐ"),
        ("<unclear>ܟ</unclear>\u0730ܬܒܐ", "⸢ܟ\u0730⸣ܬܒܐ"),
        ("ܟܬ<surplus>ܬ</surplus>ܒܐ", "ܟܬ{ܬ}ܒܐ"),
        ("ܟ<subst>\n<del>ܡ</del>\n<add>ܬ</add>\n</subst>ܒܐ", "ܟ⟪ܬ⟫ܒܐ"),
        ('<del rend="erasure">ܟܬܒܐ ܗܢܐ</del>', "⟦ܟܬܒܐ⟧ ⟦ܗܢܐ⟧"),
        ("<choice><sic>ܟܡܒܐ</sic><corr>ܟܬܒܐ</corr></choice>", "ܟ⟨ܬ⟩ܒܐ"),
        ("<choice><orig>ܟܘܠ</orig><reg>ܟܠ</reg></choice>", "ܟܠ"),
        ("<choice><abbr>ܩܕ</abbr><expan>ܩܕܝܫܐ</expan></choice>", "ܩܕ(ܝܫܐ)"),
        ("<expan>\n <abbr>ܩܕ<am>܏</am></abbr>\n <ex>ܝܫܐ</ex>\n</expan>", "ܩܕ(ܝܫܐ)"),
        ('ܟ<gap quantity="2" unit="character"/>ܐ', "ܟ[..]ܐ"),
        ('ܟܬ<gap extent="unknown" unit="character"/> <gap/>ܢܐ', "ܟܬ[…] […]ܢܐ"),
        ('ܟܬܒܐ<gap quantity="40" unit="character"/>ܗܢܐ', "ܟܬܒܐ [- - -] ܗܢܐ"),
        ('ܗܢܐ <gap/>\n<lb break="no"/>ܒܐ', "ܗܢܐ […]ܒܐ"),
        ('ܟܬ<lb break="no"/><gap/> ܗܢܐ', "ܟܬ[…] ܗܢܐ"),
        ('ܟ<lb break="no"/><gap unit="line"/><lb break="no"/>ܐ', "ܟ[- - -]\nܐ"),
        ('ܟ<supplied>ܬ </supplied>\n<lb break="no"/>ܒܐ', "ܟ[ܬ]ܒܐ"),
        ('ܟܬܒܐ<g type="cross"/>ܗܢܐ<space/>ܛܒ', "ܟܬܒܐ ((cross)) ܗܢܐ vacat ܛܒ"),
        ('ܟܬ<space/>\n<lb break="no"/>ܒܐ', "ܟܬܒܐ"),
        ("ܟܬܒܐ <del>ܗܘ</del> ܗܢܐ", "ܟܬܒܐ ⟦ܗܘ⟧ ܗܢܐ"),
    ],
)
def test_editorial_markup_becomes_the_usual_signs(tmp_path, markup, written):
    text = read(f"<ab>ܩܪܐ {markup} ܬܘܒ</ab>")
    assert text_of(text) == f"ܩܪܐ {written} ܬܘܒ\n"
    [again] = out_and_in([analyse_all(text)], tmp_path, "tei")
    assert content(again) == content(text)
    assert b"<sic>" not in again.source.replace(b"<sic>\xdc\x9f\xdc\xa1", b"")


def test_brackets_typed_into_the_text_count_too():
    text = read("<l>ܩܪܐ [ܟܬܒܐ ܗܢܐ</l><l>ܛܒܐ] ܬܘܒ</l>")
    assert [is_restored(word.form) for word in text.words()] == [False, True, True, True, False]


def test_lost_lines_end_a_sentence_and_damage_neither_word():
    text = read('<ab>ܩܪܐ<gap reason="lost" quantity="3" unit="line"/>ܬܘܒ</ab>')
    assert forms(text) == [["ܩܪܐ"], ["ܬܘܒ"]]
    assert not any(has_lost_letters(word.form) for word in text.words())
    assert apparatus(text) == {"ܩܪܐ": ["A gap in the text: 3 lines, lost."]}


def test_variants_and_notes_stand_beside_their_word():
    text = read(
        """<p><note>At the top.</note>ܩܪܐ. <app><lem wit="#A">ܟܬܒܐ ܗܢܐ</lem>
        <rdgGrp wit="#B #C"><rdg>ܣ<supplied>ܦ</supplied>ܪܐ</rdg></rdgGrp><rdg wit="#D"/>
        <note>Faded in A.</note></app> ܛܒܐ <app><rdg wit="#B" type="addition">ܣܓܝ</rdg></app>.
        <app><rdg wit="#A">ܬܘܒ</rdg><rdg wit="#B">ܐܦ</rdg></app> <anchor xml:id="a"/>ܗܘ
        ܐܙܠ<ptr target="#n"/> <num value="12">ܝܒ</num> <lb n="4"/>ܣܘܦܐ</p>
        <div><note xml:id="n">An endnote.</note>
        <listApp><app from="#a"><lem>ܗܘ</lem><rdg wit="#C">ܗܝ</rdg></app></listApp></div>
        <div type="apparatus"><app loc="4"><rdg resp="Payne">ܚܪܬܐ</rdg></app></div>"""
    )
    assert apparatus(text) == {
        "ܩܪܐ": ["At the top."],
        "ܟܬܒܐ": ["B, C have ܣ[ܦ]ܪܐ for ܟܬܒܐ ܗܢܐ (A)", "D omits ܟܬܒܐ ܗܢܐ (A)", "Faded in A."],
        "ܛܒܐ": ["B adds ܣܓܝ"],
        "ܬܘܒ": ["B has ܐܦ for ܬܘܒ (A)"],
        "ܗܘ": ["C has ܗܝ for ܗܘ"],
        "ܐܙܠ": ["An endnote."],
        "ܝܒ": ["The number 12."],
        "ܣܘܦܐ": ["Payne has ܚܪܬܐ"],
    }
    assert text.size == 9
    assert summary_of([text])[0] == "Read: 6 variant readings, 2 editor's notes."


def test_one_edition_is_read_with_its_translation():
    text = read(
        """<div type="edition" subtype="diplomatic"><ab>ܩܪܐܟܬܒܐ</ab></div>
        <div type="edition" xml:lang="grc"><ab>ἀνέγνω</ab></div>
        <div type="edition"><div type="textpart" n="a"><ab>ܩܪܐ ܟܬܒܐ</ab></div>
          <div type="textpart" n="b"><ab>ܫܠܡ</ab></div></div>
        <div type="translation" xml:lang="en"><div n="b"><p>It is
          <supplied>ended</supplied>.</p></div></div>
        <div type="translation" xml:lang="fr"><p>Fin.</p></div>
        <div type="commentary"><p>On ܫܠܡ.</p></div>"""
    )
    assert forms(text) == [["ܩܪܐ", "ܟܬܒܐ"], ["ܫܠܡ"]]
    assert [word.translation for word in text.words()] == ["", "", "It is [ended]."]
    assert "1 other edition of the same text" in summary_of([text])[1]
    assert "1 further translation" in summary_of([text])[1]


def test_different_texts_and_a_syriac_translation_or_commentary_are_all_read():
    editions = '<div type="edition"><ab>ܩܪܐ ܟܬܒܐ</ab></div><div type="edition"><ab>ܫܠܡ</ab></div>'
    assert read(editions).size == 3
    assert read('<div type="translation">ܩܪܐ</div><div type="commentary">ܫܠܡ</div>').size == 2


def test_verse_is_cited_by_stanza_and_line_and_each_line_has_its_translation():
    text = read(
        """<div n="7"><lg><l xml:id="x">ܐ ܒ</l><l xml:id="y">ܓ ܕ.</l></lg>
        <lg type="refrain"><l>ܗ</l></lg><lg><l>ܘ</l><l type="refrain">ܙ</l></lg>
        <lg n="9"><l>ܚ</l><l n="20">ܛ</l></lg></div>
        <div type="translation"><l corresp="#y">Two</l><l corresp="#x">One</l></div>"""
    )
    assert [word.ref for word in text.words()][1:] == [
        *("7.1:1", "7.1:2", "7.1:2", "7.1 refrain:1", "7.2:1", "7.2 refrain:2", "7.9:19", "7.9:20")
    ]
    assert [word.translation for word in text.words()][:4] == ["One", "", "Two", ""]


def test_each_pagination_is_followed_apart():
    assert refs(
        """<div type="edition" n="urn:cts:x:a.b.c"><div n="2"><div n="2.1"><p>
        <pb ed="#book" n="40"/><pb ed="#ms" n="f.9r"/><cb ed="#ms" n="b"/><lb n="5"/>ܐ <lb/>ܒ
        <pb ed="#book" n="41"/>ܓ <pb ed="#ms" n="9v"/>ܕ
        <pb ed="#old" n="3"/>ܗ</p></div></div></div>"""
    ) == [
        "2.1, p. 40, f. 9r, col. b, line 5",
        "2.1, p. 40, f. 9r, col. b, line 6",
        "2.1, p. 41, f. 9r, col. b, line 6",
        "2.1, p. 41, f. 9v",
        "2.1, book p. 41, f. 9v, old p. 3",
    ]
    assert refs('<p><pb n="3"/><pb n="fol. 2a"/>ܐ<pb n="4"/>ܒ</p>')[1] == "p. 4, f. 2a"


def test_another_programs_tags_are_drafts():
    text = read(
        '<p><w lemma="ܒ" pos="ADP">ܒ</w> <w join="left" lemma="ܟܬܒܐ" pos="NOUN" msd="Number=Sing">'
        'ܟܬܒܐ</w><w lemma="ܩܪܐ" pos="verb">ܩܪܐ</w><w pos="XYZ">ܬܘܒ</w></p>'
    )
    book, verb, unknown = text.words()
    assert (book.form, book.labels[0].status, unknown.labels) == ("ܒܟܬܒܐ", Status.DRAFT, ())
    assert (book.labels[0].analysis["headword"], book.labels[0].analysis["number"]) == (
        *("ܟܬܒܐ", "singular"),
    )
    assert verb.labels[0].analysis["category"] == "verb"
    assert "1 tag that Nuhara does not know" in summary_of([text])[1]


def test_an_emendation_keeps_the_source_and_can_be_emended_again(tmp_path):
    text = read("<p>ܩܪܐ ܟܡܒܐ ܗܢܐ</p>")
    for form in ("ܟܬܒܐ", "ܣܦܪܐ"):
        text.sentences[0].words[1].form = form
        [text] = out_and_in([text], tmp_path, "tei")
        [choice] = etree.fromstring(text.source).iter("{*}choice")
        assert [(etree.QName(each).localname, "".join(each.itertext())) for each in choice] == [
            *(("sic", "ܟܡܒܐ"), ("corr", form))
        ]
        assert apparatus(text) == {form: ["The source has ܟܡܒܐ"]}


def test_dividing_a_word_is_no_emendation(tmp_path):
    text = read("<p>ܘܩܪܐ ܗܢܐ</p>")
    edit(text.sentences[0].words, "split", 0)
    assert b"choice" not in out_and_in([text], tmp_path, "tei")[0].source


HEADER = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
<title>T</title><author><forename>Mar</forename><surname>Aba</surname></author></titleStmt>
<publicationStmt><availability><licence target="https://example.org/free"/></availability>
</publicationStmt><sourceDesc><biblStruct><monogr><editor>A. Reader</editor><title>Texts</title>
<imprint><date>1901</date></imprint></monogr></biblStruct><msDesc><msIdentifier>
<settlement>Edessa</settlement><idno>12</idno></msIdentifier><history><origin>
<origDate notBefore="0500" notAfter="0550"/></origin></history></msDesc></sourceDesc></fileDesc>
</teiHeader><text><body><p>ܩܪܐ</p></body></text></TEI>"""


def test_the_header_gives_author_date_edition_and_licence():
    assert read_pasted(HEADER)[0].metadata == (
        *("Mar Aba", "500–550", "A. Reader, Texts, 1901; Edessa, 12", "https://example.org/free"),
    )


@pytest.mark.parametrize("origin", ["header", "bare", "none", "export"])
def test_edited_metadata_reaches_the_header(tmp_path, origin):
    text = {
        "header": lambda: read_pasted(HEADER)[0],
        "bare": lambda: read("<p>ܐ</p>"),
        "none": story,
        "export": lambda: out_and_in([story()], tmp_path, "tei")[0],
    }[origin]()
    for metadata in [Metadata("A & <B>", "c. 600", "Ed. 1", "CC0"), Metadata(*"abcd")]:
        [text] = out_and_in([replace(text, metadata=metadata)], tmp_path, "tei")
        assert text.metadata == metadata


INSIDE = [
    *("<supplied>{}</supplied>", "<unclear>{}</unclear>", "<hi>{}</hi>", "<add>{}</add>"),
    *("<surplus>ܛ</surplus>{}", "<del>ܛ</del>{}", '<gap quantity="2"/>{}', "{}<gap/>"),
    *("<subst> <del>ܛ</del> <add>{}</add> </subst>", "<app><lem>{}</lem><rdg>ܛ</rdg></app>"),
    *("<choice><sic>ܛ</sic><corr>{}</corr></choice>", "<expan><ex>{}</ex></expan>", "{}", "{}"),
]
BETWEEN = [
    *(" ", " ", ". ", "\n<lb/>", '<pb n="2"/>', "</ab>\n<ab>", '<gap unit="line"/>', "<space/>"),
    *("<note>ܛ</note> ", " <app><rdg>ܛ</rdg></app> ", " <gap/> ", '<g type="cross"/>'),
]


def composed(chance):
    """A simulated edition, and the letters of its words."""
    body, letters = "", []
    for _ in range(chance.randint(1, 6)):
        parts = ["".join(chance.choices("ܐܒܓ", k=2)) for _ in range(chance.randint(1, 3))]
        joint = chance.choice(["", "", '\n<lb break="no"/>'])
        body += joint.join(chance.choice(INSIDE).format(part) for part in parts)
        body += chance.choice(BETWEEN)
        letters.append("".join(parts))
    return f"<ab>{body}</ab>", letters


def test_any_edition_gives_its_words_and_takes_any_edits_with_its_source_kept(tmp_path):
    chance = random.Random(16)
    for _ in range(150):
        body, letters = composed(chance)
        text = first = read(body)
        assert [consonants(word.form) for word in text.words()] == letters, body
        [again] = out_and_in([analyse_all(text)], tmp_path, "tei")
        assert (content(again), apparatus(again)) == (content(text), apparatus(text)), body
        for _ in range(2):
            for kind in chance.choices(KINDS, k=chance.randint(1, 3)):
                words = chance.choice(text.sentences).words
                edit(words, kind, chance.randrange(len(words)))
            [again] = out_and_in([analyse_all(text)], tmp_path, "tei")
            assert forms(again) == forms(text), body
            assert tags(again.source) == tags(first.source), body
            assert source_letters(again.source) == source_letters(first.source), body
            text = again


NAMES = (
    "div lg l p ab app lem rdg rdgGrp choice sic corr abbr expan ex am subst del add gap g space "
    "supplied unclear surplus note w pb cb lb milestone ptr anchor listApp num head text"
)
ATTRIBUTES = {
    "type": ["edition", "translation", "apparatus", "refrain", "verse", "nuhara-1", "addition"],
    "n": ["1", "f.", "²", "9" * 5000, "urn:cts:", " ", "1r"],
    "quantity": ["0", "3", "²", "9" * 5000],
    "unit": ["line", "page", "character", "sentence"],
    "join": ["left", "right", "both"],
    **{name: ["#a", "#", "1", ""] for name in ("target", "corresp", "from", "loc", "wit", "ed")},
    "break": ["no"],
    "part": ["I", "F"],
    "lemma": ["ܐ", "x"],
    "pos": ["noun", "?"],
}


def soup(chance, depth):
    if depth == 0 or chance.random() < 0.3:
        return chance.choice(["ܐܒ", " ", "ܓ. ", "x", "[", "ܕ]", "\n", "<!--c-->", "ܗ-", "<?p?>"])
    name = chance.choice(NAMES.split())
    keys = chance.sample(sorted(ATTRIBUTES), chance.randint(0, 3))
    given = "".join(f' {key}="{chance.choice(ATTRIBUTES[key])}"' for key in keys)
    given += ' xml:id="a"' * (chance.random() < 0.1)
    inside = "".join(soup(chance, depth - 1) for _ in range(chance.randint(0, 3)))
    return f"<{name}{given}>{inside}</{name}>"


def test_disordered_markup_is_read_and_written_or_else_explained(tmp_path):
    chance = random.Random(16)
    for _ in range(300):
        body = "".join(soup(chance, 4) for _ in range(4))
        try:
            text = read(body)
        except NuharaError:
            continue
        [again] = out_and_in([text], tmp_path, "tei")
        if "nuhara-1" not in body:
            letters = [[consonants(word.form) for word in each.words()] for each in (text, again)]
            assert letters[0] == letters[1], body


@pytest.mark.parametrize("tag", ['l type="x"', "w", 'del rend="erasure"', "subst", "note", "lg"])
def test_the_deepest_nesting_allowed_is_read(tag):
    assert read("ܐ " + f"<{tag}>" * 250 + f"</{tag.split()[0]}>" * 250).size == 1


@pytest.mark.parametrize("turn", ["-<lb/>", "¬\n<pb/>\n<lb/>", '¬<lb break="no"/>'])
def test_a_typed_hyphen_before_a_break_joins_its_word_also_in_an_export(tmp_path, turn):
    text = read(f"<p>ܩܪܐ ܟܬ{turn}ܒܐ -<lb/>ܗܢܐ</p>")
    assert forms(text) == [["ܩܪܐ", "ܟܬܒܐ", "ܗܢܐ"]]
    write_documents([text], path := tmp_path / "out.xml")
    assert forms(read_documents(path)[0]) == forms(text)


@pytest.mark.parametrize(
    ("markup", "said"),
    [
        ("<app><lem>ܩܪܐ</lem><rdg>ܚܙܐ</rdg><wit>B</wit></app>", "B has ܚܙܐ for ܩܪܐ"),
        ('<app><lem>ܩܪܐ</lem><witDetail wit="#B">faint</witDetail></app>', "B: faint"),
        ('<app><lem>ܩܪܐ</lem><rdg wit="#B"><lacunaStart/></rdg></app>', "B breaks off here"),
        ('ܩܪܐ <num value="20"><g type="twenty"/></num>', "The number 20 follows."),
        ("<restore><del>ܩܪܐ</del></restore>", "A scribe deleted this, and then let it stand."),
    ],
)
def test_a_note_names_its_witness_and_says_no_more_than_the_markup(markup, said):
    assert apparatus(read(f"<p>{markup} ܟܬܒܐ</p>")) == {"ܩܪܐ": [said]}


def test_included_files_are_said_to_be_unread():
    text = read('<p>ܩܪܐ</p><include xmlns="http://www.w3.org/2001/XInclude" href="2.xml"/>')
    assert "XInclude were not read" in " ".join(summary_of([text]))
