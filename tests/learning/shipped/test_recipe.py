import shutil

import pytest

from benchmarks.common import new_testament
from benchmarks.outside_bible import Judge
from nuhara.app.cli import main
from nuhara.corpus.formats.text_fabric.etcbc.lexemes import KnownWords, spellings_by_rule
from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, Slot
from nuhara.learning.shipped.etcbc_labels import EtcbcOptions, complete
from nuhara.learning.shipped.pointed_testament import read_testament
from nuhara.learning.shipped.recipe import is_reserved, tei_texts, without_copies
from nuhara.learning.shipped.self_training import AnalysedText, PseudoLabels, read_text
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query, Reading
from nuhara.morph.examples import Example
from nuhara.morph.mark_levels import Marking
from nuhara.morph.model_file import SHIPPED_MODEL, load_model
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.word_list import WordList

SCHEME = syriac_scheme()


def slot(letters, lex, sp, **features):
    blank = Slot._make([""] * len(Slot._fields))
    return blank._replace(g_cons_utf8=letters, lex=lex, sp=sp, **features)


def mapped(word, *known):
    model = WordList()
    [[example]] = complete([[word]], EtcbcOptions([word], KnownWords(known), model), model)
    return [analysis for analysis, _ in example.analyses]


@pytest.mark.parametrize(
    ("cited", "headword"),
    [
        (slot("", "GLJ", "verb"), "ܓܠܐ"),
        (slot("", "QWM", "verb"), "ܩܡ"),
        (slot("", "<LL=", "verb"), "ܥܠ"),
        (slot("", "MLK", "subs", gn="m"), "ܡܠܟܐ"),
        (slot("", "MLKW", "subs", gn="f"), "ܡܠܟܘܬܐ"),
        (slot("", "DXL>", "subs", gn="f"), "ܕܚܠܬܐ"),
        (slot("", "JWNN", "subs", ls="prop"), "ܝܘܢܢ"),
    ],
)
def test_a_lexeme_is_cited_as_this_scheme_cites_it(cited, headword):
    assert spellings_by_rule(cited)[0] == headword


def test_a_new_verb_is_cut_and_tagged_in_this_schemes_way():
    main = slot("ܩܛܠܘ", "QVL", "verb", vs="pa", vo="act", vt="pf", nu="pl", gn="m", ps="third")
    him = slot("ܗܝ", "HJ", "pron", ls="sffx", nu="sg", gn="m", ps="third")
    [analysis] = mapped(EtcbcWord("ܘܩܛܠܘܗܝ", "ܘ", main, him))
    assert [analysis[name] for name in SCHEME.segments] == ["ܘ", "ܩܛܠ", "ܘܗܝ"]
    assert SCHEME.describe_tags(analysis, short=True) == "verb · pael pf 3 m pl · sfx 3 m sg"


def test_a_known_verb_keeps_its_known_headword():
    said = {"stem": "ܨܡ", "headword": "ܨܘܡ", "root": "ܨܡ", "category": "verb"}
    main = slot("ܬܨܘܡ", "YWM", "verb", vs="pe", vo="act", vt="ipf", nu="sg", gn="f", ps="third")
    [analysis] = mapped(EtcbcWord("ܬܨܘܡ", "", main, None), Analysis.of(said))
    assert (analysis["headword"], analysis["root"]) == ("ܨܘܡ", "ܨܡ")


def test_tags_that_cannot_spell_the_word_teach_nothing():
    main = slot("ܩܛܠ", "QVL", "verb", vs="pe", vo="act", vt="ipf", nu="pl", gn="m", ps="third")
    assert mapped(EtcbcWord("ܩܛܠ", "", main, None)) == []


@pytest.fixture(scope="module")
def judge(data):
    return Judge()


def test_the_corpus_is_read_as_written_words_and_nearly_all_are_mapped(judge):
    words = [word for verse in judge.verses[:150] for word in verse]
    options = EtcbcOptions(words, judge.known, WordList()).options
    assert sum(bool(options[word]) for word in words) > 0.9 * len(words)
    for word in words:
        for each in options[word]:
            assert each["prefix"] + each["stem"] + each["suffix"] == word.form


def test_the_public_sources_give_the_pointed_table(data):
    forms = [word.form for book in read_testament(data) for word in book.words()]
    table = [row["word"] for verse in new_testament() for row in verse]
    assert sum(a != b for a, b in zip(forms, table, strict=True)) < 20


