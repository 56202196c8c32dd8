"""The model in use above, and below it what to test it on and how it did."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from nuhara.analysis.reports import evaluation as report
from nuhara.morph.evaluation.curve import CurvePoint
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import is_syriac
from nuhara.morph.script import Marks
from nuhara.ui.analyzer.evaluation_results import ScoreCards
from nuhara.ui.analyzer.model_card import ModelCard
from nuhara.ui.plots import Plot
from nuhara.ui.widgets.controls import Page, button, counted, label
from nuhara.ui.widgets.file_dialogs import InputFiles
from nuhara.ui.widgets.table import TableView

_MARKS: dict[Marks, str] = {"all": "as written", "seyame": "seyame only", "none": "consonants only"}
_PROJECT, _ANOTHER_TABLE = 0, 1
_HINT = (
    "Evaluate compares the analyzer's answers with people's analyses. The learning "
    "curve shows how much more training data would help. It takes longer, because it "
    "trains several models."
)
_OWN_WORK = " A wrong suggestion that was accepted counts as right."
_CURVE = (
    "With correction propagation, the analyzer updates the rest of the sentence after "
    "each correction, as it does while you annotate."
)


class _Tabs(QTabWidget):
    """It fills the room that is left, where a plot's liking for more would make the page scroll."""

    def heightForWidth(self, width: int) -> int:
        return self.minimumSizeHint().height()


class AnalyzerView(QScrollArea):
    table_asked = Signal()
    evaluation_asked = Signal()
    curve_asked = Signal()
    cleared = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self._scheme = scheme
        self.table: Path | None = None
        InputFiles(self, lambda: [self.table])
        """What to test on. None is the project's work."""
        self.model_card = ModelCard(scheme)
        self.source = _choice("Test on", ["this project's work", "a table…"])
        self.source.activated.connect(self._choose_source)
        self.marks_choice = _choice("Marks", list(_MARKS.values()))
        self.marks_choice.currentIndexChanged.connect(self.clear)
        self.summary = label(role="muted", wrap=True)
        self.caution = label(role="notice", wrap=True)
        self.headlines = ScoreCards(scheme.unit)
        self.accuracy = TableView("Accuracy", row_height=26)
        self.confusions = TableView("Commonest confusions", row_height=32)
        self.calibration, self.curve = Plot(), Plot()
        self.calibration_summary = label(wrap=True)
        self.tabs = _Tabs()
        self._add_tabs()

        page = Page(
            "Analyzer",
            "Test how good the suggestions are, and train the analyzer on your own work.",
        )
        page.body.addWidget(self.model_card)
        page.body.addLayout(self._controls())
        page.body.addWidget(self.summary)
        page.body.addWidget(self.caution)
        page.body.addWidget(self.tabs, 1)
        page.body.addStretch()
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusProxy(self.source)
        self.clear()

    @property
    def marks(self) -> Marks:
        return list(_MARKS)[self.marks_choice.currentIndex()]

    def use_table(self, path: Path) -> None:
        self.source.removeItem(_ANOTHER_TABLE + 1)
        self.source.addItem(path.name, str(path))
        self.source.setCurrentIndex(_ANOTHER_TABLE + 1)
        self._choose_source(_ANOTHER_TABLE + 1)
        self.evaluation_asked.emit()

    def clear(self) -> None:
        self.summary.setText(_HINT)
        for widget in (self.caution, self.tabs):
            widget.hide()
        for index in range(self.tabs.count()):
            self.tabs.setTabVisible(index, False)
        self.cleared.emit()

    def show_evaluation(self, evaluation: report.Evaluation) -> None:
        scores = evaluation.scores
        tested = f"{counted(scores.words, scores.unit)} of {evaluation.source}"
        bias = _OWN_WORK if evaluation.is_own_work else ""
        self.summary.setText(f"Model {evaluation.model} on {tested}.{bias}")
        self.caution.setText(report.caution(scores))
        self.caution.setVisible(bool(self.caution.text()))
        self.headlines.show_scores(scores)
        self.accuracy.show_table(report.accuracy_table(scores))
        self.confusions.show_table(report.confusion_table(scores, self._scheme))
        self.calibration.show_figure(report.calibration_figure(scores))
        self.calibration_summary.setText(report.calibration_summary(scores))
        self._reveal(0, 1)

    def show_curve(self, points: Sequence[CurvePoint]) -> None:
        self.curve.show_figure(report.curve_figure(points, self._scheme.unit))
        self._reveal(2)

    def _reveal(self, *tabs: int) -> None:
        for index in tabs:
            self.tabs.setTabVisible(index, True)
        self.tabs.setCurrentIndex(tabs[0])
        self.tabs.show()

    def _choose_source(self, index: int) -> None:
        if index == _ANOTHER_TABLE:
            self.source.setCurrentIndex(_ANOTHER_TABLE + 1 if self.table else _PROJECT)
            self.table_asked.emit()
            return
        self.table = None if index == _PROJECT else Path(self.source.itemData(index))
        self.clear()

    def _controls(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(8)
        row.addWidget(label("Test on"))
        row.addWidget(self.source)
        row.addWidget(self.marks_choice)
        if not is_syriac(self._scheme):
            self.marks_choice.hide()
        row.addWidget(button("Evaluate", self.evaluation_asked.emit))
        row.addWidget(button("Draw the Learning Curve", self.curve_asked.emit))
        row.addStretch()
        return row

    def _add_tabs(self) -> None:
        tables = QWidget()
        row = QHBoxLayout(tables)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(self.accuracy, 2)
        row.addWidget(self.confusions, 3)
        self.tabs.addTab(_captioned(self.headlines, tables), "Accuracy and confusions")
        self.tabs.addTab(_captioned(self.calibration_summary, self.calibration), "Calibration")
        self.tabs.addTab(_captioned(label(_CURVE, wrap=True), self.curve), "Learning curve")


def _choice(name: str, options: Sequence[str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.addItems(options)
    return box


def _captioned(caption: QWidget, content: QWidget) -> QWidget:
    tab = QWidget()
    column = QVBoxLayout(tab)
    column.setContentsMargins(0, 10, 0, 0)
    column.setSpacing(10)
    column.addWidget(caption)
    column.addWidget(content, 1)
    return tab
