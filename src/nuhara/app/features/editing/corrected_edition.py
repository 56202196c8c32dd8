"""Importing a corrected edition: choose the text and the file, see what changes, and confirm."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from nuhara.app.features.editing import jobs
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.editing.corrected_edition import Comparison, read_edition
from nuhara.corpus.formats import import_filters
from nuhara.corpus.store.texts import list_texts, sentence_of
from nuhara.errors import NuharaError
from nuhara.ui.editing.dialogs import edition_dialog
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.file_dialogs import ask_file
from nuhara.ui.widgets.searchable_table import SearchableTable
from nuhara.ui.widgets.table import Column


def ask_edition(shell: Shell) -> None:
    bookmark = shell.editor.bookmark
    with shell.store.read() as db:
        texts = list_texts(db)
        head = sentence_of(db, bookmark) if bookmark else None
    if not texts:
        raise NuharaError("The project has no text to correct. Import one first.")
    texts.sort(key=lambda text: head is None or text.id != head.text_id)
    titles = {text.id: text.title for text in texts}

    def choose_file(text_id: int) -> None:
        def then(path: Path) -> None:
            offer_edition(shell, text_id, titles[text_id], partial(read_edition, path))

        ask_file(shell.window, "Corrected Edition", import_filters(), then)

    if len(texts) == 1:
        choose_file(texts[0].id)
        return
    dialog = Dialog(shell.window, "Which text does the edition correct?")
    dialog.setMinimumSize(620, 460)
    listing = SearchableTable("texts", [Column("Title"), Column("Words", 100)])
    listing.fill({text.id: (text.title, text.words) for text in texts})
    dialog.body.addWidget(listing)
    choose = dialog.offer("Choose the File…")
    listing.selection_changed.connect(lambda: choose.setEnabled(len(listing.selected()) == 1))
    dialog.accepted.connect(lambda: choose_file(listing.selected()[0]))
    dialog.open()


def offer_edition(
    shell: Shell,
    text_id: int,
    title: str,
    read: jobs.ReadEdition,
    then: Callable[[], object] | None = None,
) -> None:
    """Show what would change. `then` is called once the edition is in place."""

    def offer(comparison: Comparison) -> None:
        dialog = edition_dialog(shell.window, title, comparison)
        dialog.accepted.connect(take)
        dialog.open()

    def take() -> None:
        loader = shell.analyzers.loader
        job = shell.project.editor_job(jobs.apply_edition, text_id, read, loader, report_progress)
        shell.change("Importing the edition", job, done=report)

    def report(comparison: Comparison) -> None:
        shell.status(comparison.summary())
        if then:
            # Edits are blocked until this task has ended.
            QTimer.singleShot(0, shell, then)

    job = shell.project.store_job(jobs.compare, text_id, read)
    shell.run("Comparing the editions", job, done=offer)
