"""Search a project's texts, and print or export the lines.

A query has one term for each word in a row. A term is a spelling, or conditions joined by commas:

    ܡܠܟ*                              * is any letters, ? is one, | is "or"
    headword=ܐܡܪ "*" category=noun     three words in a row
    category=verb,aspect!=perfect,status=suggested,confidence<0.5
    translation=king                  lines whose translation has that word

Conditions name a field of the scheme, or form, entry, status, annotator, flag or confidence.
"""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path

from nuhara.errors import NuharaError


def configure(parser: ArgumentParser) -> None:
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument("query", metavar="TERM", nargs="+")
    parser.add_argument(
        "--marks", choices=["none", "seyame", "all"], default="none", help="which marks must match"
    )
    parser.add_argument(
        "--attested", action="store_true", help="leave out words that are only restored"
    )
    parser.add_argument("--sort", choices=["text", "word", "before", "after"], default="text")
    parser.add_argument("--limit", type=int, default=50, help="how many lines to print (50)")
    parser.add_argument("-o", "--output", type=Path, help="write all lines to .tsv, .csv or .xlsx")
    parser.add_argument("--json", action="store_true", help="print lines and counts as JSON")


def run(args: Namespace) -> None:
    from nuhara.api.search import find_hits, line_rows
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.search import kwic
    from nuhara.corpus.search.hits import Order
    from nuhara.corpus.search.query import Search, parse_terms
    from nuhara.corpus.store.store import Store
    from nuhara.corpus.store.texts import list_texts
    from nuhara.files import check_outputs
    from nuhara.messages import counted

    check_outputs([args.output], [args.project])
    if args.limit < 0:
        raise NuharaError(f"--limit is {args.limit}. Give a number of lines, or 0 for none.")
    with Store.open(args.project) as store, store.read() as db, TerminalProgress() as progress:
        scheme, order = store.scheme, Order(args.sort)
        terms = parse_terms(" ".join(args.query), scheme)
        search = Search(terms, args.marks, attested=args.attested)
        hits = find_hits(store, db, search, progress)
        if args.output:
            kwic.export_lines(db, hits, order, scheme, args.output, search.annotator, progress)
        shown = list(
            kwic.stream_lines(db, hits, hits.rows(order, 0, 0 if args.output else args.limit))
        )
        titles = {text.id: text.title for text in list_texts(db)}
    counts = hits.counts_by_text()
    if args.json:
        print_json(
            {
                "matches": hits.total,
                "texts": [{"title": titles.get(key), "matches": n} for key, n in counts.items()],
                "lines": line_rows(shown, hits, search, scheme),
            }
        )
        return
    for line in shown:
        cells = [line.title, line.reference, line.before, line.match, line.after]
        print(*cells, *[line.translation] * hits.by_translation, sep="\t")
    print(f"{hits.total:,} found in {counted(len(counts), 'text')}.")
