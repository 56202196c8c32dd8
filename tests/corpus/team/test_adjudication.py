from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.adjudication import settle, settle_agreed, shared_words
from tests.corpus.store.builders import decided, document, stored_words


def test_merging_the_agreed_words_leaves_decisions_and_everyones_work(new_location):
    with Store.create(new_location) as store:
        lead = Editor(store, "Mary")
        for person in ("John", "Anna"):
            import_documents(lead, [document(annotator=person)])
        ids = [word.id for word in stored_words(new_location)]
        Editor(store, "Anna").annotate("Correct", {word: decided("ܐ", "verb") for word in ids[:4]})
        before = [set(word.annotations) for word in stored_words(new_location)]
        with store.read() as db:
            disputed = [w.word.id for w in shared_words(db) if len(w.groups) > 1]
        assert disputed == ids[:4]

        settle(lead, {word: decided("ܒ", "adverb") for word in [*ids[:3], ids[8]]})
        assert settle_agreed(lead).words == set(ids[4:8])

    after = stored_words(new_location)
    gold = [(a := w.annotation_by(GOLD)) and a.analysis["category"] for w in after]
    assert gold == ["adverb"] * 3 + [None] + ["noun"] * 4 + ["adverb"]
    assert [{a for a in w.annotations if a.author != GOLD} for w in after] == before
