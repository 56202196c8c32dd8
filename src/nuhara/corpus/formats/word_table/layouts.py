"""Other programs' tables, and tables of verses, given the columns of a word table."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from nuhara.corpus.formats.conllu.ud_tags import CATEGORIES
from nuhara.corpus.formats.spreadsheet.reader import HEADER_WITHIN, Row, column_name
from nuhara.corpus.formats.tokeniser import LONGEST_PERIOD, has_syriac_words, tokeniser_for
from nuhara.corpus.import_counts import EMPTY_VERSES, LEMMAS, OTHER_LEMMAS, Kind
from nuhara.messages import closest
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import has_syriac

REQUIRED = ("sentence", "word")
_WORD = ("word", "form", "token", "surface", "syriac", "syriac_text", "text", "verse_text")
_LABEL = ("sentence", "sent_id", "sentence_id", "ref", "reference", "osisid", "verse_id")
_LEVELS = ("book", "chapter", "verse")
_NUMBERING = ("id", "n", "no", "number", "line")
"""These label a row of several words. Beside one word, they count the words."""
_LEMMA = ("lemma", "lexeme", "lex")
_POS = ("pos", "upos", "part_of_speech")
_MEANING = ("english", "en", "meaning")
OTHER_HEADINGS = frozenset((*_WORD, *_LABEL, *_LEVELS, *_LEMMA, *_POS, *_MEANING))
_EMPTY = ("", "_")
_NUMBER = re.compile(r"\d")
_NUMBERED = re.compile(r".{0,30}\d\w?")
_CHAPTER_AND_VERSE = re.compile(r".{0,30}\d[:.]\d+\w?")


def looks_like_table(lines: Iterable[str]) -> bool:
    """Whether text opens with another program's header."""
    for line in islice(lines, HEADER_WITHIN):
        names = {column_name(cell.strip('" ')) for cell in re.split("[\t,;|]", line[:1000])}
        if names.intersection(_WORD) and len(names & OTHER_HEADINGS) > 1:
            return True
    return False


def as_word_table(
    rows: Iterator[Row], scheme: Scheme, notices: list[str], counts: Counter[Kind]
) -> Iterator[Row]:
    """The rows of a word table, or of a table in which no text is found, stay as they are."""
    top = list(islice(rows, HEADER_WITHIN))
    names = [list(map(column_name, cells)) for _, cells in top]
    if not top or not has_syriac_words(scheme) or any({*REQUIRED} <= {*each} for each in names):
        return chain(top, rows)
    first = next((at for at, (_, cells) in enumerate(top) if has_syriac("".join(cells))), 0)
    known = {*OTHER_HEADINGS, *scheme.columns}
    at = max(range(len(top)), key=lambda row: len(known.intersection(names[row])))
    if not known.intersection(names[at]):
        above = [row for row in range(first) if any(names[row])]
        is_header = above and sum(map(bool, names[above[-1]])) >= sum(map(bool, names[first]))
        at = above[-1] if is_header and not _NUMBER.search(names[above[-1]][0]) else -1
    start = at + 1 if at >= 0 else first
    layout = _Layout(top[at][1] if at >= 0 else [], [cells for _, cells in top[start:]], scheme)
    if not layout.is_readable:
        return chain(top, rows)
    notices.append(layout.description())
    header = (top[max(start - 1, 0)][0], layout.header())
    return chain([header], layout.converted(chain(top[start:], rows), counts))


