"""The description of an edition, which every kind of file is made from."""

import random
from pathlib import Path
from unicodedata import combining

import pytest

from nuhara.corpus.document import Flag, Label, Status
from nuhara.corpus.formats import read_documents, read_pasted
from nuhara.corpus.formats.pages.compose import compose
from nuhara.corpus.formats.pages.prose_lines import ProseLines
from nuhara.corpus.formats.pages.rich_text import Style, paragraph, runs
from nuhara.corpus.formats.writers import choose
from nuhara.corpus.page_options import (
    FrequencySource,
    GlossaryOrder,
    PageOptions,
    Script,
    Tier,
    TranslationPlace,
)
from nuhara.errors import NuharaError
from nuhara.morph.script import consonants
from tests.corpus.formats.editions import GLOSSES, NOTE, VARIANT, hymn
from tests.corpus.formats.samples import KING, tei

LONG_LINE = "ܡܠܟܐ " * 8


def described(documents, glosses=GLOSSES, **pages):
    _, options = choose(Path("a.pdf"), glosses=glosses, pages=PageOptions(**pages))
    return compose(map(options.completed, documents), options)


def lines_of(edition):
    return [line for text in edition.texts for block in text.blocks for line in block.lines]


def footnotes(edition):
    return [run.note.text for line in lines_of(edition) for run in line.text.runs if run.note]


def entries(index):
    """With plain spaces."""
    return [
        " | ".join(each.text for each in (head, *forms)).replace("\u00a0", " ")
        for head, forms, _ in index.entries
    ]


def kings(source):
    [text] = read_pasted(source)
    for word in text.words():
        word.labels = (Label(KING),) if word.form == "ܡܠܟܐ" else ()
    return text


def shape(edition):
    return [(b.is_verse, len(b.lines)) for text in edition.texts for b in text.blocks]


def test_verse_keeps_its_stanzas_and_numbers_every_fifth_line():
    edition = described([hymn()])
    assert shape(edition) == [(True, 5), (True, 2), (False, 1)]
    numbers = [line.number and line.number.text for line in lines_of(edition)]
    assert numbers == ["1", None, None, None, "5", "R", None, None]
    assert lines_of(edition)[0].translation.text == "The king spoke"


def test_an_edition_has_the_annotators_notes_only_if_asked():
    assert footnotes(described([hymn()])) == [VARIANT]
    assert footnotes(described([hymn()], notes=True)) == [VARIANT, NOTE]
    passages = described([hymn()], tiers=(Tier.GLOSS,)).texts[0].passages
    assert [note.text for each in passages for _, note in each.notes] == [VARIANT]


def test_a_refrain_of_one_line_is_verse_and_a_heading_has_the_number_that_cites_it():
    stanza = '<lg n="1"><l>ܐܒ ܓܕ</l><l>ܗܘ ܙܚ</l></lg><lg type="refrain"><l>ܛܝ ܟܠ</l></lg>'
    edition = described([kings(tei(f"<div><l>ܡܠܟܐ ܐܒ</l><l>ܓܕ ܗܘ</l></div>{stanza}"))])
    assert shape(edition) == [(True, 2), (True, 2), (True, 1)]
    numbers = [line.number and line.number.text for line in lines_of(edition)]
    assert (numbers[0], numbers[-1]) == ("1", "R")


def test_only_what_is_translated_gives_up_width_and_long_verse_gives_up_less():
    [text] = described([hymn()]).texts
    assert ([each.is_facing for each in text.blocks], text.share) == ([True, False, False], 0.5)
    long = kings(tei(f"<lg>{3 * f'<l>{LONG_LINE}</l>'}</lg>"))
    next(long.words()).translation = "Kings"
    assert 0.6 < described([long]).texts[0].share < 0.7


def test_a_place_is_cited_once_and_a_bare_number_is_no_tag():
    text = kings(tei('<div n="3"><p>ܡܠܟܐ ܡܠܟܐ.</p></div>'))
    next(text.words()).labels = (Label(KING, Status.SUGGESTED),)
    assert entries(described([text]).indexes[0])[0].endswith("emph: 3")


