"""Asking for files and folders. Each dialog starts in the folder that was used last."""

from collections.abc import Callable, Iterable
from pathlib import Path

import regex
from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from nuhara.files import check_outputs
from nuhara.ui.settings import remembered, settings


class InputFiles(QObject):
    """The files that a view is reading, which nothing saved from its window may replace."""

    def __init__(self, view: QWidget, paths: Callable[[], Iterable[Path | str | None]]) -> None:
        super().__init__(view)
        self.paths = paths


def ask_files(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]
) -> None:
    """`kinds` is a Qt name filter, such as "Tables (*.tsv *.csv);;All files (*)"."""
    _dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFiles, then).open()


def ask_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    mode = QFileDialog.FileMode.ExistingFile
    _dialog(parent, title, kinds, mode, lambda paths: then(paths[0])).open()


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    mode = QFileDialog.FileMode.Directory
    dialog = _dialog(parent, title, "", mode, lambda paths: then(paths[0]))
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def ask_target(
    parent: QWidget, title: str, name: str, suffix: str, then: Callable[[Path], object]
) -> None:
    """A file to write. `name` is a proposal, and may be any text."""

    def chosen(paths: list[Path]) -> None:
        readers = parent.window().findChildren(InputFiles)
        check_outputs(paths, [path for each in readers for path in each.paths()])
        then(paths[0])

    dialog = _dialog(parent, title, f"*{suffix}", QFileDialog.FileMode.AnyFile, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(" ".join(regex.findall(r"[\w(),-]+", name))[:80] + suffix)
    dialog.open()


def _dialog(
    parent: QWidget,
    title: str,
    kinds: str,
    mode: QFileDialog.FileMode,
    then: Callable[[list[Path]], object],
) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (remembered("window/folder"), documents, str(Path.home()))
    start = next((each for each in folders if each and Path(each).is_dir()), "")
    dialog = QFileDialog(parent, title, start, kinds)
    dialog.setFileMode(mode)

    def chosen() -> None:
        paths = [Path(each) for each in dialog.selectedFiles()]
        settings().setValue("window/folder", str(paths[0].parent))
        then(paths)

    dialog.accepted.connect(chosen)
    dialog.finished.connect(dialog.deleteLater)
    return dialog
