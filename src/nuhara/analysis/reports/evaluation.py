"""An analyzer's scores as tables and figures, for the terminal and the window alike."""

from collections.abc import Sequence
from typing import NamedTuple

from nuhara.analysis.figures import Lines, Series
from nuhara.analysis.tables import Column, Table, percent, text_columns
from nuhara.morph.evaluation.calibration import PRECISION
from nuhara.morph.evaluation.curve import CurvePoint
from nuhara.morph.evaluation.scores import Scores, Share
from nuhara.morph.scheme import Scheme

# In this many new words, some spelling is sure to be new too.
_TOO_MANY_TO_KNOW = 1000


class Evaluation(NamedTuple):
    scores: Scores
    model: str
    source: str
    """What the model was tested on."""
    is_own_work: bool = False


def caution(scores: Scores) -> str:
    """Why these figures may flatter the model, or nothing."""
    if scores.known.count < _TOO_MANY_TO_KNOW or scores.unknown.count > scores.words / 500:
        return ""
    return (
        "The model knows nearly every spelling here, so it was probably trained on this text. "
        "It will do worse on any other."
    )


def accuracy_table(scores: Scores) -> Table:
    decisions = sum(share.count for share in scores.decisions.values())
    of_words = {
        "Words wholly right": Share(scores.words, scores.word_accuracy),
        "Known words": scores.known,
        "Unknown words": scores.unknown,
    }
    shares = {
        "Sentences wholly right": Share(scores.sentences, scores.sentence_accuracy),
        **(of_words if scores.unit == "word" else {}),
        "Decisions (micro-average)": Share(decisions, scores.decision_accuracy),
        "Decisions (macro-average)": Share(decisions, scores.decision_accuracy_macro),
        **{f"Step: {step.lower()}": share for step, share in scores.steps.items()},
    }
    rows = [(name, each.accuracy, each.count) for name, each in shares.items()]
    columns = [Column("Measure", "text"), Column("Accuracy", "percent"), Column("Out of", "number")]
    return Table(columns, rows)


def confusion_table(scores: Scores, scheme: Scheme) -> Table:
    rows = [
        (
            scheme[each.decision].label,
            each.gold or "none",
            each.answer or "none",
            each.count,
            " ".join(each.examples),
        )
        for each in scores.confusions
    ]
    columns = text_columns("Field", "Should be", "Suggested")
    return Table([*columns, Column("Times", "number"), Column("For example", "text")], rows)


def calibration_table(scores: Scores) -> Table:
    rows = [(each.confidence, each.accuracy, each.words) for each in scores.calibration.bins]
    shares = Column("Confidence", "percent"), Column("Right", "percent")
    return Table([*shares, Column(f"{scores.unit.title()}s", "number")], rows)


def calibration_summary(scores: Scores) -> str:
    calibration, unit = scores.calibration, scores.unit
    error = f"Expected calibration error: {calibration.expected_error:.1f} points."
    if calibration.threshold is None:
        return f"{error} No {unit}s can be accepted at {PRECISION}% precision."
    return (
        f"{error} {percent(calibration.acceptable_at_99)} of {unit}s can be accepted at "
        f"{PRECISION}% precision: those with a confidence of {percent(calibration.threshold)} "
        "or more."
    )


def calibration_figure(scores: Scores) -> Lines:
    bins = scores.calibration.bins
    measured = [each.confidence for each in bins], [each.accuracy for each in bins]
    return Lines(
        "Confidence (%)",
        f"{scores.unit.title()}s wholly right (%)",
        [Series("This model", *measured, style="both"), Series("Ideal", (0, 100), (0, 100))],
        title="Calibration of the analyzer's confidence",
        caption=f"{scores.words:,} {scores.unit}s, grouped by the analyzer's confidence in its "
        "first suggestion. Below the ideal line, the analyzer is surer than it should be.",
        finding=calibration_summary(scores),
    )


def curve_table(points: Sequence[CurvePoint], unit: str) -> Table:
    rows = [
        (p.words, p.word_accuracy, p.decision_accuracy, p.decision_accuracy_propagated)
        for p in points
    ]
    shares = (f"{unit.title()}s right", "Decisions right", "With propagation")
    columns = [Column(heading, "percent") for heading in shares]
    return Table([Column(f"Training {unit}s", "number"), *columns], rows)


def curve_figure(points: Sequence[CurvePoint], unit: str) -> Lines:
    words = [point.words for point in points]
    curves = {
        "With correction propagation": [each.decision_accuracy_propagated for each in points],
        "Without": [each.decision_accuracy for each in points],
    }
    series = [Series(name, words, accuracy, style="both") for name, accuracy in curves.items()]
    return Lines(
        f"{unit.title()}s trained on",
        "Decisions right (%)",
        series,
        title="Learning curve of the analyzer",
        caption="Each mark is a model trained on that much text, and tested on other text. With "
        "correction propagation, it suggests again after each correction.",
    )
