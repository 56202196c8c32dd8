"""Finding the rows of an index at which a search matches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import and_, attrgetter, or_
from typing import TypeAlias

import numpy as np
from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import GLOSS
from nuhara.corpus.search.columns import AnalysisColumns
from nuhara.corpus.search.glosses import GlossColumn
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.proximity import Proximity, covered, shifted
from nuhara.corpus.search.query import (
    ANNOTATOR,
    FLAG,
    FORM,
    RESTORED,
    STATUS,
    STATUSES,
    TRANSLATION,
    Condition,
    Search,
    Term,
    WordStatus,
)
from nuhara.corpus.search.span import Span
from nuhara.corpus.search.string_table import Mask, Numbers
from nuhara.corpus.search.translations import translated_words
from nuhara.corpus.store.tables.editing import apparatus, doubts, notes, word_flags

Rows: TypeAlias = slice | Numbers
Test: TypeAlias = Callable[[Rows], Mask]

# Once no more than one row in so many is left, later tests look at those rows alone.
_SPARSE = 12
_FEW_VALUES = 3
_CHUNK = 1 << 16
_OUTRANKED = [WordStatus.SECOND, WordStatus.DRAFT, WordStatus.REVIEW]


def find(db: Connection, index: Index, search: Search) -> Hits:
    hits, *others = (_find_phrase(db, index, phrase, search) for phrase in search.phrases)
    spans = [term.near for term in search.terms[1:] if term.near]
    if others:
        hits = _near(hits, list(zip(others, spans, strict=True)), search.same_sentence)
    names = {each.name for term in search.terms for each in term.conditions}
    hits.by_translation = TRANSLATION in names - set(index.vocabulary.readings.values)
    return hits


def _find_phrase(db: Connection, index: Index, terms: Sequence[Term], search: Search) -> Hits:
    mask = in_texts(index, search.text_ids)
    length = len(terms)
    mask[max(len(mask) - length, 0) :] = False
    tests = [
        (offset, test)
        for offset, term in enumerate(terms)
        for test in _tests(db, index, term, search)
    ]
    tests += [(offset, lambda rows: ~index.wording.opens[rows]) for offset in range(1, length)]
    if search.attested:
        tests += [(offset, lambda rows: ~index.wording.restored[rows]) for offset in range(length)]
    for offset, test in tests:
        if np.count_nonzero(mask) * _SPARSE > len(mask):
            mask[: len(mask) - offset] &= test(slice(offset, None))
        else:
            rows = np.flatnonzero(mask)
            mask[rows] = test(rows + offset)
    analysed = [offset for offset, term in enumerate(terms) if _reads_analysis(index, term)]
    return resting_on(Hits(index, mask, length), analysed, search.annotator)


def resting_on(hits: Hits, offsets: Sequence[int], annotator: str | None) -> Hits:
    """The same matches, which now also depend on the analyses of those of their words."""
    if not offsets:
        return hits
    unreviewed = hits.index.analyses_by(annotator).unreviewed()
    masks = [shifted(unreviewed, -offset) for offset in set(offsets)]
    masks += [] if hits.unreviewed is None else [hits.unreviewed]
    return replace(hits, unreviewed=reduce(or_, masks))


def _reads_analysis(index: Index, term: Term) -> bool:
    of_the_text = {FORM, FLAG, TRANSLATION} - set(index.vocabulary.readings.values)
    names = {each.name for each in term.conditions}
    return not names <= of_the_text or (term.below, term.at_least) != (None, None)


def _near(hits: Hits, others: Sequence[tuple[Hits, Span]], same_sentence: bool) -> Hits:
    """A match is reviewed if it would still be found without the suggestions."""
    proximity = Proximity(hits.index, same_sentence)

    def kept(matches: Callable[[Hits], Mask]) -> Mask:
        beside = (proximity.beside(hits.length, span, matches(o), o.length) for o, span in others)
        return reduce(and_, beside, matches(hits))

    mask = kept(attrgetter("mask"))
    is_analysed = any(each.unreviewed is not None for each in (hits, *(o for o, _ in others)))
    marked = (
        covered(o.mask & proximity.beside(o.length, span.mirrored(), mask, hits.length), o.length)
        for o, span in others
    )
    return replace(
        hits,
        mask=mask,
        unreviewed=~kept(Hits.reviewed) if is_analysed else None,
        marked=reduce(or_, marked),
        reach=max(max(span) + other.length - 1 for other, span in others),
    )


def find_analyses(index: Index, readings: Mask) -> Hits:
    """The words whose best analysis is one of those."""
    return Hits(index, in_texts(index, None) & look_up(readings, index.best.reading))


def find_words(index: Index, word_ids: Sequence[int]) -> Hits:
    return Hits(index, _mask_of(index, word_ids))


def in_texts(index: Index, text_ids: frozenset[int] | None) -> Mask:
    """The words of those texts, or of all."""
    mask = np.full(len(index), text_ids is None)
    for number in np.flatnonzero(np.isin(index.text_ids, list(text_ids or ()))):
        mask[index.bounds[number] : index.bounds[number + 1]] = True
    mask[index.bounds - 1] = False
    return mask


def _tests(db: Connection, index: Index, term: Term, search: Search) -> Iterator[Test]:
    fields = index.vocabulary.readings.values
    for each in term.conditions:
        if each.name == FLAG and FLAG not in fields:
            flagged = _table([each], lambda _, flag: flagged_words(db, index, flag))
            yield flagged.__getitem__
        elif each.name == GLOSS and GLOSS not in fields:
            yield _table([each], GlossColumn(db, index).matching).__getitem__
        elif each.name == TRANSLATION and TRANSLATION not in fields:
            # By itself it finds each line once, and otherwise it narrows the search to those lines.
            is_alone = search.terms == (Term((each,)),) and not each.negated
            yield _table([each], partial(_translated, db, index, not is_alone)).__getitem__
    forms = [c for c in term.conditions if c.name == FORM and (c.negated or c.values != ("*",))]
    if forms and FORM not in fields:
        table = _table(forms, lambda _, form: index.vocabulary.forms.matching(form, search.marks))
        yield lambda rows: look_up(table, index.wording.form[rows])
    yield from _tests_of_analyses(db, index, term)


def _tests_of_analyses(db: Connection, index: Index, term: Term) -> Iterator[Test]:
    readings, authors = index.vocabulary.readings, index.vocabulary.authors
    tagged = [each for each in term.conditions if each.name in readings.values]
    statuses, named = (
        [each for each in term.conditions if each.name == name and each not in tagged]
        for name in (STATUS, ANNOTATOR)
    )
    tables = {}
    if named:
        tables["author"] = _table(named, lambda _, name: _is_author(authors.texts, name))
    if statuses:
        tables["status"] = _table(statuses, lambda _, s: np.isin(list(WordStatus), STATUSES[s]))
    if tagged:
        tables["reading"] = _table(tagged, partial(readings.matching_merged, Merges.load(db)))
    checks: list[Callable[[AnalysisColumns, Rows], Mask]] = [
        partial(_has, name, table) for name, table in tables.items()
    ]
    if term.below is not None:
        checks.append(lambda judged, rows: judged.confidence[rows] < np.float32(term.below))
    if term.at_least is not None:
        checks.append(lambda judged, rows: judged.confidence[rows] >= np.float32(term.at_least))
    # An analysis that another outranks is found only by its author's name or its own status.
    asked = {status for c in statuses if not c.negated for v in c.values for status in STATUSES[v]}
    wanted = np.isin(list(WordStatus), [each for each in _OUTRANKED if each in asked])
    if any(not each.negated for each in named):
        wanted[WordStatus.NONE :] = True
    if not wanted.any():
        yield from (partial(check, index.best) for check in checks)
        return
    everywhere = slice(None)
    lesser = reduce(and_, (check(index.others, everywhere) for check in checks))
    also = np.zeros(len(index), bool)
    also[index.others.row[lesser & wanted[index.others.status]]] = True
    yield lambda rows: reduce(and_, (check(index.best, rows) for check in checks)) | also[rows]


def _has(column: str, table: Mask, judged: AnalysisColumns, rows: Rows) -> Mask:
    return look_up(table, getattr(judged, column)[rows])


def _table(conditions: Sequence[Condition], matching: Callable[[str, str], Mask]) -> Mask:
    """For each value of a column, whether it meets all the conditions."""
    meets: Mask = reduce(
        and_,
        (
            reduce(or_, (matching(c.name, value) for value in c.values)) ^ c.negated
            for c in conditions
        ),
    )
    return meets


def look_up(table: Mask, numbers: Numbers) -> Mask:
    """`table[numbers]`, several times as fast."""
    found = np.zeros(len(numbers), bool)
    if len(wanted := np.flatnonzero(table)) <= _FEW_VALUES:
        for number in wanted.tolist():
            found |= numbers == number
        return found
    # numpy widens the numbers first, which is cheap only while they stay in the processor's cache.
    for start in range(0, len(numbers), _CHUNK):
        table.take(numbers[start : start + _CHUNK], out=found[start : start + _CHUNK], mode="clip")
    return found


def _is_author(authors: Sequence[str], name: str) -> Mask:
    return np.array([bool(each) and name in ("*", each) for each in authors])


def flagged_words(db: Connection, index: Index, flag: str) -> Mask:
    if flag == RESTORED:
        return index.wording.restored
    query = select(word_flags.c.word_id).where(word_flags.c.flag == flag)
    own_table = {"doubt": doubts, "note": notes, "apparatus": apparatus}.get(flag)
    query = query if own_table is None else select(own_table.c.word_id)
    return _mask_of(index, db.scalars(query).all())


def _translated(db: Connection, index: Index, whole_lines: bool, _: str, phrase: str) -> Mask:
    return _mask_of(index, translated_words(db, phrase, whole_lines=whole_lines))


def _mask_of(index: Index, word_ids: Sequence[int]) -> Mask:
    rows = index.places.rows_of(np.array(word_ids, np.int64))
    mask = np.zeros(len(index), bool)
    mask[rows[rows >= 0]] = True
    return mask
