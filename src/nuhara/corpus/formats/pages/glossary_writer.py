"""Writing a glossary as a web page, a Word document or a table."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.glossary import Glossary, compile_glossary
from nuhara.corpus.formats.spreadsheet.writer import write_rows

_HEADER = [
    "headword",
    "entry",
    "vocalised",
    "category",
    "root",
    "gloss",
    "form",
    "references",
    "about this table",
]
_REFERENCES_A_ROW = 500
"""A spreadsheet's cell cannot hold all those of a common word."""


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    glossary = compile_glossary(documents, options)
    if options.extension == ".html":
        from nuhara.corpus.formats.pages import html

        html.write_glossary(glossary, path, options)
    elif options.extension == ".docx":
        from nuhara.corpus.formats.pages import docx

        docx.write_glossary(glossary, path, options)
    else:
        write_rows(path, options.extension, _HEADER, _rows(glossary))


def _rows(glossary: Glossary) -> Iterator[list[str]]:
    notes = iter([glossary.legend, *glossary.sources])
    for entry in glossary.entries:
        about = [
            entry.headword,
            entry.key,
            entry.vocalised,
            entry.category,
            entry.root,
            entry.gloss,
        ]
        for form in sorted(entry.forms):
            refs = list(entry.forms[form])
            for at in range(0, len(refs), _REFERENCES_A_ROW):
                yield [*about, form, "; ".join(refs[at : at + _REFERENCES_A_ROW]), next(notes, "")]
    yield from ([""] * (len(_HEADER) - 1) + [note] for note in notes)