def test_the_publisher_of_a_tei_file_is_credited_with_its_address_and_terms(data):
    texts = [read_documents(data / "tei" / name)[0] for name in ("270.xml", "3.xml")]
    texts[0].sentences[0].words[0].labels = (Label(KING),)
    for tiers in (None, (Tier.TAGS,)):
        edition = described(texts, None, tiers=tiers)
        details = " ".join(each.text for each in edition.texts[1].details)
        wanted = "Digital Syriac Corpus", "syriaccorpus.org/3", "licenses/by/4.0", "E. Walters"
        assert all(each in details for each in wanted)
    wanted = "Beck", "Parisot", "Digital Syriac Corpus · CC BY 4.0"
    assert all(each in edition.index_footer.text for each in wanted)


@pytest.mark.parametrize("vowels", [None, "western"])
@pytest.mark.parametrize(
    "source", ["ܐܒ [ܓܕ ܗܘ ܙܚ] ܛܝ [ܟܠ].", tei("<p>ܐܒ <supplied>ܓܕ ܗܘ ܙܚ</supplied> ܛܝ [ܟܠ].</p>")]
)
def test_a_restored_passage_has_one_pair_of_brackets(source, vowels):
    _, options = choose(Path("a.pdf"), vowels=vowels)
    [line] = lines_of(compose(map(options.completed, read_pasted(source)), options))
    assert "".join(c for c in line.text.text if not combining(c)) == "ܐܒ [ܓܕ ܗܘ ܙܚ] ܛܝ [ܟܠ]."


def test_a_glossary_calls_no_word_a_name_that_is_also_a_common_noun():
    text = kings("ܡܠܟܐ ܡܠܟܐ.")
    next(text.words()).labels = (Label(KING.replace({"noun_type": "proper"})),)
    _, options = choose(Path("a.html"), format="glossary")
    assert entries(*compose([text], options).indexes)[0].startswith("ܡܠܟܐ noun")


def test_fixed_lines_of_prose_keep_every_word_with_its_notes_and_count_on():
    rng = random.Random(3)
    text = kings(" ".join(rng.choices(["ܐܒ", "ܡܠܟܐ", "ܓܕ[ܗ].", "ܘܙܚ 12 a"], k=200)))
    for word in rng.sample(list(text.words()), 30):
        word.apparatus = ("B", "C")
    edition = described([text])
    [whole], prose = lines_of(edition), ProseLines(edition, 30, 15)
    lines = [*prose.of(whole.text, True), *prose.of(whole.text, True)]
    assert "".join(each.text.text for each in lines) == 2 * whole.text.text
    assert sum(bool(run.note) for each in lines for run in each.text.runs) == 120
    assert not any(each.text.runs[0].note or len(each.text.text) > 25 for each in lines)
    numbered = [(at, each.number.text) for at, each in enumerate(lines, 1) if each.number]
    assert numbered == [(at, str(at)) for at in range(5, len(lines) + 1, 5)]


