"""Putting documents into a project."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from nuhara.corpus.batch import add_suggestions
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import Document, Metadata, Status, Word
from nuhara.corpus.editing.apparatus import add_apparatus
from nuhara.corpus.editing.notes import Remarks, load_remarks, note_row, put_flag
from nuhara.corpus.editing.source_file import adopt_markup
from nuhara.corpus.editing.text_metadata import adopt_metadata
from nuhara.corpus.editing.translations import import_translations
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.document_buffer import DocumentBuffer
from nuhara.corpus.formats.import_summary import ImportSummary
from nuhara.corpus.import_target import OnEdition, Placed, match_all, place_document, text_state
from nuhara.corpus.records import Changed, StoredWord, Suggestion
from nuhara.corpus.reimport.annotation_history import AnnotationHistory
from nuhara.corpus.reimport.glosses import GlossImporter
from nuhara.corpus.reimport.reconcile import ImportContext, Reconciliation, suggestion_from
from nuhara.corpus.reimport.report import ImportReport, Outcome
from nuhara.corpus.store.annotation_writer import put_annotations, put_suggestions
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.editing import notes
from nuhara.corpus.store.tables.text import PRESENT, texts, words
from nuhara.corpus.suggestions import suggest
from nuhara.corpus.worksheet.form import Form
from nuhara.errors import NuharaError
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.scheme import Scheme
from nuhara.morph.text_context import TextContext
from nuhara.progress import Progress, WritingStage, silent

_CUT_OTHERWISE = (
    "The project has this text as an earlier Nuhara read it, and its words are unchanged. To read "
    "it anew, with whole words and editorial signs, import the file as a corrected edition."
)


@dataclass(frozen=True, slots=True)
class ImportResult:
    text_ids: tuple[int, ...]
    """One for each document."""
    new_texts: int
    words: int
    annotations: int
    notices: list[str]
    """The lines of the import's summary."""
    changed: Changed
    outcomes: Counter[Outcome]
    """How many words that differ from the project's met each end."""


def import_documents(
    editor: Editor,
    documents: Sequence[Document] | DocumentBuffer,
    analyzer: Analyzer | None = None,
    *,
    annotator: str | None = None,
    as_suggestions: bool = False,
    on_edition: OnEdition = OnEdition.ADD,
    processes: int = 1,
    progress: Progress = silent,
) -> ImportResult:
    """Add texts and their analyses as one undo step. A text that is there gains the analyses."""
    if annotator and not as_suggestions:
        _refuse_several_annotators(documents, annotator)
    if as_suggestions and analyzer:
        # A buffer returns copies of its later texts, so the completed ones need another.
        given, documents = documents, DocumentBuffer()
        for document in given:
            _complete_drafts(document, analyzer, editor.store.scheme)
            documents.append(document)
    placed, summary = [], ImportSummary()
    with_apparatus: set[int] = set()
    matches = match_all(editor.store, documents, on_edition)
    for number, (document, match) in enumerate(zip(documents, matches, strict=True)):
        progress(WritingStage("Storing"), number / len(documents))
        placed.append(place_document(editor.store, document, match))
        if any(word.apparatus for word in document.words()):
            with_apparatus.add(number)
        if placed[-1].is_cut_otherwise:
            document = replace(document, notices=[*document.notices, _CUT_OTHERWISE])
        summary.add(document.title if len(documents) > 1 else "", document)
    new_texts = count = 0
    totals: Counter[Outcome] = Counter()
    form, findings = Form(editor.store.scheme), list[str]()
    with editor.gesture("Import") as gesture:
        merges, glosses = Merges.load(gesture.db), GlossImporter(gesture)
        for number, place in enumerate(placed):
            is_known = text_state(gesture.db, place.text_id) == PRESENT
            if not is_known:
                gesture.update(texts, (place.text_id,), state=PRESENT)
                new_texts += 1
                if place.is_plain and place.is_fresh and number not in with_apparatus:
                    continue
            document = documents[number]
            outcomes, is_table = ImportReport(document), document.source_format == "table"
            terms = ImportContext(
                form, merges, editor.author, annotator, is_table, document.absent_columns, outcomes
            )
            title = f"{document.title}: " if len(documents) > 1 else ""
            identified = _identified(place, document, outcomes)
            add_apparatus(gesture, identified)
            adopt_metadata(gesture, place.text_id, document.metadata, Metadata())
            if is_known:
                adopt_markup(gesture, place.text_id, document, identified)
            is_bare = place.is_fresh and not is_known
            for batch in batches(each for each in identified if each[1].labels or each[1].extra):
                pairs = _as_stored(gesture.db, batch, outcomes, is_bare=is_bare)
                if as_suggestions:
                    put_suggestions(gesture.db, dict(_all_as_suggestions(pairs)))
                    continue
                found = Reconciliation(gesture.db, terms, pairs, is_bare=is_bare)
                _refuse_others_work(editor, document, {a.author for _, a in found.annotations})
                put_suggestions(gesture.db, found.suggestions)
                put_annotations(gesture, found.annotations, keep_dates=True)
                count += len(found.annotations)
            for batch in batches(each for each in identified if each[1].notes or each[1].flags):
                _put_remarks(gesture, batch, terms)
            for batch in batches(each for each in identified if each[1].gloss):
                glosses.put(batch, terms)
            translated = import_translations(gesture, place.text_id, identified, is_bare=is_bare)
            totals.update(outcomes.counts())
            findings += [title + notice for notice in (*outcomes.notices(), *translated)]
    text_ids = tuple(text_id for text_id, *_ in placed)
    if analyzer:
        suggest(editor.store, analyzer, text_ids, keep=True, processes=processes, progress=progress)
    size = sum(len(word_ids) for _, word_ids, *_ in placed)
    return ImportResult(
        text_ids, new_texts, size, count, findings + summary.lines(), gesture.changed, totals
    )


