"""The answers that a person's model has from others. As gold questions they measure nothing."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from nuhara.corpus.records import GOLD, SEDRA
from nuhara.corpus.store.models import model_info
from nuhara.corpus.store.precedence import IS_DECIDED
from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.history import settings
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS

# By the model's name, since a merge may put another copy's model in use.
_KNOWN_TO = "retraining.known_to."
_DECIDED = select(annotations.c.word_id).where(IS_DECIDED)


def note_answers(db: Connection, author: str, model: str, learnt: Iterable[int]) -> None:
    """Colleagues' words count too, for they may become gold."""
    of_others = set(db.scalars(_DECIDED.where(annotations.c.author.not_in((author, SEDRA)))))
    earlier = (settings.c.author == author, settings.c.name.startswith(_KNOWN_TO))
    db.execute(settings.delete().where(*earlier))
    set_setting(db, _KNOWN_TO + model, sorted(of_others.intersection(learnt)), author)


def known_answers(db: Connection, author: str) -> set[int]:
    """The words' ids, for the model in use."""
    info = model_info(db, author)
    return set(get_setting(db, _KNOWN_TO + info.name, author, []) if info else ())


def knows_most_answers(db: Connection, author: str) -> bool:
    """To the gold questions that the author could still be asked."""
    gold, own = (_DECIDED.where(annotations.c.author == each) for each in (GOLD, author))
    questions = set(
        db.scalars(gold.where(annotations.c.text_id.in_(PRESENT_TEXT_IDS)).except_(own))
    )
    return 2 * len(questions & known_answers(db, author)) > len(questions)
