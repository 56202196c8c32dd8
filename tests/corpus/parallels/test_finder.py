import random

import numpy as np
import pytest

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry_edits import merge_entries
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.parallels.alignment import DRIFT, Alignments
from nuhara.corpus.parallels.finder import Scope, find_parallels
from nuhara.corpus.parallels.lines import load_parallels, summarise
from nuhara.corpus.parallels.passage import (
    LONGEST_PASSAGE,
    cited_passage,
    longer_passage,
    sentence_passage,
    typed_passage,
)
from nuhara.corpus.parallels.word_keys import WordKeys
from nuhara.corpus.search.entry_usage import EntryUsage
from nuhara.errors import NuharaError
from tests.corpus.parallels.samples import SAYING, add_sayings


def read(project, work):
    index = project.search("*").index
    with project.store.read() as db:
        return work(db, WordKeys(index, Merges.load(db)))


def parallels(project, at=0, **scope):
    def work(db, keys):
        passage = sentence_passage(db, keys, project.words()[at].id)
        return load_parallels(db, keys.index, find_parallels(keys, passage, Scope(**scope)))

    return read(project, work)


def shared(line):
    return " ".join(line.words[at] for at in line.shared)


def test_a_free_quotation_is_found_but_not_the_passage_itself_or_its_words_out_of_order(project):
    source, letter, _ = add_sayings(project)
    [line] = parallels(project, weak=True)
    assert (line.title, shared(line)) == ("A Letter", "ܕܢܓܪܐ ܚܟܝܡܐ ܒܢܐ ܣܦܝܢܬܐ ܩܝܣܐ ܕܐܪܙܐ")
    assert line.parallel.places == (0, 1, 2, 3, 5, 6)
    assert (line.word_id, line.parts()[0]) == (project.words()[11].id, "ܐܡܪ ܣܒܐ")
    assert parallels(project, text_ids=frozenset([source])) == []
    assert len(parallels(project, text_ids=frozenset([letter]))) == 1


def test_only_words_that_are_alike_by_a_suggestion_count_as_unreviewed(project):
    add_sayings(project)
    assert "Of 6 shared words, 1 rests on unreviewed" in summarise(parallels(project))
    project.decide(11, headword="ܢܓܪܐ")
    assert "Of 6 shared words, 0 rest on unreviewed" in summarise(parallels(project))


def test_merged_entries_are_one_headword(project):
    add_sayings(project)
    project.suggest(11, headword="ܢܐܓܪܐ")
    assert len(parallels(project)[0].shared) == 5
    usage = read(project, lambda db, keys: EntryUsage(keys.index, Dictionary.load(db)))
    merge_entries(project.editor, *usage.homographs("ܢܐܓܪܐ"), *usage.homographs("ܢܓܪܐ"), [])
    assert len(parallels(project)[0].shared) == 6


def test_a_parallel_crosses_sentences_but_not_texts_and_each_repetition_is_found(project):
    words = SAYING.split()
    project.add(SAYING)
    project.add(" ".join(["ܗܐ", *words[:2]]), "Ends")
    project.add(" ".join(words[2:4]), "Begins")
    project.add(f"{' '.join(words[:3])}. {' '.join(words[3:])}. {SAYING}. [{SAYING}]", "Thrice")
    found = parallels(project, weak=True)
    assert [(line.title, len(line.shared)) for line in found] == [("Thrice", 7)] * 3
    assert len(parallels(project, attested=True)) == 2


def test_a_passage_is_named_stepped_through_lengthened_or_typed(project):
    add_sayings(project)
    ids, scheme = [word.id for word in project.words()], project.store.scheme

    def words(make, *arguments):
        return " ".join(read(project, lambda db, keys: make(db, keys, *arguments)).words)

    assert words(cited_passage, "ships 2") == words(sentence_passage, ids[6], 1) == "ܘܢܚܬ ܠܝܡܐ."
    assert words(sentence_passage, ids[8], 1) == "ܘܢܚܬ ܠܝܡܐ."
    assert (
        words(sentence_passage, ids[7], -1) == words(sentence_passage, ids[0], -1) == f"{SAYING}."
    )
    assert words(longer_passage, ids[0], ids[6]) == f"{SAYING}. ܘܢܚܬ ܠܝܡܐ."
    assert words(cited_passage, "On Ships, line 1") == f"{SAYING}. ܘܢܚܬ ܠܝܡܐ."
    assert words(cited_passage, "Ships 1-2") == f"{SAYING}. ܘܢܚܬ ܠܝܡܐ."
    with pytest.raises(NuharaError, match="beginning first"):
        words(cited_passage, "Ships 2–1")
    for reference, cause in (("1", "3 texts have"), ("Ships 9", "No text has"), ("", "No text")):
        with pytest.raises(NuharaError, match=cause):
            words(cited_passage, reference)

    def typed(text):
        return read(
            project, lambda _, k: find_parallels(k, typed_passage(k, text, scheme, None), Scope())
        )

    assert [len(each.rows) for each in typed(SAYING)] == [7, 5]
    assert typed("ܙܙܙ ܨܨܨ ܛܛܛ") == []
    with pytest.raises(NuharaError, match="at least 3 words"):
        typed("ܡܬܝ 5:44")
    with pytest.raises(NuharaError, match="at most 100"):
        typed("ܐܒܐ " * (LONGEST_PASSAGE + 1))


def test_a_reference_means_the_text_that_is_known_by_just_that_name(project):
    titles = ["Gospel of John - ܝܘܚܢܢ", "1 John (Peshitta Version)", "On John the Baptist"]
    for number, title in enumerate([*titles, "Hymn on Faith", "Hymn on Paradise"], 1):
        project.add(f"{'ܐܡܪ ' * number}ܠܗ. ܫܬܩ.", title)

    def cited(reference):
        return read(project, lambda db, keys: cited_passage(db, keys, reference)).title

    assert [cited(each) for each in ("John 1", "1 John 1", "John Baptist 1")] == titles
    with pytest.raises(NuharaError, match="2 texts have"):
        cited("Hymn 1")


def plain_score(passage, weights, window):
    """Smith-Waterman, a cell at a time."""
    scores = {}
    for at, key in enumerate(passage):
        for place in range(at, at + 2 * DRIFT + 1):
            pair = weights[at] if key == window[place] else -3
            earlier = (scores.get(each, 0) - 3 for each in ((at - 1, place), (at, place - 1)))
            scores[at, place] = max(0, scores.get((at - 1, place - 1), 0) + pair, *earlier)
    return max(scores.values())


def test_alignments_score_as_the_textbook_algorithm_and_pair_equal_words_in_order():
    chance = random.Random(0)
    passage = np.array(chance.choices(range(1, 9), k=12))
    weights = np.array([chance.uniform(1, 9) for _ in passage], np.float32)
    windows = np.array([chance.choices(range(1, 9), k=12 + 2 * DRIFT) for _ in range(60)])
    alignments = Alignments(passage[None], weights[None], windows.T[None])
    for number, window in enumerate(windows):
        assert alignments.best[number] == pytest.approx(plain_score(passage, weights, window))
        places, within = np.array(alignments.pairs(number)).T
        assert (passage[places] == window[within]).all()
        assert (np.diff([places, within]) > 0).all()
        assert weights[places].sum() >= alignments.best[number] - 1e-4
