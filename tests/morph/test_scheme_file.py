import pytest

from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme_file import find_scheme, read_scheme, shipped_schemes, syriac_scheme

GOOD = """format = 1
name = "greek"
[[field]]
name = "class"
values = ["noun", "verb"]
[[field]]
name = "case"
values = ["genitive", "dative"]
when = [{ class = ["noun"] }]
"""


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "greek.toml"
    path.write_bytes(text.encode(encoding))
    return read_scheme(path)


def test_a_field_shows_when_it_applies_or_has_a_value(tmp_path):
    scheme = read(tmp_path, GOOD)

    def shown(**values):
        return [each.name for each in scheme.applicable(Analysis.of(values))]

    assert shown(**{"class": "verb"}) == ["class"]
    assert shown(**{"class": "noun"}) == shown(case="dative") == ["class", "case"]
    assert not scheme.is_complete(Analysis.of({"case": "dative"}))


def test_a_file_as_notepad_saves_it_reads_the_same(tmp_path):
    saved = read(tmp_path, GOOD.replace("\n", "\r\n"), "utf-8-sig")
    assert saved.fields == read(tmp_path, GOOD).fields
    with pytest.raises(NuharaError, match="UTF-8"):
        read(tmp_path, GOOD, "utf-16")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "newer Nuhara"),
        ('"verb"]', '"verb"', "line"),
        ("values", "valeus", "Did you mean 'values'"),
        ('class = ["noun"]', 'class = ["nuon"]', "Did you mean 'noun'"),
        ('class = ["noun"]', 'clas = ["noun"]', "Did you mean 'class'"),
        ('class = ["noun"]', 'class = "noun"', "texts in quotation marks"),
        ('name = "case"', 'name = "class"', "twice"),
        ('name = "case"', 'name = "status"', "cannot be named"),
        ('name = "greek"', "", "no name"),
        ('name = "greek"', 'name = "greek"\ntarget = "words"', "Did you mean 'word'"),
        ('values = ["noun", "verb"]', "", "needs either values"),
        ('values = ["noun", "verb"]', 'kind = "segment"', "three"),
    ],
)
def test_a_fault_is_named_with_its_cure(tmp_path, old, new, message):
    with pytest.raises(NuharaError, match=rf"greek\.toml.*{message}"):
        read(tmp_path, GOOD.replace(old, new))


def test_the_shipped_tasks_cover_words_spans_and_sentences():
    assert {each.target for each in shipped_schemes().values()} == {"word", "span", "sentence"}
    with pytest.raises(NuharaError, match="syriac, english-pos, named-entities, sentiment"):
        find_scheme("english")


def test_an_abbreviation_that_begins_another_value_is_spelled_out():
    tags = Analysis.of({"category": "particle", "gender": "feminine", "number": "plural"})
    assert syriac_scheme().describe_tags(tags, short=True) == "particle · f pl"
