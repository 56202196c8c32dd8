"""Every text format, in and out."""

from nuhara.corpus.formats.export_options import Gloss, Glosses
from nuhara.corpus.formats.readers import import_filters, read_documents, read_pasted, read_table
from nuhara.corpus.formats.writers import losses, write_documents

__all__ = [
    "Gloss",
    "Glosses",
    "import_filters",
    "losses",
    "read_documents",
    "read_pasted",
    "read_table",
    "write_documents",
]
