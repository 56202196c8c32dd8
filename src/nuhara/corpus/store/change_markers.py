"""Counters by which the search index and merges detect changes that the journal does not hold.

Stamps are random, so two copies that have the same one for a block have the same suggestions there.
"""

import secrets
from collections.abc import Iterable

from sqlalchemy import Connection, select

from nuhara.corpus.store.rows import upsert
from nuhara.corpus.store.tables.annotation import stamps

BLOCK_BITS = 9
"""Words whose ids differ only in these last bits share a stamp."""
EVERYTHING = -1


def stamp_words(db: Connection, word_ids: Iterable[int]) -> None:
    _stamp(db, {word_id >> BLOCK_BITS for word_id in word_ids})


def stamp_texts(db: Connection, text_ids: Iterable[int]) -> None:
    """For words and sentences that were replaced. The block is the text's id, negated."""
    _stamp(db, {-text_id for text_id in text_ids})


def stamp_everything(db: Connection) -> None:
    """For after rows have been written wholesale."""
    _stamp(db, {EVERYTHING})


def differing_blocks(db: Connection, other: Connection) -> list[range]:
    """The ids of the words for which `other` may have suggestions that `db` has not."""
    query = select(stamps).where(stamps.c.block >= 0)
    unshared = set(other.execute(query)) - set(db.execute(query))
    return [range(block << BLOCK_BITS, (block + 1) << BLOCK_BITS) for block, _ in sorted(unshared)]


def _stamp(db: Connection, blocks: set[int]) -> None:
    stamp = secrets.randbits(31)
    upsert(db, stamps, [{"block": block, "stamp": stamp} for block in sorted(blocks)])
