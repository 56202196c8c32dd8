"""Drawing an audit's sample, extending it, and finding how the corpus has changed since."""

import zlib
from datetime import UTC, datetime
from math import ceil

import numpy as np
from sqlalchemy import select

from nuhara.corpus.audit.records import Audit, Draw, SampledWord, add_audit, add_size, load_audits
from nuhara.corpus.records import StoredWord
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.query import WordStatus
from nuhara.corpus.search.units import unit_rows
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import best_annotation
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import annotations, suggestions
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme, with_length
from nuhara.progress import Progress, silent

USUAL_SIZE, SMALLEST, LARGEST = 400, 30, 5000
LEAST_GROWTH = 1.5
"""Small steps would let one stop at a lucky moment."""
_COMPARED = 1000


def draw_audit(store: Store, size: int, progress: Progress = silent) -> None:
    """The seed follows from the corpus's analyses, so the same corpus gives the same sample."""
    if not SMALLEST <= size <= LARGEST:
        raise NuharaError(f"A sample cannot have {size:,}. Choose {SMALLEST} to {LARGEST:,}.")
    index = current_index(store, progress)
    is_unit, fingerprint = unit_rows(store, index), _fingerprint(store, index)
    if not (population := int(np.count_nonzero(is_unit))):
        raise NuharaError(f"{store.name} has nothing to audit. Import a text first.")
    if any(each.draw.fingerprint == fingerprint for each in load_audits(store)):
        raise NuharaError(
            "These same analyses have been sampled already, so no new sample was drawn. "
            "Finish that audit, or extend it to narrow its interval."
        )
    seed = content_id(f"{store.project_id} {fingerprint}")
    places = np.random.default_rng(seed).choice(population, min(population, LARGEST), replace=False)
    ids = index.places.ids_at(np.flatnonzero(is_unit)[places]).tolist()
    with store.read() as db:
        words = load_words(db, ids)
    draw = Draw(
        seed,
        datetime.now(UTC).astimezone().isoformat(),
        population,
        int(np.count_nonzero(is_unit & (index.best.status >= WordStatus.ACCEPTED))),
        fingerprint,
        [_as_it_stands(words[key], store.scheme) for key in ids],
    )
    add_audit(store, draw, min(size, population))


def extension_limits(audit: Audit) -> tuple[int, int]:
    """The fewest and the most words that may be added."""
    room = len(audit.draw.words) - audit.sizes[-1]
    return min(ceil(audit.sizes[-1] * (LEAST_GROWTH - 1)), room), room


def extend_audit(store: Store, more: int) -> None:
    """With the next words of the latest audit's order, as they stood when it was drawn."""
    audits = load_audits(store)
    if not audits or not audits[-1].is_finished:
        raise NuharaError("Only a finished audit can be extended. Draw one and finish it first.")
    fewest, most = extension_limits(audits[-1])
    if not most:
        raise NuharaError("The audit has no further words to add.")
    if not fewest <= more <= most:
        raise NuharaError(f"The audit cannot grow by {more:,}. Add {fewest:,} to {most:,}.")
    add_size(store, audits[-1], audits[-1].sizes[-1] + more)


def _fingerprint(store: Store, index: Index) -> int:
    """Of what an audit judges: which words count, their analyses, and the lengths of spans."""
    low_bits = index.vocabulary.readings.ids.astype(np.uint32)
    found = zlib.crc32(low_bits[index.best.reading].data, zlib.crc32(unit_rows(store, index).data))
    if store.scheme.target == "span":
        with store.read() as db:
            for table in (annotations, suggestions):
                spans = select(table.c.word_id, table.c.length).where(table.c.length > 1).distinct()
                found = zlib.crc32(repr(sorted(map(tuple, db.execute(spans)))).encode(), found)
    return found


def share_changed(store: Store, draw: Draw, index: Index) -> float | None:
    """None if the corpus is as it was. It is estimated on the words that are judged last."""
    if _fingerprint(store, index) == draw.fingerprint:
        return None
    sample = draw.words[-_COMPARED:]
    with store.read() as db:
        now = load_words(db, [each.word_id for each in sample])
    same = sum(
        each.word_id in now and _as_it_stands(now[each.word_id], store.scheme).held == each.held
        for each in sample
    )
    return 1 - same / len(sample)


def _as_it_stands(word: StoredWord, scheme: Scheme) -> SampledWord:
    best = best_annotation(word)
    decided = best if best and best.status.is_decided else None
    source = decided or word.suggestion
    held = with_length(scheme, source.analysis, source.length).as_dict() if source else {}
    authors = [each.author for each in word.annotations if each.is_settled]
    confidence = word.suggestion.confidence if word.suggestion and not decided else None
    return SampledWord(word.id, word.form, held, authors, confidence)
