"""Analyses as the store keeps them: each distinct one once."""

import json
from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

from sqlalchemy import Connection, select

from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.rows import batches, insert_new
from nuhara.corpus.store.tables.annotation import analyses
from nuhara.morph.analysis import Analysis

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_PAIRS = json.JSONDecoder(object_pairs_hook=list)
_VALUE = itemgetter(1)


def store_analyses(db: Connection, wanted: Iterable[Analysis]) -> dict[Analysis, int]:
    """Make sure that each is stored, and return their ids."""
    rows = {each: _row(each) for each in set(wanted)}
    insert_new(db, analyses, [{"id": key, "content": text} for key, text in sorted(rows.values())])
    return {analysis: key for analysis, (key, _) in rows.items()}


def load_analyses(db: Connection, ids: Iterable[int]) -> dict[int, Analysis]:
    return {
        key: decode_analysis(content)
        for batch in batches(set(ids))
        for key, content in db.execute(select(analyses).where(analyses.c.id.in_(batch))).all()
    }


def id_of_analysis(analysis: Analysis) -> int:
    return _row(analysis)[0]


@lru_cache(maxsize=1 << 15)
def decode_analysis(content: str) -> Analysis:
    return Analysis(tuple(sorted(map(_shared, filter(_VALUE, _PAIRS.decode(content))))))


@lru_cache(maxsize=1 << 15)
def _shared(pair: tuple[str, str]) -> tuple[str, str]:
    """Analyses have most of their values in common, and would each keep copies."""
    return pair


@lru_cache(maxsize=1 << 13)
def _row(analysis: Analysis) -> tuple[int, str]:
    content = _ENCODER.encode(analysis.as_dict())
    return content_id(content), content


BULK_CACHES = (decode_analysis, _shared, _row)
"""Sized for work on whole corpora. A process that lives long may empty them at any time."""
