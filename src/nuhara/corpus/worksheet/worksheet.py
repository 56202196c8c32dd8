"""The current sentence: the cursor in it, and the gestures on it, with their events."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from nuhara.corpus.document import Status, has_glosses
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import AWAY_RECORDED, Kind
from nuhara.corpus.given_context import stored_context
from nuhara.corpus.records import SentenceHead
from nuhara.corpus.store.texts import context_at, context_of
from nuhara.corpus.worksheet.analyzer_requests import AnalyzerRequests, Answer, Request
from nuhara.corpus.worksheet.draft import Draft
from nuhara.corpus.worksheet.drafts import Drafts
from nuhara.corpus.worksheet.form import ENTRY, MEANING, EntryLookup, EntrySummary
from nuhara.corpus.worksheet.meanings import Meanings
from nuhara.corpus.worksheet.options import EVERYDAY, Options
from nuhara.corpus.worksheet.own_vowels import set_vowels
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import Analyzer, Ranking
from nuhara.morph.scheme import LENGTH, SEGMENTATION
from nuhara.morph.text_context import TextContext


class Worksheet:
    """A gesture is one transaction and one undo step.

    Call `shown` first: until then, and while paused or locked, gestures do nothing.
    """

    def __init__(
        self,
        editor: Editor,
        head: SentenceHead,
        options: Options = EVERYDAY,
        *,
        word_id: int | None = None,
        text_start: TextContext | None = None,
        entries: EntryLookup | None = None,
    ) -> None:
        editor.events.log(Kind.SENTENCE_REQUESTED, head.id)
        self.editor, self.head, self.options = editor, head, options
        self._meanings = Meanings(entries if options.glosses else None)
        self.drafts = Drafts(editor, head, options)
        self.form = self.drafts.form
        can_gloss = entries and options.glosses and options.own_glosses
        self._has_meaning_row = bool(can_gloss and has_glosses(self.form.scheme))
        with editor.store.read() as db:
            context = context_at(db, head, text_start or context_of(db, head.text_id))
            self.given_context = stored_context(db, self.drafts.words.ids)
            """The text before and after a sentence that was taken out of its work."""
        self._requests = AnalyzerRequests(editor, self.drafts, options, context)
        wanted = self.drafts.index_of.get(word_id or 0, min(self.drafts.open, default=0))
        self.index = min(wanted, len(self.drafts) - 1)
        self.shows_all = False
        """Every field and value is offered, and not only the likely ones."""
        self.row = self.rows()[0]
        self.is_shown = self.is_paused = False
        self.commits = 0
        if editor.bookmark != self.current.word.id:
            editor.bookmark = self.current.word.id
        self.ask_again()

    @property
    def current(self) -> Draft:
        return self.drafts[self.index]

    @property
    def is_locked(self) -> bool:
        return self.options.permanent_commits and self.drafts.committed

    @property
    def is_live(self) -> bool:
        """Gestures count only while the person can see the sentence."""
        return self.is_shown and not self.is_paused and not self.is_locked

    @property
    def can_commit(self) -> bool:
        return not self.drafts.open and not self.is_locked

    @property
    def awaits_answer(self) -> bool:
        return self._requests.is_awaited

    @property
    def readings(self) -> Ranking:
        return self.current.readings if self.options.ranked else ()

    def rows(self) -> list[str]:
        return self._decisions() + [MEANING] * self._has_meaning_row

    def _decisions(self) -> list[str]:
        """The rows that accepting goes through. A meaning is never asked for."""
        rows = self.form.rows(self.current.values, every=self.shows_all)
        if self.form.headword in rows and len(self.entries_of(self.current.values)) > 1:
            rows.insert(rows.index(self.form.headword) + 1, ENTRY)
        return rows

    def offered(self, name: str) -> Sequence[str]:
        """A field's values, as far as the tag dictionary allows them for this word."""
        values = self.form.scheme[name].values
        narrow = None if self.shows_all else self.options.narrow
        allowed = narrow(self.current.word.form, name) if narrow else None
        if allowed is None:
            return values
        return [each for each in values if each in allowed or each == self.current.values[name]]

    def entries_of(self, analysis: Analysis) -> Sequence[EntrySummary]:
        return self._meanings.entries_of(analysis)

    def entry_of(self, analysis: Analysis, chosen: str = "") -> EntrySummary | None:
        """For the current word."""
        form = self.current.vowels or self.current.word.form
        return self._meanings.entry_of(analysis, chosen, form)

    def meaning_at(self, index: int) -> str:
        """What that word of the sentence means here."""
        return self._meanings.shown(self.drafts[index])

    def entry_as(self, reading: Analysis) -> EntrySummary | None:
        """The entry that the current word would have, if it were read so."""
        return self.entry_of(reading, self._meanings.key_for(self.current, reading))

    def homograph(self, analysis: Analysis | None, chosen: str = "") -> str:
        return self._meanings.homograph(analysis, chosen)

    def is_doubtful(self, index: int) -> bool:
        return self.options.confidence and self.drafts[index].is_doubtful

    def log(self, kind: Kind, row: str = "", index: int | None = None, **detail: object) -> None:
        word = self.drafts.words[self.index if index is None else index]
        self.editor.events.log(kind, self.head.id, word.id, row, at=None, **detail)

    def shown(self) -> None:
        """The sentence has been painted, so its clock starts."""
        if not (self.is_shown or self.is_locked or self.is_paused):
            self.is_shown = True
            self.log(Kind.SENTENCE_SHOWN, "", None, **{AWAY_RECORDED: True})
            self.log(Kind.FOCUS, self.row)
            self._log_suggestion()

    def leave(self) -> None:
        if self.is_shown:
            self.is_shown = False
            self.log(Kind.SENTENCE_LEFT)

    def set_paused(self, paused: bool) -> None:
        if paused != self.is_paused:
            self.is_paused = paused
            self.log(Kind.PAUSED if paused else Kind.RESUMED)

    def focus(self, index: int | None = None, row: str | None = None) -> None:
        """Go to a word's first row, or to the row named."""
        index = self.index if index is None else max(0, min(index, len(self.drafts) - 1))
        is_new_word, old_row = index != self.index, self.row
        if is_new_word:
            self.index, self.shows_all = index, False
            self.editor.bookmark = self.current.word.id
            self._requests.follow(index)
        rows = self.rows()
        self.row = row if row in rows else rows[0]
        if self.is_shown and (is_new_word or self.row != old_row):
            self.log(Kind.FOCUS, self.row)
            if is_new_word:
                self._log_suggestion()

    def move_word(self, step: int) -> bool:
        """False at the end of the sentence."""
        is_inside = 0 <= self.index + step < len(self.drafts)
        if is_inside:
            self.focus(self.index + step)
        return is_inside

    def move_row(self, step: int) -> None:
        rows = self.rows()
        self.focus(row=rows[max(0, min(rows.index(self.row) + step, len(rows) - 1))])

    def go_to_doubt(self, *, wrap: bool = True) -> bool:
        """False if the analyzer doubts no other word of the sentence."""
        later = range(self.index + 1, len(self.drafts))
        for index in chain(later, range(self.index if wrap else 0)):
            if index in self.drafts.open and self.is_doubtful(index):
                self.focus(index)
                return True
        return False

    def show_all(self, shows_all: bool) -> None:
        if shows_all and self.is_shown:
            self.log(Kind.ALL_SHOWN, self.row)
        self.shows_all = shows_all
        self.focus(row=self.row)

    def ask_again(self) -> None:
        self._requests.ask(self.index)

    def take_request(self) -> Request | None:
        """What the analyzer should be asked now, if anything."""
        return self._requests.take_request()

    def receive(self, answer: Answer) -> dict[int, set[str]] | None:
        """For each word that changed in place, the fields. None if the answer is out of date."""
        before = self._requests.receive(answer)
        if before is None:
            return None
        updated = {}
        for index, old in before.items():
            new = self.drafts[index]
            if new.decided:
                continue
            if old.values != new.values:
                updated[index] = {name for name, _ in set(old.values.pairs) ^ set(new.values.pairs)}
            if self.is_shown and index == self.index:
                self._log_suggestion(old)
        self.focus(row=self.row)
        return updated

    def solve(self, analyzer: Analyzer) -> None:
        """Ask on this thread and wait, for callers that have no window."""
        if request := self.take_request():
            self.receive(request.answer(analyzer))

    def _log_suggestion(self, old: Draft | None = None) -> None:
        """What the machine offers at the current word, if it has changed."""
        draft = self.current
        if draft.suggestion and (old is None or old.values != draft.values):
            values = {name: value for name, value in draft.values.pairs if name not in draft.fixed}
            self.log(Kind.SUGGESTION_SHOWN, values=values, model=draft.suggestion.model)
        known = old.links if old else {}
        for row, values in draft.links.items():
            if known.get(row) != values:
                self.log(Kind.LINK_SHOWN, row, values=values)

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

    def stretch_span(self, step: int) -> None:
        self.set_span(self.index, self.index + self.current.length - 1 + step)

    def accept_value(self, row: str, value: str) -> None:
        """Go to that row, if the form has it, and accept the value there."""
        self.focus(row=row)
        if self.row == row:
            self.accept_row(value)

    def accept_row(self, value: str | None = None, step: int = 1) -> None:
        """Accept the row in focus, as it stands or with a new value, and move on or back."""
        if not self.is_live:
            return
        if self.row == MEANING:
            if value is not None:
                self._set(MEANING, value)
            self.focus(row=self._decisions()[min(step, 0)])
            return
        row, earlier = self.row, self.rows()[: self.rows().index(self.row)]
        if value is not None:
            self._set(row, value)
        elif row != ENTRY:
            self._choose(row, self.form.part(self.current.values, row))
        # The choice may have added rows, and may have removed its own.
        rows = self._decisions()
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
            draft = replace(self.current, entry=self._meanings.key_for(self.current, analysis))
            self._save("Take analysis", {self.index: draft.deciding(analysis)})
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
        if not self.is_live:
            return
        if self.current.vowels or self.current.word.expansion:
            self.reload(set_vowels(self.editor, self.current.word, "", reset=True).words)
        else:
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
        self._requests.forget_precedents()
        self._requests.propagate(self.index, None, ())
        self.focus(row=self.row)

    def _set(self, row: str, value: str, finished: bool = True) -> None:
        if row in self.form.texts:
            self._choose(row, {row: self.form.tidy(row, value)}, finished)
        elif row == MEANING:
            if self.is_live:
                draft = self._meanings.choosing_meaning(self.current, value)
                self._save("Set meaning" if draft.gloss else "Remove meaning", {self.index: draft})
        elif row != ENTRY:
            self._choose(row, {row: value}, finished)
        elif self.is_live and self.form.headword:
            self.log(Kind.FIELD_CHOSEN, row, values={row: value})
            draft = self._meanings.choosing_entry(self.current, value)
            self._save("Choose entry", {self.index: draft})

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
        drafts = {index: self._with_meaning(index, draft) for index, draft in drafts.items()}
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
            changed = self.drafts.save(label, drafts, self.index, commit=commit, initiator=self)
        except BaseException:
            del events[logged:]
            raise
        if commit:
            self.is_shown, self.commits = False, self.commits + 1
        elif changed:
            self._requests.propagate(self.index, self.index, changed.values())

    def _with_meaning(self, index: int, draft: Draft) -> Draft:
        draft = self._meanings.with_entry(self.drafts[index], draft)
        return self._meanings.with_gloss(self.drafts[index], draft)

    def _go_to_missing(self) -> bool:
        if missing := self.form.missing(self.current.values):
            self.focus(row=missing.name)
        return missing is not None

    def _go_on(self) -> None:
        """To the next word that is not accepted, or else the first."""
        waiting = self.drafts.unaccepted
        later = (i for i in range(self.index + 1, len(self.drafts)) if i in waiting)
        self.focus(next(later, None) or min(waiting, default=self.index))
