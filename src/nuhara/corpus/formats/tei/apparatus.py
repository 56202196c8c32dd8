"""An edition's variants, notes and gaps, put into plain sentences and the usual signs."""

from collections.abc import Iterator

from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tei.markup import is_ours
from nuhara.corpus.formats.tei.references import siglum
from nuhara.messages import counted
from nuhara.morph.editorial_signs import BRACKETS, Sign

LOST_LINES = "[- - -]"
_SIGNS = {
    "supplied": Sign.RESTORED,
    "corr": Sign.EMENDED,
    "ex": Sign.EXPANDED,
    "unclear": Sign.UNCLEAR,
    "surplus": Sign.SURPLUS,
    "secl": Sign.SURPLUS,
    "del": Sign.ERASED,
    "add": Sign.INSERTED,
}
_SUPPLIED = {"omitted": Sign.EMENDED, "subaudible": Sign.EXPANDED, "explanation": Sign.EXPANDED}
_PREFERRED = ("corr", "reg", "expan")
_APART = frozenset(["p", "ab", "l", "item", "head", "lb", "pb", "cb", "note", "w", "bibl"])
_REMARKS = ("note", "witDetail", "wit")
_LETTERS = ("character", "characters", "char", "chars", "letter", "letters")
_EDGES = {
    "lacunaStart": "breaks off here",
    "lacunaEnd": "resumes here",
    "witStart": "begins here",
    "witEnd": "ends here",
}
_LONGEST_GAP_IN_WORD = 12
_WORDS_QUOTED = 6


def sign_of(element: Element, name: str) -> Sign | None:
    return _SUPPLIED.get(element.get("reason", "")) or _SIGNS.get(name) if name in _SIGNS else None


def options_of(choice: Element) -> list[Element]:
    """The one to read comes first."""
    options = [child for child in choice if local_name(child) not in ("", *_REMARKS)]
    return sorted(options, key=lambda child: local_name(child) not in _PREFERRED)


def plain(element: Element, *, with_notes: bool = True) -> str:
    """Its content on one line, with editorial signs."""
    return " ".join(_content(element, with_notes).split())


def _content(element: Element, with_notes: bool) -> str:
    parts = [element.text or ""]
    for child in element:
        name = local_name(child)
        if name == "gap":
            parts.append(gap_sign(child))
        elif name == "app":
            lemma = lemma_of(child)
            parts.append("" if lemma is None else _content(lemma, with_notes))
            parts += [f" ({each})" for each in variants(child)] if with_notes else []
        elif name == "choice":
            parts += [_content(each, with_notes) for each in options_of(child)[:1]]
        elif name and (name != "note" or (with_notes and not is_ours(child))):
            inside, sign = _content(child, with_notes), sign_of(child, name)
            is_apart = name in _APART and child.get("break") != "no" and not is_ours(child)
            edges = BRACKETS[sign][0] if sign and inside else "  " if is_apart else ("", "")
            parts.append(edges[0] + inside + edges[1])
        parts.append(child.tail or "")
    return "".join(parts)


def gap_sign(gap: Element) -> str:
    if not is_in_word(gap):
        return LOST_LINES
    count = _extent(gap)
    return f"[{'.' * int(count)}]" if count.isdecimal() and int(count) else "[…]"


def is_in_word(gap: Element) -> bool:
    """Whether it is short enough for the letters on both sides to be of one word."""
    count = _extent(gap)
    return (
        gap.get("unit", "character") in _LETTERS
        and gap.get("reason") not in ("ellipsis", "editorial", "sampling")
        and not any(unit in count for unit in ("line", "word", "page", "fol", "lea"))
        and not (count.isdecimal() and int(count) > _LONGEST_GAP_IN_WORD)
    )


def gap_note(gap: Element) -> str:
    count, unit = _extent(gap), gap.get("unit", "")
    unit = "letter" if unit in _LETTERS else unit.removesuffix("s")
    if count.isdecimal() and unit:
        count = counted(int(count), unit)
    elif count in ("", "unknown"):
        count = f"{unit}s" if unit else ""
    details = ", ".join(filter(None, [count, gap.get("reason"), plain(gap)]))
    return f"A gap in the text: {details}." if details else "A gap in the text."


def _extent(gap: Element) -> str:
    return (gap.get("quantity") or gap.get("extent") or gap.get("atLeast") or "")[:30]


def _readings(app: Element) -> Iterator[Element]:
    for child in app:
        if local_name(child) == "rdgGrp":
            yield from _readings(child)
        elif local_name(child) in ("lem", "rdg"):
            yield child


def lemma_of(app: Element) -> Element | None:
    """The reading that is the text. Where all the witnesses are given as readings, the first."""
    readings = list(_readings(app))
    if lemmas := [each for each in readings if local_name(each) == "lem"]:
        return lemmas[0]
    follows_text = len(readings) < 2 or app.get("from") or app.get("loc")
    return None if follows_text or _is_addition(readings[0]) else readings[0]


def variants(app: Element) -> list[str]:
    lemma = lemma_of(app)
    words = [] if lemma is None else plain(lemma, with_notes=False).split()
    text = " ".join(words if len(words) <= _WORDS_QUOTED else [*words[:2], "…", *words[-2:]])
    if text and lemma is not None and (agreeing := _witnesses(lemma)):
        text += f" ({agreeing})"
    said = []
    for reading in (each for each in _readings(app) if each is not lemma):
        other = plain(reading)
        edges = (_EDGES.get(local_name(each)) for each in reading)
        if not other and (edge := next(filter(None, edges), None)):
            what = edge
        elif not other:
            what = f"omits {text}" if text else "has nothing here"
        elif _is_addition(reading) or (lemma is not None and not text):
            what = f"adds {other}" if not text else f"has {other} for {text}"
        else:
            what = f"has {other} for {text}" if text else f"has {other}"
        witnesses = _witnesses(reading)
        if ", " in witnesses:
            verb, _, rest = what.partition(" ")
            what = f"{'have' if verb == 'has' else verb.removesuffix('s')} {rest}"
        said.append(f"{witnesses or 'A variant'} {what}")
    return said


def remarks_in(element: Element) -> list[str]:
    """The notes that stand beside the readings of an `app`, or the options of a `choice`."""
    groups = [element, *element.iterchildren("{*}rdgGrp")]
    sigla = {_wit_of(reading) for reading in _readings(element)}
    remarks = (each for group in groups for each in group if local_name(each) in _REMARKS)
    return [
        f"{_witnesses(each)}: {plain(each)}" if each.get("wit") else plain(each)
        for each in remarks
        if each not in sigla
    ]


def _wit_of(reading: Element) -> Element | None:
    """The witnesses as the edition prints them, after their reading."""
    following = reading.getnext()
    return following if following is not None and local_name(following) == "wit" else None


def _is_addition(reading: Element) -> bool:
    return f"{reading.get('type', '')}{reading.get('cause', '')}".lower().startswith("add")


def _witnesses(reading: Element) -> str:
    if (printed := _wit_of(reading)) is not None and plain(printed):
        return plain(printed)
    holders = [reading, *reading.iterancestors("{*}rdgGrp")]
    named = (each.get(key) for each in holders for key in ("wit", "source", "resp"))
    return ", ".join(map(siglum, next(filter(None, named), "").split()))
