"""The TEI header: a text's author, date, edition and licence, and the prefixes of pointers."""

from collections.abc import Mapping
from itertools import starmap

from lxml import etree

from nuhara.corpus.dates import with_years
from nuhara.corpus.document import Metadata
from nuhara.corpus.formats.export_losses import NOT_IN_XML
from nuhara.corpus.formats.safe_xml import Element, local_name, parse
from nuhara.corpus.formats.tei import markup

NO_SOURCE = "Annotated in Nuhara."
# A name or a flag is its own meaning, so it needs no list to point into.
_EXPANSION = {"matchPattern": "(.+)", "replacementPattern": "data:text/plain;charset=utf-8,$1"}
_LONGEST = 1000
_NAME_PARTS = ("forename", "surname", "addName", "roleName", "persName", "name", "p", "ab")


def title_of(tei: Element) -> str:
    title = _first(tei, "fileDesc/titleStmt/title")
    return "" if title is None else " ".join("".join(map(str, title.itertext())).split())


def metadata_of(tei: Element) -> Metadata:
    found = (_author(tei), _date(tei), _edition(tei), _licence(tei))
    return Metadata(*(each[:_LONGEST] for each in found))


def source_metadata(source: bytes) -> Metadata:
    return metadata_of(parse(source, "The text's source")) if source else Metadata()


def attribution(source: bytes, licence: str) -> tuple[str, str]:
    """Who published the file, and its address and terms. Another licence replaces the terms."""
    tei, path = parse(source, "The text's source"), "fileDesc/publicationStmt/"
    publishers = _texts([*_all(tei, path + "authority"), *_all(tei, path + "publisher")])
    notices = _texts(_all(tei, path + "idno[@type='URI']"))
    if licence == metadata_of(tei).licence:
        notices += [each.get("target", "") for each in _all(tei, path + "/licence")]
        remarks = _texts(
            _all(tei, path + "availability/ab/note") + _all(tei, path + "availability/p")
        )
        notices += remarks[:1]
    said = (each[:_LONGEST] for each in notices if each and each not in licence)
    return "; ".join(publishers)[:_LONGEST], " · ".join(said)


def put_metadata(tei: Element, metadata: Metadata) -> None:
    """Write the values that differ from the header's. An empty one takes nothing out."""
    author, date, edition, licence = (
        NOT_IN_XML.sub(" ", new) if new != old else ""
        for new, old in zip(metadata, metadata_of(tei), strict=True)
    )
    if author:
        statement = _made(tei, "fileDesc/titleStmt")
        _replace(statement, "author", author, at=len(statement.findall("{*}title")))
    if date:
        creation = _made(tei, "profileDesc/creation")
        _replace(creation, "origDate", date)
    if edition:
        # The description of the source says much more, and stays.
        description = _made(tei, "fileDesc/sourceDesc")
        for earlier in [each for each in description if local_name(each) and markup.is_ours(each)]:
            description.remove(earlier)
        is_prose = description.find("{*}p") is not None
        holder = _insert(description, "p", 0) if is_prose else description
        cited = _insert(holder, "bibl", 0)
        cited.text = edition
        cited.set("type", markup.OUR_TYPE)
    if licence:
        statement = _made(tei, "fileDesc/publicationStmt")
        if statement.find("{*}p") is None:
            _replace(_made(tei, "fileDesc/publicationStmt/availability"), "licence", licence)
        else:  # A statement in prose can hold no <availability>.
            paragraph = _insert(statement, "p", 0)
            _insert(paragraph, "seg", 0, type="licence").text = licence


def define_prefixes(tei: Element, meanings: Mapping[str, str]) -> None:
    """TEI requires that of each private prefix. Those that the header has stay as they are."""
    defined = {each.get("ident") for each in _all(tei, "encodingDesc//prefixDef")}
    for ident, meaning in meanings.items():
        if ident not in defined:
            holder = _made(tei, "encodingDesc/listPrefixDef")
            definition = _insert(holder, "prefixDef", len(holder), ident=ident, **_EXPANSION)
            _insert(definition, "p", 0).text = meaning


def new_header(title: str, metadata: Metadata, prefixes: Mapping[str, str]) -> str:
    author, date, edition, licence = map(markup.text, metadata)
    terms = f"<publisher/><availability><licence>{licence}</licence></availability>"
    source = f"<bibl>{edition}</bibl>" if edition else f"<p>{NO_SOURCE}</p>"
    expansion = "".join(starmap(markup.attribute, _EXPANSION.items()))
    defined = "".join(
        f'<prefixDef ident="{ident}"{expansion}><p>{markup.text(meaning)}</p></prefixDef>'
        for ident, meaning in prefixes.items()
    )
    encoding = defined and f"<encodingDesc><listPrefixDef>{defined}</listPrefixDef></encodingDesc>"
    creation = f"<profileDesc><creation><origDate>{date}</origDate></creation></profileDesc>"
    return (
        f"<teiHeader><fileDesc>\n<titleStmt><title>{markup.text(title)}</title>"
        f"{author and f'<author>{author}</author>'}</titleStmt>\n"
        f"<publicationStmt>{terms if licence else '<p>Unpublished.</p>'}</publicationStmt>\n"
        f"<sourceDesc>{source}</sourceDesc>\n</fileDesc>{encoding}{date and creation}</teiHeader>\n"
    )


