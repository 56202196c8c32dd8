"""The views that the sidebar can hold, in its order."""

from typing import NamedTuple


class View(NamedTuple):
    title: str
    purpose: str


HOME = "annotate"
WELCOME = "welcome"
"""Stands in for the home view while there is no text to annotate."""

VIEWS = {
    "annotate": View("Annotate", "Review and correct the analyses, word by word"),
    "texts": View("Texts", "Import, export and follow the project's texts"),
    "concordance": View("Concordance", "Find words in their contexts"),
    "dictionary": View("Dictionary", "Headwords, roots and glosses"),
    "analyzer": View("Analyzer", "Measure and retrain the analyzer"),
    "planning": View("Planning", "Decide what to annotate next"),
    "team": View("Team", "Assign, compare and adjudicate"),
    "study": View("Studies", "Design and run timed studies"),
    "analysis": View("Analysis", "See what makes annotation faster"),
}


def shortcut_of(name: str) -> str:
    return f"Ctrl+{list(VIEWS).index(name) + 1}"
