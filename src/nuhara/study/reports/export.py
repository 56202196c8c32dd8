"""What a study gives out: timings, decisions, survey answers, raw events and its methods."""

import json
from collections.abc import Iterator
from pathlib import Path

from nuhara.corpus.events import SECOND, read_events
from nuhara.corpus.formats.spreadsheet.writer import Cell, write_sheet
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.progress import Progress, silent
from nuhara.study.design.surveys import as_text, column_name
from nuhara.study.participants.answers import answers_of
from nuhara.study.participants.roster import Participant, ParticipantStatus, list_participants
from nuhara.study.reports.methods import methods_summary
from nuhara.study.study import Study
from nuhara.study.timing.decisions import Decision
from nuhara.study.timing.rows import rows_and_decisions, rows_of
from nuhara.study.timing_table import write_timings

FILE_NAMES = ("timings.csv", "decisions.csv", "surveys.csv", "events.csv", "methods.md")


def export_timings(study: Study, path: Path, *, everything: bool = False) -> int:
    """Returns the number of rows."""
    rows = rows_of(study, None if everything else ("main",))
    write_timings(path, rows, phases=everything)
    return len(rows)


def export_decisions(study: Study, path: Path, *, everything: bool = False) -> None:
    """One row for each field of each word of the timing table."""
    rows = (
        (row.annotator, row.sentence, row.position, row.condition, *decision)
        for row, decisions in rows_and_decisions(study, None if everything else ("main",))
        for decision in decisions
    )
    write_sheet(path, ["annotator", "sentence", "position", "condition", *Decision._fields], rows)


def export_surveys(study: Study, path: Path, *, everything: bool = False) -> None:
    """One row a participant, one column a question."""
    surveys = study.design.surveys
    header = [column_name(name, each) for name, questions in surveys.items() for each in questions]
    rows = (
        [person.author, person.standing.value, int(person.simulated), *_answers(study, person)]
        for person in _people(study, everything)
    )
    write_sheet(path, ["annotator", "standing", "simulated", *header], rows)


def export_events(study: Study, path: Path, *, everything: bool = False) -> None:
    header = ["annotator", "simulated", "sitting", "number", "seconds", "wall_seconds", "kind"]
    header += ["phase", "sentence", "position", "field", "detail"]
    people = _people(study, everything)
    write_sheet(path, header, (row for person in people for row in _events(study, person)))


def export_methods(study: Study, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(methods_summary(study), encoding="utf-8")


def export_all(path: Path, folder: Path, everything: bool, progress: Progress = silent) -> Path:
    """Into a new folder, so that no earlier export is overwritten."""
    try:
        folder.mkdir()
    except OSError as error:
        raise NuharaError(
            f"The folder {folder} could not be made: {error.strerror}. Choose a new name, in a "
            "folder that is not read-only."
        ) from error
    with Study.open(path) as study:
        writers = (export_timings, export_decisions, export_surveys, export_events)
        for number, (write, name) in enumerate(zip(writers, FILE_NAMES, strict=False)):
            progress("Exporting", number / len(writers))
            write(study, folder / name, everything=everything)
        export_methods(study, folder / FILE_NAMES[-1])
    return folder


def _people(study: Study, everything: bool) -> list[Participant]:
    return [
        p for p in list_participants(study) if everything or p.standing is ParticipantStatus.COUNTED
    ]


def _answers(study: Study, person: Participant) -> Iterator[Cell]:
    for name, questions in study.design.surveys.items():
        answers = answers_of(study, person.author, name)
        for answer in (answers.get(each.id) for each in questions):
            yield answer if isinstance(answer, int | float) else as_text(answer)


def _events(study: Study, person: Participant) -> Iterator[list[Cell]]:
    """Times count from the sitting's first event: nanoseconds are too long for a spreadsheet."""
    trials = {each.head.id: each for each in study.all_trials}
    positions = {key: at for each in study.all_trials for at, key in enumerate(each.word_ids)}
    sittings: dict[int, tuple[int, int]] = {}
    with study.store.read() as db:
        for event in read_events(db, person.author):
            sitting, zero = sittings.setdefault(
                event.sitting, (len(sittings) + 1, event.monotonic_ns)
            )
            trial = trials.get(event.sentence_id or 0)
            yield [
                *(person.author, int(person.simulated), sitting, event.number),
                round((event.monotonic_ns - zero) / SECOND, 6),
                round(event.wall_ns / SECOND, 3),
                event.kind,
                *((trial.phase.value, trial.label) if trial else (None, None)),
                positions.get(event.word_id or 0),
                event.field,
                json.dumps(event.detail, ensure_ascii=False) if event.detail else None,
            ]
