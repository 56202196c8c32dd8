import pytest

from nuhara.corpus.store.store import Store
from tests.app.features.driver import WindowDriver
from tests.app.harness import PATIENCE


@pytest.fixture
def driver(qtbot, open_shell, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "nuhara.app.shell.current_analyzer.Analyzers.serve", lambda self, project: None
    )
    monkeypatch.setattr("getpass.getuser", lambda: "Mary")
    with Store.create(tmp_path / "work.nuhara") as store:
        shell = open_shell(store.location)
        qtbot.waitUntil(lambda: shell.has_project, timeout=PATIENCE)
        yield WindowDriver(qtbot, shell, store)
