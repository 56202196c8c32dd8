"""The Analyzer view, and retraining on the project's work."""

from nuhara.app.features.analyzer.retraining import Retrainer
from nuhara.app.shell.shell import Building, Shell


def install(shell: Shell) -> None:
    retrainer = Retrainer(shell)

    def build() -> Building:
        from nuhara.app.features.analyzer.controller import AnalyzerController

        yield
        return AnalyzerController(retrainer).view

    shell.add_view("analyzer", build)
    shell.add_action("tools", "&Retrain the Analyzer", retrainer.retrain)
