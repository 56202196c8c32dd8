"""Leading someone through disputed words, and through the conflicts that merging has left."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from sqlalchemy import Connection, select

from nuhara.app.shell.shell import Shell
from nuhara.corpus.given_context import stored_context
from nuhara.corpus.records import Annotation, Changed, StoredSentence
from nuhara.corpus.store.loading import load_sentences
from nuhara.corpus.store.tables.text import texts
from nuhara.corpus.store.texts import sentence_of, sentences_after, sentences_before
from nuhara.corpus.team.adjudication import settle, shared_word
from nuhara.corpus.team.conflict_text import outcomes_of, place_of, subject_of, text_of, work_of
from nuhara.corpus.team.conflicts import Conflict, keep_all, open_conflicts, settle_conflict
from nuhara.learning.team_consensus import Dispute
from nuhara.messages import percent
from nuhara.ui.annotate.passages import Passage, plain_passages
from nuhara.ui.annotate.word_cells import Cell
from nuhara.ui.team.version_chooser import Question, VersionChooser

Item = TypeVar("Item")


class DecisionQueue(QObject, Generic[Item]):
    """A queue of things to decide, shown one at a time."""

    counted = Signal(int)
    """How many are waiting."""
    nothing_left = ""

    def __init__(self, shell: Shell) -> None:
        self.chooser = VersionChooser(right_to_left=shell.store.scheme.right_to_left)
        super().__init__(self.chooser)
        self.items: list[Item] = []
        self._shell = shell
        self._at = 0
        self.chooser.chosen.connect(self._choose)
        self.chooser.moved.connect(self._move)
        self.chooser.open_requested.connect(self._open)

    def show(self, items: Sequence[Item], focus: int | None = None) -> None:
        """Stays at the same word, or goes to `focus`, if it is among them."""
        wanted = focus or (self.items and self._word_of(self.items[self._at]))
        self.items = list(items)
        places = (at for at, item in enumerate(items) if wanted and self._word_of(item) == wanted)
        self._at = next(places, self._at)
        self._move(0)

    def _move(self, by: int) -> None:
        while self.items:
            self._at = max(0, min(self._at + by, len(self.items) - 1))
            with self._shell.store.read() as db:
                item = self.items[self._at]
                if question := self._question(db, item):
                    heading = f"{self._at + 1:,} of {len(self.items):,}. {question.heading}"
                    question = _in_context(
                        db, replace(question, heading=heading), self._word_of(item)
                    )
                    self.chooser.show_question(question)
                    self.counted.emit(len(self.items))
                    return
            del self.items[self._at]
            by = 0
        self._at = 0
        self.chooser.show_nothing(self.nothing_left)
        self.counted.emit(0)

    def _choose(self, side: int) -> None:
        self._decide(self.items[self._at], side)
        del self.items[self._at]
        self._move(0)

    def _open(self) -> None:
        if word_id := self._word_of(self.items[self._at]):
            self._shell.go_to_word(word_id)

    def _word_of(self, item: Item) -> int | None:
        raise NotImplementedError

    def _question(self, db: Connection, item: Item) -> Question | None:
        """None if there is no longer anything to decide."""
        raise NotImplementedError

    def _decide(self, item: Item, side: int) -> Changed:
        raise NotImplementedError


class DisputeQueue(DecisionQueue[Dispute]):
    nothing_left = (
        "No disagreement is waiting. One appears where two people analyse a word differently."
    )

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._on_screen: list[Annotation] = []

    def _word_of(self, item: Dispute) -> int:
        return item.word_id

    def _question(self, db: Connection, item: Dispute) -> Question | None:
        shared = shared_word(db, item.word_id)
        if shared is None or shared.is_settled:
            return None
        camps = shared.groups
        self._on_screen = [shared.opinions[camp[0]] for camp in camps]
        favoured = next((at for at, camp in enumerate(camps) if item.favoured in camp), 0)
        sure = percent(item.confidence, 0) if item.confidence < 0.99 else "over 99%"
        heading = f"The consensus estimate is column {favoured + 1}, at {sure}."
        title, sides = _title(db, shared.word.text_id), [", ".join(camp) for camp in camps]
        return Question(heading, title, sides, self._rows(), favoured)

    def _rows(self) -> list[tuple[str, list[str]]]:
        said, scheme = self._on_screen, self._shell.store.scheme
        rows = [(each.label, [one.analysis[each.name] for one in said]) for each in scheme.fields]
        rows.append(("Entry", [one.entry for one in said]))
        if scheme.target == "span":
            rows.append(("Words", [str(one.length) for one in said]))
        return [(name, [value or "–" for value in values]) for name, values in rows if any(values)]

    def _decide(self, item: Dispute, side: int) -> Changed:
        return settle(self._shell.editor, {item.word_id: self._on_screen[side]})


class ConflictQueue(DecisionQueue[Conflict]):
    nothing_left = "No conflict is waiting. One appears where merged copies changed the same thing."

    def _word_of(self, item: Conflict) -> int | None:
        with self._shell.store.read() as db:
            return place_of(db, item)

    def _question(self, db: Connection, item: Conflict) -> Question | None:
        # One decision can settle another conflict at the same word.
        if item.word_id and not any(
            (each.table, each.key, bool(each.work)) == (item.table, item.key, bool(item.work))
            for each in open_conflicts(db, self._shell.author, item.word_id)
        ):
            return None
        if item.work:
            return self._deletion_question(db, item)
        made = [
            time.strftime("%Y-%m-%d %H:%M", time.localtime(s.made_at / 1e9)) for s in item.sides
        ]
        versions = outcomes_of(db, item, self._shell.store.scheme)
        heading = f"{subject_of(item)} differs between copies. The latest is used until you choose."
        sides = [side.author for side in item.sides]
        if item.runs:
            heading = "Copies inserted different words at one place. All stay until you choose."
            sides.append("Keep both" if len(sides) == 2 else "Keep all")
            versions.append(" ".join(versions))
            made.append("")
        rows = [("Version", versions), ("Made", made)]
        return Question(heading, _title(db, text_of(item)), sides, rows, len(sides) - 1)

    def _deletion_question(self, db: Connection, item: Conflict) -> Question:
        scheme = self._shell.store.scheme
        workers = " and ".join(dict.fromkeys(each.author for each in item.work))
        heading = (
            f"{item.sides[-1].author} deleted a word on which {workers} had worked. "
            "It stood beside the word in the box, and stays deleted until you choose."
        )
        rows = [("Version", outcomes_of(db, item, scheme))]
        rows += [(whose, [said, "–"]) for whose, said in work_of(db, item, scheme)]
        return Question(heading, _title(db, text_of(item)), ["Keep the word", "Delete it"], rows, 0)

    def _decide(self, item: Conflict, side: int) -> Changed:
        if side == len(item.sides):
            return keep_all(self._shell.editor, item)
        return settle_conflict(self._shell.editor, item, item.sides[side])


def _title(db: Connection, text_id: int | None) -> str:
    return db.scalar(select(texts.c.title).where(texts.c.id == text_id)) or ""


def _in_context(db: Connection, question: Question, word_id: int | None) -> Question:
    head = sentence_of(db, word_id) if word_id else None
    if head is None:
        return question
    [own] = load_sentences(db, [head], ())
    word_ids = [each.id for each in own.words]
    question = replace(question, word=word_ids.index(word_id or 0))
    if given := stored_context(db, word_ids):
        earlier, later = (plain_passages(text) for text in given)
        return replace(question, passages=[*earlier, _passage(own), *later], in_hand=len(earlier))
    before = sentences_before(db, head.text_id, head.position, 1)
    heads = [*before, head, *sentences_after(db, head.text_id, head.position, 1)]
    sentences = load_sentences(db, heads, ())
    return replace(question, passages=[_passage(s) for s in sentences], in_hand=len(before))


def _passage(sentence: StoredSentence) -> Passage:
    return Passage(sentence.head.label, [Cell(word.form, word.after) for word in sentence.words])
