"""A sentence's drafts, kept in step with the store."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import SentenceHead
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import held_by
from nuhara.corpus.worksheet.draft import Draft
from nuhara.corpus.worksheet.form import Form
from nuhara.corpus.worksheet.options import Options
from nuhara.corpus.worksheet.words import SentenceWords, is_committed
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import LENGTH

LONGEST_SPAN = 40
"""How far back to look for the span that covers a word."""


class Drafts:
    """One for each word, or one in all where the scheme labels sentences. Made on demand."""

    def __init__(self, editor: Editor, head: SentenceHead, options: Options) -> None:
        self._editor, self._head, self._options = editor, head, options
        self.form = Form.of(editor.store.scheme, root=options.root)
        self.words = SentenceWords(editor, head)
        self.committed = self.words.committed
        self._count = 1 if self.form.scheme.target == "sentence" else len(self.words)
        self.index_of = {word_id: index for index, word_id in enumerate(self.words.ids)}
        self._cache: dict[int, Draft] = {}
        self.open = {index for index in self.words.unsettled if index < self._count}
        """The words that are not done yet."""
        self.unaccepted = {index for index in self.words.unaccepted if index < self._count}
        """The open words, and those that only SEDRA has decided."""

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Draft:
        if index not in self._cache:
            word = self.words[index]
            use_stored = self._options.suggestions and self._options.stored_suggestions
            stored = word.suggestion if use_stored else None
            self[index] = self._restored(Draft(self.form, word, stored, stored))
        return self._cache[index]

    def __setitem__(self, index: int, draft: Draft) -> None:
        self._cache[index] = draft
        (self.open.discard if draft.decided else self.open.add)(index)
        (self.unaccepted.discard if draft.is_own_decision else self.unaccepted.add)(index)

    def save(
        self,
        label: str,
        changed: Mapping[int, Draft],
        focus: int,
        *,
        commit: bool,
        initiator: object,
    ) -> dict[int, Draft]:
        """One gesture. Nothing shows as done unless it is on disk. Returns what it changed."""
        drafts = self._without_overlaps(changed) if self.form.has_spans else dict(changed)
        for index, draft in drafts.items():
            if not draft.fixed and draft.word.published:
                drafts[index] = draft.restoring(draft.word.published)
        made = {
            draft.word.id: annotation
            for index, draft in drafts.items()
            if (annotation := draft.own_annotation()) != self[index].own_annotation()
        }
        glosses = {d.word.id: d.gloss for at, d in drafts.items() if d.gloss != self[at].gloss}
        if made or glosses or commit:
            self._editor.annotate(
                label,
                made,
                focus=self.words[focus].id,
                glosses=glosses,
                commit=self._head.id if commit else None,
                permanent=commit and self._options.permanent_commits,
                initiator=initiator,
            )
        self.committed |= commit
        for index, draft in drafts.items():
            self[index] = draft
        return {index: draft for index, draft in drafts.items() if draft.word.id in made}

    def reload(self, word_ids: Collection[int]) -> None:
        """Take in what an undo, or another part of the program, did to those words."""
        wanted = [key for key in word_ids if self.index_of.get(key, self._count) < self._count]
        try:
            with self._editor.store.read() as db:
                loaded = load_words(db, wanted, self.words.authors)
                self.committed = is_committed(db, self._head, self._editor.author)
        except ServerUnavailableError:
            # A mere redraw must not interrupt work while the server is away.
            if wanted:
                raise
            return
        for key, word in loaded.items():
            index = self.index_of[key]
            draft = self[index]
            is_same = (word.vowels, word.expansion) == (draft.word.vowels, draft.word.expansion)
            readings = draft.free_readings if is_same else None
            self[index] = self._restored(replace(draft, word=word, free_readings=readings))

    def span_over(self, index: int) -> int | None:
        """The earlier word whose span covers this one, unless a person has said otherwise."""
        if not self.form.has_spans:
            return None
        own = self[index]
        for start in range(index - 1, max(index - LONGEST_SPAN, -1), -1):
            draft = self[start]
            is_begun = draft.fixed or self.form.is_span(draft.values)
            if is_begun and start + draft.length > index:
                return start if draft.fixed or not own.fixed else None
        return None

    def _without_overlaps(self, changed: Mapping[int, Draft]) -> dict[int, Draft]:
        """An accepted span takes in its words, and cuts short any span that it begins in."""
        drafts = dict(changed)
        for index in sorted(changed):
            draft = drafts[index]
            if draft.decided and self.form.is_span(draft.values):
                start = self.span_over(index)
                if start is not None and start not in changed and self[start].fixed:
                    drafts[start] = self[start].choosing({LENGTH: str(index - start)})
                for inner in range(index + 1, min(index + draft.length, self._count)):
                    drafts[inner] = self[inner].deciding(Analysis())
        return drafts

    def _restored(self, draft: Draft) -> Draft:
        word, author = draft.word, self._editor.author
        if word.glosses or draft.gloss:
            draft = replace(draft, gloss=dict(word.glosses).get(author))
        return draft.restoring(held_by(word, author) if word.annotations else None)
