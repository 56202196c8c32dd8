"""What a search or a table of counts has found, in words, for the window and the command alike."""

from nuhara.corpus.analysis_text import isolated
from nuhara.corpus.dictionary.entry import HEADWORD, ROOT
from nuhara.corpus.search.analysis_table import ENTRY
from nuhara.corpus.search.counts import PER, RATE, REFERENCE, UNREVIEWED, Cell, Counts, Kind
from nuhara.corpus.search.groupings import WORD
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.query import FORM, Search
from nuhara.messages import counted

NO_VALUE = "(none)"
_LEXICAL = (FORM, WORD, HEADWORD, ROOT, ENTRY, "stem")
"""A tag that occurs once is no hapax legomenon."""


def describe_reliance(hits: Hits) -> str:
    if hits.unreviewed is None:
        return "No analysis is used, so none rests on a suggestion."
    part = hits.only_unreviewed().total
    if part in (0, hits.total):
        return f"{'All rest' if part else 'None rests'} on unreviewed suggestions."
    # Only all is 100%, and only none is 0%.
    share = min(max(round(100 * part / hits.total), 1), 99)
    return f"{part:,} ({share}%) rest{'s' * (part == 1)} on unreviewed suggestions."


def describe_matches(by_text: Counts, opened: str = "") -> str:
    """`opened` names the count that they come from, whose own table has its rate."""
    hits, rate = by_text.matches, by_text.totals[RATE]
    found = f"{_matches(hits.total)} in {counted(len(by_text), 'text')}"
    found = f"{opened}: {found}" if opened else f"{found}, {rate:,.2f} per {PER:,} words"
    return f"{found}. {describe_reliance(hits)}"


def describe_cell(counts: Counts, cell: Cell) -> str:
    """Which lines it opens."""
    values = (
        [isolated(each) or NO_VALUE for each in counts.labels(cell.values, brief=True)]
        if cell.values
        else []
    )
    what = " · ".join(values) or ("Hapax legomena" if counts.question.only_hapaxes else "All rows")
    if cell.column.startswith(REFERENCE):
        what += ", elsewhere"
    elif counts.question.kind is Kind.COLLOCATES:
        what += ", near the matches"
    return what + ", unreviewed" * cell.column.endswith(UNREVIEWED)


def describe_search(search: Search) -> str:
    """The values that it asks for, for a chart's title."""
    words = []
    for term in search.terms:
        values = ("not " * c.negated + isolated("|".join(c.values)) for c in term.conditions)
        words += [f"within {max(term.near)} of" if term.near else "+", ", ".join(values) or "*"]
    return "" if search.finds_every_word else " ".join(words[1:])


def describe_counts(counts: Counts) -> str:
    (hits, words), *compared = counts.samples
    size = counted(words.total, "word")
    if counts.question.kind is Kind.COLLOCATES:
        span = counts.question.span
        where = f"within {max(span)} " + (
            "of" if all(span) else "after" if span.after else "before"
        )
        what = f"{size} {where} {_matches(counts.matches.total)}"
    else:
        what = size if hits.total == words.total else f"{_matches(hits.total)} in {size}"
    if compared:
        what += f", against {compared[0].words.total:,} other words"
    elif counts.groupings[0].name in _LEXICAL:
        hapaxes = "hapax legomenon" if counts.hapaxes == 1 else "hapax legomena"
        what += f": {counts.different:,} different, {counts.hapaxes:,} {hapaxes}"
    if counts.question.kind is Kind.KEYWORDS and not counts.question.search.finds_every_word:
        what = f"Only what the search matches: {what}"
    return f"{what}. {describe_reliance(hits)}" if hits.total else f"{what}."


def _matches(number: int) -> str:
    return f"{number:,} match{'es' * (number != 1)}"
