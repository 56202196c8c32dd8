"""How a project has analysed a spelling elsewhere."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection, exists, func, select

from nuhara.corpus.records import GOLD, StoredWord, spelling_of
from nuhara.corpus.store.analyses import load_analyses
from nuhara.corpus.store.assigned_ranges import own_ranges, within
from nuhara.corpus.store.precedence import makes_word_done
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.team import assignments
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS
from nuhara.morph.analysis import Analysis

_gold = annotations.alias("gold")


def earlier_analyses(
    db: Connection, author: str, word: StoredWord, sentence: Collection[int]
) -> Counter[tuple[Analysis, str]]:
    """At how many other words each analysis, with its entry, was settled on.

    Other people's work is left out where the author is to give a second opinion: at the words of
    this `sentence`, in their ranges of this text, and in other texts of which they have any part.
    """
    made = annotations.c
    assigned = select(assignments.c.text_id).where(assignments.c.person == author)
    in_range = within(words.c.position, own_ranges(db, author, word.text_id))
    is_assigned = made.text_id.in_(assigned) & ((made.text_id != word.text_id) | in_range)
    is_open = is_assigned | made.word_id.in_(sentence)
    is_overruled = exists().where(_gold.c.word_id == made.word_id, _gold.c.author == GOLD)
    query = (
        select(made.analysis_id, made.entry, func.count(made.word_id.distinct()))
        .join_from(annotations, words, words.c.id == made.word_id)
        .where(
            made.spelling == spelling_of(word.form),
            made.word_id != word.id,
            made.text_id.in_(PRESENT_TEXT_IDS),
            makes_word_done(),
            (is_open & (made.author == author))
            | (~is_open & ((made.author == GOLD) | ~is_overruled)),
        )
        .group_by(made.analysis_id, made.entry)
    )
    rows = db.execute(query).all()
    known = load_analyses(db, [key for key, _, _ in rows])
    return Counter({(known[key], entry): count for key, entry, count in rows})
