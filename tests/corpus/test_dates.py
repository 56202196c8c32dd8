import random

import pytest

from nuhara.corpus.dates import century_name, years_of
from nuhara.corpus.formats.tei.header import source_metadata
from nuhara.corpus.search.subcorpus import CatalogueEntry, Subcorpus
from nuhara.errors import NuharaError


@pytest.mark.parametrize(
    ("date", "years", "centuries"),
    [
        ("343 CE", (343, 343), "4th"),
        ("A.D. 400", (400, 400), "4th"),
        ("c. 330–73", (330, 373), "4th"),
        ("ca. 490-520", (490, 520), "5th–6th"),
        ("between 450 and 500", (450, 500), "5th"),
        ("the 530s", (530, 539), "6th"),
        ("0411-11-05", (411, 411), "5th"),
        ("5th March 1204", (1204, 1204), "13th"),
        ("mid-4th century", (333, 367), "4th"),
        ("Mid-12th century", (1133, 1167), "12th"),
        ("Late 5th/early 6th century CE", (467, 533), "5th–6th"),
        ("Mid 2nd-4th century CE", (133, 400), "2nd–4th"),
        ("3rd to 5th century CE", (200, 500), "3rd–5th"),
        ("Second half of the fifth century CE", (450, 500), "5th"),
        ("last quarter of the 6th c.", (575, 600), "6th"),
        ("end of the third century", (267, 300), "3rd"),
        ("Fifth century(?)", (400, 500), "5th"),
        ("7th century CE (before 659)", (600, 659), "7th"),
        ("6th century (c. 540)", (540, 540), "6th"),
        ("1st half 6th century, I think", (500, 550), "6th"),
        ("after 451, before 520", (451, 520), "5th–6th"),
        ("saec. VI", (500, 600), "6th"),
        ("6-7 cent.", (500, 700), "6th–7th"),
        ("AG 723", (412, 412), "5th"),
        ("AG 723 (411 CE)", (411, 411), "5th"),
        ("300 AH", (912, 912), "10th"),
        ("2nd century BCE", (-200, -100), "2nd BCE"),
    ],
)
def test_a_header_s_date_is_read_as_years(date, years, centuries):
    assert years_of(date) == years
    assert century_name(years_of(date).centuries()) == f"{centuries} century"


@pytest.mark.parametrize(
    ("element", "date", "years"),
    [
        ('from="0330" to="0373">mid-4th century', "mid-4th century (330–373)", (330, 373)),
        ('from="0300" to="0400">4th century', "4th century", (300, 400)),
        ('from="0610" to="0659">before 659', "before 659 (610–659)", (610, 659)),
        ('when="0343">In the persecution', "In the persecution (343)", (343, 343)),
        ('when="0411-11-05">', "411-11-05", (411, 411)),
        ('notBefore="0500" notAfter="0550">', "500–550", (500, 550)),
        ('notAfter="0550">', "until 550", (-9999, 550)),
        (">Uncertain", "Uncertain", None),
    ],
)
def test_a_tei_date_keeps_the_years_of_its_attributes(element, date, years):
    creation = f"<profileDesc><creation><origDate {element}</origDate></creation></profileDesc>"
    assert source_metadata(f"<TEI><teiHeader>{creation}</teiHeader></TEI>".encode()).date == date
    assert years_of(date) == years


@pytest.mark.parametrize("date", ["", "Uncertain", "late", "second edition", "-", "ܫܢܬ"])
def test_other_words_are_no_date(date):
    assert years_of(date) is None


@pytest.mark.parametrize(
    ("date", "possible", "certain"),
    [("300-400", "abd", "ab"), ("4th century", "abd", "ab"), ("340", "bd", ""),
     ("before the 5th century", "abd", "ab"), ("400-", "cd", "c"), ("-338", "ab", "a"),
     ("before 338", "ab", "a"), ("after 400", "cd", "c")],
)  # fmt: skip
def test_a_subcorpus_has_the_texts_that_may_be_or_that_are_of_its_date(date, possible, certain):
    dates = {"a": "337", "b": "mid-4th century", "c": "5th century", "d": "339-450", "e": "Unknown"}
    texts = [CatalogueEntry(0, title, 1, "", each) for title, each in dates.items()]
    for is_certain, titles in [(False, possible), (True, certain)]:
        chosen = filter(Subcorpus(date=date, certain=is_certain).has, texts)
        assert "".join(text.title for text in chosen) == titles


def test_any_mixture_of_such_words_is_read_without_an_error():
    pieces = (
        "0 7 99 1204 123456 ٣ 5th 0th late half of third vi century c. AG AH BC CE before after"
    )
    chance, pieces = random.Random(0), [*pieces.split(), *"-/?( ", "May"]
    for _ in range(3000):
        words = chance.choices(pieces, k=chance.randint(1, 7))
        if years := years_of(chance.choice(["", " "]).join(words)):
            assert years.first <= years.last
            assert years.centuries().includes(years)


def test_a_subcorpus_refuses_a_date_that_it_cannot_read():
    with pytest.raises(NuharaError, match="names no year"):
        Subcorpus(date="old")
