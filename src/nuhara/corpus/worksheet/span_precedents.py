"""Suggesting a span wherever the words of one that the person has labelled come again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from sqlalchemy import Connection, bindparam, select

from nuhara.corpus.document import Status
from nuhara.corpus.records import MAIN, spelling_of
from nuhara.corpus.store.analyses import load_analyses
from nuhara.corpus.store.tables.annotation import NEEDS_REVIEW, annotations
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query, Ranking, Reading
from nuhara.morph.scheme import LENGTH
from nuhara.morph.script import has_syriac

Spans: TypeAlias = Mapping[tuple[str, ...], Analysis]
"""Each span's words with its latest label, which includes its length."""

_LATEST_DECISIONS = 200
_LATEST_SPANS = 30
_REFUSALS = 2
"""A span is no longer suggested once it has been refused so often since it was labelled."""

_DECISIONS = (
    select(*annotations.c["analysis_id", "status", "length"], *words.c["text_id", "position"])
    .join_from(annotations, words, words.c.id == annotations.c.word_id)
    .where(
        annotations.c.spelling == bindparam("spelling"),
        annotations.c.author == bindparam("author"),
        annotations.c.slot == MAIN,
        annotations.c.status != Status.DRAFT.value,
        annotations.c.text_id.in_(PRESENT_TEXT_IDS),
        ~NEEDS_REVIEW,
    )
    .order_by(annotations.c.made_at.desc())
    .limit(_LATEST_DECISIONS)
)
_WORDS_FROM = (
    select(words.c.form)
    .where(words.c.text_id == bindparam("text"), words.c.position >= bindparam("position"))
    .order_by(words.c.position)
)


def labelled_spans(db: Connection, author: str, spelling: str) -> Spans:
    """Those that begin with that spelling. Nobody else's count, so that blind work stays blind."""
    rows = db.execute(_DECISIONS, {"spelling": spelling, "author": author}).all()
    labels = load_analyses(db, [row.analysis_id for row in rows])
    longest = max((row.length for row in rows if labels[row.analysis_id].pairs), default=0)
    telling = [r for r in rows if labels[r.analysis_id].pairs or r.status == Status.CORRECTED.value]
    latest: dict[tuple[str, ...], Analysis] = {}
    refused = Counter[tuple[str, ...]]()
    for row in telling[:_LATEST_SPANS] if longest else ():
        place = {"text": row.text_id, "position": row.position}
        forms = _keys(db.scalars(_WORDS_FROM.limit(longest), place).all())
        if (label := labels[row.analysis_id]).pairs:
            latest.setdefault(own := forms[: row.length], label.replace({LENGTH: str(len(own))}))
        else:
            refused.update({forms[:end] for end in range(1, longest + 1)} - latest.keys())
    return {own: label for own, label in latest.items() if refused[own] < _REFUSALS}


def with_spans(query: Query, rankings: Sequence[Ranking], spans: Spans) -> list[Ranking]:
    """The longest that fits is ranked first, and shares the probability with the analyzer's."""
    keys, ranked = _keys(query.words), list(rankings)
    fixed = query.constraints or [{}] * len(keys)
    lengths, at = sorted(set(map(len, spans)), reverse=True), 0
    while at < len(keys):
        known = (spans.get(keys[at : at + n]) for n in lengths if not any(fixed[at + 1 : at + n]))
        if label := next((each for each in known if each and each.meets(fixed[at])), None):
            stop = at + _length(label)
            own = sum(each.probability for each in ranked[at] if each.analysis == label)
            others = (each for each in ranked[at] if each.analysis != label)
            halved = [each.with_probability(each.probability / 2) for each in others]
            ranked[at] = [Reading(label, (1 + own) / 2), *halved]
            # An earlier span that ended inside this one would hide it.
            for start in (each for each in range(at) if not fixed[each]):
                inside = range(at + 1 - start, stop - start)
                ranked[start] = [r for r in ranked[start] if _length(r.analysis) not in inside]
            at = stop
        else:
            at += 1
    return ranked


def _keys(forms: Sequence[str]) -> tuple[str, ...]:
    """Vowels come and go, but capitals tell "May" from "may"."""
    return tuple(spelling_of(form) if has_syriac(form) else form for form in forms)


def _length(analysis: Analysis) -> int:
    return int(analysis[LENGTH] or 1)
