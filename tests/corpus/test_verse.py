import pytest

from nuhara.corpus.citation import in_words
from nuhara.corpus.formats import read_documents, read_pasted
from nuhara.corpus.punctuation import split_opening
from nuhara.corpus.verse import lines_of


@pytest.mark.parametrize(
    ("ref", "is_verse", "said"),
    [
        ("4:2, f. 137v", True, "stanza 4, line 2, folio 137v"),
        ("4 refrain:2", True, "refrain after stanza 4, line 2"),
        ("1, p. f.137v", False, "section 1, folio 137v"),
        ("p. 172, col. b, line 3", False, "page 172, column b, line 3"),
        ("Matthew 3:9", False, "Matthew 3:9"),
        ("", False, ""),
    ],
)
def test_a_reference_is_said_in_words(ref, is_verse, said):
    assert in_words(ref, is_verse=is_verse) == said


@pytest.mark.parametrize(
    ("after", "parts"),
    [(". [", (". ", "[")), ("] (12) ", ("] (12) ", "")), (": «", (": ", "«")), ("» ", ("» ", ""))],
)
def test_only_what_opens_goes_with_the_next_word(after, parts):
    assert split_opening(after) == parts


def test_wrapped_prose_is_not_verse():
    [text] = read_pasted("ܐܡܪ ܡܠܟܐ ܠܗ\nܟܬܒ ܣܦܪܐ. ܐܓܪܬܐ ܠܡܠܟܐ" + " ܪܒܐ" * 20 + "\nܘܩܪܐ.\nܫܠܡܐ\nܠܟ.")
    assert [len(lines_of(each.words)) for each in text.sentences] == [1, 1, 2]


def test_a_hymn_is_cited_by_stanza_and_line(data):
    [hymn] = read_documents(data / "tei" / "259.xml")
    stanza, refrain = (
        [each.words[line.start].ref for line in lines_of(each.words)]
        for each in hymn.sentences[1:3]
    )
    assert stanza == [f"1:{line}" for line in range(1, 13)]
    assert refrain == ["1 refrain:1", "1 refrain:2"]
