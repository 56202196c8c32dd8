"""Taking documents out of a project."""

import json
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import GLOSS, Document, Label, Sentence, Status, Word, has_glosses
from nuhara.corpus.editing.emendations import source_spellings
from nuhara.corpus.editing.notes import remarks_in_text
from nuhara.corpus.editing.source_file import WITH_MARKUP, load_source
from nuhara.corpus.formats import fingerprints
from nuhara.corpus.formats.spreadsheet.reader import column_name
from nuhara.corpus.formats.word_table.reader import TRANSLATION
from nuhara.corpus.formats.writers import Writer
from nuhara.corpus.records import MAIN, Annotation, StoredWord, TextInfo
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.own_cells import stored_cells
from nuhara.corpus.store.precedence import best_annotation, own_gloss, own_vowels
from nuhara.corpus.store.progress_queries import list_authors
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.text_metadata import load_metadata
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.store.translations import TextTranslations
from nuhara.corpus.verse import lines_of
from nuhara.corpus.worksheet.form import Form
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import LENGTH, Scheme
from nuhara.morph.script import every_consonant
from nuhara.progress import Progress, silent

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


def export_documents(
    store: Store,
    text_ids: Collection[int] | None = None,
    *,
    annotator: str | None = None,
    writer: Writer | None = None,
    progress: Progress = silent,
) -> Iterator[Document]:
    """Each text with one analysis a word: gold, then a person's, then the suggestion.

    Naming an annotator leaves out everyone else's work. Texts too long for the `writer` that
    they are meant for are refused before any is read. For a word table, each row gets a
    fingerprint.
    """
    form = Form(store.scheme)
    with store.read() as db:
        if annotator is not None:
            require_annotator(db, annotator, store.name)
        chosen = [text for text in list_texts(db) if text_ids is None or text.id in text_ids]
        if writer:
            writer.check_size(sum(text.words for text in chosen))
        columns = _own_columns(db, store.scheme, [text.id for text in chosen])
        merges = Merges.load(db)
        for number, text in enumerate(chosen):
            progress("Exporting", number / len(chosen))
            document = _document(db, form, text, annotator)
            document.own_columns = columns
            if merges:
                for word in document.words():
                    word.labels = tuple(merges.relinked(label) for label in word.labels)
            if writer and writer.is_word_table:
                fingerprints.add_to(document, text.id)
            yield document


def require_annotator(db: Connection, annotator: str, project: str) -> None:
    if annotator not in (authors := list_authors(db)):
        raise NuharaError(
            f"{project} has no analyses by {annotator!r}. Name one of its annotators: "
            f"{', '.join(authors) or 'there are none yet'}."
        )


def _own_columns(db: Connection, scheme: Scheme, text_ids: Sequence[int]) -> tuple[str, ...]:
    headings: dict[str, None] = {}
    for batch in batches(text_ids):
        query = select(words.c.extra).where(words.c.text_id.in_(batch), words.c.extra != "")
        for cells in db.scalars(query.order_by(words.c.text_id, words.c.position)):
            headings.update((heading, None) for heading, _ in json.loads(cells))
    return tuple(each for each in headings if column_name(each) not in _once_unread(scheme))


def _once_unread(scheme: Scheme) -> tuple[str, ...]:
    """Format 1 kept columns of these names as a table's own. Each is now a field of `Word`."""
    return (TRANSLATION, GLOSS) if has_glosses(scheme) else (TRANSLATION,)


