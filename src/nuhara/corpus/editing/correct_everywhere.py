"""Making one correction at many words: which they are, and the gesture that changes them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sqlalchemy import Connection

from nuhara.corpus.analysis_text import differences
from nuhara.corpus.document import Status
from nuhara.corpus.editing.word_history import earlier_decisions
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import SEDRA, Annotation, Changed, StoredWord
from nuhara.corpus.search.analysis_table import ENTRY
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.kwic import shown_label
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import ANNOTATOR, FORM, STATUS, Condition, Search, Term
from nuhara.corpus.search.string_table import Mask
from nuhara.corpus.store.annotation_writer import put_annotations
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import held_by
from nuhara.corpus.store.progress_queries import lens_authors
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.texts import sentence_of
from nuhara.corpus.worksheet.form import Form
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, silent

_MOST_REMEMBERED = 30_000


@dataclass(frozen=True, slots=True)
class Correction:
    values: Constraints
    """The fields to set, perhaps with `entry`. No others change."""
    mistaken: Constraints | None = None
    """What the words that share the mistake have instead. Empty where nothing was a mistake."""
    confirms: bool = False
    """Suggested words become decided. Else they become drafts, with only these fields fixed."""


@dataclass(frozen=True, slots=True)
class SourceWord:
    """The word from which a correction is taken."""

    word: StoredWord
    values: Constraints
    """All that the author has settled there."""
    mistaken: Constraints
    """The earlier values of the fields that they changed."""


def source_word_at(db: Connection, scheme: Scheme, author: str, word_id: int) -> SourceWord:
    head = sentence_of(db, word_id)
    authors = lens_authors(db, author, head.text_id, head.position) if head else ()
    word = load_words(db, [word_id], authors).get(word_id)
    own = held_by(word, author) if word else None
    if word is None or own is None:
        raise NuharaError(
            "You have not analysed this word, so there is no correction to repeat. "
            "Correct or accept it first."
        )
    values = {**own.constraints(scheme), ENTRY: own.entry}
    earlier = [
        each for each in earlier_decisions(db, word_id, author) if each != (own.analysis, own.entry)
    ]
    shown = own.shown or word.suggestion
    old, entry = earlier[0] if earlier else (shown.analysis if shown else own.analysis, "")
    changed = differences(scheme, old, old.replace(own.constraints(scheme)))
    mistaken = {name: old[name] for name in changed}
    return SourceWord(
        word, values, mistaken | ({ENTRY: entry} if entry and entry != own.entry else {})
    )


def preview(
    db: Connection, among: Hits, correction: Correction, author: str, scheme: Scheme
) -> tuple[Hits, Mask]:
    """The words that the correction would change, and the rows at which that looks right.

    Never by default a colleague's word, nor one that has a third reading.
    """

    def where(values: Constraints, *more: Condition) -> Mask:
        tagged = (Condition(name, (value,)) for name, value in values.items())
        return find(db, among.index, Search((Term((*tagged, *more)),))).mask

    segments = "".join(correction.values.get(name, "") for name in scheme.segments)
    spelt = where({FORM: segments}) if segments else None

    def having(values: Constraints, *more: Condition) -> Mask:
        """Segments say nothing of a word with other letters."""
        tags = {name: value for name, value in values.items() if name not in scheme.segments}
        met = where(tags, *more)
        return met if spelt is None else np.where(spelt, where(values, *more), met)

    by_author, by_sedra = (Condition(ANNOTATOR, (each,)) for each in (author, SEDRA))
    by_person = where({}, Condition(ANNOTATOR, (SEDRA,), negated=True))
    own, unjudged = where({}, by_author), where({}, Condition(STATUS, ("none", "suggested")))
    settled = [Condition(STATUS, ("decided",))] if correction.confirms else []
    right = having(correction.values, by_author, *settled)
    right |= having(correction.values, *settled) & ~own
    if correction.mistaken is None:
        likely = unjudged | own | (where({}, by_sedra) & ~by_person)
    elif correction.mistaken:
        likely = (having(correction.mistaken) | having(correction.values)) & unjudged
        likely |= having(correction.mistaken, by_author) | where({}, Condition(STATUS, ("none",)))
        likely |= having(correction.mistaken, by_sedra) & ~by_person
    else:
        likely = unjudged
    wrong = among.mask & ~right
    return Hits(among.index, wrong), wrong & likely


def correct_words(
    editor: Editor, word_ids: Sequence[int], correction: Correction, progress: Progress = silent
) -> Changed:
    """One undo step. Only the author's own analyses are written."""
    form = Form(editor.store.scheme)
    label = f"Correct {len(word_ids):,} word{'s' * (len(word_ids) != 1)}"
    alike: dict[object, Annotation | None] = {}

    def correct(word: StoredWord) -> Annotation | None:
        """Most words have only a suggestion, which they share with many others."""
        if word.annotations or not (shown := word.suggestion):
            return _corrected(form, word, editor.author, correction)
        if (key := (word.form, shown.analysis, shown.length)) not in alike:
            if len(alike) > _MOST_REMEMBERED:
                alike.clear()
            alike[key] = _corrected(form, word, editor.author, correction)
        made = alike[key]
        return made and replace(made, shown=shown)

    with editor.gesture(label, next(iter(word_ids), None)) as gesture:
        done = 0
        for batch in batches(word_ids):
            progress("Correcting", done / len(word_ids))
            words = load_words(gesture.db, batch).values()
            made = [(word.id, correct(word)) for word in words]
            put_annotations(gesture, [(word_id, each) for word_id, each in made if each])
            done += len(batch)
    return gesture.changed


def _corrected(
    form: Form, word: StoredWord, author: str, correction: Correction
) -> Annotation | None:
    """None if nothing would change."""
    scheme = form.scheme
    own, label = word.annotation_by(author), shown_label(word, author)
    is_decided = label is not None and label.status.is_decided
    if own is None and not is_decided:
        # A colleague's unfinished work is nothing to build on.
        published = tuple(each for each in word.annotations if each.author == SEDRA)
        label = shown_label(replace(word, annotations=published))
        is_decided = label is not None and label.status.is_decided
    old = label.analysis if label else Analysis()
    choices = {name: value for name, value in correction.values.items() if name in scheme}
    if not form.spells(Analysis.of(choices), word.form):
        choices = {name: value for name, value in choices.items() if name not in scheme.segments}
    new = old if old.meets(choices) else Analysis.of(form.fix(old, old.as_dict(), choices))
    is_same_headword = new[form.headword or ""] == old[form.headword or ""]
    entry = correction.values.get(ENTRY, label.entry if label and is_same_headword else "")
    shown = (own and own.shown) or word.offered
    base = replace(own, entry=entry) if own else Annotation(new, Status.DRAFT, entry=entry)
    is_whole = scheme.is_complete(new) and form.spells(new, word.form)
    if is_decided or (correction.confirms and is_whole):
        is_accepted = not is_decided and (shown is None or shown.analysis == new)
        status = Status.ACCEPTED if is_accepted else Status.CORRECTED
        made = replace(base, analysis=new, status=status, fixed=frozenset(), review=False)
    else:
        fixed = form.fix(old, own.constraints(scheme) if own else {}, choices)
        status = own.status if own else Status.DRAFT
        names = frozenset(() if status.is_decided else fixed)
        made = replace(base, analysis=Analysis.of(fixed), status=status, fixed=names)
    is_unchanged = is_decided and (new, entry) == (old, label and label.entry)
    if is_unchanged or made == own or not (made.status.is_decided or made.fixed):
        return None
    return replace(made, shown=shown, author=author)
