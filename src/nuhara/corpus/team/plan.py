"""A project's plan for what to annotate next, and each person's queue of choices."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple, Self

from nuhara.corpus.editor import Editor
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import opinions
from nuhara.corpus.store.settings import get_setting, set_setting, setting_row
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.history import settings
from nuhara.corpus.store.texts import sentence_of
from nuhara.corpus.team.assignments import is_for_others

_PLAN, _QUEUE = "plan", "plan.queue"


@dataclass(frozen=True, slots=True)
class Plan:
    strategy: str = "ebpb"
    unit: str = "doubts"
    pay: str = "hour"
    seconds_a_word: float = 90.0
    gold_share: float = 0.0
    """Of the offers, how many are gold questions."""

    @classmethod
    def load(cls, store: Store) -> Self:
        with store.read() as db:
            return cls(**get_setting(db, _PLAN, default={}))

    def save(self, editor: Editor) -> None:
        """As a gesture, so that it can be undone, and reaches colleagues' copies in a merge."""
        with editor.gesture("Change the plan") as gesture:
            gesture.put(settings, [setting_row(_PLAN, asdict(self))])


class Offer(NamedTuple):
    word_id: int
    """The word for whose sake it was chosen."""
    reason: str
    done_before: int
    """How many people had decided that word then."""
    word_ids: Sequence[int] = ()
    """The words to decide. With none, it is the whole sentence."""


class Queue:
    """Made ahead by a child process, so that taking from it is quick in a project of any size."""

    def __init__(self, store: Store, author: str) -> None:
        self._store, self._author = store, author
        with store.read() as db:
            self.offers = [Offer(*each) for each in get_setting(db, _QUEUE, author, [])]
        self.passed: set[int] = set()
        """The words that have been offered in this sitting."""

    def replace(self, offers: list[Offer]) -> None:
        self.offers = [each for each in offers if each.word_id not in self.passed]
        with self._store.write() as db:
            set_setting(db, _QUEUE, self.offers, self._author)

    def take(self) -> Offer | None:
        """The first that nobody has dealt with, or given to someone else, meanwhile."""
        with self._store.read() as db:
            while self.offers:
                offer = self.offers.pop(0)
                word = load_words(db, [offer.word_id]).get(offer.word_id)
                people = {each.author for each in opinions(word)} if word else set()
                is_fresh = self._author not in people and len(people) <= offer.done_before
                head = sentence_of(db, offer.word_id)
                if (
                    is_fresh
                    and head
                    and not is_for_others(db, self._author, head.text_id, head.position)
                ):
                    self.passed.add(offer.word_id)
                    return offer
        return None