def _document(db: Connection, form: Form, text: TextInfo, annotator: str | None) -> Document:
    remarks = remarks_in_text(db, text.id, annotator)
    cells = stored_cells(db, words.c.text_id == text.id)
    source = load_source(db, text.id)
    emended = {} if source[0] == WITH_MARKUP else source_spellings(db, text.id)
    omissions: set[str] = set()

    def exported(stored: StoredWord) -> Word:
        word = Word(stored.form, stored.after, stored.ref, stored.place, labels_of(form, stored))
        word.extra = cells.get(stored.id, ())
        for heading, cell in word.extra:
            if column_name(heading) in _once_unread(form.scheme):
                setattr(word, column_name(heading), cell)
                word.extra = tuple(each for each in word.extra if each[0] != heading)
        if stored.vowels:
            word.vocalised = own_vowels(stored)
        if stored.expansion:
            omissions.add(_FULL_WORDS)
        if stored.glosses:
            word.gloss = own_gloss(stored) or word.gloss
        if stored.annotations:
            omissions.update(_omissions(stored, word))
        if said := remarks.get(stored.id):
            if any(note.author not in _annotators(word) for note in said.notes):
                omissions.add(_UNSIGNED)
            word.notes = tuple(note.text for note in said.notes)
            word.flags, word.apparatus = tuple(sorted(said.flags)), said.apparatus
        if stored.id in emended:
            word.sic = emended[stored.id]
        return word

    translations = TextTranslations(db, text.id)

    def translated(stored: Sequence[StoredWord]) -> list[Word]:
        made = list(map(exported, stored))
        for line in lines_of(stored) if translations else ():
            first, last = stored[line[0]], stored[line[-1]]
            if translation := translations.between(first.position, last.position):
                made[line[0]].translation = translation
        return made

    sentences = [
        Sentence(sentence.head.label, translated(sentence.words))
        for sentence in stream_text(db, text.id, None if annotator is None else [annotator])
        if sentence.words
    ]
    document = Document(text.title, sentences, text.before, *source)
    document.omissions, document.metadata = tuple(sorted(omissions)), load_metadata(db, text.id)
    return document


def _annotators(word: Word) -> list[str]:
    return [label.annotator for label in word.labels]


def _omissions(stored: StoredWord, word: Word) -> Iterator[str]:
    main = [each for each in stored.annotations if each.slot == MAIN]
    if len(main) < len(stored.annotations):
        yield _SECONDS
    if len(main) > 1:
        yield _OUTRANKED
    if main and all(label.status is Status.SUGGESTED for label in word.labels):
        yield _DRAFTS


def labels_of(form: Form, word: StoredWord) -> tuple[Label, ...]:
    """What an export says of the word."""
    best = best_annotation(word) if word.annotations else None
    if best and best.status.is_decided:
        return (_label_of(form, best, word.form),)
    offer = word.suggestion
    suggested: tuple[Label, ...] = ()
    if offer and _fits(form, offer.analysis, word.form):
        label = Label(offer.analysis, Status.SUGGESTED, "", offer.confidence, "", offer.length)
        suggested = (label,)
    return _drafted(form, best, word.form, suggested) if best else suggested


def _label_of(form: Form, made: Annotation, written: str) -> Label:
    analysis, status = made.analysis, made.status
    if made.review:
        # Nobody has confirmed it for the word as it now reads.
        status = Status.DRAFT
        if not _fits(form, analysis, written):
            analysis = analysis.replace(dict.fromkeys(form.scheme.segments, ""))
    return Label(analysis, status, made.author, None, made.entry, made.length)


def _drafted(
    form: Form, draft: Annotation, written: str, suggested: tuple[Label, ...]
) -> tuple[Label, ...]:
    """The suggestion with the person's choices in it, as the lens shows it, or else they alone."""
    own = _label_of(form, draft, written)
    chosen = {name: own.analysis[name] for name in draft.fixed}
    for offer in suggested:
        whole = form.fill(written, offer.analysis, chosen).replace({LENGTH: ""})
        if form.scheme.is_complete(whole) and all(
            whole[name] == v for name, v in own.analysis.pairs
        ):
            confidence = offer.confidence if whole == offer.analysis else None
            length = own.length if LENGTH in chosen else offer.length
            return (Label(whole, Status.SUGGESTED, "", confidence, own.entry, length),)
    return (own,) if own.analysis.pairs else suggested


@lru_cache(maxsize=1 << 16)
def _fits(form: Form, analysis: Analysis, written: str) -> bool:
    """False for segments that spell what the word was before an edit."""
    spelt = "".join(analysis[each] for each in form.scheme.segments)
    return form.spells(analysis, written) or spelt in ("", every_consonant(written))
