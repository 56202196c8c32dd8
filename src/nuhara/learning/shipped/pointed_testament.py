"""The analysed New Testament, which has only consonants, in the TEI edition's pointed spellings."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from nuhara.corpus.document import Document, Sentence
from nuhara.corpus.formats import read_documents
from nuhara.corpus.formats.readers import files_in
from nuhara.corpus.formats.text_fabric.files import Dataset
from nuhara.morph.script import SEYAME, consonants

TESTAMENT_FILES = tuple(f"{number}.xml" for number in (100, *range(119, 125), *range(126, 146)))


def read_testament(corpora: Path) -> list[Document]:
    """Where the two editions differ, a word gets its seyame and no vowels."""
    books = read_documents(corpora / "syrnt")
    seyame = Dataset(files_in([corpora / "syrnt"])[0].parent).feature("seyame")
    words = (word for book in books for word in book.words())
    for slot, word in enumerate(words, 1):
        word.form += SEYAME * (seyame.get(slot) == "1")
    editions = [
        {verse.label: [word.form for word in verse.words] for verse in text.sentences}
        for name in TESTAMENT_FILES
        for text in read_documents(corpora / "tei" / name)
    ]
    for book in books:
        edition = max(editions, key=lambda each: _same_verses(book, each))
        for verse in book.sentences:
            _point(verse, edition.get(_number(verse), ()))
    return books


def _number(verse: Sentence) -> str:
    return verse.label.rpartition(" ")[2]


def _same_verses(book: Document, edition: dict[str, list[str]]) -> int:
    return sum(
        [*map(consonants, edition.get(_number(verse), ()))] == _letters(verse)
        for verse in book.sentences
    )


def _letters(verse: Sentence) -> list[str]:
    return [consonants(word.form) for word in verse.words]


def _point(verse: Sentence, pointed: Sequence[str]) -> None:
    matcher = SequenceMatcher(None, _letters(verse), [*map(consonants, pointed)], autojunk=False)
    for here, there, size in matcher.get_matching_blocks():
        for step in range(size):
            verse.words[here + step].form = pointed[there + step]
