"""A gesture that changes very many rows keeps few of them in memory."""

import pytest

from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.editing.word_edits import delete_word
from nuhara.corpus.store import journal
from nuhara.corpus.store.annotation_writer import put_annotations
from nuhara.corpus.store.integrity_check import check_project
from tests.corpus.store.builders import decided, stored_words
from tests.corpus.team.servers import team  # noqa: F401


@pytest.mark.parametrize("who", ["john", "lead"])
def test_changes_that_were_set_aside_are_recorded_undone_and_redone(team, who, monkeypatch):  # noqa: F811
    monkeypatch.setattr(journal, "MOST_IN_MEMORY", 2)
    editor = getattr(team, who)

    def categories():
        stored = stored_words(team.url("lead"))
        return [each.analysis["category"] for word in stored for each in word.annotations]

    with editor.gesture("Accept") as gesture:
        for key in team.ids:
            put_annotations(gesture, [(key, decided("ܐ"))])
            assert len(gesture.changes) <= 2
    assert (gesture.changed.words, gesture.changed.tables) == (set(team.ids), {"annotations"})
    correct_words(editor, team.ids, Correction({"category": "verb"}))
    delete_word(editor, team.ids[0])
    states = [[], ["noun"] * 9, ["verb"] * 9, ["verb"] * 8]
    for step, wanted in [
        *((editor.undo, s) for s in states[2::-1]),
        *((editor.redo, s) for s in states[1:]),
    ]:
        assert step()
        assert categories() == wanted
    assert check_project(team.lead.store) == []
