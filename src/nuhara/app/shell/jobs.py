"""Undoing or redoing a large gesture, for a child process."""

from nuhara.corpus.editor import Editor


def undo(editor: Editor, *, redo: bool = False) -> str:
    """Returns only the step's label, since its `Changed` can be large."""
    return (editor.redo() if redo else editor.undo()).label
