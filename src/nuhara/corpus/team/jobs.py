"""Team work that takes a while, by location, as a command or a child process calls it."""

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
from nuhara.corpus.team.merge import MergeResult, merge
from nuhara.corpus.team.move_project import move_project
from nuhara.corpus.team.personal_copy import save_copy_for
from nuhara.files import explained
from nuhara.progress import Progress


def merge_copies(
    location: str, author: str, others: Sequence[str], progress: Progress
) -> MergeResult:
    with ExitStack() as stack:
        store, *copies = (stack.enter_context(Store.open(each)) for each in (location, *others))
        back_up(store)  # a merge is not an undo step
        return merge(Editor(store, author), copies, progress)


def merge_own_file(location: str, author: str, progress: Progress) -> MergeResult:
    """Take in what another program has put into the file of a project that is open.

    It makes no backup, since busy syncing would push out the hourly ones.
    """
    with TemporaryDirectory() as folder:
        with explained(arrived := Path(folder, Path(location).name)):
            shutil.copyfile(location, arrived)
        with Store.open(location) as store, Store.open(arrived) as other:
            return merge(Editor(store, author), [other], progress)


def make_agreed_gold(location: str, author: str, progress: Progress) -> int:
    with Store.open(location) as store:
        return len(settle_agreed(Editor(store, author)).words)


def move(location: str, target: str, progress: Progress) -> str:
    """Returns the new location."""
    with Store.open(location) as store:
        move_project(store, target, progress)
    return ServerAddress.of(target) if is_server_url(target) else target


def copy_for(location: str, person: str, target: Path, progress: Progress) -> None:
    with Store.open(location) as store:
        save_copy_for(store, person, target, progress)
