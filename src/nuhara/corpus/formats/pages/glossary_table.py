"""A glossary as a table, with a row for each form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.compose import WholeGlossary, whole_glossary
from nuhara.corpus.formats.pages.entries import Wording
from nuhara.corpus.formats.pages.rich_text import printable, shown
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
    write_rows(path, options.extension, _HEADER, _rows(whole_glossary(documents, options), options))


def _rows(whole: WholeGlossary, options: ExportOptions) -> Iterator[list[str]]:
    notes, wording = iter(whole.details), Wording(options, whole.glossary, options.vowels)
    for each, _ in wording.arranged(whole.headwords):
        cells = each.letters, each.listed.entry, wording.vocalised(each), each.category, each.root
        about = [*map(shown, cells), wording.meanings(each)]
        by_form: defaultdict[str, list[int]] = defaultdict(list)
        for form, places in each.forms.items():
            by_form[form.written] += places
        for written in sorted(by_form):
            refs = whole.glossary.references(sorted(by_form[written]))
            for at in range(0, len(refs), _REFERENCES_A_ROW):
                cited = printable("; ".join(refs[at : at + _REFERENCES_A_ROW]))
                yield [*about, written, cited, next(notes, "")]
    yield from ([""] * (len(_HEADER) - 1) + [note] for note in notes)
