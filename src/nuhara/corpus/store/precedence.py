"""Which of a word's annotations counts, for loaded words and for queries.

SEDRA's counts only where nobody has worked on the word. Of the rest, a decision on the word as it
now reads comes first, then one from before its letters were edited, then a draft. Among equals,
gold comes first, and then the latest. The word is done if the one that counts is settled.

A person's lens applies the same rule to their own annotations and SEDRA's.
"""

from collections.abc import Collection
from functools import lru_cache

from sqlalchemy import ColumnElement, exists

from nuhara.corpus.document import Status
from nuhara.corpus.records import GOLD, MAIN, SEDRA, Annotation, StoredWord
from nuhara.corpus.store.tables.annotation import NEEDS_REVIEW, annotations
from nuhara.corpus.store.tables.text import words

Rank = tuple[bool, bool, bool, bool, int, str]

IS_DECIDED = (annotations.c.slot == MAIN) & (annotations.c.status != Status.DRAFT.value)
"""Picks the rows of `annotations` that are a person's finished, first-choice analysis."""
IS_SETTLED = IS_DECIDED & ~NEEDS_REVIEW
"""As `Annotation.is_settled`, for queries that join `annotations` to `words`."""

_rival = annotations.alias("rival")


def rank(author: str, is_decided: bool, review: bool, made_at: int) -> Rank:
    """Of a word's first-choice annotations, the one with the greatest rank counts."""
    return author != SEDRA, is_decided and not review, is_decided, author == GOLD, made_at, author


def best_annotation(word: StoredWord, authors: Collection[str] | None = None) -> Annotation | None:
    """The one that counts among those authors', or everyone's. It may be unfinished."""
    best = None
    for each in word.annotations:
        is_eligible = each.slot == MAIN and (authors is None or each.author in authors)
        if is_eligible and (best is None or _rank_of(each) > _rank_of(best)):
            best = each
    return best


def settled_annotation(
    word: StoredWord, authors: Collection[str] | None = None
) -> Annotation | None:
    """The one that counts, if the word is done."""
    best = best_annotation(word, authors)
    return best if best and best.is_settled else None


def held_by(word: StoredWord, author: str) -> Annotation | None:
    """What that person's lens shows."""
    best = best_annotation(word, (author, SEDRA))
    return word.published if best and best.author == SEDRA else best


def own_vowels(word: StoredWord) -> str:
    """As pointed by the person whose analysis counts, or else by the latest. Mostly empty."""
    if not word.vowels:
        return ""
    best = best_annotation(word)
    return dict(word.vowels).get(best.author if best else "", word.vowels[-1][1])


def own_gloss(word: StoredWord) -> str:
    """As given by the person whose analysis counts, or else by the latest who read it alike."""
    if not word.glosses:
        return ""
    best = best_annotation(word)
    if best and (gloss := dict(word.glosses).get(best.author)):
        return gloss.text
    headword = best.analysis["headword"] if best else ""
    alike = (g for _, g in reversed(word.glosses) if not headword or g.headword in ("", headword))
    return next((each.text for each in alike), "")


def opinions(word: StoredWord) -> list[Annotation]:
    """The settled analyses. SEDRA's has no vote beside a person who accepted or corrected it."""
    if not settled_annotation(word):
        return []
    settled = [each for each in word.annotations if each.is_settled]
    is_reviewed = any(each.reviews_published for each in settled)
    return [each for each in settled if not (is_reviewed and each.author == SEDRA)]


def makes_word_done(authors: Collection[str] | None = None) -> ColumnElement[bool]:
    """For `annotations` joined to `words`: `settled_annotation` is this row, or a better one."""
    rivals = [_rival.c.word_id == words.c.id, _rival.c.slot == MAIN, _rival.c.author != SEDRA]
    own = IS_SETTLED
    if authors is not None:
        rivals.append(_rival.c.author.in_(authors))
        own &= annotations.c.author.in_(authors)
    return own & ((annotations.c.author != SEDRA) | ~exists().where(*rivals).correlate(words))


@lru_cache(maxsize=16)
def is_done(authors: tuple[str, ...]) -> ColumnElement[bool]:
    """For a query of `words`."""
    done = exists().where(annotations.c.word_id == words.c.id, makes_word_done(authors))
    return done.correlate(words)


def _rank_of(made: Annotation) -> Rank:
    return rank(made.author, made.status.is_decided, made.review, made.made_at)
