import random

import pytest

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.sedra import read_sedra
from nuhara.corpus.dictionary.senses import Sense, read_senses, short_meaning, write_senses
from tests.corpus.search.projects import reading


@pytest.mark.parametrize(
    ("conjugation", "meaning"),
    [
        ("", "go, walk"),
        ("peal", "go, walk"),
        ("pael", "lead, go"),
        ("ethpael", "lead, go"),
        ("aphel", "send"),
        ("shaphel", "go, walk"),
    ],
)
def test_a_conjugation_has_its_own_meanings_or_its_actives_or_the_words(conjugation, meaning):
    line = "(w/ on) continue; go; walk; Pael: go; lead; aphel : send"
    assert short_meaning(line, conjugation) == meaning


def test_a_meaning_of_another_conjugation_says_so_and_other_colons_are_text():
    assert short_meaning("pael: show", "peal") == "show (pael)"
    assert short_meaning("lit.: a hand", "peal") == "lit.: a hand"


def test_senses_in_any_order_are_read_back_with_their_conjugations():
    chance = random.Random(1)
    for _ in range(200):
        senses = [
            Sense(chance.choice("abcdef"), chance.choice(["", "peal", "pael", "aphel"]))
            for _ in range(chance.randrange(8))
        ]
        assert set(read_senses(write_senses(senses))) == set(senses)


def test_sedras_meanings_follow_the_conjugation_and_its_comments_keep_their_side(data):
    dictionary = Dictionary(sedra=read_sedra(data / "sedra3"))

    def meaning(headword, conjugation):
        return dictionary.meaning(reading(headword, "verb", conjugation=conjugation))

    assert meaning("ܨܠܐ", "pael") == "pray"
    assert meaning("ܨܠܐ", "peal").startswith("incline")
    assert "offer" in meaning("ܩܪܒ", "pael")
    assert "offer" not in meaning("ܩܪܒ", "peal")
    lines = [entry.glosses for entry in dictionary.entries()]
    assert "Abijah (son of Rehoboam)" in lines
    assert any("(w/ suffix) master" in line for line in lines)
    assert not any(sign in line for line in lines for sign in "&*")
