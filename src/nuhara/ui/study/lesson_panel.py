"""The panels beside the lens: a lesson with its tasks, and the reference sheet."""

from collections.abc import Mapping
from functools import partial
from string import Template

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollBar, QVBoxLayout, QWidget

from nuhara.morph.scheme import Scheme
from nuhara.study.design.design import TEXTS
from nuhara.study.session.lessons import Checklist
from nuhara.ui.annotate.key_bindings import Command, key_name
from nuhara.ui.study.text_pages import MarkdownView
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import button, label

_WIDTH = 330
_PAGING = {
    "Alt+PgDown": QScrollBar.SliderAction.SliderPageStepAdd,
    "Alt+PgUp": QScrollBar.SliderAction.SliderPageStepSub,
}
_KEYS = (
    *(Command.NEXT_FIELD, Command.PREVIOUS_FIELD, Command.WORD_LEFT, Command.WORD_RIGHT),
    *(Command.ACCEPT_WORD, Command.RESET, Command.MORE, Command.COMMIT, Command.PAUSE),
)


class _Panel(QFrame):
    """It never takes the focus, so keys always reach the lens."""

    def __init__(self, name: str) -> None:
        super().__init__()
        styled(self, "card")
        self.setAccessibleName(name)
        self.setFixedWidth(_WIDTH)
        self.heading = label(name, "heading", wrap=True)
        self.prose = MarkdownView(name, 10.5)
        self.prose.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(14, 14, 12, 12)
        self.column.setSpacing(8)
        self.column.addWidget(self.heading)
        self.column.addWidget(self.prose, 1000)


class LessonPanel(_Panel):
    finished = Signal(bool)
    """Whether the lesson was skipped."""

    def __init__(self) -> None:
        super().__init__("Lesson")
        self.skip = button("Skip  F3", lambda: self.finished.emit(True), "flat")
        self.skip.setShortcut("F3")
        self.next = button("Next  F2", lambda: self.finished.emit(False), "primary")
        self.next.setShortcut("F2")
        self._tasks = QVBoxLayout()
        self._labels: list[QLabel] = []
        buttons = QHBoxLayout()
        buttons.addWidget(self.skip)
        buttons.addStretch()
        buttons.addWidget(self.next)
        for each in (self.skip, self.next):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.column.addLayout(self._tasks)
        self.column.addLayout(buttons)
        self.column.addStretch(1)
        self.prose.shrink_to_fit()

    def show_lesson(self, checklist: Checklist) -> None:
        self.heading.setText(checklist.lesson.title)
        self.prose.show_markdown(_with_keys(checklist.lesson.text))
        while self._labels:
            self._labels.pop().setParent(None)
        for _ in checklist.lesson.tasks:
            self._labels.append(label(wrap=True))
            self._labels[-1].setFont(fonts().latin(10.5))
            self._tasks.addWidget(self._labels[-1])
        self.show_progress(checklist)

    def show_progress(self, checklist: Checklist) -> None:
        for task, shown in zip(checklist.lesson.tasks, self._labels, strict=True):
            is_done = task in checklist.done
            shown.setText(f"{'✓ Done' if is_done else 'Try it'}: {_with_keys(task.text)}")
            styled(shown, "muted" if is_done else "notice")
        self.next.setEnabled(checklist.is_complete)
        self.skip.setEnabled(not checklist.is_complete)


def reference_panel(scheme: Scheme, texts: Mapping[str, str]) -> QWidget:
    panel = _Panel(TEXTS["reference"])
    tags = (
        f"- **{each.label}**: {', '.join(each.values)}" for each in scheme.fields if each.values
    )
    keys = (f"- **{each.hint}**: {each.meaning}" for each in _KEYS)
    parts = [texts["conventions"], texts["reference"], "### Tags", "\n".join(tags)]
    panel.prose.show_markdown("\n\n".join([*parts, "### Keys", "\n".join(keys)]))
    hint = f"{' and '.join(map(key_name, _PAGING))} scroll."
    panel.column.addWidget(label(hint, "muted", wrap=True))
    for pressed, action in _PAGING.items():
        turn = partial(panel.prose.verticalScrollBar().triggerAction, action)
        QShortcut(QKeySequence(pressed), panel).activated.connect(turn)
    return panel


def _with_keys(text: str) -> str:
    return Template(text).safe_substitute({each.name: each.hint for each in Command})
