import os
from pathlib import Path

import pytest
from hypothesis import settings
from pytestqt.qtbot import QtBot

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # Off the screen, Qt finds no fonts there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"  # never the user's own

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A wait ends as soon as it is met, and pytest-qt's five seconds can pass on a busy machine.
for wait in (QtBot.waitUntil, QtBot.waitSignal, QtBot.waitActive, QtBot.waitExposed):
    wait.__kwdefaults__["timeout"] = 60_000

CORPORA = Path(os.environ.get("NUHARA_DATA", Path(__file__).parents[2] / "shared" / "data"))
CORPORA = CORPORA.resolve()  # On Windows, a test may move to another drive.


def _go_without(reason):
    """CI must have everything. Elsewhere the test is skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora."""
    if not (CORPORA / "peshitta-nt.tsv").exists():
        _go_without(f"corpus test: no corpora in {CORPORA} (set NUHARA_DATA to their folder)")
    return CORPORA


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres, find_programs

    if find_programs() is None:
        if os.name == "nt":
            pytest.skip("server test: there is no PostgreSQL for Windows on the PATH")
        _go_without("server test: PostgreSQL is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def encrypting_postgres(postgres):
    """A second server, with TLS, and the file of its certificate."""
    from tests.postgres import ELSEWHERE, Postgres

    with Postgres() as server:
        yield server, server.encrypt(ELSEWHERE)


@pytest.fixture(params=["sqlite", "postgresql"])
def new_location(request, tmp_path):
    """Where a project can be made, on each engine in turn."""
    if request.param == "sqlite":
        return tmp_path / "work.nuhara"
    server = request.getfixturevalue("postgres")
    return server.url(server.new_database())


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """Keep settings, projects and logs that tests make out of the user's own folders."""
    monkeypatch.setenv("NUHARA_HOME", str(tmp_path_factory.mktemp("home")))
