"""Putting the Concordance view together."""

from nuhara.app.features.concordance.consistency_report import Checking
from nuhara.app.features.concordance.controller import Searching
from nuhara.app.shell.shell import Shell
from nuhara.ui.concordance.view import ConcordanceView


def build_view(shell: Shell) -> ConcordanceView:
    view = ConcordanceView(shell.store.scheme)
    Searching(shell, view.search)
    Checking(shell, view.consistency)
    return view
