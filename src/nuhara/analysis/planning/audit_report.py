"""A project's latest audit, as panels for the window, the terminal and files."""

from dataclasses import dataclass
from typing import Any

from nuhara.analysis.planning.certificate import Certificate, Count, day_of
from nuhara.analysis.tables import Column, Table, number_columns, text_columns
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.corpus.audit.judging import differences
from nuhara.corpus.audit.records import Audit, Verdict
from nuhara.corpus.audit.sampling import LEAST_GROWTH, extension_limits
from nuhara.messages import counted
from nuhara.morph.scheme import Scheme

_MARGINS = (10, 5, 3, 2, 1.5, 1, 0.5, 0.25)
_PARTS = {"whole": None, "reviewed": True, "unreviewed": False}
_HOW = (
    "An audit states the accuracy of the whole corpus, reviewed or not, from a random sample. You "
    "analyse each sampled {unit} without seeing what the corpus has, and then settle any "
    "difference. A sample of 400 gives an interval of about 3 points each way. It cannot be drawn "
    "again, and its result appears only when it is finished."
)


@dataclass(frozen=True)
class AuditReport:
    section: Section
    judged: int = 0
    planned: int = 0
    can_add: tuple[int, int] = (0, 0)
    """The fewest and the most words by which it can be extended."""
    can_draw: bool = True
    statement: str = ""
    sample: Table | None = None


def audit_report(audits: list[Audit], scheme: Scheme, changed: float | None) -> AuditReport:
    """`changed` is the share of analyses that differ since the last draw, if the corpus does."""
    unit = scheme.unit
    if not audits:
        panel = Panel("This corpus has not been audited", _HOW.format(unit=unit))
        return AuditReport(Section([panel], {"audits": 0, "certified": False}))
    *earlier, audit = audits
    draw, judged, planned = audit.draw, audit.judged, audit.sizes[-1]
    has_changed = changed is not None
    results: dict[str, Any] = {
        "audits": len(audits),
        "drawn": draw.drawn_at,
        "seed": str(draw.seed),
        "planned": planned,
        "judged": judged,
        "corpus_has_changed": has_changed,
        "changed_percent": 100 * (changed or 0),
    }
    panels, statement = [], ""
    if not audit.is_finished:
        sentence = (
            f"{judged:,} of {counted(planned, unit)} are judged. The result appears when all are, "
            "because stopping at a chosen moment would bias it."
        )
        panels.append(Panel(f"The audit of {day_of(audit)} is under way", sentence))
    if certificate := Certificate.of(audit):
        statement = certificate.statement(scheme, earlier)
        panels += [
            Panel("The accuracy of the corpus", statement, table=_parts(certificate)),
            _narrowing(certificate, unit),
            _sample(certificate, scheme),
        ]
        results |= _results(certificate) | {"statement": statement}
    notes = [_change_note(audit, changed or 0)] * has_changed
    section = Section(panels, results | {"certified": bool(certificate)}, notes=notes)
    can_add = extension_limits(audit) if audit.is_finished else (0, 0)
    sample = panels[-1].table if certificate else None
    return AuditReport(section, judged, planned, can_add, has_changed, statement, sample)


def _change_note(audit: Audit, changed: float) -> str:
    how_much = (
        f"About {changed:.1%} of its"
        if changed
        else "Words were added or left out, or a few of its"
    )
    return (
        f"The corpus has changed since {day_of(audit)}. {how_much} analyses are different now. "
        "The audit speaks of the corpus as it was then: draw a new one to certify it as it is."
    )


def _results(certificate: Certificate) -> dict[str, Any]:
    def part(count: Count) -> dict[str, Any]:
        low, high = count.interval
        return count._asdict() | {"accuracy": count.accuracy, "low": low, "high": high}

    return {name: part(certificate.count(which)) for name, which in _PARTS.items()} | {
        "auditors": certificate.auditors,
        "own_words": certificate.own_words,
        "more_words": [{"margin": m, "words": n} for m, n in _needed(certificate.count())],
    }


def _parts(certificate: Certificate) -> Table:
    percents = [Column(heading, "percent") for heading in ("Accuracy", "Low", "High")]
    counts = number_columns("In the corpus", "Sampled", "Right", "Wrong", "Undecided")
    rows = [
        [
            name.capitalize(),
            count.population,
            count.size,
            *count[:3],
            count.accuracy,
            *count.interval,
        ]
        for name, which in _PARTS.items()
        if (count := certificate.count(which)).population
    ]
    return Table([*text_columns("Part"), *counts, *percents], rows)


def _needed(count: Count) -> list[tuple[float, int]]:
    fewest = min(count.size * (LEAST_GROWTH - 1), count.population - count.size)
    needed = ((margin, count.more_for(margin)) for margin in _MARGINS)
    return [(margin, more) for margin, more in needed if more and more >= fewest][:4]


def _narrowing(certificate: Certificate, unit: str) -> Panel:
    title, count = "What would narrow the interval", certificate.count()
    (low, high), room = count.interval, len(certificate.audit.draw.words) - count.size
    sentence = f"It is {high - low:.1f} points wide, or {(high - low) / 2:.1f} each way on average."
    if count.size == count.population or not (needed := _needed(count)):
        why = " Undecided answers keep it that wide." * bool(count.undecided)
        return Panel(title, f"{sentence} More {unit}s would hardly narrow it.{why}")
    margin, more = needed[0]
    sentence += f" About {more:,} more {unit}s would bring that to {margin:g}."
    if count.undecided:
        sentence += " That supposes the same share of undecided answers, which widen it."
    if needed[-1][1] > room:
        sentence += f" This audit has room for {room:,} more."
    columns = [Column("Points each way", "text"), *number_columns(f"More {unit}s")]
    return Panel(title, sentence, table=Table(columns, [[f"{m:g}", n] for m, n in needed]))


def _sample(certificate: Certificate, scheme: Scheme) -> Panel:
    audit = certificate.audit
    places = sorted(range(certificate.size), key=lambda at: audit.verdicts[at] is Verdict.RIGHT)
    rows = [
        [
            at + 1,
            audit.draw.words[at].form,
            audit.verdicts[at].value,
            ", ".join(audit.draw.words[at].authors) or "(not reviewed)",
            audit.answers[at].auditor,
            "; ".join(
                f"{label}: {answer or '–'} / {held or '–'}"
                for label, answer, held in differences(scheme, audit, at)
            ),
        ]
        for at in places
    ]
    headings = "Word", "Verdict", "Annotated by", "Auditor", "Differences (auditor / corpus)"
    sentence = (
        "The wrong and undecided ones come first. The audit has not corrected them, and "
        "correcting them does not change its result."
    )
    return Panel(
        "The sample",
        sentence,
        table=Table([*number_columns("No."), *text_columns(*headings)], rows),
    )
