"""How long work reports to whoever is waiting."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, float], None]
"""Called with what is being done, and the share of it that is finished, from 0 to 1."""


class WritingStage(str):
    """The name of a stage that holds the project's write lock, so that edits would have to wait."""


def silent(stage: str, finished: float) -> None:
    """Report to nobody."""


def part_of(progress: Progress, stage: str, start: float, end: float) -> Progress:
    """Report a step's progress, whatever it calls itself, as one stretch of a longer stage."""
    return lambda _, finished: progress(stage, start + (end - start) * finished)
