import random

import pytest

from nuhara.corpus.search.query import Condition, parse_terms
from nuhara.errors import NuharaError
from nuhara.morph.scheme_file import find_scheme, syriac_scheme
from nuhara.ui.concordance.tag_names import TagNames


@pytest.mark.parametrize(
    ("typed", "query"),
    [
        ("Noun  plural", "category=noun,number=plural"),
        ("noun or adj, not suggested", "category=noun|adjective,status!=suggested"),
        ("not peal or pael f", "conjugation!=peal|pael,gender=feminine"),
        (
            "verb · pf 3 m · sfx 1 sg",
            "category=verb,aspect=perfect,person=third,gender=masculine,"
            "suffix_kind=suffix,suffix_person=first,suffix_number=singular",
        ),
        ("suffix gender feminine, no state", "suffix_gender=feminine,state="),
        ("pa. part. fem.", "conjugation=pael,aspect=participle,gender=feminine"),
        ("part", "category=particle"),
        ("Ethpeel or ethpa., 3 sg.", "conjugation=ethpeal|ethpael,person=third,number=singular"),
        ("fem plur", "gender=feminine,number=plural"),
        ("not analysed", "status=none"),
        ("by Mary Ann confidence below 50%", 'annotator="Mary Ann",confidence<0.5'),
    ],
)
def test_typed_tags_ask_what_the_query_asks(typed, query):
    names = TagNames(syriac_scheme())
    names.add_annotators(["Mary", "Mary Ann"])
    assert (names.read(typed),) == parse_terms(query, syriac_scheme())


def test_a_slip_names_the_nearest_tag():
    with pytest.raises(NuharaError, match="Did you mean “imperfect”"):
        TagNames(syriac_scheme()).read("verb imperfct")


@pytest.mark.parametrize("scheme", ["syriac", "english-pos"])
def test_whatever_is_ticked_reads_back_from_its_text(scheme):
    names, chance = TagNames(find_scheme(scheme)), random.Random(0)
    fields = {name: list(own) for name, own in names.values.items() if own and name != "confidence"}
    for _ in range(150):
        ticked = tuple(
            Condition(name, tuple(chance.sample(own, chance.randint(1, 2))), chance.random() < 0.3)
            for name, own in fields.items()
            if chance.random() < 0.4
        )
        assert names.read(names.write(ticked)).conditions == ticked
