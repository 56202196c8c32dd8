"""How an author wants a project's model retrained."""

from dataclasses import asdict, dataclass
from typing import Self

from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.store import Store

_NAME = "retraining"


@dataclass(frozen=True, slots=True)
class RetrainingSettings:
    automatic: bool = True
    colleagues: bool = False
    """Learn from everyone. Suggestions can then give away what a colleague decided."""

    @classmethod
    def load(cls, store: Store, author: str) -> Self:
        with store.read() as db:
            return cls(**get_setting(db, _NAME, author, {}))

    def save(self, store: Store, author: str) -> None:
        with store.write() as db:
            set_setting(db, _NAME, asdict(self), author)
