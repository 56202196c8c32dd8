"""Where other features add to the annotating view, whether or not it has been built yet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotatingView
    from nuhara.corpus.worksheet import Entries


@dataclass(frozen=True, slots=True)
class WordAction:
    """An item of the current word's menu."""

    text: str
    run: Callable[["AnnotatingView"], object]
    keys: str = ""
    """Several are separated by "; "."""


@dataclass(slots=True)
class Hooks:
    entries: "Entries | None" = None
    """Gives the glosses, and the homographs to choose between."""
    completions: list[Callable[[str, str], Iterable[str]]] = field(default_factory=list)
    """Each is given a field's name and what has been typed, and answers with whole values."""
    badges: list[Callable[[Sequence[int]], Mapping[int, str]]] = field(default_factory=list)
    """Each is given word ids, and answers with a sign for those that have something to show."""
    actions: list[WordAction] = field(default_factory=list)
    on_built: list[Callable[["AnnotatingView"], object]] = field(default_factory=list)
    """Called with each new view, before it opens its first sentence."""


_BY_OWNER: WeakKeyDictionary[object, Hooks] = WeakKeyDictionary()


def hooks_of(shell: object) -> Hooks:
    """Those of that window's own annotating view."""
    return _BY_OWNER.setdefault(shell, Hooks())
