"""How many planted quotations of the New Testament Parallels finds, how many it invents, how fast.

The quotations are simulated. Each is a run of one verse, without its vowels, whose words are
changed at random: inflected otherwise, spelled with a vowel letter more or less, dropped, or
followed by another word. Five words of the Acts of Judas Thomas stand on either side. They are
imported into a project of the whole TEI corpus, and so analysed by the shipped model, which has
seen the New Testament. The baseline asks for three words in a row with the same consonants.
The thresholds were chosen on seed 0.
"""

import argparse
import os
import random
import statistics
import time
from collections import defaultdict
from itertools import groupby, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from sqlalchemy import select

from benchmarks.common import corpus, new_testament, print_table, time_command
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents, read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.parallels.finder import Scope, find_parallels
from nuhara.corpus.parallels.lines import load_parallels
from nuhara.corpus.parallels.passage import Passage, sentence_passage
from nuhara.corpus.parallels.word_keys import WordKeys
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.matcher import in_texts
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import list_texts
from nuhara.morph.model_file import load_model
from nuhara.morph.script import consonants

TESTAMENT = (100, *range(119, 125), *range(126, 146))
LENGTHS = (5, 8, 12)
CHANGED = (0.0, 0.25, 0.5)
"""The share of words that are changed, in one of the four ways."""
EACH = 50
AROUND = 5
_VOWEL_LETTERS = "ܐܘܝ"


class Quotation(NamedTuple):
    kind: tuple[int, float]
    source: list[int]
    """The ids of the verse's words that it quotes."""
    original: list[str]
    words: list[str]
    sentence: list[str]


def other_inflections():
    by_headword = defaultdict(set)
    for row in (row for verse in new_testament() for row in verse):
        by_headword[row["headword"], row["category"]].add(consonants(row["word"]))
    found = defaultdict(set)
    for spellings in by_headword.values():
        for each in spellings:
            found[each] |= spellings - {each}
    return {each: sorted(others) for each, others in found.items()}


def respelled(word, chance):
    inner = [at for at in range(1, len(word) - 1) if word[at] in _VOWEL_LETTERS]
    if inner and chance.random() < 0.5:
        at = chance.choice(inner)
        return word[:at] + word[at + 1 :]
    at = chance.randrange(1, max(len(word), 2))
    return word[:at] + chance.choice(_VOWEL_LETTERS) + word[at:]


def changed(original, share, inflections, host, chance):
    for word in original:
        way = chance.choice("isda") if chance.random() < share else ""
        if way == "i" and inflections.get(word):
            yield chance.choice(inflections[word])
        elif way in ("i", "s"):
            yield respelled(word, chance)
        elif way != "d":
            yield word
        if way == "a":
            yield chance.choice(host)


def make_quotations(db, testament, seed):
    chance, inflections = random.Random(seed), other_inflections()
    [acts] = read_documents(corpus("tei/332.xml"))
    host = [letters for word in acts.words() if (letters := consonants(word.form)).isalpha()]
    query = select(*words.c["text_id", "ref", "id", "spelling"]).order_by(words.c.id)
    rows = db.execute(query.where(words.c.text_id.in_(testament)))
    verses = [list(own) for (_, ref), own in groupby(rows, lambda row: row[:2]) if ":" in ref]
    verses = [verse for verse in verses if all(row.spelling.isalpha() for row in verse)]
    made = []
    for length, share in product(LENGTHS, CHANGED):
        for verse in chance.sample([each for each in verses if len(each) >= length], EACH):
            run = verse[(start := chance.randint(0, len(verse) - length)) : start + length]
            original = [row.spelling for row in run]
            own = list(changed(original, share, inflections, host, chance))
            at = chance.randrange(len(host) - 2 * AROUND)
            sentence = [*host[at : at + AROUND], *own, *host[at + AROUND : at + 2 * AROUND]]
            made.append(Quotation((length, share), [r.id for r in run], original, own, sentence))
    return made


