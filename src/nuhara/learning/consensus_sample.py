"""Choosing and loading the few words of a large project that the analyzer has time to read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial

import numpy as np
from sqlalchemy import Connection, func, select

from nuhara.corpus.ranges import TEXT_END
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.learning.consensus import READINGS, SENTENCES_AT_ONCE
from nuhara.learning.opinion_table import Mask, Numbers, OpinionTable
from nuhara.learning.project_consensus import word_opinions
from nuhara.morph.analyzer import Analyzer, Query, Ranking
from nuhara.morph.consensus.cases import Case
from nuhara.morph.mark_levels import Marking
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress

WORDS_A_PERSON = 8000
_MARKING_SAMPLE = 300
_SCATTER = np.uint64(0x9E3779B97F4A7C15)

_next = sentences.alias("next")
_END = (
    select(func.min(_next.c.position))
    .where(_next.c.text_id == sentences.c.text_id, _next.c.position > sentences.c.position)
    .scalar_subquery()
)
_FORMS = (
    select(sentences.c.id, words.c.text_id, words.c.id, words.c.form)
    .join_from(sentences, words, words.c.text_id == sentences.c.text_id)
    .where(words.c.position >= sentences.c.position)
    .where(words.c.position < func.coalesce(_END, TEXT_END))
    .order_by(sentences.c.id, words.c.position)
)


def sample_of(table: OpinionTable, person: str) -> Mask:
    """Among the words of `table.votes`, the person's in some sentences, taken as if at random.

    Up to half are words that others did too, since those tell most about who is right.
    """
    votes = table.votes
    own = np.flatnonzero(np.logical_or.reduceat(table.by(person)[votes.rows], votes.starts))
    keys = table.rows.sentence[votes.rows[votes.starts[own]]].astype(np.uint64) * _SCATTER
    is_shared, chosen = votes.people[own] > 1, np.zeros(len(votes.starts), bool)
    of_shared = max(WORDS_A_PERSON // 2, WORDS_A_PERSON - int((~is_shared).sum()))
    chosen[own[is_shared][_lowest(keys[is_shared], of_shared)]] = True
    room = max(WORDS_A_PERSON - int(chosen.sum()), 1)
    chosen[own[~is_shared][_lowest(keys[~is_shared], room)]] = True
    return chosen


def _lowest(keys: Numbers, number: int) -> Mask:
    if len(keys) <= number:
        return np.ones(len(keys), bool)
    found: Mask = keys <= np.partition(keys, number - 1)[number - 1]
    return found


def load_cases(
    db: Connection,
    scheme: Scheme,
    analyzer: Analyzer | None,
    sentence_of: Mapping[int, int],
    progress: Progress,
) -> dict[int, Case]:
    """For the words whose sentences' ids are given, if they still have an opinion."""
    readings = dict(_readings(db, analyzer, sentence_of, progress)) if analyzer else {}
    return {
        word_id: Case(said.opinions, readings.get(word_id, ()), said.gold)
        for batch in batches(sentence_of)
        for word_id, word in load_words(db, batch).items()
        if (said := word_opinions(word, scheme)).opinions
    }


def _readings(
    db: Connection, analyzer: Analyzer, sentence_of: Mapping[int, int], progress: Progress
) -> Iterator[tuple[int, Ranking]]:
    marking, wanted = cache(partial(_marking, db)), sorted(set(sentence_of.values()))
    for number, batch in enumerate(batches(wanted, SENTENCES_AT_ONCE)):
        progress("Analysing", number * SENTENCES_AT_ONCE / len(wanted))
        found: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
        for key, text_id, word_id, form in db.execute(_FORMS.where(sentences.c.id.in_(batch))):
            found[key, text_id][word_id] = form
        queries = [
            Query(list(forms.values()), marking=marking(text_id))
            for (_, text_id), forms in found.items()
        ]
        analysed = analyzer.analyse(queries, READINGS)
        for forms, rankings in zip(found.values(), analysed, strict=True):
            yield from (
                each for each in zip(forms, rankings, strict=True) if each[0] in sentence_of
            )


def _marking(db: Connection, text_id: int) -> Marking:
    query = select(words.c.form).where(words.c.text_id == text_id).order_by(words.c.position)
    return Marking.of(db.scalars(query.limit(_MARKING_SAMPLE)).all())
