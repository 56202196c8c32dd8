"""Reading a page of ALTO."""

from collections.abc import Iterator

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
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tokeniser import HYPHENS


def read_pages(root: Element) -> Iterator[Page]:
    image = root.findtext(".//{*}sourceImageInformation/{*}fileName") or ""
    labels = {tag.get("ID"): tag.get("LABEL", "") for tag in root.findall("{*}Tags/{*}*")}

    def types(element: Element) -> list[str]:
        return [labels.get(name, "") for name in element.get("TAGREFS", "").split()]

    for element in root.iter("{*}Page"):
        page = Page(image.strip(), _number(element, "WIDTH"), _number(element, "HEIGHT"))
        for number, block in enumerate(_blocks_in_order(root, element)):
            role = role_of(*types(block), *map(local_name, block.iterancestors()))
            for line in block.iter("{*}TextLine"):
                own = role_of(*types(line)) if role is Role.TEXT else role
                page.lines.append(Line(_text(line), _box(line, page), own, number))
        yield page


def _blocks_in_order(root: Element, page: Element) -> list[Element]:
    named = [name for each in root.iter("{*}ElementRef") for name in each.get("REF", "").split()]
    rank = {name: number for number, name in enumerate(named)}
    return sorted(page.iter("{*}TextBlock"), key=lambda b: rank.get(b.get("ID", ""), len(named)))


def _text(line: Element) -> str:
    strings = list(line.iter("{*}String"))
    words = " ".join(each.get("CONTENT", "").strip() for each in strings).strip()
    goes_on = any(each.get("SUBS_TYPE") == "HypPart1" for each in strings[-1:])
    return words.rstrip(HYPHENS) + "-" if goes_on or line.find("{*}HYP") is not None else words


def _box(line: Element, page: Page) -> Box | None:
    left, top, width, height = (_number(line, each) for each in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
    if width > 0 and height > 0:
        return Box(left, top, left + width, top + height)
    outline = line.find("{*}Shape/{*}Polygon")
    box = box_around(numbers_in(None if outline is None else outline.get("POINTS")))
    return box or box_on_baseline(numbers_in(line.get("BASELINE")), page.height)


def _number(element: Element, name: str) -> float:
    return (numbers_in(element.get(name)) or [0])[0]
