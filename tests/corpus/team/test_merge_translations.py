from nuhara.corpus.editing.translations import write_translation
from nuhara.corpus.editing.word_edits import delete_word
from nuhara.corpus.team.conflict_text import outcomes_of, work_of
from nuhara.corpus.team.conflicts import settle_conflict
from nuhara.corpus.team.merge import merge
from tests.corpus.editing.test_translations import translated
from tests.corpus.team.copies import conflicts


def test_rival_translations_are_a_conflict_and_others_are_united(copy, mary, ids):
    addai = copy("Addai", mary)
    write_translation(mary, ids[0], "The king said")
    write_translation(addai, ids[1], "The king told him")
    write_translation(addai, ids[3], "The scribe wrote")
    merge(mary, [addai.store])
    [conflict] = conflicts(mary)
    with mary.store.read() as db:
        assert outcomes_of(db, conflict, mary.store.scheme) == [
            "The king said",
            "The king told him",
        ]
    settle_conflict(mary, conflict, conflict.sides[0])
    assert translated(mary.store) == {0: "The king said", 3: "The scribe wrote"}


def test_a_translation_whose_word_a_colleague_deleted_can_be_kept(copy, mary, ids):
    addai = copy("Addai", mary)
    write_translation(addai, ids[3], "The scribe wrote")
    delete_word(mary, ids[3])
    merge(mary, [addai.store])
    [conflict] = conflicts(mary)
    with mary.store.read() as db:
        said = work_of(db, conflict, mary.store.scheme)
    assert said == [("Addai's translation", "The scribe wrote")]
    settle_conflict(mary, conflict, conflict.sides[0])
    assert translated(mary.store) == {3: "The scribe wrote"}
