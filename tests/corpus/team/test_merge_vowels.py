"""A person's own vowels, through undo, history, edits and merges. The first word is ܐܡܪ."""

import pytest

from nuhara.corpus.editing.word_edits import delete_word, rewrite_word
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import losses, write_documents
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import own_vowels
from nuhara.corpus.team.conflict_text import work_of
from nuhara.corpus.team.merge import merge
from nuhara.corpus.worksheet.own_vowels import set_expansion, set_vowels
from nuhara.errors import NuharaError
from tests.corpus.team.copies import conflicts

SAID, SAYING = "ܐܶܡܰܪ", "ܐܳܡܰܪ"


def word(editor, key, authors=None):
    with editor.store.read() as db:
        return load_words(db, [key], authors)[key]


def test_vowels_are_undone_and_have_a_history(mary, ids):
    for pointed in (SAID, SAYING):
        set_vowels(mary, word(mary, ids[0]), pointed)
    mary.undo()
    assert (word(mary, ids[0]).form, own_vowels(word(mary, ids[0]))) == ("ܐܡܪ", SAID)
    with mary.store.read() as db:
        history = word_history(db, mary.store.scheme, ids[0])
    assert [each.label for each in history[:2]] == ["Undo: Correct vowels", "Correct vowels"]
    assert SAYING in history[1].details[0]


def test_vowels_cannot_change_the_letters_and_lapse_when_those_are_edited(mary, ids):
    with pytest.raises(NuharaError, match="other letters"):
        set_vowels(mary, word(mary, ids[0]), "ܐܶܙܰܠ")
    set_vowels(mary, word(mary, ids[0]), SAID)
    rewrite_word(mary, ids[0], "ܐܙܠ")
    assert own_vowels(word(mary, ids[0])) == ""
    mary.undo()
    assert own_vowels(word(mary, ids[0])) == SAID


def test_vowels_take_the_brackets_that_the_word_has_now(mary, ids):
    set_vowels(mary, word(mary, ids[0]), SAID)
    rewrite_word(mary, ids[0], "[ܐܡ]ܪ")
    assert own_vowels(word(mary, ids[0])) == "[ܐܶܡܰ]ܪ"
    set_vowels(mary, word(mary, ids[0]), "[ܐܳܡܰ]ܪ")
    rewrite_word(mary, ids[0], "ܐܡܪ")
    assert own_vowels(word(mary, ids[0])) == SAYING


def test_each_person_keeps_their_own_through_a_merge(copy, mary, ids):
    john = copy("John", mary)
    set_vowels(mary, word(mary, ids[0]), SAID)
    set_vowels(john, word(john, ids[0]), SAYING)
    merge(mary, [john.store])
    assert [own_vowels(word(mary, ids[0], [each.author])) for each in (mary, john)] == [
        SAID,
        SAYING,
    ]
    assert (conflicts(mary), check_project(mary.store)) == ([], [])


def test_a_merge_asks_before_it_deletes_a_pointed_word(copy, mary, ids):
    john = copy("John", mary)
    set_vowels(john, word(john, ids[0]), SAYING)
    delete_word(mary, ids[0])
    merge(mary, [john.store])
    [conflict] = conflicts(mary)
    with mary.store.read() as db:
        assert work_of(db, conflict, mary.store.scheme) == [(f"{john.author}'s vowels", SAYING)]


@pytest.mark.parametrize(
    ("name", "vowels", "is_lost"),
    [("a.xml", None, 1), ("a.txt", None, 1), ("a.txt", "western", 0), ("a.tsv", None, 0)],
)
def test_an_export_says_if_it_leaves_out_vowels_or_full_words(
    mary, ids, tmp_path, name, vowels, is_lost
):
    set_vowels(mary, word(mary, ids[0]), SAID)
    rewrite_word(mary, ids[1], "\u070fܩܕ")
    set_expansion(mary, word(mary, ids[1]), "ܩܕܝܫܐ")
    said = []
    write_documents(export_documents(mary.store), tmp_path / name, warn=said.append, vowels=vowels)
    assert sum("have corrected are left out" in each for each in said) == is_lost
    assert sum("The full words" in each for each in said) == 1
    assert losses(export_documents(mary.store), tmp_path / name, vowels=vowels) == said
