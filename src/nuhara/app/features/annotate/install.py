"""The Annotate view, and splitting and joining its sentences."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from nuhara.app.features.annotate import reading_tools
from nuhara.app.features.annotate.hooks import WordAction, hooks_of
from nuhara.app.features.annotate.word_menus import add_word_menus
from nuhara.app.shell.shell import Building, Shell
from nuhara.corpus.editing.structure import join_with_previous, split_sentence
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.morph.scheme_file import is_syriac
from nuhara.ui.annotate.key_bindings import CORRECT_VOWELS, EXPAND_WORD, Command

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView

_OTHER_KEYS = (
    ("1 to 9", "Accept the analysis with that number (while typing, hold Alt)"),
    ("Left, Right", "Move the suffix bar, or select another value"),
    ("Shift+Left, Shift+Right", "Move the prefix bar"),
    ("Letters", "Select the value that begins with these letters"),
    ("Del", "Select “none”"),
    ("Esc", "Show or hide the Syriac keyboard, in the headword or root"),
)


def install(shell: Shell) -> None:
    split = partial(_change_sentences, split_sentence, "A sentence already begins at this word.")
    join = partial(_change_sentences, join_with_previous, "This is the first sentence of the text.")
    actions = [
        WordAction("Begin a Sentence Here", split, "Ctrl+K", "wording"),
        WordAction("Join to the Previous Sentence", join, "Ctrl+J", "wording"),
        WordAction("Type the Full Word…", _expand_word, EXPAND_WORD, "wording"),
        WordAction("Correct the Vowels…", _correct_vowels, CORRECT_VOWELS),
    ]
    hooks_of(shell).actions.extend(actions)
    hooks_of(shell).on_built.append(_connect_expansion)
    shell.add_view("annotate", partial(_build, shell))
    shell.add_action("text", "&Go to a Verse or Page…", partial(_go, shell), "F5; Ctrl+Shift+G")
    reading_tools.install(shell)
    shell.started.connect(lambda: add_word_menus(shell))
    keys = [(command.keys.replace("Return", "Enter"), command.meaning) for command in Command]
    own = [(each.keys, each.text.capitalize().strip("…")) for each in actions]
    shell.add_shortcuts("Annotating", [*keys, *_OTHER_KEYS, *own])


def _build(shell: Shell) -> Building:
    from nuhara.morph.vowels import load_vocaliser

    yield
    if is_syriac(shell.store.scheme):
        load_vocaliser()
        yield
    from nuhara.app.features.annotate.shell_adapter import build_view

    yield
    return build_view(shell)


def _connect_expansion(view: "AnnotateView") -> None:
    view.lens.doubt.expansion_requested.connect(partial(_expand_word, view))


def _expand_word(view: "AnnotateView") -> None:
    from nuhara.app.features.annotate.expand_word import ask_expansion

    ask_expansion(view)


def _correct_vowels(view: "AnnotateView") -> None:
    from nuhara.app.features.annotate.correct_vowels import ask_vowels

    ask_vowels(view)


def _go(shell: Shell) -> None:
    from nuhara.app.features.annotate.go_to_reference import ask_destination

    ask_destination(shell)


def _change_sentences(
    gesture: Callable[[Editor, int], Changed], if_unchanged: str, view: "AnnotateView"
) -> None:
    if view.word and not gesture(view.editor, view.word.id):
        view.tell(if_unchanged)
