"""The dictionary as the lens asks it, with the meanings that a person has given to words before."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import TypeAlias

from sqlalchemy import Connection, func, select

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import CATEGORY, CONJUGATION, HEADWORD, Entry
from nuhara.corpus.dictionary.links import links_of
from nuhara.corpus.store.tables.dictionary import word_glosses
from nuhara.corpus.worksheet.form import EntryLookup, EntrySummary
from nuhara.morph.analysis import Analysis

Remembered: TypeAlias = Mapping[tuple[str, str, str], Sequence[str]]
"""By headword, entry and conjugation, the latest first."""

_EARLIER_OFFERED = 6


def load_remembered(db: Connection, author: str) -> Remembered:
    columns = word_glosses.c["headword", "entry", "conjugation", "text"]
    query = select(*columns).where(word_glosses.c.author == author).group_by(*columns)
    latest_first = query.order_by(func.max(word_glosses.c.made_at).desc(), word_glosses.c.text)
    remembered = defaultdict(list)
    for headword, entry, conjugation, text in db.execute(latest_first):
        remembered[headword, entry, conjugation].append(text)
    return dict(remembered)


def entry_lookup(dictionary: Dictionary, remembered: Remembered) -> EntryLookup:
    return lru_cache(1024)(partial(_summaries, dictionary, remembered))


def _summaries(
    dictionary: Dictionary, remembered: Remembered, analysis: Analysis
) -> list[EntrySummary]:
    found = []
    for rank, entry in enumerate(dictionary.choices(analysis)):
        # Words that were glossed before a source was loaded had only their implied entry.
        keys = [entry.key, *[Entry.implied_by(analysis).key] * (rank == 0)]
        earlier = [
            text
            for key in keys
            for text in remembered.get((entry.headword, key, analysis[CONJUGATION]), ())
        ]
        meaning = entry.meaning(analysis)
        offered = [*earlier[:_EARLIER_OFFERED], meaning, *entry.meanings(analysis)]
        found.append(
            EntrySummary(
                entry.key,
                entry.title,
                meaning,
                tuple(dict.fromkeys(filter(None, offered))),
                entry.glosses,
                entry.source,
                links_of(entry),
                analysis=entry.analysis,
                fits=entry.agrees_with(analysis),
                remembered=earlier[0] if earlier else "",
                warning=_warning(dictionary, entry, analysis),
            )
        )
    return found


def _warning(dictionary: Dictionary, entry: Entry, analysis: Analysis) -> str:
    category = analysis[CATEGORY]
    other = entry if entry.glosses else dictionary.namesake(analysis[HEADWORD])
    if other is None or not category or other.category in ("", category):
        return ""
    meaning = "" if other is entry else f": {other.meaning(analysis)}"
    return f"The dictionary has it as {_with_article(other.category)}{meaning}"


def _with_article(category: str) -> str:
    return f"an {category}" if category[0] in "aeiou" else f"a {category}"
