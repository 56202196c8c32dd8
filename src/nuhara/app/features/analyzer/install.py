"""The Analyzer view, and retraining on the project's work."""

from PySide6.QtWidgets import QWidget

from nuhara.app.features.analyzer.retraining import Retrainer
from nuhara.app.shell.shell import Shell


def install(shell: Shell) -> None:
    retrainer = Retrainer(shell)

    def build() -> QWidget:
        from nuhara.app.features.analyzer.controller import AnalyzerController

        return AnalyzerController(retrainer).view

    shell.add_view("analyzer", build)
    shell.add_action("tools", "&Retrain the Analyzer", retrainer.retrain)
