"""The Analysis view."""

from nuhara.app.shell.shell import Building, Shell


def install(shell: Shell) -> None:
    def build() -> Building:
        from nuhara.app.features.analysis.controller import AnalysisController

        yield
        return AnalysisController(shell).view

    shell.add_view("analysis", build)
