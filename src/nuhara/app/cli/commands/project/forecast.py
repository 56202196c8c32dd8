"""Forecast the hours, cost, finishing date and accuracy of each way of working.

It is for the people in `nuhara project people`. Ranges are 80% intervals.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from datetime import date
from pathlib import Path

from nuhara.app.cli.numbers import number
from nuhara.errors import NuharaError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument(
        "--budget",
        type=number,
        metavar="SUM",
        help="what there is to spend; hours if nobody has a rate",
    )
    parser.add_argument("--deadline", metavar="YYYY-MM-DD")
    parser.add_argument("--json", action="store_true", help="print the forecast as JSON")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="a report (.html) or its numbers (.csv, .tsv, .xlsx)",
    )


def run(args: Namespace) -> None:
    from nuhara.analysis.planning.budget_report import (
        Limits,
        budget_section,
        numbers_table,
        with_people,
    )
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.app.cli.text_table import print_section
    from nuhara.app.features.planning.budget_jobs import save_as_named
    from nuhara.app.features.planning.project_forecast import forecast_project
    from nuhara.corpus.editor import default_author
    from nuhara.corpus.store.store import Store
    from nuhara.corpus.team.staffing import read_day
    from nuhara.files import check_outputs

    if args.budget is not None and not 0 < args.budget < float("inf"):
        raise NuharaError(f"A budget cannot be {args.budget:g}. Give a number above 0.")
    deadline = read_day(args.deadline) if args.deadline else None
    if deadline and deadline < date.today():
        raise NuharaError(f"The deadline {deadline} has passed. Give a later one.")
    check_outputs([args.output], [args.project])
    with Store.open(args.project) as store, TerminalProgress() as progress:
        forecast = forecast_project(store, default_author(), progress)
    limits = Limits(args.budget, deadline)
    section = with_people(budget_section(forecast, limits), forecast)
    if args.output:
        save_as_named(args.output, args.project, "Budget", section, numbers_table(forecast, limits))
    if args.json:
        print_json({**section.results, "notes": list(section.notes)})
    else:
        panels = [each for each in section.panels if not each.figures]
        print_section(replace(section, panels=panels), panels)
