"""Writing TEI: into a text's own source if that was TEI, and else as a new document."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, cast

from lxml import etree

from nuhara.corpus.document import Document, Metadata
from nuhara.corpus.formats import safe_xml
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.rendering import rendered
from nuhara.corpus.formats.safe_xml import XML, Element
from nuhara.corpus.formats.tei import markup
from nuhara.corpus.formats.tei.header import define_prefixes, new_header, put_metadata
from nuhara.corpus.formats.tei.reader import FORMAT
from nuhara.corpus.formats.tei.write_back import write_back
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.morph.scheme import Scheme

_ID = f"{XML}id"
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_NAMESPACE = 'xmlns="http://www.tei-c.org/ns/1.0"'


class _Part(NamedTuple):
    pieces: list[bytes]
    """The text, cut before each `xml:id` and each pointer to one."""
    cuts: list[str]
    """The id at each cut."""
    prologue: bytes = b""
    epilogue: bytes = b""
    """What its source has around the root, which only a file of one text keeps."""
    has_credit: bool = False


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    parts = (part for _, part in rendered(documents, renderer(options)))
    first = list(islice(parts, 2))
    is_corpus = len(first) > 1
    with path.open("wb") as file:
        file.write(_DECLARATION)
        if options.credit and (is_corpus or not first[0].has_credit):
            file.write(f"<!-- {options.credit} -->\n".encode())
        if is_corpus:
            header = new_header("Annotated texts", Metadata(), {})
            file.write(f"<teiCorpus {_NAMESPACE}>\n{header}".encode())
            file.writelines(_with_distinct_ids(chain(first, parts)))
            file.write(b"</teiCorpus>\n")
        else:
            file.writelines([first[0].prologue, *first[0].pieces, first[0].epilogue, b"\n"])


def renderer(options: ExportOptions) -> Callable[[Document], _Part]:
    return partial(_render, options=options)


def _render(document: Document, options: ExportOptions) -> _Part:
    root = _source(document)
    if root is None:
        text = "".join(_new_text(document, options.scheme))
        header = new_header(document.title, document.metadata, markup.prefixes_in(text))
        return _Part([f"<TEI {_NAMESPACE}>\n{header}{text}\n</TEI>".encode()], [])
    put_metadata(root, document.metadata)
    # Markup is far quicker to make as text, so the tree holds tokens that are then replaced.
    run, cut = secrets.token_hex(8), secrets.token_hex(8)
    contents = write_back(document, root, options.scheme, run)
    define_prefixes(root, markup.prefixes_in("".join(contents)))
    cuts = _mark_ids(root, cut)
    tree, whole = (etree.tostring(each, encoding="unicode") for each in (root, root.getroottree()))
    prologue, _, epilogue = whole.partition(tree)
    text = "".join(chain.from_iterable(zip(tree.split(run), [*contents, ""], strict=True)))
    pieces = text.encode().split(cut.encode())
    has_credit = options.credit.encode() in document.source
    return _Part(pieces, cuts, prologue.encode(), epilogue.encode(), has_credit)


def _source(document: Document) -> Element | None:
    if document.source_format != FORMAT or not document.source:
        return None
    return safe_xml.parse(document.source, document.title)


def _mark_ids(root: Element, token: str) -> list[str]:
    """Put the token before each `xml:id`, and before the id in each pointer to one."""
    holders = root.xpath("descendant-or-self::*[@xml:id or @*[contains(., '#')]]")
    elements = cast(list[Element], holders)
    ids = {each.get(_ID, "") for each in elements} - {""}
    marked = []
    for element in elements:
        for key, value in element.items():
            lead, parts = "" if key == _ID else "#", str(value).split(" ")
            for at, part in enumerate(parts):
                if part.startswith(lead) and (name := part.removeprefix(lead)) in ids:
                    marked.append(name)
                    parts[at] = lead + token + name
                    element.set(key, " ".join(parts))
    return marked


def _with_distinct_ids(parts: Iterable[_Part]) -> Iterator[bytes]:
    """Texts that share a file may not share an `xml:id`."""
    taken: set[str] = set()
    for number, part in enumerate(parts, 1):
        prefix, renamed = f"text{number}-", taken.intersection(part.cuts)
        taken.update(part.cuts, (prefix + name for name in renamed))
        for piece, name in zip(part.pieces, part.cuts, strict=False):
            yield piece
            yield prefix.encode() if name in renamed else b""
        yield part.pieces[-1]
        yield b"\n"


def _new_text(document: Document, scheme: Scheme) -> Iterator[str]:
    language = ' xml:lang="syr"' if has_syriac_words(scheme) else ""
    yield f'<text {markup.TYPE}{language} xml:space="preserve"><body><ab>'
    yield markup.text(document.before)
    ref = ""
    for sentence in document.sentences:
        yield markup.milestone("sentence", sentence.label)
        for word in sentence.words:
            if word.ref != ref:
                ref = word.ref
                yield markup.milestone("reference", ref)
            # A line ends inside each tag, where it adds nothing to the text.
            element = f"<w\n  {markup.attributes(word, scheme)}>{markup.text(word.form)}</w>"
            yield markup.emendation(word.sic, element) if word.sic else element
            yield markup.notes(word) + markup.text(word.after)
    yield "</ab></body></text>"
