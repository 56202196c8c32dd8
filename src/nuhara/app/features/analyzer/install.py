"""The Analyzer view, and retraining on the project's work."""

from PySide6.QtWidgets import QWidget

from nuhara.app.features.analyzer.retraining import Learner
from nuhara.app.shell.shell import Shell


def install(shell: Shell) -> None:
    learner = Learner(shell)

    def build() -> QWidget:
        from nuhara.app.features.analyzer.controller import AnalyzerPanel

        return AnalyzerPanel(learner).view

    shell.add_view("analyzer", build)
    shell.add_action("tools", "&Retrain the Analyzer", learner.retrain)
