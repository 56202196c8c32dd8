"""Making texts of a Bible's books, with a sentence for each verse."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.formats.broken_words import may_have_broken_words, whole_words
from nuhara.corpus.formats.errors import nothing_found
from nuhara.corpus.formats.labels import LabelReader
from nuhara.corpus.formats.limits import check_words
from nuhara.corpus.formats.not_syriac import SAMPLE_CHARACTERS, likely_cause
from nuhara.corpus.formats.open_brackets import with_closed_brackets
from nuhara.corpus.formats.tokeniser import has_syriac_words, tokenise, tokeniser_for
from nuhara.corpus.import_counts import EMPTY_VERSES, GLOSSES, LEMMAS, OTHER_LEMMAS, VERSES, Kind
from nuhara.morph.editorial_signs import BRACKETS, Sign
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import consonants, has_syriac

_SPACES = re.compile(r"[ \t\r\n]+")
_AROUND_LINE_END = re.compile(r" *\n[ \n]*| {2,}")
_PROCLITICS = re.compile("[ܘܕܒܠ]{1,3}")
ADDITION_OPENS, ADDITION_CLOSES = tuple(BRACKETS[Sign.EMENDED][0])
"""Around words that an editor or a translator has added."""


class Tagged(NamedTuple):
    """What the source says of the characters from `start` to `end` of a verse."""

    start: int
    end: int
    lemma: str
    gloss: str


def is_proclitic(text: str) -> bool:
    return _PROCLITICS.fullmatch(consonants(text)) is not None


class Books:
    """Is told what a file holds, in order. Text goes to the latest verse of the latest book."""

    def __init__(self, scheme: Scheme, name: str, title: str, source_format: str) -> None:
        self._scheme, self._name, self._format = scheme, name, source_format
        self._labels = LabelReader(scheme)
        self._texts = [Document(title, [], source_format=source_format)]
        self._code, self._ref, self._is_verse = "", "", False
        self._parts: list[str] = []
        self._tags: list[Tagged] = []
        self._size = 0
        self._unread = ""
        self.counts: Counter[Kind] = Counter()

    def begin_book(self, code: str, title: str = "") -> None:
        self.begin("", is_verse=False)
        self._code = code
        self._texts.append(Document(title or code or self._texts[0].title, [], "", self._format))

    def name_book(self, title: str) -> None:
        self._texts[-1].title = " ".join(title.split()) or self._texts[-1].title

    def begin(self, ref: str, *, is_verse: bool = True) -> None:
        """A verse, or else text outside the verses, such as a psalm's title."""
        self._end_verse()
        self._ref, self._is_verse = ref, is_verse

    def add(self, text: str, lemma: str = "", gloss: str = "") -> None:
        """A line end in `text` is only a space."""
        text = _SPACES.sub(" ", text)
        if lemma or gloss:
            self._tags.append(Tagged(self._size, self._size + len(text), lemma, gloss))
        self._parts.append(text)
        self._size += len(text)

    def end_line(self) -> None:
        self._parts.append("\n")
        self._size += 1

    def texts(self) -> Iterator[Document]:
        self._end_verse()
        texts = [text for text in self._texts if text.sentences]
        if not texts:
            language = tokeniser_for(self._scheme).language
            raise nothing_found(self._name, language, likely_cause(self._unread))
        texts[0].counts = self.counts
        return with_closed_brackets(texts) if has_syriac_words(self._scheme) else iter(texts)

    def _end_verse(self) -> None:
        text, tags = "".join(self._parts), self._tags
        self._parts, self._tags, self._size = [], [], 0
        before, words = tokenise(text, self._scheme)
        if not words:
            self.counts[EMPTY_VERSES] += self._is_verse or bool(text.strip())
            self._unread += f" {text}" * (len(self._unread) < SAMPLE_CHARACTERS)
            return
        check_words([word.form for word in words], self._name)
        if tags:
            tag_words(text, words, tags, self._labels, self.counts)
        if has_syriac_words(self._scheme) and may_have_broken_words(words):
            words = whole_words(words, self.counts)
        for word in words:
            word.ref = self._ref
            if word.after != " ":
                word.after = _AROUND_LINE_END.sub(
                    lambda m: "\n" if "\n" in m[0] else " ", word.after
                )
        words[-1].after = words[-1].after.rstrip() + "\n"
        book = self._texts[-1]
        if book.sentences:
            book.sentences[-1].words[-1].after += before.lstrip()
        else:
            book.before = before.lstrip()
        book.sentences.append(Sentence(f"{self._code} {self._ref}".strip() or "0", words))
        self.counts[VERSES] += self._is_verse


def tag_words(
    text: str,
    words: Sequence[Word],
    tags: Sequence[Tagged],
    labels: LabelReader,
    counts: Counter[Kind],
) -> None:
    """Give the words of `text` their lemmas as drafts, and their glosses.

    Where a word was tagged in parts, the first that is no proclitic is its stem.
    """
    starts, at = [], len(text) - sum(len(word.form + word.after) for word in words)
    for word in words:
        starts.append(at)
        at += len(word.form + word.after)
    by_word: dict[int, list[Tagged]] = {}
    for tag in tags:
        tagged = text[tag.start : tag.end]
        if letter := next((n for n, each in enumerate(tagged, 1) if each.isalpha()), 0):
            place = bisect_right(starts, tag.start + letter - 1) - 1
            if place >= 0 and tag.start < starts[place] + len(words[place].form):
                by_word.setdefault(place, []).append(tag)
    for place, parts in by_word.items():
        stems = (tag for tag in parts if not is_proclitic(text[tag.start : tag.end]))
        word, tag = words[place], next(stems, parts[-1])
        word.gloss = " ".join(tag.gloss.split())
        counts[GLOSSES] += bool(word.gloss)
        if has_syriac(tag.lemma) and "headword" in labels.fields:
            word.labels = labels.from_mapping(word.form, {"headword": tag.lemma})
            counts[LEMMAS] += 1
        elif tag.lemma:
            counts[OTHER_LEMMAS] += 1
