"""Write a study's timing table, and its decisions, survey answers, raw events and methods.

Without --all, only the main sentences of participants who are neither pilots nor withdrawn.
"""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="TIMINGS")
    parser.add_argument("--all", action="store_true", help="add the rest, with a phase column")
    parser.add_argument(
        "--decisions", type=Path, metavar="TABLE", help="also each field's suggestion and answer"
    )
    parser.add_argument("--surveys", type=Path, metavar="TABLE", help="also the survey answers")
    parser.add_argument("--events", type=Path, metavar="TABLE", help="also the raw events")
    parser.add_argument("--methods", type=Path, metavar="FILE", help="also a summary in Markdown")


def run(args: argparse.Namespace) -> None:
    from nuhara.files import check_outputs
    from nuhara.messages import counted
    from nuhara.study.reports import export
    from nuhara.study.study import Study

    check_outputs(
        [args.output, args.decisions, args.surveys, args.events, args.methods], [args.study]
    )
    with Study.open(args.study) as study:
        rows = export.export_timings(study, args.output, everything=args.all)
        if args.decisions:
            export.export_decisions(study, args.decisions, everything=args.all)
        if args.surveys:
            export.export_surveys(study, args.surveys, everything=args.all)
        if args.events:
            export.export_events(study, args.events, everything=args.all)
        if args.methods:
            export.export_methods(study, args.methods)
    print(f"Wrote {counted(rows, 'timed word')} to {args.output}.")
