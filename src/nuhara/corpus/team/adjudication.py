"""Comparing people's analyses of the same words, and settling them in the gold layer."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import GOLD, Annotation, Changed, StoredWord
from nuhara.corpus.store.annotation_writer import put_annotations
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import IS_DECIDED, opinions, settled_annotation
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.move_project import require_lead


@dataclass(frozen=True, slots=True)
class SharedWord:
    """A word that several people have decided."""

    word: StoredWord
    opinions: Mapping[str, Annotation]

    @property
    def groups(self) -> list[list[str]]:
        """The people, grouped by what they said, the largest group first."""
        groups: dict[object, list[str]] = {}
        for person, said in sorted(self.opinions.items()):
            groups.setdefault((said.analysis, said.length, said.entry), []).append(person)
        return sorted(groups.values(), key=len, reverse=True)

    @property
    def is_settled(self) -> bool:
        return settled_annotation(self.word, [GOLD]) is not None


def shared_words(db: Connection, text_ids: Collection[int] | None = None) -> Iterator[SharedWord]:
    """In text order. It loads only the words that several people have decided."""
    is_opinion = IS_DECIDED & (annotations.c.author != GOLD)
    query = select(annotations.c.text_id).where(is_opinion).group_by(annotations.c.text_id)
    overlapping = set(db.scalars(query.having(func.count(annotations.c.author.distinct()) > 1)))
    for text in list_texts(db):
        if text.id in overlapping and (text_ids is None or text.id in text_ids):
            several = select(annotations.c.word_id).where(
                is_opinion, annotations.c.text_id == text.id
            )
            several = several.group_by(annotations.c.word_id).having(func.count() > 1)
            in_order = select(words.c.id).where(words.c.id.in_(several)).order_by(words.c.position)
            for batch in batches(db.scalars(in_order).all()):
                loaded = load_words(db, batch)
                yield from filter(None, (_if_shared(loaded[k]) for k in batch if k in loaded))


def shared_word(db: Connection, word_id: int) -> SharedWord | None:
    word = load_words(db, [word_id]).get(word_id)
    return _if_shared(word) if word else None


def settle(editor: Editor, chosen: Mapping[int, Annotation], label: str = "Adjudicate") -> Changed:
    """Put analyses in the gold layer. Nobody's own work is altered."""
    require_lead(editor.store, "adjudicate")
    with editor.gesture(label, next(iter(chosen), None)) as gesture:
        gold = [
            (word_id, Annotation(a.analysis, a.status, entry=a.entry, length=a.length, author=GOLD))
            for word_id, a in chosen.items()
        ]
        put_annotations(gesture, gold)
    return gesture.changed


def settle_agreed(editor: Editor, text_ids: Collection[int] | None = None) -> Changed:
    """Make gold of every word on which all agree, unless it has been settled already."""
    with editor.store.read() as db:
        agreed = {
            each.word.id: next(iter(each.opinions.values()))
            for each in shared_words(db, text_ids)
            if len(each.groups) == 1 and not each.is_settled
        }
    return settle(editor, agreed, "Make agreed words gold")


def _if_shared(word: StoredWord) -> SharedWord | None:
    said = {each.author: each for each in opinions(word) if each.author != GOLD}
    return SharedWord(word, said) if len(said) > 1 else None