@pytest.mark.parametrize(
    ("source", "blocks", "cited"),
    [
        ("ܐܒ ܓܕ\nܗܘ ܡܠܟܐ.\n\nܐܒ ܓܕ.\nܗܘ ܙܚ.", [(True, 2), (True, 2)], "l. 2"),
        ("ܐܒ ܓܕ. ܗܘ ܙܚ\nܛܝ. ܟܠ ܡܠܟܐ\nܡܢ. ܣܥ.\n\nܐܒ ܓܕ.", [(False, 1), (False, 1)], "§3"),
        (tei('<l>ܐܒ</l><l n="4">ܓܕ</l><l n="5">ܡܠܟܐ.</l>'), [(True, 3)], "5"),
        (tei('<p><pb n="7"/>ܐܒ ܓܕ. <pb n="8"/>ܗܘ ܡܠܟܐ.</p>'), [(False, 1)], "p. 8"),
        (
            tei(
                f'<div n="3"><ab type="verse" n="1">{"ܐܒ " * 12}</ab>'
                f'<ab type="verse" n="2">{"ܓܕ " * 12}ܡܠܟܐ</ab></div>'
            ),
            [(False, 1)],
            "3:2",
        ),
        (tei(f'<div n="1"><p>{"ܐܒ ܓܕ ܗܘ. " * 150}ܡܠܟܐ.</p></div>'), [(False, 1)], "§151"),
    ],
)
def test_the_glossary_cites_by_the_numbers_that_the_text_shows(source, blocks, cited):
    edition = described([kings(source)])
    assert shape(edition) == blocks
    assert entries(edition.indexes[0])[0].endswith(f" {cited}")
    if not cited.startswith("l."):
        numbers = [line.number.text for line in lines_of(edition) if line.number]
        marks = numbers + [r.text for line in lines_of(edition) for r in line.text.runs if r.style]
        assert cited.rpartition(":")[2] in [
            each.replace("\u00a0", " ").strip("[]") for each in marks
        ]


def test_no_word_or_sign_is_lost_however_the_lines_fall():
    rng = random.Random(1)
    afters = [" ", " ", " ", ". ", ".\n", "\n", "\n\n", " ܀ ", ": «", " 12 "]
    for _ in range(60):
        words = [rng.choice(["ܐܒ", "ܓܕ[ܗ]", "ܘܙܚ"]) + rng.choice(afters) for _ in range(60)]
        [text] = read_pasted(source := "".join(words[: rng.randint(1, 60)]))
        for sentence in text.sentences:
            sentence.words[0].translation = sentence.label
        lines = lines_of(described([text]))
        printed = "".join(r.text for line in lines for r in line.text.runs if not r.style)
        assert "".join(printed.split()) == "".join(source.split())
        translated = " ".join(line.translation.text for line in lines).split()
        assert translated == [each.label for each in text.sentences]


def test_the_glossary_has_vowels_gender_conjugations_and_parsed_forms():
    glossary, names = described([hymn()]).indexes
    assert entries(glossary) == [
        "ܐܶܡܰܪ verb peal say; aphel tell | peal pf 3 m sg 1:1; 1:3; refrain:1 | "
        "ܐܘܡܪ aphel pf 3 m sg 1:5?",
        "ܡܰܠܟܳܐ noun m king | emph 1:1; 1:2; 1:3; 1:4; 1:5; … (7×)",
        "ܡܰܠܟܽܘܬܳܐ noun f kingdom | emph p. 9",
    ]
    assert entries(names) == ["ܢܽܘܚ Noah | 1:2; 1:4"]


def test_by_root_the_words_of_one_root_share_a_heading():
    [glossary] = described([hymn()], glossary=GlossaryOrder.ROOT, names=False).indexes
    assert [each.heading.text for each in glossary.entries] == ["√ܐܡܪ", "√ܡܠܟ", "", "√ܢܘܚ"]


def test_headwords_have_the_vowels_that_go_with_the_script():
    glossary, _ = described([hymn()], script=Script.EAST_SYRIAC).indexes
    assert entries(glossary)[1].startswith("ܡܲܠܟܵܐ")


def test_words_that_someone_flagged_are_one_name():
    text = kings("ܡܠܟܐ ܒܪ ܕܝܨܢ.")
    for word in list(text.words())[1:]:
        word.flags = (Flag.NAME,)
    assert entries(described([text]).indexes[1]) == ["ܒܪ ܕܝܨܢ | §1"]


