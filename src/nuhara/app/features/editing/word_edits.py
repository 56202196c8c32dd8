"""The lens's actions that change the words of a text."""

from PySide6.QtWidgets import QCheckBox

from nuhara.app.features.annotate.view import AnnotateView
from nuhara.corpus.editing.word_edits import delete_word, insert_words, join_with_next, rewrite_word
from nuhara.corpus.verse import ends_line
from nuhara.ui.editing.dialogs import SubmitDialog

_KEPT = "Its analyses are kept, and flagged for review."


def edit(view: AnnotateView) -> None:
    if (word := view.word) is None:
        return
    scheme, stop = view.editor.store.scheme, word.after.strip()
    words = f"Type a space to split it. {_KEPT}"
    dialog = SubmitDialog(view.window(), "Edit the word", words, "Change")
    letters = dialog.add_wording(scheme, "Word", word.form)
    punctuation = dialog.add_wording(scheme, "Punctuation after it", stop)

    def change() -> None:
        typed = punctuation.text().strip()
        after = None if typed == stop else typed + ("\n" if ends_line(word) else " ")
        rewrite_word(view.editor, word.id, letters.text(), after)

    dialog.run(change)


def insert(view: AnnotateView) -> None:
    if (word := view.word) is None:
        return
    dialog = SubmitDialog(view.window(), "Insert words", "They go into this sentence.", "Insert")
    letters = dialog.add_wording(view.editor.store.scheme, "Words")
    before = QCheckBox("Before the current word, and not after it")
    dialog.body.addWidget(before)
    dialog.run(
        lambda: insert_words(view.editor, word.id, letters.text(), before=before.isChecked())
    )


def join(view: AnnotateView) -> None:
    if view.word and (joined := join_with_next(view.editor, view.word.id).focus):
        view.go_to_word(joined)
        view.tell(f"The two words are joined. {_KEPT}")


def delete(view: AnnotateView) -> None:
    if view.word and (neighbour := delete_word(view.editor, view.word.id).focus):
        view.go_to_word(neighbour)
        view.tell("The word is deleted. Undo brings it back, with its analyses.")
