"""The lens's action that marks a span of words."""

from nuhara.app.features.annotate.view import AnnotateView
from nuhara.corpus.editing.spans import SPAN_KINDS, mark_span, words_from
from nuhara.messages import counted
from nuhara.ui.editing.span_dialog import SpanDialog


def ask_span(view: AnnotateView) -> None:
    if (word := view.word) is None:
        return
    store = view.editor.store
    with store.read() as db:
        dialog = SpanDialog(view.window(), words_from(db, word.id), store.scheme.right_to_left)

    def mark(is_set: bool) -> None:
        mark_span(view.editor, [each.id for each in dialog.chosen], dialog.kind, is_set)
        done = "Marked" if is_set else "No longer marked"
        view.tell(f"{done} as {SPAN_KINDS[dialog.kind]}: {counted(len(dialog.chosen), 'word')}.")

    def unmark() -> None:
        dialog.on_submit = lambda: mark(False)
        dialog.accept()

    dialog.unmark.clicked.connect(unmark)
    dialog.run(lambda: mark(True))
