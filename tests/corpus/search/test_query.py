import fnmatch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nuhara.corpus.document import Flag
from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.editing.notes import set_flag, set_second_analysis, write_note
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import GOLD
from nuhara.corpus.search.string_table import StringTable
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.morph.scheme_file import parse_scheme
from tests.corpus.search.projects import Project, reading

TEXT = "ܐܡܪ ܡܠܟܐ ܠܗ. ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ. ܘܩܪܐ ܡܰܠܟܳܐ ܐܓܪܬܐ."


@given(st.lists(st.text("abc", max_size=6), unique=True), st.text("ab*?", max_size=7))
def test_wildcards_agree_with_the_standard_library(texts, pattern):
    strings = StringTable()
    numbers = strings.number(texts)
    expected = [fnmatch.fnmatchcase(text, pattern) for text in texts]
    assert strings.matching(pattern)[numbers].tolist() == expected


@pytest.mark.parametrize(
    ("query", "places"),
    [
        ("ܡܠܟܐ", [1, 8]),
        ("ܡܶܠܟܳܐ", [1, 8]),
        ("*ܡܠܟܐ", [1, 6, 8]),
        ("؟ܡܠܟܐ", [6]),
        ("*ܪ?", [4, 7]),
        ("ܠܗ|ܟܬܒ", [2, 3]),
        ("*ܐ, form!=*ܡܠܟܐ", [4, 5, 7, 9]),
        ("ܐܡܪ ܡܠܟܐ", [0]),
        ("ܐܡܪ * ܠܗ ܀", [0]),
        ("ܠܗ ܟܬܒ", []),
        ("ܐܓܪܬܐ *", [5]),
        ("king", []),
    ],
)
def test_forms_and_sequences_within_a_sentence(project, query, places):
    project.add(TEXT)
    assert project.found(query) == places


@pytest.mark.parametrize("marks", ["none", "seyame", "all"])
def test_the_order_of_marks_on_a_letter_is_no_difference(project, marks):
    one, other = "ܒ\u072a\u0308\u0736ܐ", "ܒ\u072a\u0736\u0308ܐ"
    project.add(f"{one} {other} ܐܡܪ")
    assert project.found(one, marks) == project.found(other, marks) == [0, 1]


@pytest.mark.parametrize("marks", ["none", "all"])
def test_letter_shapes_and_direction_marks_are_no_difference_and_stay_in_the_text(project, marks):
    spellings = ["ܢܡܘܣܐ", "ܢܡܘ\u0724ܐ", "ܢܡ\u0640ܘܣܐ", "ܢܡ\u200eܘܣܐ", "ܢ\u200fܡܘ\u061cܣܐ"]
    project.add(" ".join(spellings))
    for query in spellings:
        assert [line.match for line in project.lines(query, marks)] == spellings


@pytest.mark.parametrize("marks", ["seyame", "all"])
def test_seyame_matches_wherever_it_stands_and_tells_plural_from_singular(project, marks):
    project.add("ܡ̈ܠܟܐ ܡܠܟ̈ܐ ܡܠܟܐ")
    assert project.found("ܡ̈ܠܟܐ", marks) == project.found("ܡܠܟ̈*", marks) == [0, 1]
    assert project.found("ܡܠܟܐ", marks) == [2]
    assert project.found("ܡܠܟ̈ܐ") == [0, 1, 2]


def test_vowels_count_when_asked_for(project):
    project.add("ܡܰܠܟܳܐ ܡܶܠܟܳܐ ܡܠܟܐ ܡܰܠܟܬܳܐ")
    assert project.found("ܡܰܠܟܳܐ", "all") == project.found("ܡܰܠ?ܐ", "all") == [0]
    assert project.found("ܡܰ*", "all") == [0, 3]
    assert project.found("ܡܰܠܟܳܐ", "seyame") == [0, 1, 2]


@pytest.mark.parametrize(
    ("query", "places"),
    [
        ("category=verb", [0, 3]),
        ("Category=VERB,aspect=pf", [3]),
        ("category=verb,aspect=", [0]),
        ("root=ܡܰܠܟ", [1]),
        ("root=*", [1]),
        ("headword=*ܡܠܟܐ", [1, 8]),
        ("category=verb category=noun", [0]),
        ("status=suggested", [3, 8]),
        ("status=decided", [0, 1]),
        ("status!=none", [0, 1, 3, 5, 8]),
        ("status=draft,category=noun,gender=f", [5]),
        ("confidence<0.9", [8]),
        ("confidence>=90%", [3]),
        ("annotator=Mary", [0, 1, 5]),
        ("annotator=gold", [1]),
        ("category=adjective", []),
        ('annotator="Mar Addai",category=adjective', [1]),
        ("category=particle", []),
        ("status=second,category=particle", [0]),
        ("flag=doubt|foreign", [2, 4]),
        ("flag=note", [7]),
        ("flag=illegible", []),
    ],
)
def test_analyses_people_and_flags(project, query, places):
    project.add(TEXT)
    ids = [word.id for word in project.words()]
    project.suggest(0, "noun", 0.1)
    project.decide(0, "verb")
    project.decide(1, author=GOLD, root="ܡܠܟ")
    project.decide(1)
    project.decide(1, "adjective", author="Mar Addai")
    project.suggest(3, "verb", 0.9, aspect="perfect")
    project.suggest(5)
    correct_words(project.editor, [ids[5]], Correction({"gender": "feminine"}))
    project.suggest(8, "noun", 0.4)
    set_second_analysis(project.editor, ids[0], reading("ܐܡܪ", "particle"))
    set_flag(project.editor, ids[2], Flag.DOUBT, True)
    set_flag(Editor(project.store, "Addai"), ids[4], Flag.FOREIGN, True)
    write_note(project.editor, ids[7], "Or passive?")
    assert project.found(query) == places


@pytest.mark.parametrize(
    ("query", "cure"),
    [
        ("catgory=noun", "'category'"),
        ("category=nuon", "'noun'"),
        ("status=zzz", "suggested"),
        ("confidence=0.5", "confidence<0.5"),
        ("confidence<50", "50%"),
        ("root<ܐ", "with = or !="),
        ('annotator="Mary', "not closed"),
        (" ܀ ", "from 1 to 12"),
        ("* " * 13, "from 1 to 12"),
    ],
)
def test_a_bad_query_names_its_cure(project, query, cure):
    with pytest.raises(NuharaError, match=cure):
        project.search(query)


def test_an_empty_project_has_no_matches(project):
    assert project.lines("*") == project.lines("* * *") == []


def test_another_schemes_fields_are_searched_alike(tmp_path):
    scheme = parse_scheme(
        'format = 1\nname = "pos"\ntitle = "Parts of speech"\ntarget = "word"\ndirection = "ltr"\n'
        '[[field]]\nname = "category"\nvalues = ["NN", "VB"]\nrequired = true\n'
    )
    with Store.create(tmp_path / "english.nuhara", scheme) as store:
        project = Project(store)
        project.add("The king read the letter.")
        project.decide(1, "NN")
        assert project.found("the") == project.found("T*") == [0, 3]
        assert project.found("T*", "all") == project.found("the category=nn") == [0]
        assert project.found("r??d", "all") == [2]
