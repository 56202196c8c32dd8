"""Labels as named values, the form in which every format holds them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice, repeat

from nuhara.corpus.document import Flag, Label, Metadata, Status, Word
from nuhara.corpus.formats.spreadsheet.reader import parse_number, visible
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.errors import NuharaError
from nuhara.messages import closest
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Field, Scheme
from nuhara.morph.script import consonants, every_consonant

ABOUT = ("entry", "status", "confidence", "annotator", "length")
"""What a label has beside its analysis."""
NOTE_SEPARATOR = "\n\n"
"""Between a word's notes, where they share a cell."""
APPARATUS = "edition_note"
METADATA = tuple(f"text_{name}" for name in Metadata._fields)
"""Their names in a file, which are unlike those that people give to columns of their own."""
_PRECEDENCE = {Status.ACCEPTED: 0, Status.CORRECTED: 0, Status.DRAFT: 1, Status.SUGGESTED: 2}
_DOTLESS = "\u0716"
_STATUSES = {status.value: status for status in Status}


class BadValue(Exception):
    """A cause and a cure, to which the reader adds the place."""

    def at(self, place: str) -> NuharaError:
        cause, cure = self.args
        shortened = cause if len(cause) < 200 else f"{cause[:80]} … {cause[-80:]}"
        return NuharaError(f"{place}: {shortened}. {cure}.")


def best_label(word: Word) -> Label | None:
    """For a format that holds one label a word: a person's before the machine's."""
    if len(word.labels) == 1:
        return word.labels[0]
    return min(word.labels, key=lambda label: _PRECEDENCE[label.status], default=None)


def runs_of(words: Sequence[Word]) -> list[tuple[str, list[Label | None]]]:
    """Whose run it is, and a label for each word. One run, unless a word has several labels."""
    only = [word.labels[0] if word.labels else None for word in words if len(word.labels) < 2]
    if len(only) == len(words):
        return [("", only)]
    runs: dict[tuple[str, int], list[Label | None]] = {}
    for position, word in enumerate(words):
        seen: Counter[str] = Counter()
        for label in word.labels:
            key = label.annotator, seen[label.annotator]
            if key not in runs:
                runs[key] = [None] * len(words)
            runs[key][position] = label
            seen[label.annotator] += 1
    return [(annotator, labels) for (annotator, _), labels in runs.items()]


def about(label: Label) -> tuple[str, ...]:
    """The values that `ABOUT` names."""
    length = "" if label.length == 1 else str(label.length)
    return label.entry, label.status, confidence_text(label.confidence), label.annotator, length


def read_notes(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(NOTE_SEPARATOR)) if cell else ()


@lru_cache(maxsize=64)
def read_flags(cell: str) -> tuple[Flag, ...]:
    names = set(visible(cell).casefold().replace(",", " ").replace(";", " ").split())
    if unknown := names - set(Flag):
        raise BadValue(
            f"{min(unknown)!r} is not a flag",
            f"Write any of {', '.join(Flag)}, or give a column of your own another name",
        )
    return tuple(map(Flag, sorted(names)))


def confidence_text(confidence: float | None) -> str:
    return "" if confidence is None else _ten_thousandths(round(confidence * 10_000))


@cache
def _ten_thousandths(count: int) -> str:
    return str(count / 10_000)


@lru_cache(maxsize=1 << 10)
def person(cell: str) -> str:
    """A name in another normal form, or with a direction mark, is no other annotator."""
    return visible(cell)


