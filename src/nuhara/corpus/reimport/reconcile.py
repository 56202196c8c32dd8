"""Deciding, word by word, between a file's analyses and the project's.

A row that the project once had is old, and changes nothing. Any other is taken, unless a person has
decided the word in the project since the state that the row was made from: its base.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import Label, Status, Word
from nuhara.corpus.exporting.word_labels import labels_of
from nuhara.corpus.formats.fingerprints import digest, fingerprint_of
from nuhara.corpus.records import GOLD, LAYERS, SECOND, SEDRA, Annotation, StoredWord, Suggestion
from nuhara.corpus.reimport.annotation_history import (
    AnnotationHistory,
    AnnotationVersion,
    RowContent,
)
from nuhara.corpus.reimport.edited_suggestions import SuggestionEditDetector, known_suggestions
from nuhara.corpus.reimport.report import ImportReport, Outcome
from nuhara.corpus.reimport.text_matcher import is_same_form
from nuhara.corpus.store.precedence import settled_annotation
from nuhara.corpus.worksheet.form import Form

IMPORTED_MODEL = "imported"
"""The model recorded for suggestions that came from a file."""


@dataclass(frozen=True, slots=True)
class ImportContext:
    """What holds for a whole document."""

    form: Form
    merges: Merges
    user: str
    annotator: str | None
    """Whose all the analyses are, if the user has said."""
    is_table: bool
    absent_columns: tuple[str, ...]
    outcomes: ImportReport

    def author_of(self, word: Word) -> str:
        """Of what the file says of it beside its analysis."""
        named = next((label.annotator for label in word.labels if label.annotator), None)
        return self.annotator or (named if named and named not in LAYERS else self.user)


@dataclass(slots=True)
class _Row:
    word: StoredWord
    given: Word
    label: Label
    content: RowContent
    versions: Sequence[AnnotationVersion]
    exported: str
    """The digest of what the row said when it was exported, if that is known."""
    is_edited: bool


def suggestion_from(label: Label) -> Suggestion:
    return Suggestion(label.analysis, label.confidence, IMPORTED_MODEL, False, label.length)


class Reconciliation:
    """What to store for some words. A bare text is new, so it has no past to look up."""

    def __init__(
        self,
        db: Connection,
        terms: ImportContext,
        pairs: Sequence[tuple[StoredWord, Word]],
        *,
        is_bare: bool,
    ) -> None:
        self.suggestions: dict[int, Suggestion] = {}
        self.annotations: list[tuple[int, Annotation]] = []
        self._terms, self._is_bare = terms, is_bare
        self._importer = terms.annotator or terms.user
        self._suggested = SuggestionEditDetector(
            db, terms.form.scheme, terms.merges, pairs, terms.absent_columns
        )
        past = AnnotationHistory(db, [] if is_bare else [word.id for word, _ in pairs])
        for word, given in pairs:
            self._reconcile(word, given, past.versions.get(word.id, ()))

    def _reconcile(
        self, word: StoredWord, given: Word, versions: Sequence[AnnotationVersion]
    ) -> None:
        exported = fingerprint_of(given).analysis if len(given.labels) < 2 else ""
        if exported and not given.labels and not self._is_bare:
            self._terms.outcomes.add(Outcome.EMPTIED, given)
        slots: Counter[str] = Counter()
        for label in given.labels:
            if self._terms.absent_columns:
                label, exported = self._with_absent_columns(word, label, exported, versions)
            is_edited = bool(exported) and exported != digest(*_content(label))
            row = _Row(word, given, label, self._merged(label), versions, exported, is_edited)
            if label.status is Status.SUGGESTED and not self._is_edited_suggestion(row):
                continue
            author = self._author_of(row)
            slot = min(slots[author], SECOND)
            slots[author] += 1
            self._weigh(row, author, slot)

    def _with_absent_columns(
        self, word: StoredWord, label: Label, exported: str, versions: Sequence[AnnotationVersion]
    ) -> tuple[Label, str]:
        """Deleting a column is no edit, so its cell is taken from what the row was made from.

        Also returns the row's digest, or nothing if that can no longer tell whether it was edited.
        """
        columns = self._terms.absent_columns
        own = [each.content for each in versions if each.author == label.annotator]
        if not exported:
            filled = (each.fill(label, columns) for each in reversed(own))
            return next((each for each in filled if _content(each) in own), label), ""
        offers = (RowContent(each.analysis, "", each.length) for each in known_suggestions(word))
        for base in (_content(label), *own, *offers):
            for content in (base, self._merged(base)):
                if digest(*content) == exported:
                    return content.fill(label, columns), exported
        return label, ""

    def _is_edited_suggestion(self, row: _Row) -> bool:
        """If it is not, it is dealt with here."""
        word, label = row.word, row.label
        is_edited: bool | None = row.is_edited
        if not row.exported and not self._is_bare:
            # A draft is exported with the suggestion in its open fields.
            present = labels_of(self._terms.form, word) if word.annotations else ()
            is_draft = any(
                p.status is label.status and self._merged(p) == row.content for p in present
            )
            is_edited = False if is_draft else self._suggested.was_edited(word, label)
        if is_edited:
            row.is_edited = True
            return True
        old, settled = word.suggestion, settled_annotation(word)
        if is_edited is None and old:
            self._terms.outcomes.add(Outcome.UNSURE, row.given)
        elif settled and settled.analysis != label.analysis:
            self._terms.outcomes.add(Outcome.KEPT, row.given)
        elif old and not word.annotations and old.analysis != label.analysis:
            self._terms.outcomes.add(Outcome.OLD_SUGGESTION, row.given)
        if (old is None or is_edited is None) and is_same_form(word.form, row.given.form):
            self.suggestions.setdefault(word.id, suggestion_from(label))
        return False

    def _author_of(self, row: _Row) -> str:
        """Whoever edits a row leaves its name as it was, so an edited row is the importer's."""
        named = row.label.annotator
        if self._terms.annotator or not named or named == self._importer:
            return self._importer
        theirs = [each for each in row.versions if each.author == named]
        if theirs and not row.exported and row.label.status.is_decided:
            is_new = all(self._merged(each.content) != row.content for each in theirs)
            # Someone whose work comes in files sends their changes in files too.
            sends_files = theirs[-1].is_imported and not (named in LAYERS and self._terms.is_table)
            row.is_edited = is_new and not sends_files
        return self._importer if row.is_edited else named

    def _weigh(self, row: _Row, author: str, slot: int) -> None:
        word = row.word
        new = self._annotation(row, author, slot)
        old = word.annotation_by(author, slot) if word.annotations else None
        if old and self._is_same(row, old, new):
            return
        has_past = bool(row.versions or word.annotations)
        outcome = self._objection(row, old, new) if has_past else None
        if outcome is None:
            if has_past and (rival := self._rival(row, new)):
                # A file has no dates, so it must not seem later than work done in the project.
                new, outcome = replace(new, made_at=rival.made_at - 1), Outcome.OUTRANKED
            elif old or row.is_edited:
                outcome = Outcome.TAKEN
            self.annotations.append((word.id, new))
        if outcome:
            self._terms.outcomes.add(outcome, row.given)

    def _annotation(self, row: _Row, author: str, slot: int) -> Annotation:
        label, status = row.label, row.label.status
        if row.is_edited and status is not Status.DRAFT:
            is_whole = label.is_whole(self._terms.form.scheme)
            status = Status.CORRECTED if is_whole else Status.DRAFT
        published = row.word.published if row.is_edited and label.annotator == SEDRA else None
        return Annotation(
            label.analysis,
            status,
            fixed=frozenset(() if status.is_decided else label.analysis.as_dict()),
            shown=published.shown if published else None,
            entry=label.entry,
            length=label.length,
            # The file may be older than an edit of the word.
            review=not is_same_form(row.word.form, row.given.form),
            author=author,
            slot=slot,
        )

    def _is_same(self, row: _Row, old: Annotation, new: Annotation) -> bool:
        if old.status.is_decided and not new.status.is_decided:
            # An analysis that needs review is exported as a draft, perhaps without its segments.
            return self._merged(old).analysis.meets(row.content.analysis.as_dict())
        fingerprint = fingerprint_of(row.given)
        was_draft = bool(fingerprint.text) and not fingerprint.analysis
        confirms = new.is_settled and not old.is_settled and (was_draft or not old.review)
        return self._merged(old) == row.content and not confirms

    def _objection(self, row: _Row, old: Annotation | None, new: Annotation) -> Outcome | None:
        present = old and _version_of(row, old)
        exported_at = min((each.stored_at for each in self._exported(row)), default=0)
        for each in row.versions:
            # A word that was reset stays so, but an import that was undone can be made again.
            is_past = each.stored_at < present.stored_at if present else not each.is_imported
            if (
                is_past
                and (each.author, each.slot) == (new.author, new.slot)
                and each.status.is_decided == new.status.is_decided
                and self._merged(each.content) == row.content
                and not (row.is_edited and each.stored_at <= exported_at)
            ):
                return Outcome.KEPT
        if old and old.status.is_decided:
            if not new.status.is_decided:
                return Outcome.CONFLICT if row.is_edited else Outcome.KEPT
            if self._is_since(row, old) and self._merged(old) != row.content:
                return Outcome.KEPT if self._was_offered(row) else Outcome.CONFLICT
        return None

    def _rival(self, row: _Row, new: Annotation) -> Annotation | None:
        """Another's decision that differs, and should go on counting."""
        best = settled_annotation(row.word)
        if best is None or not new.is_settled or new.author in LAYERS:
            return None
        if best.author in (new.author, SEDRA) or self._merged(best) == row.content:
            return None
        stands = row.is_edited if best.author == GOLD else self._is_since(row, best)
        return best if stands else None

    def _is_since(self, row: _Row, made: Annotation) -> bool:
        """It was made in the project after the row's base, or corrects what the row accepts."""
        if made.status is Status.CORRECTED and self._was_offered(row):
            return True
        version = _version_of(row, made)
        return (
            version is not None and not version.is_imported and version.stored_at > self._base(row)
        )

    def _base(self, row: _Row) -> int:
        """When the state that the row was made from was stored, or 0. If in doubt, the earlier."""
        label = row.label
        if label.status is Status.SUGGESTED or label.confidence is not None:
            return 0
        if row.exported:
            return max((each.stored_at for each in self._exported(row)), default=0)
        if self._was_offered(row):
            return 0
        possible = [
            (len(set(each.content.analysis.pairs) ^ set(label.analysis.pairs)), each.stored_at)
            for each in row.versions
            if each.author == label.annotator
            and each.status.is_decided
            and (each.status, label.status) != (Status.CORRECTED, Status.ACCEPTED)
        ]
        return min(possible)[1] if possible else 0

    def _was_offered(self, row: _Row) -> bool:
        """It only accepts a suggestion."""
        is_accepted = row.label.status is Status.ACCEPTED and not row.is_edited
        return is_accepted and any(
            o.analysis == row.label.analysis for o in known_suggestions(row.word)
        )

    def _exported(self, row: _Row) -> list[AnnotationVersion]:
        """The versions that the row's fingerprint names."""
        return [
            each
            for each in row.versions
            if each.author == row.label.annotator
            and row.exported in (digest(*each.content), digest(*self._merged(each.content)))
        ]

    def _merged(self, said: Label | Annotation | RowContent) -> RowContent:
        """As an export would give it after the dictionary's merges."""
        return RowContent(*self._terms.merges.follow(said.analysis, said.entry), said.length)


def _content(said: Label | Annotation) -> RowContent:
    return RowContent(said.analysis, said.entry, said.length)


def _version_of(row: _Row, made: Annotation) -> AnnotationVersion | None:
    """None if this same import stored it."""
    identity = (made.author, made.slot, _content(made), made.status, made.made_at)
    return next((each for each in row.versions if each[:5] == identity), None)
