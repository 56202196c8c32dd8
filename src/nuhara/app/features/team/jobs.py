"""Merging, settling and moving a project, for a command or a child process."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from nuhara.corpus.editor import Editor
from nuhara.corpus.store.backups import back_up
from nuhara.corpus.store.server.address import ServerAddress, is_server_url
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.adjudication import settle_agreed
from nuhara.corpus.team.assignments import assign_passages
from nuhara.corpus.team.division import Passage
from nuhara.corpus.team.merge import MergeResult, merge
from nuhara.corpus.team.move_project import move_project
from nuhara.files import explained
from nuhara.progress import Progress


def merge_copies(editor: Editor, others: Sequence[str], progress: Progress) -> MergeResult:
    with ExitStack() as stack:
        copies = [stack.enter_context(Store.open(each)) for each in others]
        back_up(editor.store)  # a merge is not an undo step
        return merge(editor, copies, progress)


def merge_own_file(editor: Editor, progress: Progress) -> MergeResult:
    """Take in what another program has put into the file of a project that is open.

    It makes no backup, since busy syncing would push out the hourly ones.
    """
    location = editor.store.location
    with TemporaryDirectory() as folder:
        with explained(arrived := Path(folder, Path(location).name)):
            shutil.copyfile(location, arrived)
        with Store.open(arrived) as other:
            return merge(editor, [other], progress)


def assign(
    editor: Editor,
    passages: Sequence[Passage],
    people: Sequence[str],
    blind: bool,
    overlap: float | None,
) -> None:
    assign_passages(editor, passages, people, blind=blind, overlap=overlap)


def make_agreed_gold(editor: Editor) -> int:
    return len(settle_agreed(editor).words)


def move(store: Store, target: str, progress: Progress) -> str:
    """Returns the new location."""
    move_project(store, target, progress)
    return ServerAddress.of(target) if is_server_url(target) else target
