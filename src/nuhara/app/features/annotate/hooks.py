"""Where other features add to the Annotate view, whether or not it has been built yet."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from nuhara.app.features.annotate.lookups import Lookups

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView

ANALYSIS = "analysis"


@dataclass(frozen=True, slots=True)
class WordAction:
    """An item of the current word's menu."""

    text: str
    run: Callable[["AnnotateView"], object]
    keys: str = ""
    """Several are separated by "; "."""
    group: str = ANALYSIS
    """Those of one group stand together: this one in the Text menu, and others in Edit."""


@dataclass(slots=True)
class Hooks(Lookups):
    actions: list[WordAction] = field(default_factory=list)
    on_built: list[Callable[["AnnotateView"], object]] = field(default_factory=list)
    """Callbacks, run with each new view, before it opens its first sentence."""


_BY_OWNER: WeakKeyDictionary[object, Hooks] = WeakKeyDictionary()


def hooks_of(shell: object) -> Hooks:
    """Those of that window's own Annotate view."""
    return _BY_OWNER.setdefault(shell, Hooks())
