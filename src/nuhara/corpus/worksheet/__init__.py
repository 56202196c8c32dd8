"""The current sentence, without Qt: the lens and simulated annotators drive the same object."""

from nuhara.corpus.worksheet.draft import Draft
from nuhara.corpus.worksheet.form import ENTRY, MEANING, EntryLookup, EntrySummary
from nuhara.corpus.worksheet.options import EVERYDAY, THESIS, Options, Propagation
from nuhara.corpus.worksheet.worksheet import Worksheet
from nuhara.morph.scheme import LENGTH

__all__ = [
    "ENTRY",
    "EVERYDAY",
    "LENGTH",
    "MEANING",
    "THESIS",
    "Draft",
    "EntryLookup",
    "EntrySummary",
    "Options",
    "Propagation",
    "Worksheet",
]
