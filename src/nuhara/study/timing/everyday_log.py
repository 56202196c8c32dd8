"""Timing rows from a project's everyday events. Of a long log, only the latest are read."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

from sqlalchemy import Connection, select

from nuhara.corpus.events import IDLE_SECONDS, Event, Sitting, list_sittings, read_sitting
from nuhara.corpus.records import StoredSentence
from nuhara.corpus.store.loading import load_sentences
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import list_texts, sentences_after
from nuhara.study.timing.durations import Durations, derive
from nuhara.study.timing.rows import UNTAGGED, measured
from nuhara.study.timing_table import TimingRow

EVERYDAY = "everyday"
MOST_EVENTS_READ = 500_000
_SENTENCES_AT_ONCE = 200


def is_long(sittings: Collection[Sitting]) -> bool:
    return sum(each.last for each in sittings) > MOST_EVENTS_READ


def everyday_rows(store: Store) -> list[TimingRow]:
    """Each word that a person has decided in the lens, with all the time that they spent on it."""
    with store.read() as db:
        logs = _logs(db)
        rows: dict[tuple[str, int], TimingRow] = {}
        labels: set[str] = set()
        timed = {key for log in logs.values() for key in log.words}
        for title, sentence in _sentences_with(db, timed, logs):
            label = f"{title}: {sentence.head.label}"
            while label in labels:
                label += "'"
            labels.add(label)
            for position, word in enumerate(sentence.words):
                for made in word.annotations:
                    log = logs[made.author]
                    if made.status.is_decided and not made.slot and word.id in log.words:
                        category = made.analysis[store.scheme.caption] or UNTAGGED
                        row = TimingRow(made.author, label, position, EVERYDAY, category, 0.0)
                        rows[made.author, word.id] = replace(
                            measured(row, log.words[word.id], made),
                            phase=EVERYDAY,
                            word=word.form,
                            interrupted=sentence.head.id in log.cut_short,
                        )
    in_order = ((author, key) for author, log in logs.items() for key in log.words)
    return [rows[each] for each in in_order if each in rows]


def _logs(db: Connection) -> dict[str, Durations]:
    sittings = list_sittings(db)
    authors = sorted({each.author for each in sittings})
    most = MOST_EVENTS_READ // len(authors) if is_long(sittings) else MOST_EVENTS_READ
    return {
        author: derive(_latest(db, [s for s in sittings if s.author == author], most), IDLE_SECONDS)
        for author in authors
    }


def _latest(db: Connection, sittings: list[Sitting], most: int) -> Iterator[Event]:
    """In whole sittings, since the start of one that was cut would have words without times."""
    left = sum(each.last for each in sittings)
    for each in sittings:
        if (left := left - each.last) < most:
            yield from read_sitting(db, each.id)


def _sentences_with(
    db: Connection, word_ids: Collection[int], authors: Collection[str]
) -> Iterator[tuple[str, StoredSentence]]:
    """In text order, each with its text's title."""
    positions = defaultdict(list)
    for batch in batches(word_ids):
        query = select(words.c.text_id, words.c.position).where(words.c.id.in_(batch))
        for text_id, position in db.execute(query):
            positions[text_id].append(position)
    for text in list_texts(db):
        heads = sentences_after(db, text.id) if text.id in positions else []
        starts = [head.position for head in heads]
        wanted = sorted({bisect_right(starts, each) - 1 for each in positions[text.id]})
        for _, run in groupby(enumerate(wanted), lambda pair: pair[1] - pair[0]):
            for adjacent in batches((heads[at] for _, at in run), _SENTENCES_AT_ONCE):
                yield from ((text.title, each) for each in load_sentences(db, adjacent, authors))