def _author(tei: Element) -> str:
    for path in ("fileDesc/titleStmt/author", "fileDesc/sourceDesc//msItem/author"):
        if names := _texts(_all(tei, path)):
            return "; ".join(names)
    return ""


def _date(tei: Element) -> str:
    for path in ("profileDesc/creation//origDate", "profileDesc/creation//date", "/origDate"):
        for date in _all(tei, path):
            first, last = (
                date.get("when") or date.get(exact) or date.get(limit) or ""
                for exact, limit in (("from", "notBefore"), ("to", "notAfter"))
            )
            if said := with_years(_text(date), first, last):
                return said
    return "; ".join(_texts(_all(tei, "profileDesc/creation")))


def _edition(tei: Element) -> str:
    if own := [each for each in _all(tei, "fileDesc/sourceDesc//bibl") if markup.is_ours(each)]:
        return _text(own[0])
    described = _all(tei, "fileDesc/sourceDesc/*") + _all(tei, "fileDesc/sourceDesc/listBibl/*")
    cited = [each for source in described if (each := _citation(source)) not in ("", NO_SOURCE)]
    return "; ".join(cited or _texts(_all(tei, "fileDesc/sourceDesc//witness")))


def _citation(source: Element) -> str:
    name = local_name(source)
    if name == "msDesc":
        parts = source.xpath("*[local-name()='msIdentifier']//*[not(*)][not(@type='URI')]")
    elif name in ("biblStruct", "biblFull") or (name == "bibl" and _is_all_markup(source)):
        wanted = ("author", "editor", "title", "pubPlace", "date", "biblScope")
        parts = list(source.iter(*(f"{{*}}{each}" for each in wanted)))
    else:
        return _text(source) if name in ("bibl", "p", "ab") else ""
    listed = parts if isinstance(parts, list) else []
    return ", ".join(_texts([each for each in listed if isinstance(each, Element)]))


def _is_all_markup(element: Element) -> bool:
    return len(element) > 0 and not element.xpath("text()[normalize-space()]")


def _licence(tei: Element) -> str:
    path = "fileDesc/publicationStmt/"
    stated = [each for each in _all(tei, path + "p/seg") if each.get("type") == "licence"]
    for licence in [*stated, *_all(tei, path + "/licence"), *_all(tei, path + "availability")]:
        paragraphs = [] if (licence.text or "").strip() else _texts(licence.findall("{*}p"))
        if said := next(iter(paragraphs), "") or _text(licence) or licence.get("target"):
            return said
    return ""


def _all(tei: Element, path: str) -> list[Element]:
    steps = f"teiHeader/{path}".split("/")
    return tei.findall("/".join(step if step in ("", "*") else f"{{*}}{step}" for step in steps))


def _first(tei: Element, path: str) -> Element | None:
    return next(iter(_all(tei, path)), None)


def _texts(elements: list[Element]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_text, elements))))


def _text(element: Element) -> str:
    """Without notes. The parts of a name often have no space between them."""
    parts = [element.text or ""]
    for child in element:
        if (name := local_name(child)) not in ("", "note"):
            is_apart = name in _NAME_PARTS and parts[-1][-1:] not in ("(", "[")
            parts.append(" " * is_apart + _text(child))
        parts.append(child.tail or "")
    return " ".join("".join(parts).split())


def _made(tei: Element, path: str) -> Element:
    """The element at that path in the header, which is made if it is missing."""
    element = tei
    for name in f"teiHeader/{path}".split("/"):
        found = element.find(f"{{*}}{name}")
        if found is None:
            is_first = name in ("teiHeader", "fileDesc", "titleStmt")
            later = element.findall("{*}revisionDesc") + element.findall("{*}sourceDesc")
            at = 0 if is_first else element.index(later[0]) if later else len(element)
            found = _insert(element, name, at)
        element = found
    return element


def _replace(parent: Element, name: str, text: str, at: int = 0) -> None:
    for old in parent.findall(f"{{*}}{name}"):
        parent.remove(old)
    _insert(parent, name, at).text = text


def _insert(parent: Element, name: str, at: int, **attributes: str) -> Element:
    element = parent.makeelement(etree.QName(etree.QName(parent).namespace, name).text, attributes)
    parent.insert(at, element)
    return element