class _Layout:
    def __init__(self, headings: list[str], sample: Sequence[list[str]], scheme: Scheme) -> None:
        self._scheme, self._original = scheme, headings
        width = len(headings) or max(map(len, sample), default=0)
        self._headings = headings or [f"column {at + 1}" for at in range(width)]
        self._names = names = list(map(column_name, self._headings))
        columns = [[cells[at] for cells in sample if at < len(cells)] for at in range(width)]
        syriac = [at for at in range(width) if any(map(has_syriac, columns[at]))]
        longest = max(syriac, key=lambda at: sum(map(len, columns[at])), default=-1)
        named = [at for at in self._places(_WORD) if at in syriac or not syriac]
        self._word = named[0] if named else longest
        self._has_verses = self._word >= 0 and any(" " in cell for cell in columns[self._word])
        self._label = (
            self._places(_LABEL)[:1]
            or self._places(_LEVELS)
            or (self._places(_NUMBERING)[:1] if self._has_verses else [])
            or (self._numbered(columns) if headings else list(range(self._word)))
        )
        self._label = [at for at in self._label if at != self._word]
        if self._places(["book", "chapter"]) and "verse" not in names:
            self._label = [*dict.fromkeys([*self._places(_LEVELS), *self._label])]
        self._lemma = [] if "headword" in names else self._places(_LEMMA)[:1]
        self._pos = [] if "category" in names else self._places(_POS)[:1]
        meaning = "translation" if self._has_verses else "gloss"
        self._renamed = (
            {} if meaning in names else dict.fromkeys(self._places(_MEANING)[:1], meaning)
        )
        used = {self._word, *self._label, *self._lemma}
        self._others = [at for at in range(width) if at not in used]
        # A word table with a slip in its header is better refused, with the cure.
        strangers = [name for name in names if name not in OTHER_HEADINGS]
        is_misspelt = any(closest(name, strangers, 0.7) for name in REQUIRED if name not in names)
        is_ours = OTHER_HEADINGS.intersection(names) <= {*REQUIRED} and "word" in names
        self.is_readable = self._word >= 0 and not (is_misspelt or is_ours)

    def _places(self, names: Collection[str]) -> list[int]:
        return [self._names.index(name) for name in names if name in self._names]

    def _numbered(self, columns: list[list[str]]) -> list[int]:
        """The first column of references, under a heading that says nothing."""
        for at, cells in enumerate(columns):
            pattern = _NUMBERED if self._has_verses else _CHAPTER_AND_VERSE
            if any(cells) and all(map(pattern.fullmatch, filter(None, cells))):
                return [at]
        return []

    def header(self) -> list[str]:
        added = ["headword"] * len(self._lemma) + ["category"] * len(self._pos)
        others = [self._renamed.get(at, self._headings[at]) for at in self._others]
        return [
            *REQUIRED,
            *added,
            *(f"source {h}" if column_name(h) in REQUIRED else h for h in others),
        ]

    def description(self) -> str:
        meanings = [
            ([self._word], "the text" if self._has_verses else "the word"),
            (self._label, "the reference"),
            (self._lemma, "the headword"),
            (self._pos, "the category"),
            *(([at], f"the {name}") for at, name in self._renamed.items()),
        ]
        read = [
            f"{' and '.join(f'“{self._headings[at]}”' for at in places)} as {meaning}"
            for places, meaning in meanings
            if places
        ]
        return f"The table was read with {', '.join(read)}."

    def converted(self, rows: Iterable[Row], counts: Counter[Kind]) -> Iterator[Row]:
        width, tokeniser = len(self._headings), tokeniser_for(self._scheme)
        sentence, size, has_ended = 0, 0, True
        levels = [""] * len(self._label)
        for number, cells in rows:
            if not any(cells) or cells == self._original or cells[0].startswith("# "):
                has_ended = True
                continue
            cells = cells + [""] * (width - len(cells))
            form = cells[self._word]
            if has_ended and has_syriac(form):
                sentence, size = sentence + 1, 0
            size += 1
            has_ended = (
                self._has_verses or size >= LONGEST_PERIOD or tokeniser.ends_sentence("ܐ", form)
            )
            # People write a book or a chapter once, and mean it for the rows below.
            levels = [cells[at] or above for at, above in zip(self._label, levels, strict=True)]
            if not form and self._has_verses:
                counts[EMPTY_VERSES] += 1
                continue
            label = _reference(levels) or str(max(sentence, 1))
            lemma = [_lemma(cells[at], counts) if has_syriac(form) else "" for at in self._lemma]
            category = [self._category(cells[at]) for at in self._pos]
            others = ["" if cells[at] in _EMPTY else cells[at] for at in self._others]
            yield number, [label, form, *lemma, *category, *others, *cells[width:]]

    def _category(self, tag: str) -> str:
        field, name = self._scheme["category"], tag.casefold()
        short = {short: value for value, short in field.short.items()}
        return name if name in field.values else CATEGORIES.get(tag.upper()) or short.get(name, "")


def _lemma(cell: str, counts: Counter[Kind]) -> str:
    if cell not in _EMPTY:
        counts[LEMMAS if has_syriac(cell) else OTHER_LEMMAS] += 1
    return cell if has_syriac(cell) else ""


def _reference(levels: Sequence[str]) -> str:
    """Such as Matt 5:3."""
    ref = ""
    for level in filter(None, levels):
        ref += (":" if ref[-1:].isdecimal() and level[0].isdecimal() else " ") + level
    return ref.lstrip()
