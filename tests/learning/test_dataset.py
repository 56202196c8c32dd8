from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.learning.dataset import load_dataset, words_in
from tests.learning.made_up import add, document


def test_work_past_the_limit_gives_the_latest_texts_and_an_untrained_test(tmp_path, monkeypatch):
    monkeypatch.setattr("nuhara.learning.dataset.MOST_WORDS", 240)
    monkeypatch.setattr("nuhara.learning.dataset._MOST_HELD_BACK", 12)
    trained_on = set()
    with Store.create(tmp_path / "work.nuhara") as store:
        for number in range(6):
            add(store, "Ada", document(20, title=str(number), start=20 * number))
            work = load_dataset(store, ["Ada"])
            assert not trained_on & {each.split_key for each in work.held_back}
            trained_on |= {each.split_key for each in work.training}
        add(store, "Ben", document(5, title="Not hers", start=120))
        work = load_dataset(store, ["Ada"])
        with store.read() as db:
            titles = {text.id: text.title for text in list_texts(db)}
    assert {titles[each.text_id] for each in work.whole} == {"3", "4", "5"}
    assert (words_in(work.training), words_in(work.held_back)) == (216, 12)