def test_reserved_works_stay_out_under_any_name(data, tmp_path):
    for name in ("186.xml", "536.xml", "7.xml", "627.xml", "renamed.xml"):
        shutil.copy(data / "tei" / "40.xml", tmp_path / name)
    shutil.copy(data / "tei" / "41.xml", tmp_path / "unrelated.xml")
    copy, unrelated = tei_texts(tmp_path)
    half = copy[: len(copy) // 2]
    assert list(without_copies([copy, unrelated], [half, []])) == [unrelated]
    assert not any(map(is_reserved, ["127.xml", "137.xml", "70.xml"]))


def test_only_sure_readings_and_recurring_guesses_are_learnt():
    def reading(prefix, stem, probability, guessed):
        values = {"prefix": prefix, "stem": stem, "headword": stem, "category": "noun"}
        return Reading(Analysis.of(values), probability, guessed)

    readings = [
        reading("", "ܡܠܟܐ", 0.9, False),
        reading("", "ܣܦܪܐ", 0.5, False),
        reading("", "ܙܙܙܐ", 0.9, True),
        *(reading(prefix, "ܐܘܣܝܐ", 0.4, True) for prefix in ("", "ܒ", "ܘ")),
    ]
    forms = [each.analysis["prefix"] + each.analysis["stem"] for each in readings]
    rankings = [[[each] for each in readings]]
    [sentence] = PseudoLabels([AnalysedText([forms], rankings, Marking(0, 1.5))]).sentences(0)
    assert [bool(each.labels) for each in sentence] == [True, False, False, True, True, True]
    unpointed = PseudoLabels([AnalysedText([forms], rankings, Marking(0))])
    assert unpointed.sentences(0) == []
    assert [each["headword"] for each in unpointed.words(besides=[])] == ["ܐܘܣܝܐ"]
    assert unpointed.words(besides=[[Example.gold("ܒܐܘܣܝܐ", readings[4].analysis)]]) == []


def test_an_abbreviation_or_a_number_is_not_learnt_as_a_spelling():
    text = [["ܫܢܬ", "\u070fܩܟܓ", "ܐܝܬ\u070fܘ", "ܡܠܟܵܐ"]]
    read = read_text(load_model(), text)._replace(marking=Marking(0, 1.5))
    [sentence] = PseudoLabels([read]).sentences(0)
    assert [bool(each.labels) for each in sentence[1:]] == [False, False, True]
    assert not any(each.headword.isdigit() for each in load_model().lexicon.lexemes)


def test_a_missing_corpus_is_named(tmp_path, capsys):
    assert main(["rebuild", str(tmp_path), "-o", str(tmp_path / "model")]) == 1
    assert "nuhara download syrnt" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_shipped_model_knows_the_little_words_of_later_syriac():
    [rankings] = load_model().analyse([Query(["ܐܘܟܝܬ", "ܘܠܦܘܬ", "ܦܪܘܫܐܝܬ"])])
    categories = [ranking[0].analysis["category"] for ranking in rankings]
    assert categories == ["particle", "particle", "adverb"]


@pytest.mark.parametrize(
    ("text", "place", "wanted"),
    [
        ("ܒܥܝܢܐ ܡܢܟ ܡܪܝ", 0, {"headword": "ܒܥܐ", "suffix": "ܢܐ", "person": "first"}),
        ("ܫܪܝܪܘ ܡܐ ܕܐܡܪܬ", 0, {"headword": "ܫܪܝܪܐ", "suffix_kind": "contraction"}),
        ("ܐܡܪ ܠܝ ܐܝܟܢܘ", 2, {"headword": "ܐܝܟܢܐ", "suffix_kind": "contraction"}),
        ("ܡܝܬ ܒܐܝܪܚ ܬܫܪܝܢ", 2, {"headword": "ܬܫܪܝܢ", "noun_type": "proper"}),
        ("ܐܬܝܠܕ ܒܐܝܪܚ ܐܒ", 2, {"headword": "ܐܒ", "noun_type": "proper"}),
        ("ܗܘܐ ܠܗܘܢ ܐܒ", 2, {"headword": "ܐܒܐ"}),
        ("ܡܘܢ ܐܥܒܕ", 0, {"category": "pronoun"}),
        ("ܚܕܐ ܐܘܣܝܐ", 1, {"root": "ܐܘܣܝܐ", "gender": "feminine"}),
        ("ܓܠܠ̈ܘܗܝ ܕܝܡܐ", 0, {"headword": "ܓܠܐ"}),
    ],
)
def test_the_shipped_model_reads_later_words(text, place, wanted):
    [rankings] = load_model().analyse([Query(text.split())])
    assert {name: rankings[place][0].analysis[name] for name in wanted} == wanted


def test_the_shipped_model_holds_up_outside_the_bible(judge):
    mapped_headwords, _, finite_verbs, _ = (right for *_, right in judge.figures(load_model()))
    assert mapped_headwords > 92.5
    assert finite_verbs > 77
    assert SHIPPED_MODEL.stat().st_size < 11_000_000
