import pytest

from nuhara.corpus.store.store import Store
from tests.app.features.concordance.driver import Desk
from tests.app.harness import PATIENCE, open_shell  # noqa: F401


@pytest.fixture
def desk(qtbot, open_shell, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(
        "nuhara.app.shell.current_analyzer.Analyzers.serve", lambda self, project: None
    )
    monkeypatch.setattr("getpass.getuser", lambda: "Mary")
    with Store.create(tmp_path / "work.nuhara") as store:
        shell = open_shell(store.location)
        qtbot.waitUntil(lambda: shell.has_project, timeout=PATIENCE)
        yield Desk(qtbot, shell, store)
