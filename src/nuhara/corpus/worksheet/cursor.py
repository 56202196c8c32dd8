"""Where the person is in the sentence, whether they can see it, and the log of both."""

from collections.abc import Sequence
from itertools import chain

from nuhara.corpus.editor import Editor
from nuhara.corpus.events import AWAY_RECORDED, Kind
from nuhara.corpus.records import SentenceHead
from nuhara.corpus.store.texts import marking_of
from nuhara.corpus.worksheet.analyzer_requests import Answer, Consultation, Request
from nuhara.corpus.worksheet.draft import Draft
from nuhara.corpus.worksheet.drafts import Drafts
from nuhara.corpus.worksheet.form import ENTRY, Entries, Entry
from nuhara.corpus.worksheet.options import EVERYDAY, Options
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Ranking
from nuhara.morph.mark_levels import Marking


class Desk:
    """The half of a worksheet that changes nothing in the store."""

    def __init__(
        self,
        editor: Editor,
        head: SentenceHead,
        options: Options = EVERYDAY,
        *,
        word_id: int | None = None,
        marking: Marking | None = None,
        entries: Entries | None = None,
    ) -> None:
        editor.events.log(Kind.SENTENCE_REQUESTED, head.id)
        self.editor, self.head, self.options = editor, head, options
        self.entries = entries
        self.drafts = Drafts(editor, head, options)
        self.form = self.drafts.form
        if marking is None:
            with editor.store.read() as db:
                marking = marking_of(db, head.text_id)
        self._consultation = Consultation(editor, self.drafts, options, marking)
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
    def awaits_answer(self) -> bool:
        return self._consultation.is_awaited

    @property
    def readings(self) -> Ranking:
        return self.current.readings if self.options.ranked else ()

    def rows(self) -> list[str]:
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

    def entries_of(self, analysis: Analysis) -> Sequence[Entry]:
        return self.entries(analysis) if self.entries and self.options.glosses else ()

    def entry_of(self, analysis: Analysis, chosen: str = "") -> Entry | None:
        entries = self.entries_of(analysis)
        return next(
            (each for each in entries if each.id == chosen), entries[0] if entries else None
        )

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
            self._consultation.follow(index)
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
        self._consultation.ask(self.index)

    def take_request(self) -> Request | None:
        """What the analyzer should be asked now, if anything."""
        return self._consultation.take_request()

    def receive(self, answer: Answer) -> dict[int, set[str]] | None:
        """For each word that changed in place, the fields. None if the answer is out of date."""
        before = self._consultation.receive(answer)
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
        """Ask and wait, for those who have no window to keep alive."""
        if request := self.take_request():
            self.receive(request.answer(analyzer))

    def _log_suggestion(self, old: Draft | None = None) -> None:
        """What the machine offers at the current word, as far as that is news."""
        draft = self.current
        if draft.suggestion and (old is None or old.values != draft.values):
            values = {name: value for name, value in draft.values.pairs if name not in draft.fixed}
            self.log(Kind.SUGGESTION_SHOWN, values=values, model=draft.suggestion.model)
        known = old.links if old else {}
        for row, values in draft.links.items():
            if known.get(row) != values:
                self.log(Kind.LINK_SHOWN, row, values=values)
