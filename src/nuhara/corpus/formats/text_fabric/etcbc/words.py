"""The corpus's written words. It gives each proclitic and each suffix a slot of its own."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from nuhara.corpus.formats.text_fabric.files import Dataset
from nuhara.morph.script import ALPHABET

_FROM_TRANSCRIPTION = str.maketrans(">BGDHWZXVJKLMNS<PYQRCT", ALPHABET, "=")
_PROCLITICS = ("W", "D", "B", "L")


class Slot(NamedTuple):
    """Named as the corpus names its features."""

    g_cons_utf8: str
    lex: str
    sp: str
    ls: str
    vs: str
    vo: str
    vt: str
    g_pfx: str
    g_vbs: str
    st: str
    nu: str
    gn: str
    ps: str

    @property
    def lexeme(self) -> str:
        """In Syriac letters, without the signs that tell homographs apart."""
        return self.lex.translate(_FROM_TRANSCRIPTION)


class EtcbcWord(NamedTuple):
    form: str
    prefix: str
    main: Slot | None
    """None for a compound of several lexemes."""
    suffix: Slot | None

    @property
    def letters(self) -> str:
        """What follows the prefix."""
        return self.form[len(self.prefix) :]


Verse: TypeAlias = Sequence[EtcbcWord]


def read_books(folder: Path, without: Collection[str] = ()) -> dict[str, list[Verse]]:
    """Each book's verses, from the folder of `.tf` files."""
    dataset = Dataset(folder)
    covered, names = dataset.slots(), dataset.feature("book")
    features = [dataset.feature(name) for name in Slot._fields]
    trailers = dataset.feature("trailer")
    book_of = {slot: names[book] for book in dataset.nodes("book") for slot in covered[book]}
    books: dict[str, list[Verse]] = {}
    for verse in dataset.nodes("verse"):
        nodes = covered[verse]
        if book_of[nodes[0]] in without:
            continue
        slots = [Slot._make([feature.get(node, "") for feature in features]) for node in nodes]
        if words := list(written_words(slots, [trailers.get(node, "") for node in nodes])):
            books.setdefault(book_of[nodes[0]], []).append(words)
    return books


def written_words(slots: Sequence[Slot], trailers: Sequence[str]) -> Iterator[EtcbcWord]:
    start = 0
    for end, trailer in enumerate(trailers, 1):
        if trailer or end == len(trailers):
            if (word := _join(list(slots[start:end]))).form:
                yield word
            start = end


def _join(slots: list[Slot]) -> EtcbcWord:
    form = "".join(slot.g_cons_utf8 for slot in slots)
    suffix = slots.pop() if len(slots) > 1 and slots[-1].ls == "sffx" else None
    prefix = ""
    while len(slots) > 1 and slots[0].lex in _PROCLITICS:
        prefix += slots.pop(0).g_cons_utf8
    return EtcbcWord(form, prefix, slots[0] if len(slots) == 1 else None, suffix)
