"""Has a child process work out the section that the Analysis view is showing."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from nuhara.analysis.timing import forecast_panels
from nuhara.analysis.timing.findings import DataSummary, Section
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.saved_posterior import SavedPosterior
from nuhara.analysis.timing.sections import TITLES
from nuhara.app.features.analysis import jobs
from nuhara.app.features.study.unlock import unlock_any_file
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.errors import NuharaError
from nuhara.ui.analysis.view import TIMING_PATTERNS, AnalysisView
from nuhara.ui.widgets.file_dialogs import InputFiles, ask_file, ask_target

_NEEDS = {"forecast": forecast_panels.NEEDS, "planning": ("speed",)}
_MOST_AT_ONCE = 2
_EXACT = "exact"
"""The request for an exact fit, of which one runs at a time."""
_AWAITED = "These figures are provisional. PyMC's exact fit will replace them when it is ready."


class AnalysisController(QObject):
    def __init__(self, shell: Shell) -> None:
        view = AnalysisView(shell.project.location)
        super().__init__(view)
        self.view, self._shell = view, shell
        self._options = Options(exact=True)
        self._is_exact_stopped = False
        self._sections: dict[str, Section] = {}
        self._requests = LatestRequests(self)
        self._requests.task_ended.connect(self._ended)
        self._saves = LatestRequests(self)
        self._cache_key = 0
        self._earlier_file: Path | None = None
        InputFiles(
            view, lambda: [view.location, self._earlier_file if self._options.earlier else None]
        )
        self._add_options()
        view.source_chosen.connect(self._change_source)
        view.covariates_form.changed.connect(self._use_covariates)
        view.file_chosen.connect(partial(unlock_any_file, view, view.open_source))
        view.tab_chosen.connect(self._show)
        view.report_wanted.connect(self._save_report)
        view.forecast_form.changed.connect(self._show)
        view.plan_form.changed.connect(self._show)
        for page in view.pages.values():
            page.retried.connect(self._read_again)
        shell.view_changed.connect(self._on_view_changed)
        shell.study_changing.connect(self._on_study_changing)

    def _add_options(self) -> None:
        menu = self.view.menu
        menu.addAction("Read the Data Again").triggered.connect(self._read_again)
        menu.addAction("Fit with Another Seed").triggered.connect(self._reseed)
        exact = menu.addAction("Fit Studies Exactly with PyMC")
        exact.setCheckable(True)
        exact.setChecked(True)
        exact.toggled.connect(self._use_exact)
        in_full = menu.addAction("Count Long Words in Full")
        in_full.setCheckable(True)
        in_full.toggled.connect(self._count_in_full)
        further = menu.addAction("Count Further Sentences")
        further.setCheckable(True)
        further.toggled.connect(lambda on: self._change(replace(self._options, further=on)))
        menu.addSeparator()
        self._earlier = menu.addAction("Word Model: Use an Earlier Round as Prior…")
        self._earlier.setCheckable(True)
        self._earlier.triggered.connect(self._choose_earlier)
        menu.addAction("Word Model: Save the Posterior…").triggered.connect(self._ask_to_save_round)

    def _on_view_changed(self, name: str) -> None:
        if name == "analysis" and not self._requests.pending:
            self._read_again()

    def _on_study_changing(self, path: Path) -> None:
        """A fit that ran on would show an erased person, and put them back into the cache."""
        if self.view.location and Path(self.view.location).resolve() == path.resolve():
            if self._saves.pending:
                self._shell.status("The study has changed, so its analysis was not saved.")
            self._saves.cancel()
            self._requests.cancel()
            self._clear()

    def _change_source(self) -> None:
        self.view.covariates_form.offer({})
        self._change(replace(self._options, covariates=()))

    def _use_covariates(self) -> None:
        self._options = replace(self._options, covariates=self.view.covariates_form.chosen())
        self._sections.pop("cost", None)
        self._compute("cost")

    def _clear(self) -> None:
        self._sections.clear()
        self.view.show_heading(None)
        for page in self.view.pages.values():
            page.show_message("")

    def _read_again(self) -> None:
        """The old section stays visible until the new one arrives."""
        self._shell.editor.flush()
        self._cache_key = time.monotonic_ns()
        self._sections.clear()
        self._is_exact_stopped = False
        self._requests.cancel()
        self._show()

    def _show(self) -> None:
        key = self.view.current_key
        page = self.view.pages[key]
        missing = [need for need in _NEEDS.get(key, (key,)) if need not in self._sections]
        if missing:
            if page.section is None:
                page.show_message("Working…")
            # If it must wait its turn, the next arrival brings us back here.
            pending = self._requests.pending
            if missing[0] not in pending and len(pending) < _MOST_AT_ONCE:
                self._compute(missing[0])
            return
        provisional = [n for n in _NEEDS.get(key, (key,)) if self._sections[n].is_provisional]
        is_awaited = bool(provisional) and not self._is_exact_stopped
        if is_awaited and _EXACT not in self._requests.pending:
            self._fit_exactly(provisional[0])
        page.show_status(_AWAITED if is_awaited else "")
        ahead = self.view.forecast_options()
        if key == "forecast":
            page.show_section(
                forecast_panels.forecast(self._sections, ahead.words, ahead.hourly_rate)
            )
        elif key == "planning":
            page.show_section(
                forecast_panels.participants(
                    forecast_panels.plan_like(self._sections["speed"], ahead.plan)
                )
            )
        elif page.section is not self._sections[key]:
            page.show_section(self._sections[key])

    def _compute(self, key: str) -> None:
        task = self._shell.run(
            f"Analysing: {TITLES[key]}",
            Job(
                jobs.compute_section,
                self.view.location,
                self._cache_key,
                key,
                self._options,
                progress=report_progress,
            ),
            done=partial(self._on_computed, key),
            failed=partial(self._failed, key),
        )
        self._requests.add_task(task, key)

    def _on_computed(self, key: str, outcome: tuple[DataSummary, Section]) -> None:
        heading, self._sections[key] = outcome
        self.view.show_heading(heading)
        self._show()

    def _fit_exactly(self, key: str) -> None:
        arguments = (self.view.location, self._cache_key, key, self._options)
        task = self._shell.run(
            "Fitting exactly with PyMC",
            Job(jobs.fit_exactly, *arguments, progress=report_progress),
            done=partial(self._on_fitted_exactly, key),
            failed=partial(self._failed, _EXACT),
        )
        self._requests.add_task(task, _EXACT)

    def _on_fitted_exactly(self, key: str, section: Section) -> None:
        self._sections[key] = section
        self._show()

    def _failed(self, key: str, error: Exception) -> None:
        expected = isinstance(error, NuharaError)
        self._stop(key, str(error) if expected else "The analysis failed.")
        if not expected:
            self._shell.report(error)

    def _ended(self, key: str, is_cancelled: bool) -> None:
        if is_cancelled:
            self._stop(key, "The analysis was cancelled.")
        elif key == _EXACT:
            self._show()  # Another tab may be waiting for its own.

    def _stop(self, key: str, why: str) -> None:
        self._is_exact_stopped |= key == _EXACT
        shown = self.view.current_key
        if key in _NEEDS.get(shown, (shown,)):
            self.view.pages[shown].show_message(why, can_retry=True)
        elif self.view.pages[shown].retry.isHidden():
            self._show()

    def _change(self, options: Options) -> None:
        self._options = options
        self._earlier.setChecked(options.earlier is not None)
        self._clear()
        self._read_again()

    def _reseed(self) -> None:
        self._change(replace(self._options, seed=self._options.seed + 1))

    def _use_exact(self, wanted: bool) -> None:
        self._change(replace(self._options, exact=wanted))

    def _count_in_full(self, wanted: bool) -> None:
        self._change(replace(self._options, cap_breaks=not wanted))

    def _choose_earlier(self, wanted: bool) -> None:
        if not wanted:
            self._change(replace(self._options, earlier=None))
            return
        self._earlier.setChecked(False)  # Until it has been read.
        kinds = f"Posteriors and timings (*.json {TIMING_PATTERNS});;All files (*)"
        read = partial(unlock_any_file, self.view, self._read_earlier)
        ask_file(self._shell.window, "Earlier Round", kinds, read)

    def _read_earlier(self, path: Path) -> None:
        done = partial(self._use_earlier, path)
        job = Job(jobs.earlier_round, str(path), self._options.further, progress=report_progress)
        self._shell.run("Reading the round", job, done=done)

    def _use_earlier(self, path: Path, earlier: SavedPosterior) -> None:
        self._earlier_file = path
        self._change(replace(self._options, earlier=earlier))
        self.view.show_tab("additive")

    def _ask_to_save_round(self) -> None:
        ask_target(self._shell.window, "Save the Posterior", "Posterior", ".json", self._save_round)

    def _save_round(self, path: Path) -> None:
        arguments = (self.view.location, self._cache_key, self._options, path)
        job = Job(jobs.save_round, *arguments, progress=report_progress)
        self._saves.add_task(self._shell.run("Saving the posterior", job, done=self._saved), path)

    def _save_report(self, path: Path) -> None:
        arguments = (
            self.view.location,
            self._cache_key,
            self._options,
            self.view.forecast_options(),
            path,
        )
        job = Job(jobs.save_report, *arguments, progress=report_progress)
        self._saves.add_task(self._shell.run("Writing the report", job, done=self._saved), path)

    def _saved(self, path: Path) -> None:
        self._shell.status(f"Saved {path.name}.")
