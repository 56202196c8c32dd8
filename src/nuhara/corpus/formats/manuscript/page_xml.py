"""Reading a page of PAGE XML."""

import re
from collections.abc import Iterator

from nuhara.corpus.formats.manuscript.line_tags import with_signs
from nuhara.corpus.formats.manuscript.page import (
    Box,
    Line,
    Page,
    Role,
    box_around,
    box_on_baseline,
    numbers_in,
    role_of,
)
from nuhara.corpus.formats.safe_xml import Element


def read_pages(root: Element) -> Iterator[Page]:
    for element in root.iter("{*}Page"):
        sizes = (numbers_in(element.get(name)) or [0] for name in ("imageWidth", "imageHeight"))
        width, height = (each[0] for each in sizes)
        page = Page(element.get("imageFilename", ""), width, height)
        for number, region in enumerate(_regions_in_order(element)):
            role = role_of(_custom(region, "structure", "type"), region.get("type", ""))
            lines = _in_custom_order(region.findall("{*}TextLine"))
            texts = [_text(line, page) for line in lines]
            for line, text in zip(lines, texts, strict=True):
                own = role_of(_custom(line, "structure", "type")) if role is Role.TEXT else role
                page.lines.append(Line(text, _box(line, page), own, number))
            if not any(texts) and region.find("{*}TextRegion") is None:
                whole = _own_text(region).strip().splitlines()
                page.lines += [Line(text, _box(region, page), role, number) for text in whole]
        yield page


def _regions_in_order(page: Element) -> list[Element]:
    """Those that the reading order leaves out follow the rest."""
    named = [each for order in page.iter("{*}ReadingOrder") for each in _named_regions(order)]
    rank = {name: number for number, name in enumerate(named)}

    def place(region: Element) -> int:
        ids = (each.get("id", "") for each in (region, *region.iterancestors()))
        return next((rank[each] for each in ids if each in rank), len(named))

    return sorted(_in_custom_order(list(page.iter("{*}TextRegion", "{*}TableCell"))), key=place)


def _named_regions(group: Element) -> Iterator[str]:
    for member in sorted(group.findall("{*}*"), key=lambda each: numbers_in(each.get("index"))):
        if name := member.get("regionRef"):
            yield name
        yield from _named_regions(member)


def _in_custom_order(elements: list[Element]) -> list[Element]:
    places = [numbers_in(_custom(each, "readingOrder", "index")) for each in elements]
    if not all(places):
        return elements
    return [elements[at] for at in sorted(range(len(elements)), key=places.__getitem__)]


def _custom(element: Element, group: str, key: str) -> str:
    """From an attribute such as `custom="readingOrder {index:0;} structure {type:heading;}"`."""
    found = re.search(rf"{group}\s*\{{[^{{}}]*?\b{key}:([^;}}]*)", element.get("custom", "")[:2000])
    return found[1].strip() if found else ""


def _text(line: Element, page: Page) -> str:
    text = _own_text(line)
    if not text.strip():
        text = " ".join(filter(None, (_own_text(w).strip() for w in line.findall("{*}Word"))))
    return with_signs(text, line.get("custom", ""), page.counts).strip()


def _own_text(element: Element) -> str:
    """Of several transcriptions, the one with the lowest index is the main one."""
    versions = sorted(element.findall("{*}TextEquiv"), key=lambda e: numbers_in(e.get("index")))
    return (versions[0].findtext("{*}Unicode") or "") if versions else ""


def _box(element: Element, page: Page) -> Box | None:
    outline, baseline = (_points(element.find(f"{{*}}{name}")) for name in ("Coords", "Baseline"))
    return box_around(outline) or box_on_baseline(baseline, page.height)


def _points(element: Element | None) -> list[float]:
    if element is None:
        return []
    older = " ".join(f"{each.get('x')},{each.get('y')}" for each in element.iter("{*}Point"))
    return numbers_in(element.get("points") or older)
