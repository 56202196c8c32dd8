"""ܡܠܟܐ is the second word of the text, and the last."""

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import GOLD
from nuhara.corpus.store.earlier_analyses import earlier_analyses
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.team.assignments import assign
from tests.corpus.store.builders import decided, stored_words


def seen_by_mary(mary, ids, sentence):
    with mary.store.read() as db:
        found = earlier_analyses(db, mary.author, load_words(db, [ids[8]])[ids[8]], sentence)
    return {each["category"]: times for (each, _), times in found.items()}


def test_a_colleagues_decision_shows_until_gold_overrules_it(mary, ids):
    Editor(mary.store, "John").annotate("", {ids[1]: decided("ܡܠܟܐ", "noun")})
    assert seen_by_mary(mary, ids, ids[7:]) == {"noun": 1}
    Editor(mary.store, GOLD).annotate("", {ids[1]: decided("ܡܠܟܐ", "verb")})
    assert seen_by_mary(mary, ids, ids[7:]) == {"verb": 1}


def test_it_is_hidden_where_a_second_opinion_is_wanted(mary, ids):
    Editor(mary.store, "John").annotate("", {ids[1]: decided("ܡܠܟܐ", "noun")})
    assert seen_by_mary(mary, ids, ids) == {}
    assign(mary, [stored_words(mary.store.location)[0].text_id], [mary.author], blind=False)
    assert seen_by_mary(mary, ids, ids[7:]) == {}
