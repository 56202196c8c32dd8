"""What `nuhara search` prints and writes: lines, or a table of counts."""

import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from nuhara.api.search import (
    choose_texts,
    count_rows,
    find_counts,
    find_hits,
    line_rows,
    typed_question,
)
from nuhara.app.cli.terminal import TerminalProgress, print_json
from nuhara.corpus.search import kwic
from nuhara.corpus.search.counts import PER, Counts, Kind, words_searched
from nuhara.corpus.search.hits import Hits, Order
from nuhara.corpus.search.query import FORM, Search
from nuhara.corpus.search.span import USUAL_SPAN, parse_span
from nuhara.corpus.search.summaries import describe_counts, describe_reliance
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.messages import counted
from nuhara.morph.scheme import Scheme

_USUAL_LIMIT = 50
_TITLES_NAMED = 3


def print_lines(args: Namespace, store: Store, search: Search) -> None:
    scheme, order = store.scheme, Order(args.sort)
    with store.read() as db, TerminalProgress() as progress:
        hits = find_hits(store, db, search, progress)
        _explain_none(hits, search, scheme)
        if args.output:
            kwic.export_lines(db, hits, order, scheme, args.output, search.annotator, progress)
        shown = list(kwic.stream_lines(db, hits, hits.rows(order, 0, limit_of(args))))
        totals, chosen = _totals(db, hits, search), _describe_texts(db, search)
    if args.json:
        print_json(totals | {"lines": line_rows(shown, hits, search, scheme)})
        return
    for line in shown:
        cells = [line.title, line.reference, line.before, line.match, line.after]
        print(*cells, *[line.translation] * hits.by_translation, sep="\t")
    reliance = f" {describe_reliance(hits)}" * (hits.total > 0 and hits.unreviewed is not None)
    print(f"{hits.total:,} found in {counted(len(totals['texts']), 'text')}.{reliance}{chosen}")


def print_counts(args: Namespace, store: Store, search: Search) -> None:
    against = args.against_author, args.against_date, args.against_text, args.certain_date
    question = replace(
        typed_question(search, args.count_by, store),
        kind=Kind.COLLOCATES
        if args.collocates
        else Kind.KEYWORDS
        if args.keywords
        else Kind.COUNTS,
        span=parse_span(args.span) if args.span else USUAL_SPAN,
        reference_ids=choose_texts(store, *against),
        least=1 if args.min_count is None else args.min_count,
        only_hapaxes=args.hapax,
    )
    with store.read() as db, TerminalProgress() as progress:
        counts = find_counts(store, db, question, progress)
        _explain_none(counts.matches, search, store.scheme)
        # Matches that are counted by a field of their analyses rest on those too.
        is_near = question.kind is Kind.COLLOCATES
        totals = _totals(db, counts.matches if is_near else counts.samples[0].hits, search)
        chosen = _describe_texts(db, search)
    if args.output:
        counts.export(args.output)
    if args.chart:
        _draw(args, counts)
    if args.json:
        kinds = {"different": counts.different, "hapaxes": counts.hapaxes}
        print_json(totals | kinds | {"counts": count_rows(counts, args.limit)})
        return
    if rows := list(counts.rows(limit_of(args))):
        print(*counts.header(), sep="\t")
        for cells in rows:
            print(*(f"{each:.2f}" if isinstance(each, float) else each for each in cells), sep="\t")
    some = f" The first {len(rows):,} of {len(counts):,} rows." * (0 < len(rows) < len(counts))
    print(describe_counts(counts) + some + chosen)


def limit_of(args: Namespace) -> int:
    return 0 if args.output else _USUAL_LIMIT if args.limit is None else int(args.limit)


def _explain_none(hits: Hits, search: Search, scheme: Scheme) -> None:
    """Tags are typed bare in the window, and here a bare term is a spelling."""
    conditions = (each for term in search.terms for each in term.conditions)
    spellings = (value for each in conditions if each.name == FORM for value in each.values)
    latin = next((each for each in spellings if each.isascii() and each.isalpha()), None)
    if latin and scheme.right_to_left and not hits.total:
        print(
            f"Note: {latin!r} was sought as a spelling. Write tags with their fields, as in "
            "category=verb,aspect=perfect.",
            file=sys.stderr,
        )


def _describe_texts(db: Connection, search: Search) -> str:
    """Part of a title may have chosen another text than was meant."""
    if search.text_ids is None:
        return ""
    titles = [text.title for text in list_texts(db) if text.id in search.text_ids]
    rest = len(titles[_TITLES_NAMED:])
    return f" Searched: {'; '.join(titles[:_TITLES_NAMED])}{f' and {rest:,} more' * bool(rest)}."


def _totals(db: Connection, hits: Hits, search: Search) -> dict[str, Any]:
    titles = {text.id: text.title for text in list_texts(db)}
    unreviewed, words = hits.only_unreviewed(), words_searched(hits.index, search).total
    return {
        "matches": hits.total,
        "unreviewed": unreviewed.total,
        "words": words,
        "per_10000": round(hits.total * PER / max(words, 1), 4),
        "texts": [
            {"title": titles.get(key), "matches": number}
            for key, number in hits.counts_by_text().items()
        ],
    }


def _draw(args: Namespace, counts: Counts) -> None:
    from nuhara.analysis.count_chart import count_chart
    from nuhara.ui.plots import save_figure

    texts = ", ".join(filter(None, [*args.author, *args.text, args.date]))
    others = ", ".join(filter(None, [*args.against_author, *args.against_text, args.against_date]))
    save_figure(count_chart(counts, texts, others), args.chart)
