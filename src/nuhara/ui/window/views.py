"""The views that the sidebar can hold, in its order."""

from typing import NamedTuple


class View(NamedTuple):
    title: str
    purpose: str
    everyday: bool
    """The others stay folded away until someone asks for them."""


HOME = "annotate"
WELCOME = "welcome"
"""Stands in for the home view while there is no text to annotate."""

VIEWS = {
    "annotate": View("Annotate", "Review and correct the analyses, word by word", True),
    "texts": View("Texts", "Import, export and follow the project's texts", True),
    "concordance": View("Concordance", "Find words in their contexts", True),
    "dictionary": View("Dictionary", "Headwords, roots and glosses", True),
    "analyzer": View("Analyzer", "Measure and retrain the analyzer", False),
    "planning": View("Planning", "Decide what to annotate next", False),
    "team": View("Team", "Assign, compare and adjudicate", False),
    "study": View("Studies", "Design and run timed studies", False),
    "analysis": View("Analysis", "See what makes annotation faster", False),
}


def shortcut_of(name: str) -> str:
    return f"Ctrl+{list(VIEWS).index(name) + 1}"
