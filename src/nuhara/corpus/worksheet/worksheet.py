"""The gestures on the sentence in hand. Each is one transaction and one undo step."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from nuhara.corpus.document import Status
from nuhara.corpus.events import Kind
from nuhara.corpus.worksheet.cursor import Desk
from nuhara.corpus.worksheet.draft import Draft
from nuhara.corpus.worksheet.form import ENTRY
from nuhara.morph.analysis import Constraints
from nuhara.morph.scheme import LENGTH, SEGMENTATION


class Worksheet(Desk):
    """Call `shown` first: until then, and while paused or locked, gestures do nothing."""

    @property
    def can_commit(self) -> bool:
        return not self.drafts.open and not self.is_locked

    def choose(self, row: str, value: str, *, finished: bool = True) -> None:
        """Fix a field, to none with "". A value that is not `finished` leaves the word a draft."""
        self._set(row, value, finished)
        self.focus(row=self.row)

    def segment(self, start: int, end: int) -> None:
        """Fix the stem's first letter and the letter after its last, if that leaves a stem."""
        word = self.current.word.form
        if 0 <= start < end <= len(self.form.letters(word)):
            self._choose(SEGMENTATION, self.form.cut(word, start, end))
            self.focus(row=SEGMENTATION)

    def set_span(self, first: int, last: int) -> None:
        if self.form.has_spans and 0 <= first <= last < len(self.drafts):
            self.focus(first)
            self._choose(LENGTH, {LENGTH: str(last - first + 1)}, finished=False)

    def accept_row(self, value: str | None = None, step: int = 1) -> None:
        """Accept the row in focus, as it stands or with a new value, and move on or back."""
        if not self.is_live:
            return
        row, earlier = self.row, self.rows()[: self.rows().index(self.row)]
        if value is not None:
            self._set(row, value)
        elif row != ENTRY:
            self._choose(row, self.form.part(self.current.values, row))
        # The choice may have added rows, and may have removed its own.
        rows = self.rows()
        passed = [each for each in rows if each in earlier]
        if step < 0:
            self.focus(row=passed[-1] if passed else None)
        elif coming := [each for each in rows if each not in (*earlier, row)]:
            self.focus(row=coming[0])
        elif self.current.decided:
            self.accept_word()
        elif not self._go_to_missing():
            self.focus(row=next((each for each in rows if not self.current.is_fixed(each)), None))

    def take_link(self, row: str | None = None) -> None:
        """That row's link. With no row, the link in focus or else the first."""
        links = self.current.links
        row = row or (self.row if self.row in links else next(iter(links), ""))
        if self.is_live and row in links:
            self.focus(row=row)
            self.log(Kind.LINK_TAKEN, row, values=links[row])
            self._choose(row, links[row])
            self.focus(row=row)

    def take_reading(self, rank: int) -> None:
        """Accept the word as one of the ranked analyses, counted from 0, and move on."""
        if not self.is_live or rank >= len(self.readings):
            return
        analysis = self.readings[rank].analysis
        self.log(Kind.SUGGESTION_TAKEN, rank=rank, values=analysis.as_dict())
        if self.form.missing(analysis):
            self._choose(self.row, analysis.as_dict())
            self._go_to_missing()
        else:
            self._save("Take analysis", {self.index: self.current.deciding(analysis)})
            self._go_on()

    def accept_word(self) -> None:
        """Accept every row and move on, or else go to a required field that is empty."""
        if self.is_live and not self._go_to_missing():
            self._save("Accept word", {self.index: self._accepted(self.index)})
            self._go_on()

    def run(self, on_screen: range) -> list[int]:
        """The current word, and those after it up to the next that needs a look of its own."""
        if not self.options.interlinear or self.form.missing(self.current.values):
            return []
        run = [] if self.current.is_own_decision else [self.index]
        index = self.index + self.current.length
        while index < len(self.drafts) and self.index in on_screen:
            draft = self.drafts[index]
            if index + draft.length - 1 not in on_screen:
                break
            if draft.is_published and draft.decided:
                run.append(index)
            elif not draft.decided:
                is_blank = not draft.suggestion and not self.form.has_spans
                is_unsure = draft.fixed or is_blank or self.is_doubtful(index)
                if is_unsure or self.form.missing(draft.values):
                    break
                run.append(index)
            index += draft.length
        return run

    def accept_run(self, on_screen: range) -> bool:
        """True if that finished the sentence and committed it."""
        if not self.is_live or not self.options.interlinear or self._go_to_missing():
            return False
        if not self.drafts.unaccepted:
            return self.commit()
        run = {index: self._accepted(index) for index in self.run(on_screen)}
        covered = {each for at, draft in run.items() for each in range(at, at + draft.length)}
        # What cannot be undone takes a key of its own.
        commit = self.drafts.unaccepted <= covered and not self.options.permanent_commits
        self._save("Accept words", run, commit=commit)
        if not commit:
            self._go_on()
        return commit

    def reset(self) -> None:
        if self.is_live:
            self._save("Reset word", {self.index: self.current.reset()})
            self.log(Kind.WORD_RESET)
            self.focus()

    def commit(self) -> bool:
        """False, with the cursor on it, if a word is open. SEDRA's analyses are accepted."""
        if not self.is_live:
            return False
        if self.drafts.open:
            self.focus(min(self.drafts.open))
            return False
        published = {index: self._accepted(index) for index in sorted(self.drafts.unaccepted)}
        self._save("Commit sentence", published, commit=True)
        return True

    def reload(self, word_ids: Collection[int]) -> None:
        """Take in what an undo, or another part of the program, did to those words."""
        self.drafts.reload(word_ids)
        self._consultation.forget_precedents()
        self._consultation.propagate(self.index, None, ())
        self.focus(row=self.row)

    def _set(self, row: str, value: str, finished: bool = True) -> None:
        if row in self.form.texts:
            self._choose(row, {row: self.form.tidy(row, value)}, finished)
        elif row != ENTRY:
            self._choose(row, {row: value}, finished)
        elif self.is_live and self.form.headword:
            self.log(Kind.FIELD_CHOSEN, row, values={row: value})
            draft = self.current.choosing(self.form.part(self.current.values, self.form.headword))
            self._save("Choose entry", {self.index: replace(draft, entry=value)})

    def _choose(self, row: str, choices: Constraints, finished: bool = True) -> None:
        if self.is_live:
            changed = not self.current.values.meets(choices)
            self.log(Kind.FIELD_CHOSEN, row, values=dict(choices), changed=changed)
            label = self.form.scheme[row].label if row in self.form.scheme else row
            draft = self.current.choosing(choices, may_decide=finished)
            self._save(f"Choose {label.lower()}", {self.index: draft})

    def _accepted(self, index: int) -> Draft:
        draft = self.drafts[index]
        return draft if draft.is_own_decision else draft.deciding(draft.values)

    def _save(self, label: str, drafts: Mapping[int, Draft], *, commit: bool = False) -> None:
        drafts = {index: self._with_entry(draft) for index, draft in drafts.items()}
        events = self.editor.events.pending
        logged = len(events)
        for index, draft in drafts.items():
            made = draft.own_annotation() if draft.decided else None
            if made and made != self.drafts[index].own_annotation():
                corrected = made.status is Status.CORRECTED
                self.log(Kind.WORD_ACCEPTED, index=index, corrected=corrected)
        if commit:
            self.log(Kind.SENTENCE_COMMITTED)
        # The events reach the disk with the work, or not at all.
        try:
            changed = self.drafts.save(label, drafts, self.index, commit=commit)
        except BaseException:
            del events[logged:]
            raise
        if commit:
            self.is_shown, self.commits = False, self.commits + 1
        elif changed:
            self._consultation.propagate(self.index, self.index, changed.values())

    def _with_entry(self, draft: Draft) -> Draft:
        """Among homographs, accepting a word accepts the entry whose gloss was shown."""
        if draft.is_own_decision and len(self.entries_of(draft.values)) > 1:
            entry = self.entry_of(draft.values, draft.entry)
            return replace(draft, entry=entry.id) if entry else draft
        return draft

    def _go_to_missing(self) -> bool:
        if missing := self.form.missing(self.current.values):
            self.focus(row=missing.name)
        return missing is not None

    def _go_on(self) -> None:
        """To the next word that is not accepted, or else the first."""
        waiting = self.drafts.unaccepted
        later = (i for i in range(self.index + 1, len(self.drafts)) if i in waiting)
        self.focus(next(later, None) or min(waiting, default=self.index))
