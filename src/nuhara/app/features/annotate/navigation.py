"""Going from the sentence in hand to another."""

from typing import TYPE_CHECKING

from nuhara.corpus.worksheet import Worksheet, navigation

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotatingView


def go_to_place(view: "AnnotatingView", sheet: Worksheet, passage: int, word: int) -> None:
    """A word of the context pane."""
    if (surroundings := view.surroundings) is None:
        return
    if passage == surroundings.in_hand:
        sheet.focus(word)
    elif sheet.options.navigation and (word_id := surroundings.word_at(passage, word)):
        view.go_to_word(word_id)


def go_to_neighbour(
    view: "AnnotatingView", sheet: Worksheet, step: int, *, at_end: bool = False
) -> None:
    if not sheet.options.navigation:
        return
    nearby = view.surroundings.nearby if view.surroundings else None
    if not (found := nearby.neighbour(sheet, step) if nearby else None):
        with view.editor.store.read() as db:
            found = navigation.neighbour(db, sheet.head, step)
    if found:
        view.open(found[0], found[1] if at_end else None)
    else:
        view.tell(f"This is the {'last' if step > 0 else 'first'} sentence of the text.")


def go_to_doubt(view: "AnnotatingView", sheet: Worksheet) -> None:
    if not sheet.options.confidence or sheet.go_to_doubt(wrap=False):
        return
    later = navigation.next_doubt(sheet) if sheet.options.navigation else None
    if not (view.go_to_word(later) if later else sheet.go_to_doubt()):
        view.tell("The analyzer doubts no later word.")
