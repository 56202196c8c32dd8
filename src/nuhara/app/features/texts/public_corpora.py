"""The public corpora in the window: getting them, and importing texts from them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from nuhara.app.features.texts import jobs
from nuhara.app.features.texts.import_texts import Importer
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.sources.catalogue import corpora, is_present
from nuhara.ui.texts.corpora_dialogs import CatalogueDialog, CorporaDialog
from nuhara.ui.widgets.file_dialogs import ask_folder


def ask_corpora(
    shell: Shell, names: Sequence[str] = (), then: Callable[[], object] = lambda: None
) -> None:
    """Show the terms of those corpora, or of all, and get the ones that the user ticks."""
    offered = [corpora()[name] for name in names or corpora()]
    present = [corpus.name for corpus in offered if is_present(corpus.name)]
    dialog = CorporaDialog(shell.window, offered, present)

    get = partial(get_corpora, shell, then=then)

    def from_folder() -> None:
        chosen = dialog.chosen()
        dialog.reject()
        ask_folder(shell.window, "Folder with the Corpora", lambda source: get(chosen, source))

    dialog.accepted.connect(lambda: get(dialog.chosen(), None))
    dialog.folder_requested.connect(from_folder)
    dialog.open()


def get_corpora(
    shell: Shell, names: list[str], source: Path | None, then: Callable[[], object]
) -> None:
    """From that folder, or else from their publishers."""

    def arrived(folder: Path) -> None:
        shell.status(f"The corpora are in {folder}.")
        then()

    job = Job(jobs.get_corpora, names, source, report_progress)
    shell.run("Getting the corpora", job, done=arrived)


def browse(shell: Shell, importer: Importer) -> None:
    """Choose among the texts that are here, getting them first if need be."""

    def list_them() -> None:
        if _has_texts():
            shell.run("Listing the texts", Job(jobs.list_public_texts, report_progress), done=offer)

    def offer(entries: Sequence[tuple[str, str, Path]]) -> None:
        dialog = CatalogueDialog(shell.window, entries)
        dialog.accepted.connect(lambda: importer.import_files(dialog.listing.selected()))
        dialog.more.clicked.connect(dialog.reject)
        dialog.more.clicked.connect(lambda: ask_corpora(shell, then=list_them))
        dialog.open()

    if _has_texts():
        list_them()
    else:
        ask_corpora(shell, then=list_them)


def _has_texts() -> bool:
    return is_present("tei") or is_present("syrnt")
