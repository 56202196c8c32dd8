"""Next Best, and the Planning view."""

from nuhara.app.features.annotate.hooks import WordAction, hooks_of
from nuhara.app.features.planning.next_best import NextBest
from nuhara.app.shell.shell import Building, Shell

_KEYS = "Ctrl+B"


def install(shell: Shell) -> None:
    next_best = NextBest(shell)

    def build() -> Building:
        import nuhara.analysis.planning.budget_forecast

        yield
        import nuhara.app.features.planning.audit_controller  # noqa: F401

        yield
        from nuhara.app.features.planning.controller import PlanningView

        yield
        return PlanningView(shell, next_best)

    shell.add_view("planning", build)
    shell.add_action("tools", "Open the Next &Best", next_best.go, _KEYS)
    hooks = hooks_of(shell)
    hooks.actions.append(WordAction("Next Best", lambda _: next_best.go(), _KEYS))
    hooks.on_built.append(next_best.attach)
