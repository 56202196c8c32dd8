"""The Texts view, connected to the project."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject

from nuhara.app.features.texts import jobs
from nuhara.app.features.texts.export_texts import ask_export
from nuhara.app.features.texts.import_texts import Importer
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.document import Metadata
from nuhara.corpus.editing.structure import remove_text, rename_text
from nuhara.corpus.editing.text_metadata import edit_metadata
from nuhara.corpus.store.progress_queries import decided_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.text_metadata import load_metadata, metadata_by_text
from nuhara.corpus.store.texts import count_units, list_texts
from nuhara.errors import NuharaError
from nuhara.ui.texts.details_dialog import DetailsDialog
from nuhara.ui.texts.view import TextRow, TextsView
from nuhara.ui.widgets import dialogs


def build_view(shell: Shell, importer: Importer) -> TextsView:
    view = TextsView(shell.store.scheme.unit)
    view.import_requested.connect(importer.ask_files)
    view.open_requested.connect(shell.go_to_text)
    view.export_requested.connect(partial(ask_export, shell))
    view.rename_requested.connect(partial(_ask_title, shell))
    view.details_requested.connect(partial(_ask_details, shell))
    view.analyse_requested.connect(partial(analyse_again, shell))
    view.remove_requested.connect(partial(_remove, shell))
    _Refresher(shell, view)
    return view


class _Refresher(QObject):
    """Counts only while the view is on show, and beside the window's thread."""

    def __init__(self, shell: Shell, view: TextsView) -> None:
        super().__init__(view)
        self._shell = shell
        self._view = view
        self._requests = LatestRequests(self)
        shell.view_changed.connect(self._refresh)
        shell.data_changed.connect(self._refresh)

    def _refresh(self) -> None:
        if self._shell.current_view == "texts":
            work = partial(_rows, self._shell.store, self._shell.author)
            self._requests.in_thread(work, self._view.show_rows)


def _rows(store: Store, author: str) -> list[TextRow]:
    with store.read() as db:
        anyone, own = decided_words(db), decided_words(db, author)
        listed, sizes = list_texts(db), count_units(db, store.scheme)
        details = metadata_by_text(db)
    return [
        TextRow(
            key,
            title,
            sizes[key],
            anyone.get(key, 0),
            own.get(key, 0),
            details.get(key, Metadata()),
        )
        for key, title in ((text.id, text.title) for text in listed)
    ]


def _ask_details(shell: Shell, text_ids: Sequence[int]) -> None:
    with shell.store.read() as db:
        present = [load_metadata(db, key) for key in text_ids]
    which = "this text" if len(text_ids) == 1 else f"these {len(text_ids):,} texts"
    dialog = DetailsDialog(shell.window, f"Details of {which}", present)
    dialog.accepted.connect(lambda: edit_metadata(shell.editor, text_ids, dialog.changes()))
    dialog.open()


def _ask_title(shell: Shell, text_id: int, title: str) -> None:
    dialog = dialogs.question(shell.window, "Rename the text", "", "Rename")
    field = dialog.add_field(title, "Title")
    dialog.accepted.connect(
        lambda: rename_text(shell.editor, text_id, " ".join(field.text().split()) or title)
    )
    dialog.open()


def _remove(shell: Shell, text_ids: Sequence[int]) -> None:
    which = "this text" if len(text_ids) == 1 else f"these {len(text_ids):,} texts"
    dialog = dialogs.question(
        shell.window,
        f"Remove {which} from the project?",
        "To get a text back with all its analyses, use Undo or import it again.",
        "Remove",
    )
    dialog.accepted.connect(lambda: remove_text(shell.editor, *text_ids))
    dialog.open()


def analyse_again(shell: Shell, text_ids: Sequence[int]) -> None:
    if shell.analyzers.loader is None:
        raise NuharaError("This project has no analyzer yet. Train one on your annotations first.")
    task = shell.run(
        "Analysing",
        shell.project.store_job(
            jobs.analyse_again, text_ids, shell.analyzers.loader, report_progress
        ),
        done=lambda _: shell.status(
            "The suggestions are updated. People's analyses are unchanged."
        ),
    )
    task.ended.connect(shell.notify)