def _complete_drafts(document: Document, analyzer: Analyzer, scheme: Scheme) -> None:
    """A half-filled row is to be nobody's draft, so the suggestion is made around its cells."""
    unfinished = {
        number
        for number, sentence in enumerate(document.sentences)
        if any(label.status is Status.DRAFT for word in sentence.words for label in word.labels)
    }
    if unfinished:
        context = TextContext.of([word.form for word in document.words()])
        add_suggestions(document, analyzer, scheme, context, only=unfinished)


def _identified(
    place: Placed, document: Document, outcomes: ImportReport
) -> list[tuple[int, Word]]:
    identified = []
    for key, word in zip(place.word_ids, document.words(), strict=True):
        if key is not None:
            identified.append((key, word))
        elif word.labels or not place.is_cut_otherwise:
            outcomes.add(Outcome.UNMATCHED, word)
    return identified


def _as_stored(
    db: Connection, given: Sequence[tuple[int, Word]], outcomes: ImportReport, *, is_bare: bool
) -> list[tuple[StoredWord, Word]]:
    """A bare text has only just been stored, so there is no need to read it back."""
    if is_bare:
        return [(StoredWord(key, 0, 0, w.form, "", "", "", None, ()), w) for key, w in given]
    stored = load_words(db, [key for key, _ in given])
    # The user may have deleted words of a text that was imported before.
    for word in (word for key, word in given if key not in stored):
        outcomes.add(Outcome.UNMATCHED, word)
    return [(stored[key], word) for key, word in given if key in stored]


def _refuse_several_annotators(documents: Iterable[Document], annotator: str) -> None:
    for document in documents:
        for word in document.words():
            if len(names := {label.annotator for label in word.labels if label.annotator}) > 1:
                raise NuharaError(
                    f"{document.title} has analyses of the same words by "
                    f"{' and '.join(sorted(names))}, which cannot all be {annotator}'s, so nothing "
                    "was imported. Import it without naming an annotator."
                )


def _refuse_others_work(editor: Editor, document: Document, authors: set[str]) -> None:
    """The server would refuse it too, but cannot say why."""
    if not editor.store.is_lead and (others := sorted(authors - {editor.author})):
        raise NuharaError(
            f"{document.title} has analyses by {' and '.join(others)}, and on a server you can "
            "add only your own, so nothing was imported. Ask the lead to import it."
        )


def _put_remarks(
    gesture: Gesture, remarked: Sequence[tuple[int, Word]], terms: ImportContext
) -> None:
    word_ids = [word_id for word_id, _ in remarked]
    known = load_remarks(gesture.db, word_ids)
    present = set(gesture.db.scalars(select(words.c.id).where(words.c.id.in_(word_ids))))
    withdrawn = AnnotationHistory(gesture.db, word_ids).withdrawn
    rows = []
    for word_id, word in (each for each in remarked if each[0] in present):
        author = terms.author_of(word)
        there = known.get(word_id, Remarks())
        new = [text for text in word.notes if all(note.text != text for note in there.notes)]
        flags = set(word.flags) - there.flags
        if old := {each for each in (*new, *flags) if (word_id, each) in withdrawn}:
            terms.outcomes.add(Outcome.KEPT, word)
            new = [text for text in new if text not in old]
        rows += [note_row(word_id, author, text, gesture.made_at + n) for n, text in enumerate(new)]
        for flag in flags - old:
            put_flag(gesture, word_id, flag, author)
    gesture.put(notes, rows)


def _all_as_suggestions(
    pairs: Sequence[tuple[StoredWord, Word]],
) -> Iterator[tuple[int, Suggestion]]:
    for word, given in pairs:
        for label in reversed(given.labels):
            # A project's own export, imported again, must not erase which model it was.
            if word.suggestion is None or word.suggestion.analysis != label.analysis:
                yield word.id, suggestion_from(label)
