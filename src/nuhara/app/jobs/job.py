"""A function call to be made in a child process.

    job = shell.project.store_job(current_index, report_progress)
    shell.run("Indexing the texts", job, done=show)

mypy checks the arguments against the function, and `done` against its result. The function, its
arguments and its result must be picklable. A job whose libraries the window should not load
imports them in its own body.
"""

from collections.abc import Callable
from functools import partial
from typing import Generic, ParamSpec, TypeVar

from nuhara.corpus.editor import Editor
from nuhara.corpus.store.store import Store

P = ParamSpec("P")
R = TypeVar("R")


class Job(Generic[R]):
    def __init__(self, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.call: Callable[[], R] = partial(function, *args, **kwargs)


def call_with_store(
    location: str, function: Callable[..., R], /, *args: object, **kwargs: object
) -> R:
    """The child's side of `OpenProject.store_job`."""
    with Store.open(location) as store:
        return function(store, *args, **kwargs)


def call_with_editor(
    location: str, author: str, function: Callable[..., R], /, *args: object, **kwargs: object
) -> R:
    """The child's side of `OpenProject.editor_job`."""
    with Store.open(location) as store:
        return function(Editor(store, author), *args, **kwargs)
