"""Estimate what speeds annotation up, and what the rest will cost.

TIMINGS is a timing table, a study, or a project, whose log of everyday work is read. Effects are
in seconds a word, with 95% intervals.
"""

import argparse
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nuhara.app.cli.numbers import number
from nuhara.errors import NuharaError

if TYPE_CHECKING:
    from nuhara.analysis.timing.findings import Section
    from nuhara.analysis.timing.options import ForecastOptions

_DEFAULT = (
    "summary",
    "speed",
    "accuracy",
    "anchoring",
    "outliers",
    "overview",
    "trends",
    "hypotheses",
    "cost",
)
_MODELS = {
    "default": _DEFAULT,
    "additive": ("additive", "overview"),
    "sentences": ("sentences", "overview"),
    "all": (*_DEFAULT, "additive", "sentences"),
}
_JSON_KEYS = {
    "overview": "data",
    "hypotheses": "tests",
    "cost": "cost_model",
    "sentences": "sentence_models",
}


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("timings", nargs="?", metavar="TIMINGS")
    source.add_argument("--example", action="store_true", help="analyse a simulated study")
    parser.add_argument(
        "--model",
        choices=_MODELS,
        default="default",
        help="additive is the published word model, and sentences the four published sentence "
        "models (default: the hierarchical model)",
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="REPORT.html", help="write every analysis as one page"
    )
    parser.add_argument("--export", type=Path, metavar="FOLDER", help="save tables and figures")
    parser.add_argument("--figure-format", choices=("png", "svg", "pdf"), default="png")
    parser.add_argument(
        "--sampler",
        choices=("numpy", "pymc"),
        help="numpy is quick, and pymc exact (default: pymc for a study, numpy for a log)",
    )
    parser.add_argument("--seed", type=_within(int, 0, 2**63), default=0)
    parser.add_argument(
        "--no-cap", action="store_true", help="count in full the words that probably hold a break"
    )
    parser.add_argument(
        "--further", action="store_true", help="count a study's optional further sentences too"
    )
    parser.add_argument(
        "--covariate",
        action="append",
        default=[],
        metavar="QUESTION",
        help="a survey answer for the cost model; repeat it for several",
    )
    parser.add_argument(
        "--surveys", type=Path, metavar="TABLE", help="the survey answers, for a timing table"
    )
    parser.add_argument(
        "--predict",
        nargs=3,
        metavar=("ANNOTATOR", "CATEGORY", "CONDITION"),
        help="the time that such a word takes; write any to average over one",
    )
    rounds = parser.add_argument_group("rounds of data, with --model additive")
    rounds.add_argument("--prior", metavar="EARLIER", help="earlier timings, or a saved posterior")
    rounds.add_argument("--save-posterior", type=Path, metavar="FILE.json")
    forecast = parser.add_argument_group("forecast")
    forecast.add_argument(
        "--remaining",
        type=_within(int, 0, 10**12),
        metavar="WORDS",
        help="(default: a project's undecided words, or a million)",
    )
    forecast.add_argument("--rate", type=_within(number, 0, 1e9), default=0.0, help="pay an hour")
    plan = parser.add_argument_group("planning a study, with this data's noise")
    count = _within(int, 2, 10**5)
    plan.add_argument("--detect", type=number, default=15.0, metavar="PERCENT", help="the saving")
    plan.add_argument("--power", type=number, default=80.0, metavar="PERCENT")
    plan.add_argument("--conditions", type=count, default=16, metavar="N")
    plan.add_argument("--sentences", type=count, default=30, metavar="N")


