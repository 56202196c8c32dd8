"""Importing a corrected edition over a text, which keeps the work done on the old one."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, select

from nuhara.corpus.document import Document
from nuhara.corpus.editing.apparatus import add_apparatus, set_apparatus
from nuhara.corpus.editing.edition_alignment import align
from nuhara.corpus.editing.edition_sentences import follow_edition, keep_sentences
from nuhara.corpus.editing.sentence_range import NewWord, SentenceRange, load_range, replace_range
from nuhara.corpus.editing.source_file import WITH_MARKUP, load_source, put_source
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.records import Changed, spelling_of
from nuhara.corpus.store.assigned_ranges import boundary_sentences
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme

_EXAMPLES = 200


@dataclass(frozen=True, slots=True)
class Comparison:
    """Numbers of words."""

    kept: int
    changed: int
    inserted: int
    deleted: int
    to_review: int
    """The changed words that somebody has analysed."""
    lost: int
    """The deleted words that somebody has analysed."""
    examples: tuple[tuple[str, str, str], ...]
    """The first differences, as the old form, the new, and the reference. A form may be empty."""

    def summary(self) -> str:
        return (
            f"Words unchanged: {self.kept:,}. Changed: {self.changed:,}, of which analysed and "
            f"flagged for review: {self.to_review:,}. Inserted: {self.inserted:,}. "
            f"Deleted: {self.deleted:,}, of which analysed: {self.lost:,}."
        )


def read_edition(path: Path, scheme: Scheme) -> Document:
    documents = read_documents(path, scheme)
    if len(documents) != 1:
        raise NuharaError(
            f"{path.name} holds {len(documents)} texts, so nothing was changed. Choose a file with "
            "only the one that is corrected."
        )
    return documents[0]


def compare_edition(db: Connection, text_id: int, document: Document) -> Comparison:
    """What importing it would do."""
    old = load_range(db, text_id)
    return _compare(db, old, _new_words(db, old, document))


def import_edition(editor: Editor, text_id: int, document: Document) -> tuple[Comparison, Changed]:
    """One undo step. The edition gives words and punctuation; any analyses in it are not read."""
    with editor.gesture("Import corrected edition") as gesture:
        old = load_range(gesture.db, text_id)
        new_words = _new_words(gesture.db, old, document)
        comparison = _compare(gesture.db, old, new_words)
        replace_range(gesture, old, new_words, for_everyone=editor.store.is_lead)
        if not _keeps_source(gesture.db, text_id, document):
            put_source(gesture, text_id, document)
        word_ids = [row["id"] for row in load_range(gesture.db, text_id).words]
        identified = list(zip(word_ids, document.words(), strict=True))
        if document.source_format == WITH_MARKUP:
            set_apparatus(gesture, {key: word.apparatus for key, word in identified})
        else:
            add_apparatus(gesture, identified)
    return comparison, gesture.changed


def _new_words(db: Connection, old: SentenceRange, document: Document) -> list[NewWord]:
    former = old.as_new_words()
    new_words = [
        NewWord(word.form, word.after, word.ref, word.place, opens=None if at else sentence.label)
        for sentence in document.sentences
        for at, word in enumerate(sentence.words)
    ]
    spellings = [row["spelling"] for row in old.words], [spelling_of(p.form) for p in new_words]
    shared = (Counter(spellings[0]) & Counter(spellings[1])).total()
    # Counting is quick, and aligning two unrelated books is not.
    _require_similarity(shared, former, new_words, document)
    in_order, moved = align(*spellings)
    pairs = dict(sorted((in_order | moved).items()))
    _require_similarity(len(pairs), former, new_words, document)
    has_punctuation = any(new_word.after.strip() for new_word in new_words)
    keeps_source = _keeps_source(db, old.text_id, document)
    for at, new_word in enumerate(new_words):
        if keeps_source:
            new_word.place = former[in_order[at]].place if at in in_order else ""
        if at not in pairs:
            new_word.ref = new_word.ref or (new_words[at - 1].ref if at else "")
            continue
        before = former[pairs[at]]
        new_word.id, new_word.extra, new_word.ref = (
            before.id,
            before.extra,
            new_word.ref or before.ref,
        )
        new_word.position = before.position if at in in_order else None
        new_word.after = new_word.after if has_punctuation else before.after
        if _normal(new_word.form) == _normal(before.form):
            new_word.form = before.form
    if load_source(db, old.text_id)[0] == document.source_format:
        follow_edition(db, old.text_id, former, new_words, pairs)
    else:
        keep_sentences(former, new_words, pairs)
    boundaries = boundary_sentences(db, old.text_id)
    for new_word in new_words:
        # A sentence that is moved must not drag the end of an assigned range along.
        if new_word.sentence_id in boundaries and new_word.id and new_word.position is None:
            new_word.sentence_id = None
    return new_words


def _keeps_source(db: Connection, text_id: int, document: Document) -> bool:
    """A file without markup corrects the words within the markup that the text has."""
    return load_source(db, text_id)[0] == WITH_MARKUP != document.source_format


def _require_similarity(
    shared: int, former: Sequence[NewWord], new_words: Sequence[NewWord], document: Document
) -> None:
    if not new_words or 2 * shared < min(len(former), len(new_words)):
        raise NuharaError(
            f"{document.title} has fewer than half its words in common with this text, so nothing "
            "was changed. Choose the text that it corrects, or import it as a new text."
        )
    if 2 * shared < len(former):
        raise NuharaError(
            f"{document.title} has only {shared:,} of this text's {len(former):,} words, and the "
            "others would be deleted, so nothing was changed. Choose a file with the whole text."
        )


def _normal(form: str) -> str:
    """A file that was merely saved in another normal form corrects nothing."""
    return unicodedata.normalize("NFC", form)


def _compare(db: Connection, old: SentenceRange, new_words: Sequence[NewWord]) -> Comparison:
    former = {row["id"]: row for row in old.words}
    changed = [p for p in new_words if p.id in former and former[p.id]["form"] != p.form]
    deleted = former.keys() - {new_word.id for new_word in new_words}
    gone = map(former.__getitem__, deleted)
    differences = [(row["position"], (row["form"], "", row["ref"])) for row in gone]
    position = old.low
    for new_word in new_words:
        position = position if new_word.position is None else new_word.position
        if (was := former[new_word.id]["form"] if new_word.id else "") != new_word.form:
            differences.append((position, (was, new_word.form, new_word.ref)))
    differences.sort(key=lambda difference: difference[0])
    kept = len(former) - len(deleted)
    return Comparison(
        kept=kept - len(changed),
        changed=len(changed),
        inserted=len(new_words) - kept,
        deleted=len(deleted),
        to_review=_count_analysed(db, [new_word.id for new_word in changed]),
        lost=_count_analysed(db, list(deleted)),
        examples=tuple(example for _, example in differences[:_EXAMPLES]),
    )


def _count_analysed(db: Connection, word_ids: Sequence[int | None]) -> int:
    query = select(annotations.c.word_id).distinct()
    return sum(
        len(db.scalars(query.where(annotations.c.word_id.in_(batch))).all())
        for batch in batches(word_ids)
    )
