"""The Parallels tab: a passage, and the other places that share its rare headwords in order."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from nuhara.corpus.analysis_text import isolated
from nuhara.corpus.parallels.finder import Scope
from nuhara.corpus.parallels.lines import ParallelLine, summarise
from nuhara.corpus.parallels.passage import Passage
from nuhara.morph.scheme import Scheme
from nuhara.ui.annotate.key_bindings import key_name
from nuhara.ui.concordance.parallels_table import ParallelsTable
from nuhara.ui.concordance.term_row import text_field
from nuhara.ui.widgets.controls import OneLine, button, label

INVITATION = (
    "Find quotations and other parallels, even where spelling and inflection differ.\n"
    "Type or paste a passage, or give its reference. "
    f"In the lens, {key_name('Ctrl+Shift+P')} takes the sentence."
)
_NOTHING = "No other place shares enough of this passage’s rare words."


class ParallelsPane(QWidget):
    sentence_requested = Signal(object)
    """The id of one of its words."""
    neighbour_requested = Signal(int)
    longer_requested = Signal()
    words_submitted = Signal()
    reference_submitted = Signal()
    scope_changed = Signal()
    export_requested = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self._text_ids: frozenset[int] | None = None
        self.words = text_field(scheme, "The passage")
        self.words.setPlaceholderText("The words of a passage, then Enter")
        self.words.returnPressed.connect(self.words_submitted)
        self.reference = QLineEdit(placeholderText="Or a reference: Matthew 5:3")
        self.reference.setAccessibleName("The passage’s reference")
        self.reference.setMinimumHeight(self.words.sizeHint().height())
        self.reference.returnPressed.connect(self.reference_submitted)
        asking = QHBoxLayout()
        asking.addWidget(self.words, 4)
        asking.addWidget(self.reference, 1)
        self._steps = [
            button(text, partial(self.neighbour_requested.emit, step), "flat")
            for text, step in (("Previous", -1), ("Next", 1))
        ]
        self._steps.append(button("Add the Next Sentence", self.longer_requested.emit, "flat"))
        self.source = OneLine()
        self.weak = QCheckBox("Also weak parallels")
        self.weak.setToolTip("These include short or free quotations, and more that are chance.")
        self.weak.toggled.connect(self.scope_changed)
        self._export = button("Export…", self.export_requested.emit)
        tools = QHBoxLayout()
        tools.addWidget(self.source, 1)
        for each in (*self._steps, self.weak, self._export):
            tools.addWidget(each)
        self.table = ParallelsTable(scheme)
        self.summary = label("", "muted")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addLayout(asking)
        column.addLayout(tools)
        column.addWidget(self.table, 1)
        column.addWidget(self.summary)
        self.setFocusProxy(self.words)
        self.show_nothing(INVITATION)

    @property
    def scope(self) -> Scope:
        return Scope(self._text_ids, weak=self.weak.isChecked())

    def set_text_ids(self, text_ids: frozenset[int] | None) -> None:
        """The subcorpus in which parallels are sought. The passage may lie outside it."""
        if text_ids != self._text_ids:
            self._text_ids = text_ids
            self.scope_changed.emit()

    def show_parallels(self, passage: Passage, lines: Sequence[ParallelLine], stay: bool) -> None:
        if passage.rows and not stay:
            self.words.setText(" ".join(passage.words))
            self.words.setCursorPosition(0)
        self.source.setText(
            " · ".join(map(isolated, filter(None, [passage.reference, passage.title])))
        )
        self.summary.setText(summarise(lines) if lines else "")
        hint = "" if self.weak.isChecked() else "\nTry “Also weak parallels”, or a longer passage."
        self.table.set_placeholder(_NOTHING + hint)
        self.table.show_lines(passage.words, lines, stay)
        self._export.setEnabled(bool(lines))
        for each in self._steps:
            each.setEnabled(bool(passage.rows))

    def show_nothing(self, message: str) -> None:
        self.source.clear()
        self.summary.clear()
        self.table.set_placeholder(message)
        self.table.show_lines((), (), stay=False)
        for each in (self._export, *self._steps):
            each.setEnabled(False)