def run(args: argparse.Namespace) -> None:
    from nuhara.analysis.timing.covariates import column_named
    from nuhara.analysis.timing.options import Options
    from nuhara.app import report_files
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.app.features.analysis import jobs
    from nuhara.app.features.analysis.sources import load_source
    from nuhara.files import check_outputs

    _check(args)
    outputs, inputs = (
        [args.output, args.save_posterior, args.export],
        [args.timings, args.prior, args.surveys],
    )
    check_outputs(outputs, inputs)
    source, keys = load_source(args.timings, args.further, args.surveys), _MODELS[args.model]
    covariates = tuple(dict.fromkeys(column_named(source.data, name) for name in args.covariate))
    if covariates and "cost" not in keys:
        keys += ("cost",)
    with TerminalProgress() as progress:
        earlier = (
            jobs.earlier_round(args.prior, args.further, progress=progress) if args.prior else None
        )
        options = Options(
            args.seed,
            args.sampler or "numpy",
            earlier,
            cap_breaks=not args.no_cap,
            exact=not args.sampler,
            further=args.further,
            covariates=covariates,
        )
        ahead = _outlook(args, jobs.remaining_words(source, options))
        sections = jobs.gather(source, keys, options, ahead, progress)
        if args.predict:
            sections["prediction"] = _prediction(sections[_main(keys)], *args.predict)
        simulated = source.data.simulated
        pieces = (
            report_files.pieces(args.export, jobs.headed(sections), args.figure_format, simulated)
            if args.export
            else {}
        )
        check_outputs([*outputs, *pieces], inputs)  # The results give the pieces their names.
        if args.save_posterior:
            jobs.round_of(sections["additive"], source.title).save(args.save_posterior)
        if args.output:
            whole = jobs.gather(
                source, dict.fromkeys(keys + _MODELS["all"]), options, ahead, progress
            )
            title = f"Cost analysis: {source.title}"
            report_files.write_page(
                args.output, title, source.cautions, jobs.headed(whole), progress
            )
        if args.export:
            report_files.write_pieces(args.export, pieces)
    warnings = source.cautions
    if args.json:
        about = {"model": args.model, "simulated": simulated, "cautions": warnings}
        print_json(about | _results(sections))
    else:
        print("\n".join([f"Cost analysis of {source.title}", *warnings]))
        _print(sections)


def _main(keys: Iterable[str]) -> str:
    """The section of the chosen model."""
    return next(key for key in keys if key != "summary")


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def bounded_number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"give a number from {low:,.0f} to {high:,.0f}")
        return value

    return bounded_number


def _check(args: argparse.Namespace) -> None:
    if (args.prior or args.save_posterior) and "additive" not in _MODELS[args.model]:
        raise NuharaError(
            "Rounds of data belong to the published word model. Add --model additive."
        )
    for path, endings in ((args.output, (".html", ".htm")), (args.save_posterior, (".json",))):
        if path and path.suffix.lower() not in endings:
            raise NuharaError(
                f"{path.name} is the wrong kind of file. End its name in {endings[0]}."
            )


def _outlook(args: argparse.Namespace, undecided: int | None) -> "ForecastOptions":
    from nuhara.analysis.timing.options import ForecastOptions
    from nuhara.analysis.timing.power import Plan

    plan = Plan(args.detect, args.conditions, args.sentences, power=args.power / 100)
    words = next(n for n in (args.remaining, undecided, ForecastOptions().words) if n is not None)
    return ForecastOptions(words, args.rate, plan)


def _prediction(section: "Section", annotator: str, category: str, condition: str) -> "Section":
    from dataclasses import asdict

    from nuhara.analysis.timing.findings import Panel, Section
    from nuhara.analysis.timing.prediction import Predictor

    if "predictor" not in section.kept:
        raise NuharaError(
            "There is no fitted model of words to predict from. Use the default or the additive "
            "model, on enough data to fit it."
        )
    predictor = Predictor(**section.kept["predictor"])
    found = predictor.predict(annotator=annotator, category=category, condition=condition)
    return Section(
        [Panel(f"{annotator}, {category}, {condition}", found.sentence())], asdict(found)
    )


def _results(sections: Mapping[str, "Section"]) -> dict[str, Any]:
    """The main section's results stand at the top, and each other's under its name."""
    parts = {
        _JSON_KEYS.get(key, key): {
            **section.results,
            "conclusions": {panel.title: panel.sentence for panel in section.panels},
            "notes": list(section.notes),
        }
        for key, section in sections.items()
    }
    first = _main(parts)
    if first == "sentence_models":
        return parts
    return {"condition_vs_none": {}} | parts.pop(first) | parts


def _print(sections: Mapping[str, "Section"]) -> None:
    from nuhara.app.cli.text_table import print_section
    from nuhara.app.features.analysis import jobs

    main = sections[_main(sections)]
    for heading, section in jobs.headed(sections).items():
        print(f"\n{heading}\n{'=' * len(heading)}")
        print_section(section, with_tables=main.panels[:1])