def plant(store, seed):
    """The New Testament's texts, the quotations, and the text that now holds them."""
    titles = {read_documents(corpus(f"tei/{number}.xml"))[0].title for number in TESTAMENT}
    with store.read() as db:
        testament = frozenset(text.id for text in list_texts(db) if text.title in titles)
        quotations = make_quotations(db, testament, seed)
    [document] = read_pasted("\n".join(" ".join(q.sentence) + "." for q in quotations))
    assert [len(each.words) for each in document.sentences] == [len(q.sentence) for q in quotations]
    [text_id] = import_documents(Editor(store, "Benchmark"), [document], load_model()).text_ids
    return testament, quotations, text_id


def has_three_in_a_row(quotation):
    own, original = (
        {tuple(each[at : at + 3]) for at in range(len(each) - 2)}
        for each in (quotation.words, quotation.original)
    )
    return not own.isdisjoint(original)


def _counts(parallels):
    """How many are listed by default, and how many with the weak ones."""
    are_weak = [each.is_weak for each in parallels]
    return are_weak.count(False), len(are_weak)


def measure_recall(store, seed):
    """Each planted sentence is asked of the whole project, and must find its verse."""
    testament, quotations, text_id = plant(store, seed)
    index, chance = current_index(store), random.Random(seed)
    outcomes, invented, strays = defaultdict(list), [], []
    with store.read() as db:
        keys, word_id = WordKeys(index, Merges.load(db)), text_id
        scope = Scope(frozenset(index.text_ids.tolist()) - {text_id}, weak=True)
        is_testament = in_texts(index, testament)
        for number, quotation in enumerate(quotations):
            passage = sentence_passage(db, keys, word_id)
            word_id += len(quotation.sentence)
            source = set(index.places.rows_of(np.array(quotation.source)).tolist())
            found = find_parallels(keys, passage, scope)
            right = _counts(each for each in found if source & set(each.rows))
            outcomes[quotation.kind].append([*map(bool, right), has_three_in_a_row(quotation)])
            # What the words around the quotation find in the New Testament is not planted.
            own = set(range(AROUND, AROUND + len(quotation.words)))
            beside = (each for each in found if 2 * len(own & {*each.places}) < len(each.places))
            strays.append(_counts(each for each in beside if is_testament[each.rows[0]]))
            if number % 3 == 0:
                drawn = np.array(chance.sample(range(len(index)), len(passage.words)))
                mixed = Passage(passage.words, keys.at(drawn), passage.is_reviewed)
                invented.append(_counts(find_parallels(keys, mixed, scope)))
    print_table(
        ["Words", "Changed", "Found", "With weak ones", "Baseline"],
        [
            [length, f"{share:.0%}", *(f"{each:.0%}" for each in np.mean(own, axis=0))]
            for (length, share), own in outcomes.items()
        ],
    )
    print_table(
        ["False finds for each search", "By default", "With weak ones"],
        [
            ["Words drawn at random, in the whole project", *np.mean(invented, axis=0).tolist()],
            ["The words around a quotation, in the New Testament", *np.mean(strays, 0).tolist()],
        ],
    )


def measure_speed(store, clock):
    """All that the window does: look for changes, read the passage, search, read the lines."""
    index, chance, taken = current_index(store), random.Random(0), []
    for row in chance.sample(range(len(index)), 100):
        if (word_id := int(index.places.ids_at(np.array([row]))[0])) >= 0:
            began = clock()
            with store.read() as db:
                keys = WordKeys(index.catch_up(db, index.backlog(db)), Merges.load(db))
                passage = sentence_passage(db, keys, word_id)
                load_parallels(db, index, find_parallels(keys, passage, Scope()))
            taken.append((1000 * (clock() - began), len(passage.words)))
    times, lengths = zip(*taken, strict=True)
    print_table(
        ["Words", "Sentences", "Longest sentence", "Median ms", "Slowest ms"],
        [
            [
                len(index) - len(index.bounds),
                len(times),
                max(lengths),
                statistics.median(times),
                max(times),
            ]
        ],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path, help="one of the TEI corpus. It gains a text")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", action="store_true", help="only time it, on any project")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        path = args.project or Path(folder, "tei.nuhara")
        os.environ.setdefault("NUHARA_HOME", folder)
        if not path.exists():
            time_command("project", "create", path)
            time_command("project", "import", path, corpus("tei"))
        with Store.open(path) as store:
            measure_speed(store, time.process_time if args.cpu else time.perf_counter)
            if not args.speed:
                measure_recall(store, args.seed)


if __name__ == "__main__":
    main()