class LabelReader:
    """Checks values against a scheme. A text repeats itself, so each check is made once."""

    def __init__(self, scheme: Scheme, given: Sequence[str] | None = None) -> None:
        """`given` names the fields that the file has room for."""
        self._scheme = scheme
        self.fields = tuple(scheme.columns if given is None else given)
        self._required = {each.name for each in scheme.fields if each.required}
        self._syriac = has_syriac_words(scheme)
        self._spelt = consonants if self._syriac else str
        self._analysis = lru_cache(maxsize=1 << 16)(self._checked)
        self._value = lru_cache(maxsize=1 << 16)(self._checked_value)

    def from_mapping(self, form: str, values: Mapping[str, str]) -> tuple[Label, ...]:
        cells = tuple(map(values.get, self.fields, repeat("")))
        return self.read(form, cells, *map(values.get, ABOUT, repeat("")))

    def read(
        self,
        form: str,
        values: tuple[str, ...],
        entry: str = "",
        status: str = "",
        confidence: str = "",
        annotator: str = "",
        length: str = "",
    ) -> tuple[Label, ...]:
        """The label that the values make, or none if they are all empty."""
        # Among spans, a status with no values says that the word is in none.
        is_outside = not any(values)
        if is_outside and not (status and self._scheme.target == "span"):
            return ()
        try:
            analysis, complete = self._analysis(self._spelt(form), values)
        except BadValue:
            if not (self._syriac and len(every_consonant(form)) > len(consonants(form))):
                raise
            analysis, complete = self._analysis(every_consonant(form), values)
        state = _status(status) if status else Status.ACCEPTED
        if state is Status.SUGGESTED:
            annotator = ""
        elif not (complete or is_outside):
            state = Status.DRAFT
        probability = _probability(confidence) if confidence else None
        covered = _length(length) if length else 1
        return (Label(analysis, state, person(annotator), probability, entry, covered),)

    def _checked(self, spelling: str, cells: tuple[str, ...]) -> tuple[Analysis, bool]:
        named = zip(self.fields, cells, strict=True)
        values = {name: self._value(name, cell) for name, cell in named if visible(cell)}
        complete = values.keys() >= self._required
        segments = self._scheme.segments
        filled = [values.get(name, "") for name in segments]
        if _DOTLESS in "".join(filled) and re.fullmatch(
            "".join(filled).replace(_DOTLESS, "."), spelling
        ):
            # The word's dot says which letter it is.
            letters = iter(spelling)
            filled = ["".join(islice(letters, len(part))) for part in filled]
            values |= {name: part for name, part in zip(segments, filled, strict=True) if part}
        if any(filled) and "".join(filled) != spelling:
            values |= self._remaining_segments(spelling, filled, complete)
        return Analysis.of(values), complete

    def _checked_value(self, name: str, cell: str) -> str:
        field = self._scheme[name]
        if field.kind == "choice":
            return read_tag(field, visible(cell))
        if not self._syriac or (field.kind == "text" and name not in ("headword", "root")):
            return cell
        letters = consonants(cell)
        if field.kind == "segment" and not letters:
            raise BadValue(f"the {name} {cell!r} is not Syriac", "Correct it, or leave it empty")
        return letters if letters.strip("-") else cell

    def _remaining_segments(
        self, spelling: str, filled: list[str], complete: bool
    ) -> dict[str, str]:
        """What an unfinished row's stem leaves for its prefix and suffix."""
        names = self._scheme.segments
        if len(names) == 3:
            prefix, stem, suffix = filled
            inside = range(len(prefix), len(spelling) - len(suffix) - len(stem) + 1)
            fits = [
                cut
                for at in inside
                for cut in [(spelling[:at], stem, spelling[at + len(stem) :])]
                if spelling.startswith(stem, at)
                and all(
                    part == cell or not (cell or (complete and name in self.fields))
                    for name, cell, part in zip(names, filled, cut, strict=True)
                )
            ]
            if stem and fits:
                return dict(zip(names, fits[0], strict=True))
            if not stem and inside and spelling.startswith(prefix) and spelling.endswith(suffix):
                return {}
        parts = ", ".join(
            f"{name} {cell or '(none)'}" for name, cell in zip(names, filled, strict=True)
        )
        raise BadValue(
            f"the segments ({parts}) do not spell the word {spelling}",
            "Correct them or the word, or empty them",
        )


def read_tag(field: Field, cell: str) -> str:
    if cell in field.values or not field.values:
        return cell
    near = closest(cell, field.values)
    if visible(near).casefold() == cell.casefold():
        return near
    meant = [value for value, short in field.short.items() if short == cell.casefold()]
    raise BadValue(
        f"{cell!r} is not a value of {field.name}",
        f"Correct it (the closest is {meant[0] if meant else near!r}), or leave it empty",
    )


def _status(cell: str) -> Status:
    if status := _STATUSES.get(cell) or _STATUSES.get(visible(cell).casefold()):
        return status
    raise BadValue(
        f"{cell!r} is not a status",
        f"Write one of {', '.join(_STATUSES)} (the closest is {closest(cell, _STATUSES)!r})",
    )


def _probability(cell: str) -> float:
    value = parse_number(cell)
    if value is None or not 0 <= value <= 1:
        raise BadValue(f"the confidence {cell!r} is not a number from 0 to 1", "Correct it")
    return value


def _length(cell: str) -> int:
    value = parse_number(cell)
    if value is None or value < 1 or not value.is_integer():
        raise BadValue(f"the length {cell!r} is not a count of words", "Write 1 or more")
    return int(value)