def test_a_readers_edition_glosses_rare_words_and_each_name_once():
    assert footnotes(described([hymn()], gloss_below=3)) == [
        VARIANT,
        "ܢܽܘܚ Noah name",
        "ܡܰܠܟܽܘܬܳܐ kingdom noun f emph",
    ]
    by_testament = described([hymn()], gloss_below=50, frequency_in=FrequencySource.NEW_TESTAMENT)
    assert [consonants(each) for each in footnotes(by_testament) if "name" in each] == ["ܢܘܚ"]
    assert not any("kingdom" in each for each in footnotes(by_testament))
    with pytest.raises(NuharaError, match="Get Meanings"):
        described([hymn()], None, gloss_below=5, frequency_in=FrequencySource.NEW_TESTAMENT)


def test_reviewed_words_only_keeps_the_text_whole_and_the_counts_true():
    text = hymn()
    for word in list(text.words())[2:]:
        word.labels = (Label(word.labels[0].analysis, Status.SUGGESTED),)
    edition = described([text], reviewed_only=True, gloss_below=3)
    assert len(lines_of(edition)) == 8
    assert footnotes(edition) == [VARIANT]
    assert [each.rpartition(" ")[2] for each in entries(*edition.indexes)] == ["1:1", "1:1"]


def test_an_interlinear_edition_has_the_chosen_tiers():
    edition = described([hymn()], tiers=(Tier.GLOSS, Tier.ROOT), translation=TranslationPlace.NONE)
    passages = list(edition.texts[0].passages)
    assert passages[0].columns[1].tiers.lines == ((Tier.ROOT, "ܡܠܟ"), (Tier.GLOSS, "king"))
    assert passages[4].columns[0].tiers.lines[-1] == (Tier.GLOSS, "tell\u00a0?")
    assert not passages[0].translation


def test_several_texts_are_numbered_and_share_a_glossary():
    edition = described([hymn(), kings("ܡܠܟܐ.")])
    assert [each.title.text[:3] for each in edition.texts] == ["[1]", "[2]"]
    assert entries(edition.indexes[1]) == ["ܢܽܘܚ Noah | [1] 1:2; 1:4"]


def test_a_text_with_no_analyses_is_an_edition_with_no_glossary():
    edition = described(read_pasted("ܐܡܪ ܠܗ."))
    assert (edition.indexes, lines_of(edition)[0].text.text) == ([], "ܐܡܪ ܠܗ.")


@pytest.mark.parametrize(
    ("text", "right_to_left"),
    [
        ("ܡܠܟܐ ܪܒܐ is odd.", ["ܡܠܟܐ ܪܒܐ"]),
        ("ܐܒ, ܓܕ (2 times)", ["ܐܒ", "ܓܕ"]),
        ("B has [ܕ]ܫܡܗ and ܡܠܟ[ܐ].", ["[ܕ]ܫܡܗ", "ܡܠܟ[ܐ]"]),
        ("B has [..]ܟܐ (see ܐܒ)", ["[..]ܟܐ", "ܐܒ"]),
        ("ܡܠܟܐ] omitted", ["ܡܠܟܐ"]),
    ],
)
def test_syriac_in_an_english_note_is_a_run_of_its_own(text, right_to_left):
    note = paragraph(text)
    assert (note.is_rtl, note.text) == (False, text)
    assert [run.text for run in note.runs if run.is_rtl] == right_to_left


def test_a_syriac_note_reads_from_the_right_but_for_its_numbers():
    note = paragraph("\u202eܐܬܟܬܒ ܒܫܢܬ 936 ܒܐܘܪܗܝ.")
    assert note.is_rtl
    assert [(run.text, run.is_rtl) for run in note.runs][1:] == [("936", False), (" ܒܐܘܪܗܝ.", True)]


def test_runs_always_spell_their_text():
    rng = random.Random(2)
    for _ in range(500):
        text = "".join(rng.choices("ܐܒ\u0730a1 .,[]()⟨⟩…", k=rng.randint(0, 14)))
        for is_rtl in (False, True):
            made = runs(text, Style.PLAIN, is_rtl=is_rtl)
            assert "".join(run.text for run in made) == text
            assert not any(set(run.text) & set("a1" if run.is_rtl else "ܐܒ") for run in made)
