"""Finding the project's words that a file's words are, though it is sorted, filtered or old."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from sqlalchemy import Connection, select

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.formats.fingerprints import fingerprint_of, text_tag
from nuhara.corpus.records import TextInfo, spelling_of
from nuhara.corpus.reimport.text_history import Edits, TextHistory, edits_by_text
from nuhara.corpus.store.tables.text import POSITION_STEP, sentences, words
from nuhara.corpus.store.texts import list_texts

_PROBES = 8
_DRIFT = 8
"""How many words before a probe may have been deleted from its sentence."""
_EDITION_SHARE = 0.75
_REPEAT_NUMBER = re.compile(r" \(\d+\)$")


class Match(NamedTuple):
    text_id: int
    """Of the text that has most of the words."""
    word_ids: Sequence[int | None]
    """One for each of the document's words. None if it has no one place in the project."""
    is_cut_otherwise: bool = False
    """The project has the same file, with the words that earlier rules found in it."""


class Matcher:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._texts = {text.id: text for text in list_texts(db)}
        self.has_texts = bool(self._texts)

    def match(self, document: Document) -> Match | None:
        """None unless the project has half of the document's words, or exported it."""
        given = list(document.words())
        places: list[dict[int, int]] = [{} for _ in given]
        for text_id, past in self._candidates(document, places):
            if len(past.present) == len(given) and _reads(given, past.present):
                return Match(text_id, [key for key, _ in past.present])
            found = (key for each in document.sentences for key in _find(each, past))
            for place, key in zip(places, found, strict=True):
                if key is not None:
                    place[text_id] = key
        shares = Counter(text_id for place in places for text_id in place)
        exported = self._tagged(document)
        shares.update(dict.fromkeys(exported, 0))
        if not shares:
            return None
        main = max(shares, key=lambda key: (shares[key], self._texts[key].title == document.title))
        is_one_text = shares[main] == len(given) and not document.mixed
        if is_one_text or any(word.position is None for word in given):
            places = [{main: place[main]} if main in place else {} for place in places]
        word_ids = _once_each(list(map(_choose, given, places)))
        is_found = exported or 2 * word_ids.count(None) <= len(word_ids)
        return Match(main, word_ids) if is_found else None

    def is_whole(self, match: Match) -> bool:
        size = self._texts[match.text_id].words
        return len(match.word_ids) == size and None not in match.word_ids

    def corrected_by(self, document: Document) -> TextInfo | None:
        """The text of which the document seems to be another edition."""
        from rapidfuzz.distance import LCSseq

        best, most = None, 0
        spellings: list[str] = []
        for text_id in self._likely(document, _located(document)):
            text = self._texts[text_id]
            share = 0.5 if text.title == document.title else _EDITION_SHARE
            needed = max(share * text.words, 0.5 * document.size, most + 1)
            if needed <= min(text.words, document.size):
                spellings = spellings or [spelling_of(word.form) for word in document.words()]
                query = select(words.c.spelling).where(words.c.text_id == text_id)
                own = self._db.scalars(query.order_by(words.c.position)).all()
                # Counting is quick, and aligning two unrelated books is not.
                is_akin = (Counter(own) & Counter(spellings)).total() >= needed
                if is_akin and (shared := LCSseq.similarity(own, spellings)) >= needed:
                    best, most = text, shared
        return best

    @cached_property
    def _edits(self) -> dict[int, Edits]:
        return edits_by_text(self._db)

    def _candidates(
        self, document: Document, places: Sequence[dict[int, int]]
    ) -> Iterator[tuple[int, TextHistory]]:
        """Looks further for as long as some of the `places` are empty and a new text turns up."""
        tried: set[int] = set()
        while True:
            lost = (each for each, at in zip(_located(document), places, strict=True) if not at)
            if not (fresh := [key for key in self._likely(document, lost) if key not in tried]):
                return
            tried.update(fresh)
            yield from ((key, TextHistory(self._db, key, self._edits[key])) for key in fresh)

    def _tagged(self, document: Document) -> list[int]:
        """The texts that its fingerprints name."""
        tags = {fingerprint_of(word).text for word in document.words() if word.extra}
        return [key for key in self._texts if text_tag(key) in tags] if tags else []

    def _likely(self, document: Document, located: Iterator[tuple[str, int, Word]]) -> list[int]:
        """Texts with its title or tags, or with one of its longest words at about its place."""
        titled = (key for key, text in self._texts.items() if text.title == document.title)
        likely = {*titled, *self._tagged(document)}
        sample = list(located)
        # An added sentence renumbers all that follow, but not the opening.
        probes = [*sample[:1], *nlargest(_PROBES, sample, key=lambda each: len(each[2].form))]
        votes: Counter[int] = Counter()
        for label, position, word in probes:
            reach = sentences.c.position + (position + _DRIFT) * POSITION_STEP
            inside = words.c.position.between(sentences.c.position, reach)
            query = (
                select(sentences.c.text_id)
                .join(words, (words.c.text_id == sentences.c.text_id) & inside)
                .where(sentences.c.label == label, words.c.spelling == spelling_of(word.form))
            )
            votes.update(self._texts.keys() & set(self._db.scalars(query)))
        most = max(votes.values(), default=0)
        likely.update(key for key, count in votes.items() if count == most or document.mixed)
        return [key for key in self._texts if key in likely]


def _located(document: Document) -> Iterator[tuple[str, int, Word]]:
    for sentence in document.sentences:
        for at, word in enumerate(sentence.words):
            yield sentence.label, at if word.position is None else word.position, word


def is_same_form(one: str, other: str) -> bool:
    return one == other or unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)


def _reads(given: Sequence[Word], wording: Sequence[tuple[int, str]]) -> bool:
    return all(is_same_form(w.form, form) for w, (_, form) in zip(given, wording, strict=True))


def _find(sentence: Sentence, past: TextHistory) -> list[int | None]:
    """In the wording that fits best. Without positions, only a whole sentence is found."""
    given = sentence.words
    best: list[int | None] = [None] * len(given)
    # An export numbers a label that repeats the one before.
    for label in dict.fromkeys((sentence.label, _REPEAT_NUMBER.sub("", sentence.label))):
        for wording in past.by_label.get(label, ()):
            if len(wording) == len(given) and _reads(given, wording):
                return [key for key, _ in wording]
            found = [_at_position(word, wording) for word in given]
            if found.count(None) < best.count(None):
                best = found
    return best


def _at_position(word: Word, wording: Sequence[tuple[int, str]]) -> int | None:
    if word.position is None or word.position >= len(wording):
        return None
    key, form = wording[word.position]
    return key if is_same_form(word.form, form) else None


def _choose(word: Word, place: dict[int, int]) -> int | None:
    """Several texts may have the same word at the same place."""
    keys = list(place.values())
    if len(keys) > 1:
        tag = fingerprint_of(word).text
        keys = [key for text_id, key in place.items() if text_tag(text_id) == tag]
    return keys[0] if len(keys) == 1 else None


def _once_each(word_ids: list[int | None]) -> list[int | None]:
    """Where two rows claim one word, nothing says which is right."""
    claims = Counter(word_ids)
    return [key if claims[key] == 1 else None for key in word_ids]
