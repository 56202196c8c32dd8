"""State a corpus's accuracy from a random sample, or draw or extend that sample.

The sampled words are judged in the window, under Planning › Audit.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nuhara.errors import NuharaError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--draw", type=int, metavar="WORDS", help="begin an audit; 400 is usual")
    change.add_argument("--extend", type=int, metavar="WORDS", help="add to a finished audit")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="a report (.html) or the judged sample (.csv, .tsv, .xlsx)",
    )


def run(args: Namespace) -> None:
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.app.cli.text_table import print_section
    from nuhara.app.features.planning.budget_jobs import report_audits, save_as_named
    from nuhara.corpus.audit.sampling import draw_audit, extend_audit
    from nuhara.corpus.search.cache import current_index
    from nuhara.corpus.store.store import Store
    from nuhara.files import check_outputs

    check_outputs([args.output], [args.project])
    with Store.open(args.project) as store, TerminalProgress() as progress:
        if args.draw is not None:
            draw_audit(store, args.draw, progress)
        if args.extend is not None:
            extend_audit(store, args.extend)
        report = report_audits(store, current_index(store, progress))
    section = report.section
    if args.output and report.sample:
        save_as_named(args.output, args.project, "Audit", section, report.sample)
    if args.json:
        print_json({**section.results, "notes": list(section.notes)})
    else:
        print_section(section, [each for each in section.panels if each.table is not report.sample])
    if args.output and not report.sample:
        raise NuharaError(
            f"{args.output.name} was not written, because no audit is finished. Judge the sample "
            "in the window, under Planning › Audit."
        )
