"""The sentence in hand and those around it, read from the store as they come into view."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, partial

from nuhara.app.features.annotate.hooks import Hooks
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.worksheet import Worksheet
from nuhara.corpus.worksheet.nearby_sentences import Nearby
from nuhara.corpus.worksheet.words import OnDemand
from nuhara.ui.annotate.line_layout import BLOCK
from nuhara.ui.annotate.view_model import cell_in_hand, cell_nearby
from nuhara.ui.annotate.word_cells import Cell, Passage


class Surroundings:
    """Nothing that it holds refers back to it, so a sentence is freed as soon as it is left."""

    def __init__(
        self, sheet: Worksheet, hooks: Hooks, context: tuple[str, str] | None, nearby: Nearby
    ) -> None:
        self._badges = cache(partial(_load_badges, sheet, hooks))
        words = OnDemand(len(sheet.drafts.words), partial(_cell, sheet, self._badges))
        own = Passage(sheet.head.label if sheet.options.navigation else "", words)
        self.nearby: Nearby | None = None
        self.passages: Sequence[Passage]
        if context is None:
            self.nearby = nearby
            self.passages = OnDemand(nearby.heads.count, partial(_passage, sheet, nearby, own))
            self.in_hand = nearby.in_hand
        else:
            before, after = ([_plain(text)] if text.strip() else [] for text in context)
            self.passages, self.in_hand = [*before, own, *after], len(before)

    def word_at(self, passage: int, word: int) -> int | None:
        """The id of a word of another sentence."""
        words = self.nearby.words(passage) if self.nearby else ()
        return words[word].id if word < len(words) else None

    def forget(self, word_ids: Collection[int]) -> None:
        """Read the badges again, and the sentences that hold those words."""
        self._badges.cache_clear()
        if self.nearby:
            self.nearby.forget(word_ids)


def _cell(sheet: Worksheet, badges: Callable[[int], dict[int, str]], index: int) -> Cell:
    badge = badges(index // BLOCK).get(sheet.drafts.words[index].id, "")
    return cell_in_hand(sheet, index, badge)


def _load_badges(sheet: Worksheet, hooks: Hooks, block: int) -> dict[int, str]:
    ids = sheet.drafts.words.ids[block * BLOCK : (block + 1) * BLOCK]
    found = []
    with suppress(ServerUnavailableError):
        found = [provide(ids) for provide in hooks.badges]
    return {key: "".join(each.get(key, "") for each in found) for key in ids}


def _passage(sheet: Worksheet, nearby: Nearby, own: Passage, index: int) -> Passage:
    if index == nearby.in_hand:
        return own
    words = nearby.words(index)
    if not sheet.options.navigation:
        return Passage("", OnDemand(len(words), lambda i: Cell(words[i].form, words[i].after)))
    author = sheet.editor.author
    cells = OnDemand(len(words), lambda i: cell_nearby(words[i], sheet.form, author))
    head = nearby.heads.get(index)
    return Passage(head.label if head else "", cells)


def _plain(text: str) -> Passage:
    return Passage("", [Cell(word) for word in text.split()])
