"""Writing TEI: into a text's own source if that was TEI, and else as a new document."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from lxml import etree

from nuhara.corpus.document import Document, Metadata
from nuhara.corpus.formats import safe_xml
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.safe_xml import XML, Element
from nuhara.corpus.formats.tei import markup
from nuhara.corpus.formats.tei.header import new_header, put_metadata
from nuhara.corpus.formats.tei.reader import FORMAT
from nuhara.corpus.formats.tei.write_back import write_back
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.morph.scheme import Scheme

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NAMESPACE = 'xmlns="http://www.tei-c.org/ns/1.0"'


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    documents = iter(documents)
    first = list(islice(documents, 2))
    is_corpus = len(first) > 1
    taken: set[str] = set()
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(_DECLARATION)
        if options.credit and (is_corpus or options.credit.encode() not in first[0].source):
            file.write(f"<!-- {options.credit} -->\n")
        if is_corpus:
            file.write(f"<teiCorpus {_NAMESPACE}>\n{new_header('Annotated texts', Metadata())}")
        for number, document in enumerate(chain(first, documents), 1):
            root = _source(document)
            if root is None:
                file.writelines(_new_document(document, options.scheme))
            else:
                _keep_ids_distinct(root, taken, number)
                put_metadata(root, document.metadata)
                file.write(write_back(document, root, options.scheme, with_prologue=not is_corpus))
            file.write("\n")
        if is_corpus:
            file.write("</teiCorpus>\n")


def _source(document: Document) -> Element | None:
    if document.source_format != FORMAT or not document.source:
        return None
    return safe_xml.parse(document.source, document.title)


def _keep_ids_distinct(root: Element, taken: set[str], number: int) -> None:
    """Texts that share a file may not share an `xml:id`."""
    ids = {each.get(f"{XML}id", "") for each in root.iter(etree.Element)} - {""}
    renamed = {name: f"text{number}-{name}" for name in ids & taken}
    taken.update(ids, renamed.values())
    if not renamed:
        return
    pointers = {f"#{old}": f"#{new}" for old, new in renamed.items()}
    for element in root.iter(etree.Element):
        for key, value in element.items():
            names, parts = (renamed if key == f"{XML}id" else pointers), str(value).split(" ")
            element.set(key, " ".join(names.get(part, part) for part in parts))


def _new_document(document: Document, scheme: Scheme) -> Iterator[str]:
    language = ' xml:lang="syr"' if has_syriac_words(scheme) else ""
    yield f"<TEI {_NAMESPACE}>\n{new_header(document.title, document.metadata)}"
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
    yield "</ab></body></text>\n</TEI>"
