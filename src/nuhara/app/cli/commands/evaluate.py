"""Score a model against people's analyses.

Reports sentence, word and decision accuracy, each step, known and unknown words, the commonest
confusions and calibration. With --curve it also trains models on more and more words, and scores
them with and without correction propagation. All shares are in per cent.
"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nuhara.analysis.tables import Table
    from nuhara.morph.evaluation.curve import CurvePoint
    from nuhara.morph.evaluation.scores import Scores
    from nuhara.morph.scheme import Scheme

_FIGURE_TYPES = (".png", ".svg", ".pdf")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="the right analyses")
    parser.add_argument("--model", type=Path, help="(default: the shipped model)")
    parser.add_argument(
        "--marks",
        choices=("none", "seyame", "all"),
        default="all",
        help="strip the words to these marks first (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    parser.add_argument(
        "--calibration-figure", type=_figure, metavar="FILE", help="draw it: .png, .svg or .pdf"
    )
    curve = parser.add_argument_group("learning curve")
    curve.add_argument("--curve", action="store_true", help="measure it too")
    curve.add_argument("--curve-figure", type=_figure, metavar="FILE", help="measure and draw it")
    curve.add_argument(
        "--train",
        nargs="+",
        type=Path,
        metavar="TABLE",
        help="train on these and test on TABLE (default: test on every tenth sentence of TABLE, "
        "and train on the rest)",
    )
    curve.add_argument("--seed", type=int, default=0, help="(default: %(default)s)")


def run(args: argparse.Namespace) -> None:
    from dataclasses import asdict

    from nuhara.analysis.reports.evaluation import caution
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.examples import read_examples
    from nuhara.corpus.formats.readers import sources_of
    from nuhara.files import check_outputs
    from nuhara.morph.any_model import open_model, scheme_of
    from nuhara.morph.evaluation.curve import hold_out, learning_curve
    from nuhara.morph.evaluation.outcomes import try_out, with_marks
    from nuhara.morph.evaluation.scores import score

    tables = sources_of([args.table, *(args.train or ())])
    check_outputs([args.calibration_figure, args.curve_figure], [*tables, args.model])
    model = open_model(args.model)
    scheme = scheme_of(model)
    sentences = read_examples([args.table], scheme)
    curve: list[CurvePoint] = []
    with TerminalProgress() as progress:
        scores = score(try_out(model, with_marks(sentences, args.marks), progress), scheme)
        if args.curve or args.curve_figure or args.train:
            training, test = (
                (read_examples(args.train, scheme), sentences)
                if args.train
                else hold_out(sentences, args.table.name)
            )
            test = with_marks(test, args.marks)
            curve = learning_curve(training, test, scheme, seed=args.seed, progress=progress)
    if args.curve_figure or args.calibration_figure:
        _draw(args, scores, curve)
    if warning := caution(scores):
        print(warning, file=sys.stderr)
    if args.json:
        points = {"curve": [asdict(point) for point in curve]} if curve else {}
        print_json({"model": model.name, "marks": args.marks, **asdict(scores), **points})
    else:
        print(f"Model {model.name} on {args.table.name}, marks: {args.marks}")
        _print_report(scores, curve, scheme)


def _figure(name: str) -> Path:
    if Path(name).suffix.lower() not in _FIGURE_TYPES:
        raise argparse.ArgumentTypeError(f"end {name!r} in one of {', '.join(_FIGURE_TYPES)}")
    return Path(name)


def _draw(args: argparse.Namespace, scores: "Scores", curve: "list[CurvePoint]") -> None:
    from nuhara.analysis.reports.evaluation import calibration_figure, curve_figure
    from nuhara.ui.plots import save_figure

    if args.curve_figure:
        save_figure(curve_figure(curve, scores.unit), args.curve_figure)
    if args.calibration_figure:
        save_figure(calibration_figure(scores), args.calibration_figure)


def _print_report(scores: "Scores", curve: "list[CurvePoint]", scheme: "Scheme") -> None:
    from nuhara.analysis.reports import evaluation as report

    _print_table(report.accuracy_table(scores))
    _print_table(report.confusion_table(scores, scheme))
    _print_table(report.calibration_table(scores))
    print(f"\n{report.calibration_summary(scores)}")
    _print_table(report.curve_table(curve, scores.unit))


def _print_table(table: "Table") -> None:
    from nuhara.app.cli.text_table import print_table

    if table.rows:
        print_table(table.headings, table.texts(), table.numeric_columns())
