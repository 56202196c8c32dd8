"""Asking the lead who is to do some texts, and giving them out."""

from collections.abc import Collection, Sequence

from PySide6.QtWidgets import QWidget

from nuhara.app.features.team import jobs
from nuhara.app.shell.shell import Shell
from nuhara.corpus.ranges import Range
from nuhara.corpus.records import LAYERS, TextInfo
from nuhara.corpus.store.assigned_ranges import list_assignments
from nuhara.corpus.store.texts import count_units
from nuhara.corpus.team.division import Passage
from nuhara.corpus.team.people import list_admitted
from nuhara.corpus.team.range_progress import count_in_ranges, describe_range
from nuhara.corpus.team.staffing import load_people
from nuhara.corpus.worksheet.reference_lookup import find_range
from nuhara.ui.team.assign_dialog import AssignDialog
from nuhara.ui.widgets.controls import counted


def ask_assign(
    parent: QWidget, shell: Shell, texts: Sequence[TextInfo], known: Collection[str]
) -> None:
    """`known` are the names in the project's work and assignments."""
    store, ids = shell.store, dict.fromkeys(text.id for text in texts)
    with store.read() as db:
        shares = [each for each in list_assignments(db) if each.text_id in ids]
        sizes = count_units(db, store.scheme)

    def describe(first: str, last: str) -> str:
        name, size = "", sum(sizes[each] for each in ids)
        with store.read() as db:
            if not (part := find_range(db, texts[0].id, first, last)).is_whole:
                name = f": {describe_range(db, texts[0].id, part)}"
                size = count_in_ranges(db, store.scheme, texts[0].id, [part])
        replaces = " This replaces what is assigned there now." * bool(shares)
        return f"{counted(size, store.scheme.unit)}{name}.{replaces}"

    def give() -> None:
        with store.read() as db:
            part: Range = find_range(db, texts[0].id, dialog.first.text(), dialog.last.text())
        passages = [Passage(each, part.start, part.stop) for each in ids]
        choices = (dialog.chosen(), dialog.blind.isChecked(), dialog.overlap)
        job = shell.project.editor_job(jobs.assign, passages, *choices)
        shell.change("Assigning", job, done=lambda _: None)

    hired = (each.name for each in load_people(store))
    names = {shell.author, *known, *hired, *list_admitted(store)} - set(LAYERS)
    dialog = AssignDialog(
        parent,
        [text.title for text in texts],
        sorted(names, key=str.casefold),
        {each.person for each in shares if each.is_whole},
        not shares or any(each.blind for each in shares),
        describe,
    )
    dialog.accepted.connect(give)
    dialog.open()
