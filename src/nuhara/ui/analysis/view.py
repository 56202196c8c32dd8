"""The view: a choice of data, and a tab for each section."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.timing.findings import DataSummary
from nuhara.analysis.timing.options import ForecastOptions
from nuhara.analysis.timing.sections import REPLICATIONS, TITLES
from nuhara.ui.analysis.inputs import CovariatesForm, ForecastForm, PlanForm
from nuhara.ui.analysis.section_page import SectionPage
from nuhara.ui.widgets.controls import Page, button, counted, label
from nuhara.ui.widgets.file_dialogs import ask_file, ask_target

TIMING_PATTERNS = "*.csv *.tsv *.xlsx *.nuhara-study *.nuhara"
TIMING_FILES = f"Timings ({TIMING_PATTERNS});;All files (*)"
_EXAMPLE = 1  # Its place among the sources.
_SUBTITLE = "See what makes annotation faster, and what the remaining work will cost."
_TABS = {key: TITLES[key] for key in ("summary", "speed", "accuracy", "anchoring", "outliers")}
_TABS |= {"forecast": "Forecast", "planning": "Planning"} | TITLES


class AnalysisView(Page):
    source_chosen = Signal()
    file_chosen = Signal(object)
    """Its path, for `open_source` once it may be opened."""
    tab_chosen = Signal()
    report_wanted = Signal(object)

    def __init__(self, project: str) -> None:
        super().__init__("Analysis", _SUBTITLE)
        self.sources = QComboBox()
        self.sources.setAccessibleName("Data to analyse")
        self.sources.addItem("Everyday work in this project", project)
        self.sources.addItem("Simulated example", None)
        self.sources.activated.connect(self.source_chosen)
        self.menu = QMenu(self)
        options = QPushButton("Options")
        options.setMenu(self.menu)
        self.report = button("Save Report…", self._ask_for_report, "primary")
        for widget in (self.sources, button("Open…", self._ask_for_file), options, self.report):
            self.tools.addWidget(widget, alignment=Qt.AlignmentFlag.AlignTop)

        self.caution = label("", "notice", wrap=True)
        self.caution.hide()
        self.forecast_form, self.plan_form = ForecastForm(), PlanForm()
        forms: dict[str, QWidget] = {"forecast": self.forecast_form, "planning": self.plan_form}
        self.covariates_form = forms["cost"] = CovariatesForm()
        self.pages = {key: SectionPage(forms.get(key)) for key in _TABS}
        self.tabs, self.replications = QTabWidget(), QTabWidget()
        for key, title in _TABS.items():
            tabs = self.replications if key in REPLICATIONS else self.tabs
            tabs.addTab(self.pages[key], title.rpartition(": ")[2].capitalize())
            self.pages[key].setAccessibleName(title)
        self.tabs.addTab(self.replications, "Replication")
        for tabs in (self.tabs, self.replications):
            tabs.currentChanged.connect(self.tab_chosen)
        self.invitation = self._invitation()
        self.body.addWidget(self.caution)
        self.body.addWidget(self.invitation)
        self.body.addWidget(self.tabs, 1)
        self._heading: DataSummary | None = None

    @property
    def location(self) -> str | None:
        """`None` for the example."""
        location: str | None = self.sources.currentData()
        return location

    @property
    def current_key(self) -> str:
        tabs = self.replications if self.tabs.currentWidget() is self.replications else self.tabs
        return next(key for key, page in self.pages.items() if page is tabs.currentWidget())

    def forecast_options(self) -> ForecastOptions:
        form = self.forecast_form
        return ForecastOptions(form.words.value(), form.rate.value(), self.plan_form.plan())

    def open_source(self, path: Path) -> None:
        """Analyse a timing table, a study or another project."""
        if self.sources.findData(str(path)) < 0:
            self.sources.addItem(path.name, str(path))
        self._choose(self.sources.findData(str(path)))

    def open_example(self) -> None:
        self._choose(_EXAMPLE)

    def show_tab(self, key: str) -> None:
        if key in REPLICATIONS:
            self.replications.setCurrentWidget(self.pages[key])
        self.tabs.setCurrentWidget(self.replications if key in REPLICATIONS else self.pages[key])

    def show_heading(self, heading: DataSummary | None) -> None:
        if heading == self._heading:
            return
        self._heading = heading
        for page in self.pages.values():
            page.simulated = bool(heading and heading.simulated)
        words = heading.words if heading else 0
        about = heading and f"{counted(words, 'timed word')} in {heading.title}"
        self.subtitle.setText(about if about and words else _SUBTITLE)
        self.caution.setText("\n".join(heading.cautions) if heading else "")
        self.caution.setVisible(bool(self.caution.text()))
        self.invitation.setVisible(heading is not None and not words)
        if heading:
            self.covariates_form.offer(heading.covariates)
        if heading and heading.remaining_words:
            self.forecast_form.words.setValue(heading.remaining_words)

    def _choose(self, index: int) -> None:
        self.sources.setCurrentIndex(index)
        self.source_chosen.emit()

    def _invitation(self) -> QWidget:
        buttons = QHBoxLayout()
        buttons.addWidget(button("See a Simulated Example", self.open_example, "primary"))
        buttons.addWidget(button("Open a Study or Timing Table…", self._ask_for_file))
        buttons.addStretch(1)
        column = QVBoxLayout(widget := QWidget(self))
        column.setContentsMargins(0, 8, 0, 8)
        column.addWidget(label("Nothing has been timed here yet", "heading"))
        words = "Your pace appears once you have annotated a few sentences."
        column.addWidget(label(words, "muted", wrap=True))
        column.addLayout(buttons)
        widget.hide()
        return widget

    def _ask_for_file(self) -> None:
        ask_file(self.window(), "Open Timings", TIMING_FILES, self.file_chosen.emit)

    def _ask_for_report(self) -> None:
        ask_target(self.window(), "Save Report", "Cost analysis", ".html", self.report_wanted.emit)
