import pytest

from nuhara.corpus.formats import read_pasted, write_documents
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.morph.editorial_signs import BRACKETS, has_lost_letters, is_restored
from nuhara.morph.script import consonants
from tests.corpus.formats.samples import forms, tei

PAIRS = [pair for pairs in BRACKETS.values() for pair in pairs if pair != "()"]


def words_of(text):
    return [word.form for word in read_pasted(text)[0].words()]


@pytest.mark.parametrize("pair", [*PAIRS, ("[[", "]]"), ("<<", ">>")])
def test_brackets_of_every_shape_stay_in_their_word(pair):
    written = [each.format(*pair) for each in ["{}ܟ{}ܬܒܐ", "ܟ{}ܬܒ{}ܐ", "ܟܬܒ{}ܐ{}", "{}ܟܬܒܐ{}"]]
    assert forms(read_pasted(" ".join(written) + ".")[0]) == [written]


@pytest.mark.parametrize("turn", ["|", "||", "/", "*", "[34]", "(34v)", "|34|", "]|["])
def test_the_turn_of_a_line_or_page_does_not_cut_a_word(turn):
    [word] = words_of(f"ܟܬ{turn}ܒܐ")
    assert consonants(word) == "ܟܬܒܐ"
    assert not has_lost_letters(word)


@pytest.mark.parametrize(
    "word",
    ["ܟ[..]ܐ", "ܟ[ ]ܐ", "[...]ܒܐ", "ܟܬ[- - -]", "ܟ[c. 3]ܐ", "ܟ[ܬ..]", "[..ܒ]ܐ", "ܟ[ܬ..ܒ]ܐ", "]ܬܒ["],
)
def test_a_gap_stays_in_the_word_that_it_touches_and_ends_no_sentence(word):
    assert forms(read_pasted(f"ܩܪܐ {word} ܬܘܒ.")[0]) == [["ܩܪܐ", word, "ܬܘܒ"]]
    assert has_lost_letters(word)


def test_round_brackets_and_note_numbers_around_a_word_are_punctuation():
    assert words_of("(ܩܪܐ) ܟܬܒܐ[3] (ܗܢܐ ܬܘܒ) [...] ܗܘ") == ["ܩܪܐ", "ܟܬܒܐ", "ܗܢܐ", "ܬܘܒ", "ܗܘ"]


@pytest.mark.parametrize(
    ("text", "restored"),
    [
        ("ܐ [ܒ ܓ] ܕ", "ܒܓ"),
        ("ܐ [ܒ ܓ.\nܕ] ܗ", "ܒܓܕ"),
        ("ܐ[ܒ ܓ ܕ]ܗ ܘ", "ܓ"),
        ("[ ܐ ] ܒ", "ܐ"),
        ("ܐ ⟨ܒ ܓ.⟩ ܕ", "ܒܓ"),
        ("ܐ [... ܒ ܓ ...] ܕ", "ܒܓ"),
        ("ܐ [ܒ ⸢ܓ ܕ ܗ⸣ ܘ] ܙ", "ܒܓܕܗܘ"),
        ("ܐ [ܒ ܓ ܕ", "ܒ"),
        ("ܐ[\nܒ ܓ\n]ܕ", ""),
    ],
)
def test_each_word_of_a_restored_passage_shows_it_and_the_text_comes_back(tmp_path, text, restored):
    assert "".join(consonants(each) for each in words_of(text) if is_restored(each)) == restored
    write_documents(read_pasted(text), tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == text


def test_a_slash_between_whole_words_parts_them():
    assert words_of("ܟܬܒܐ/ܣܦܪܐ ܩܪܐ*ܘܐܙܠ") == ["ܟܬܒܐ", "ܣܦܪܐ", "ܩܪܐ", "ܘܐܙܠ"]
    assert words_of(tei("<p>ܗܘ/ܗܝ</p>")) == ["ܗܘ", "ܗܝ"]


@pytest.mark.parametrize("turn", ["[p. 4]", "[fol. 12r]", "(f. 3vb)", "[col.7]"])
def test_a_named_page_cuts_no_word_ends_no_sentence_and_attests_nothing(turn):
    assert forms(read_pasted(f"ܩܪܐ {turn} ܟܬ{turn}ܒܐ.")[0]) == [["ܩܪܐ", f"ܟܬ{turn}ܒܐ"]]
    assert consonants(f"ܟܬ{turn}ܒܐ") == "ܟܬܒܐ"
    assert is_restored(f"[ܟܬ]{turn}[ܒܐ]")


@pytest.mark.parametrize("number", ["{} ", "{}. ", "({})\t"])
def test_a_word_goes_on_past_a_bracket_and_the_next_lines_number(number):
    lines = ["ܩܪܐ [ܟܬ-]", "[ܒܐ] ܗܢܐ ܡܠ-", "ܟܐ ܪܒܐ"]
    [text] = read_pasted("\n".join(number.format(n) + line for n, line in enumerate(lines, 1)))
    assert forms(text) == [["ܩܪܐ", "[ܟܬ][ܒܐ]"], ["ܗܢܐ", "ܡܠܟܐ"], ["ܪܒܐ"]]
    assert [sentence.label for sentence in text.sentences] == ["1", "2", "3"]


def test_a_bracket_that_marks_only_its_own_word_is_counted():
    assert "1 bracket that is not closed" in summary_of(read_pasted(f"[{'ܟܬܒܐ ' * 600}ܗܘ]"))[0]
    assert not summary_of(read_pasted("ܐ [ܒ ܓ] ܕ[\nܗ"))
    assert "2 brackets that are not closed" in summary_of(read_pasted("[ܐ ܒ [ܓ] ⟨ܕ ܗ"))[0]
