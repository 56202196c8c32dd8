from dataclasses import replace

import pytest

from nuhara.corpus.worksheet import THESIS, Propagation
from nuhara.errors import NuharaError
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.study.design.conditions import BOTH, ON, cross, lens_options, practice_conditions
from nuhara.study.design.counterbalancing import Order
from nuhara.study.design.design import Design, Selection
from nuhara.study.design.design_file import (
    design_source,
    parse_design,
    read_design,
    with_defaults,
    write_design,
)
from nuhara.study.design.surveys import asked, faults
from tests.study.builders import design


def test_the_default_is_the_published_design():
    published = parse_design("format = 2")
    assert published == Design()
    assert published.selection is Selection.CLAUSES
    levels = (25, 36, 47, 58, 68, 79, 90)
    expected = ["none", *(f"{level}{cp}" for level in levels for cp in ("", "+cp")), "100"]
    assert list(map(str, published.conditions)) == expected
    assert (published.practice, published.main) == (4, 30)
    assert list(map(str, published.extra_conditions)) == ["90+cp"]
    assert list(map(str, practice_conditions(published.conditions, 4)))[:2] == ["none", "58+cp"]
    for options in map(lens_options, published.conditions):
        assert replace(options, suggestions=True, propagation=Propagation.LINKS) == THESIS


@pytest.mark.parametrize("source", ["", "format = 1"])
def test_a_design_of_the_first_format_still_takes_the_first_sentences(source):
    first = parse_design(source)
    assert first == replace(Design(), selection=Selection.FIRST)
    assert parse_design(design_source(first)) == first


def test_aids_cross_into_conditions_that_differ_and_all_get_practice():
    crossed = cross((None, 90), ON, {"ranked": BOTH, "root": ON}, (None, 60))
    assert list(map(str, crossed)) == [
        *("none+root", "none+root+dict60", "90+cp+root", "90+cp+root+dict60"),
        *("90+cp+ranked+root", "90+cp+ranked+root+dict60"),
    ]
    assert set(practice_conditions(crossed, 5)[1:]) == set(crossed[2:])
    assert (lens_options(crossed[-1]).ranked, lens_options(crossed[2]).ranked) == (True, False)


def test_a_design_comes_back_from_its_file_in_a_folder_that_has_moved(tmp_path):
    home = tmp_path / "a"
    home.mkdir()
    files = {"gold": home / "g.tsv", "training": (home / "data" / "t.tsv",)}
    made = design("none", "70+cp+dict40", order=Order.WILLIAMS, title='"ܐ"\\', seed=9, **files)
    made = with_defaults(made, syriac_scheme())
    write_design(made, home / "d.toml")
    assert read_design(home / "d.toml") == made
    moved = home.rename(tmp_path / "b")
    assert read_design(moved / "d.toml").training == (moved / "data" / "t.tsv",)


def test_a_design_as_notepad_saves_it(tmp_path):
    path = tmp_path / "d.toml"
    path.write_bytes('\ufeff[conditions]\r\nmain = ["None", 50, "50 + CP"]\r\n'.encode())
    assert list(map(str, read_design(path).conditions)) == ["none", "50", "50+cp"]
    path.write_bytes(b"")
    with pytest.raises(NuharaError, match="is empty"):
        read_design(path)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("format = 3", "newer Nuhara"),
        ("title = “x”", "not valid TOML.*line 1"),
        ("[sentences]\nmian = 3", r"\[sentences\].*'mian'.*'main'"),
        ("[sentences]\nmain = 0", "from 1 to 2,000"),
        ('[sentences]\nmain = "3"', "whole number"),
        ("seed = -1", "seed -1"),
        ('[conditions]\nmain = ["none+cp"]', "not a condition"),
        ('[conditions]\nmain = ["100+cp"]', "Write 100"),
        ("[conditions]\nmain = [50, 50]", "50 twice"),
        ("[conditions]\nmain = []", "0 conditions"),
        ('[[exit]]\nid = "a"\ntext = "?"\nkind = "scale"', "exit survey, question 1.*two options"),
        ('[[exit]]\nid = "a"\ntext = "?"\nfollows = "a"', "not an earlier question"),
    ],
)
def test_mistakes_in_a_design_are_named(source, message):
    with pytest.raises(NuharaError, match=message):
        parse_design(source)


def test_follow_ups_are_required_only_when_asked_and_numbers_keep_to_their_range():
    survey = with_defaults(Design(), syriac_scheme()).surveys["exit"]
    assert "minutes_unpaused" not in [each.id for each in asked(survey, {"paused": "Yes"})]
    assert "answer" in faults(survey, {"paused": "No"})["minutes_unpaused"]
    for wrong in (-1, 2000, "ten", float("nan")):
        found = faults(survey, {"paused": "No", "minutes_unpaused": wrong})
        assert "from 0 to 1440" in found["minutes_unpaused"]
    found = faults(survey, {"paused": "No", "minutes_unpaused": 0, "own_accuracy": 6})
    assert "minutes_unpaused" not in found
    assert "choose" in found["own_accuracy"]
