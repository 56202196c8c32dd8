"""Search a project's texts, and print or export the lines, or count them.

A query has one term for each word in a row. A term is a spelling, or conditions joined by commas:

    ܡܠܟ*                              * is any letters, ? is one, | is "or"
    headword=ܐܡܪ "*" category=noun     three words in a row
    headword=ܡܠܟܐ within=5 root=ܐܡܪ    within 5 words; +5 is after, and -5 before
    category=verb,aspect!=perfect,status=suggested,confidence<0.5
    translation=king                  lines whose translation has that word

Conditions name a field of the scheme, or form, entry, status, annotator, flag or confidence.
With no term, --count-by and --keywords take every word.
With --parallels, the terms are a passage's words, or its reference, such as Matthew 5:3.
"""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path

from nuhara.errors import NuharaError


def configure(parser: ArgumentParser) -> None:
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.add_argument("project", metavar="PROJECT")
    # With nargs="*", argparse would refuse terms that come after an option.
    parser.add_argument("query", metavar="TERM", nargs="+", default=[]).required = False
    parser.add_argument(
        "--marks", choices=["none", "seyame", "all"], default="none", help="which marks must match"
    )
    parser.add_argument(
        "--attested", action="store_true", help="leave out words that are only restored"
    )
    parser.add_argument(
        "--same-sentence", action="store_true", help="words in other sentences are not near"
    )
    parser.add_argument("--sort", choices=["text", "word", "before", "after"], default="text")
    parser.add_argument("--limit", type=int, help="how many lines or rows to print (50)")
    parser.add_argument("-o", "--output", type=Path, help="write them all to .tsv, .csv or .xlsx")
    parser.add_argument("--json", action="store_true", help="print lines and counts as JSON")

    texts = parser.add_argument_group("which texts")
    for prefix, which in [("", "search only"), ("against-", "compare keywords with")]:
        for option, what in [("author", "NAME"), ("text", "TITLE")]:
            told = f"{which} texts with this in their {'title' if option == 'text' else option}"
            texts.add_argument(
                f"--{prefix}{option}", metavar=what, action="append", default=[], help=told
            )
        told = f'{which} texts that may be of this date, such as 300-450 or "4th century"'
        texts.add_argument(f"--{prefix}date", metavar="DATE", help=told)
    texts.add_argument(
        "--certain-date", action="store_true", help="a text's date must lie wholly in that range"
    )

    counts = parser.add_argument_group("counts")
    counts.add_argument(
        "--count-by",
        metavar="FIELD",
        action="append",
        default=[],
        help="a field of the scheme, form, text, author, date, century and others; may be repeated",
    )
    kinds = counts.add_mutually_exclusive_group()
    kinds.add_argument("--collocates", action="store_true", help="rank the words near the matches")
    kinds.add_argument("--keywords", action="store_true", help="rank what marks the chosen texts")
    counts.add_argument("--span", metavar="N", help="the collocates' distance (5), or +N, or -N")
    frequency = counts.add_mutually_exclusive_group()
    frequency.add_argument("--hapax", action="store_true", help="list only what occurs once")
    frequency.add_argument("--min-count", metavar="N", type=int, help="list nothing rarer (1)")
    counts.add_argument("--chart", metavar="FILE", type=Path, help="draw a .png, .svg or .pdf")

    parallels = parser.add_argument_group("parallels")
    parallels.add_argument(
        "--parallels", action="store_true", help="find what shares a passage's rare headwords"
    )
    parallels.add_argument("--weak", action="store_true", help="also those that may be chance")


def run(args: Namespace) -> None:
    from nuhara.api.search import choose_texts
    from nuhara.app.cli.search_output import print_counts, print_lines
    from nuhara.corpus.search.query import Search, parse_terms
    from nuhara.corpus.store.store import Store
    from nuhara.files import check_outputs

    check_outputs([args.output, args.chart], [args.project])
    is_counted = bool(args.count_by or args.collocates or args.keywords or args.hapax)
    _check_options(args, is_counted)
    with Store.open(args.project) as store:
        text_ids = choose_texts(store, args.author, args.date, args.text, args.certain_date)
        if args.parallels:
            from nuhara.app.cli.parallels import print_parallels

            print_parallels(args, store, text_ids)
            return
        terms = parse_terms(" ".join(args.query or ["*"]), store.scheme)
        search = Search(terms, args.marks, text_ids, args.attested, args.same_sentence)
        (print_counts if is_counted else print_lines)(args, store, search)


def _check_options(args: Namespace, is_counted: bool) -> None:
    """An option that would be ignored is refused, or its result would be taken for another."""
    if args.limit is not None and args.limit < 0:
        raise NuharaError(f"--limit is {args.limit}. Give a number of lines, or 0 for none.")
    if args.min_count is not None and args.min_count < 0:
        raise NuharaError(f"--min-count is {args.min_count}. Give 0 or more.")
    if not args.query and not is_counted:
        raise NuharaError("There is nothing to search for. Give a TERM, or --count-by FIELD.")
    if args.parallels and (
        is_counted or args.same_sentence or (args.marks, args.sort) != ("none", "text")
    ):
        raise NuharaError(
            "--parallels does not go with counts, --marks, --sort or --same-sentence. Leave those "
            "out."
        )
    if is_counted and args.sort != "text":
        raise NuharaError("--sort puts lines in order, and not counts. Leave it out.")
    against = args.against_author or args.against_text or args.against_date
    for option, is_given, needed, is_met in [
        ("--chart", args.chart, "--count-by", is_counted),
        ("--min-count", args.min_count is not None, "--count-by", is_counted),
        ("--weak", args.weak, "--parallels", args.parallels),
        ("--span", args.span, "--collocates", args.collocates),
        ("--certain-date", args.certain_date, "--date", args.date or args.against_date),
        ("Each --against option", against, "--keywords", args.keywords),
    ]:
        if is_given and not is_met:
            raise NuharaError(f"{option} goes with {needed}. Add that, or leave it out.")
