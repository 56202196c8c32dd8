"""Where a word stands: in the work's divisions and lines, and in each source's pages."""

import re
from dataclasses import dataclass

from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.verse import REFRAIN, verse_ref

_MOST_UNITS = 4
"""How many paginations, and how many kinds of milestone, a reference names."""
_LONGEST_NAME = 30
_REFRAINS = (REFRAIN, "response", "chorus")
_POEMS = (*_REFRAINS, "poem", "hymn", "stanza", "strophe", "madrasha", "memra")
_UNITS = {"page": "pb", "folio": "pb", "column": "cb", "line": "lb"}
_PAGE = re.compile(r"(?:(?P<folio>f|ff|fol|folio)|p|pp|pag|page)[._ ]*(?=\d)", re.IGNORECASE)
_LEAF_SIDE = re.compile(r"\d[rv][a-d]?\b")


@dataclass(slots=True)
class _Pagination:
    page: str = ""
    column: str = ""
    line: str = ""


class References:
    def __init__(self) -> None:
        self.levels: list[str] = []
        self.line = ""
        self.in_refrain = False
        self._paginations: dict[tuple[str, bool], _Pagination] = {}
        """By their source, and by whether they count leaves."""
        self._milestones: dict[str, str] = {}
        self._pages = ""
        self._counted: dict[Element, str] = {}
        """The numbers of the stanzas and lines to come, where the source may give none."""

    def position(self) -> str:
        return verse_ref(".".join(self.levels), self.line, refrain=self.in_refrain)

    def current(self) -> str:
        position = self.position()
        return f"{position}, {self._pages}" if position and self._pages else position or self._pages

    def number_of(self, element: Element) -> str:
        if self._counted and element in self._counted:
            return self._counted.pop(element)
        if local_name(element) == "div" and is_refrain(element) and not element.get("n"):
            stanza = next(element.itersiblings("{*}div", preceding=True), None)
            return "" if stanza is None else stanza.get("n", "")
        return element.get("n", "")

    def count_verse(self, division: Element) -> None:
        """Number the stanzas in a division, and the lines of a stanza or poem."""
        stanza = "0"
        for group in division.iterchildren("{*}lg"):
            if is_refrain(group):
                is_own = stanza == "0" or division.find("{*}l") is not None
                self._counted[group] = "" if is_own else stanza
            elif group.get("n") or group.find("{*}l") is not None:
                stanza = self._counted[group] = group.get("n") or _next(stanza)
        lines = list(division.iterchildren("{*}l"))
        given = [line.get("n", "") for line in lines]
        is_stanza = bool(division.get("n")) and not any(given)
        if is_stanza or local_name(division) == "lg" or division.get("type") in _POEMS:
            # Many editions number only every fifth line.
            first = (int(n) - at for at, n in enumerate(given) if n.isdecimal() and len(n) < 9)
            number = str(max(next(first, 1), 1) - 1)
            for line, own in zip(lines, given, strict=True):
                number = self._counted[line] = own or _next(number)

    def level(self, division: Element, number: str) -> str:
        """The part that a division adds to a reference. An identifier is too long to read."""
        if number.startswith("urn:cts:"):
            number = "".join(number.split(":")[4:5])
        is_identifier = number.startswith("urn:") or "://" in number or len(number) > _LONGEST_NAME
        if is_identifier or (division.get("type") == "edition" and not number.isdecimal()):
            return ""
        return number.removeprefix(".".join(self.levels) + ".")

    def turn(self, element: Element, name: str) -> bool:
        """Follow a page, column, line or milestone. Returns whether the reference changed."""
        number = " ".join(element.get("n", "").split())[:_LONGEST_NAME]
        unit = element.get("unit", name) if name == "milestone" else name
        source = element.get("edRef") or element.get("ed") or element.get("source") or ""
        kind = _UNITS.get(unit, unit)
        if kind == "lb":
            pagination = self._pagination_of(source)
            number = pagination.line = number or _next(pagination.line)
        elif not number:
            return False
        elif kind == "pb":
            self._turn_page(source, number, is_leaf=unit == "folio")
        elif kind == "cb":
            pagination = self._pagination_of(source)
            pagination.column, pagination.line = number, ""
        elif unit in self._milestones or len(self._milestones) < _MOST_UNITS:
            self._milestones[unit] = number
        former, self._pages = self._pages, self._named_pages()
        return former != self._pages

    def _turn_page(self, source: str, number: str, *, is_leaf: bool) -> None:
        if named := _PAGE.match(number):
            number, is_leaf = number[named.end() :], bool(named["folio"])
        else:
            is_leaf = is_leaf or bool(_LEAF_SIDE.search(number))
        for key in [(source, False), ("", False)]:
            if key in self._paginations and not self._paginations[key].page:
                del self._paginations[key]
        # A leaf that begins with its manuscript's siglum needs no other name.
        prefix = "p. " if not is_leaf else "f. " if number[0].isdecimal() else ""
        if (source, is_leaf) in self._paginations or len(self._paginations) < _MOST_UNITS:
            self._paginations[source, is_leaf] = _Pagination(prefix + number)

    def _pagination_of(self, source: str) -> _Pagination:
        """Columns and lines that name no source are the manuscript's, if one is followed."""
        keys = [key for key in self._paginations if key[0] == source]
        keys = keys or [key for key in self._paginations if not (source and key[0])]
        if keys:
            return self._paginations[max(keys, key=lambda key: key[1])]
        if len(self._paginations) >= _MOST_UNITS:
            return _Pagination()
        return self._paginations.setdefault((source, False), _Pagination())

    def _named_pages(self) -> str:
        parts = []
        paged = [is_leaf for (_, is_leaf), each in self._paginations.items() if each.page]
        for (source, is_leaf), each in self._paginations.items():
            name = siglum(source) if each.page and paged.count(is_leaf) > 1 else ""
            parts += [
                f"{name} {each.page}".strip(),
                each.column and f"col. {each.column}",
                each.line and f"line {each.line}",
            ]
        return ", ".join(filter(None, [*parts, *map(" ".join, self._milestones.items())]))


def is_refrain(element: Element) -> bool:
    return element.get("type") in _REFRAINS


def siglum(pointer: str) -> str:
    """The short name at the end of a pointer or an address."""
    return re.split("[#/:]", pointer.rstrip("/"))[-1][:_LONGEST_NAME]


def _next(number: str) -> str:
    return str(int(number) + 1) if number.isdecimal() and len(number) < 9 else ""
