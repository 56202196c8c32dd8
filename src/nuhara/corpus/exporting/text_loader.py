"""Loading a project's texts as documents."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from typing import TypeAlias, TypeVar

from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import (
    CACHED_ANALYSES,
    GLOSS,
    Document,
    Label,
    Sentence,
    Status,
    Word,
    has_glosses,
)
from nuhara.corpus.editing.emendations import source_spellings
from nuhara.corpus.editing.notes import remarks_in_text
from nuhara.corpus.editing.source_file import load_source
from nuhara.corpus.exporting.word_labels import as_suggested, labels_of, spelt_by
from nuhara.corpus.formats import fingerprints
from nuhara.corpus.formats.spreadsheet.reader import column_name
from nuhara.corpus.formats.word_table.reader import TRANSLATION
from nuhara.corpus.records import MAIN, StoredWord, TextInfo
from nuhara.corpus.store.analyses import load_analyses
from nuhara.corpus.store.loading import (
    TextColumns,
    load_columns,
    load_worked_words,
    sentence_slices,
    texts_with_rows_in,
)
from nuhara.corpus.store.own_cells import Cells, stored_cells
from nuhara.corpus.store.precedence import own_gloss, own_vowels
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.editing import apparatus, doubts, notes, word_flags
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.text_metadata import load_metadata
from nuhara.corpus.store.translations import TextTranslations
from nuhara.corpus.verse import lines_of
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

T = TypeVar("T")

_DRAFTS = (
    "Half-finished drafts are completed from the suggestion and marked “suggested”, so the file "
    "does not say which fields a person chose. The concordance finds them by the status “draft”."
)
_SECONDS = "Second possible analyses are left out. The concordance finds them by their status."
_OUTRANKED = (
    "Where several people have worked on a word, only the best analysis is written. "
    "Export each annotator's in turn to have them all."
)
_FULL_WORDS = "The full words that people typed for abbreviations and damaged words are left out."
_UNSIGNED = "Notes are written without the names of their authors."


_Known: TypeAlias = tuple[Analysis, str, str]
"""An analysis, its digest and what it spells. One look-up for each word finds all three."""
_NOT_SUGGESTED: _Known = (Analysis(), "", "")


class TextLoader:
    """Most words have only a suggestion. All are made from columns, and the others then amended."""

    def __init__(
        self, db: Connection, scheme: Scheme, annotator: str | None, columns: tuple[str, ...]
    ) -> None:
        """`columns` are the documents' own. With the fingerprints' among them, words get theirs."""
        self._form, self._annotator, self._columns = Form(scheme), annotator, columns
        self._merges = Merges.load(db)
        self._has_fingerprints = fingerprints.HEADING in columns
        self._analyses: dict[int | None, _Known] = {}
        self._remarked = texts_with_rows_in(db, (notes, doubts, word_flags, apparatus))

    def load(self, db: Connection, text: TextInfo) -> Document:
        """`db` is a snapshot, since words, sentences and work are read one after another."""
        columns = load_columns(db, text.id)
        offers = self._offers(db, columns.analysis_ids)
        labels = _suggested(self._form, columns, offers)
        made = list(map(Word, columns.forms, columns.afters, columns.refs, columns.places, labels))
        slices = sentence_slices(db, text.id, columns.positions)
        sentences = [Sentence(label, made[part]) for label, part in slices]
        document = Document(text.title, sentences, text.before, *load_source(db, text.id))
        document.own_columns, document.metadata = self._columns, load_metadata(db, text.id)

        by_id = dict(zip(columns.ids, made, strict=True))
        document.omissions = tuple(sorted(set(self._add_work(db, text.id, by_id))))
        for word, sic in _paired(by_id, source_spellings(db, text.id)):
            word.sic = sic
        if translations := TextTranslations(db, text.id):
            for _, part in slices:
                _add_translations(translations, made[part], columns.positions[part])
        if self._merges:
            for word in made:
                word.labels = tuple(map(self._merges.relinked, word.labels))
        if self._has_fingerprints:
            fingerprints.add_to(made, text.id, map(itemgetter(0, 1), offers))
        return document

    def _offers(self, db: Connection, analysis_ids: Sequence[int | None]) -> list[_Known]:
        known = self._analyses
        if len(known) > CACHED_ANALYSES:
            known.clear()
        new = [key for key in set(analysis_ids).difference(known) if key is not None]
        for key, analysis in load_analyses(db, new).items():
            digest = fingerprints.new_digest(analysis) if self._has_fingerprints else ""
            known[key] = analysis, digest, spelt_by(self._form, analysis)
        return list(map(known.get, analysis_ids, repeat(_NOT_SUGGESTED)))

    def _add_work(self, db: Connection, text_id: int, by_id: Mapping[int, Word]) -> list[str]:
        """Give the words what people and tables have said of them. Returns what is left out."""
        omissions: list[str] = []
        for word, cells in _paired(by_id, stored_cells(db, words.c.text_id == text_id)):
            _add_cells(word, cells, self._form.scheme)
        authors = None if self._annotator is None else [self._annotator]
        for word, stored in _paired(by_id, load_worked_words(db, text_id, authors)):
            word.labels, word.vocalised = labels_of(self._form, stored), own_vowels(stored)
            word.gloss = own_gloss(stored) or word.gloss
            omissions += _omissions(stored, word)
        remarks = remarks_in_text(db, text_id, self._annotator) if text_id in self._remarked else {}
        for word, said in _paired(by_id, remarks):
            annotators = [label.annotator for label in word.labels]
            if any(note.author not in annotators for note in said.notes):
                omissions.append(_UNSIGNED)
            word.notes = tuple(note.text for note in said.notes)
            word.flags, word.apparatus = tuple(sorted(said.flags)), said.apparatus
        return omissions


def _suggested(form: Form, columns: TextColumns, offers: list[_Known]) -> list[tuple[Label, ...]]:
    return [
        ()
        if offer is _NOT_SUGGESTED
        else as_suggested(form, written, offer[0], offer[2], confidence, length)
        for written, offer, confidence, length in zip(
            columns.forms, offers, columns.confidences, columns.lengths, strict=True
        )
    ]


def own_columns(db: Connection, scheme: Scheme, text_ids: Sequence[int]) -> tuple[str, ...]:
    headings: dict[str, None] = {}
    for batch in batches(text_ids):
        query = select(words.c.extra).where(words.c.text_id.in_(batch), words.c.extra != "")
        for cells in db.scalars(query.order_by(words.c.text_id, words.c.position)):
            headings.update((heading, None) for heading, _ in json.loads(cells))
    return tuple(each for each in headings if column_name(each) not in _once_unread(scheme))


def _once_unread(scheme: Scheme) -> tuple[str, ...]:
    """Format 1 kept columns of these names as a table's own. Each is now a field of `Word`."""
    return (TRANSLATION, GLOSS) if has_glosses(scheme) else (TRANSLATION,)


def _paired(by_id: Mapping[int, Word], values: Mapping[int, T]) -> Iterator[tuple[Word, T]]:
    return ((by_id[key], value) for key, value in values.items())


def _add_cells(word: Word, cells: Cells, scheme: Scheme) -> None:
    for heading, cell in cells:
        if (name := column_name(heading)) in _once_unread(scheme):
            setattr(word, name, cell)
        else:
            word.extra += ((heading, cell),)


def _add_translations(
    translations: TextTranslations, sentence: Sequence[Word], positions: Sequence[int]
) -> None:
    for line in lines_of(sentence):
        if translation := translations.between(positions[line[0]], positions[line[-1]]):
            sentence[line[0]].translation = translation


def _omissions(stored: StoredWord, word: Word) -> Iterator[str]:
    if stored.expansion:
        yield _FULL_WORDS
    main = [each for each in stored.annotations if each.slot == MAIN]
    if len(main) < len(stored.annotations):
        yield _SECONDS
    if len(main) > 1:
        yield _OUTRANKED
    if main and all(label.status is Status.SUGGESTED for label in word.labels):
        yield _DRAFTS
