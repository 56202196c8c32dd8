"""The Analysis view."""

from PySide6.QtWidgets import QWidget

from nuhara.app.shell.shell import Shell


def install(shell: Shell) -> None:
    def build() -> QWidget:
        from nuhara.app.features.analysis.controller import AnalysisController

        return AnalysisController(shell).view

    shell.add_view("analysis", build)
