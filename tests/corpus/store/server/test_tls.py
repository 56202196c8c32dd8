import os
import shutil
from urllib.parse import urlencode

import certifi
import pytest

from nuhara.app.cli import main
from nuhara.corpus.store.errors import UnverifiedServerError
from nuhara.corpus.store.server.tls import tls_parameters
from nuhara.corpus.store.store import Store
from tests.postgres import ELSEWHERE, PASSWORD


@pytest.fixture(autouse=True)
def _no_own_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def address(server, name=ELSEWHERE, /, **query):
    query = urlencode({"port": server.port, **query}, doseq=True)
    return f"postgresql://lead:{PASSWORD}@{name}/postgres?{query}"


def is_encrypted(location):
    with Store(location) as store, store.read() as db:
        return db.connection.driver_connection.pgconn.ssl_in_use


@pytest.mark.parametrize(
    ("name", "query", "environment"),
    [
        (ELSEWHERE, {}, {}),
        (ELSEWHERE, {}, {"PGSSLMODE": "disable"}),
        ("localhost", {"host": ELSEWHERE}, {}),
        (f"127.0.0.1,{ELSEWHERE}", {}, {}),
        ("localhost", {"hostaddr": ELSEWHERE}, {}),
        ("localhost", {}, {"PGHOSTADDR": ELSEWHERE}),
        ("", {}, {"PGHOST": ELSEWHERE}),
    ],
)
def test_another_computer_must_encrypt(postgres, monkeypatch, name, query, environment):
    if "," in name:
        query = {"host": name, "port": f"{postgres.port},{postgres.port}"}
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    with pytest.raises(UnverifiedServerError, match=r"does not encrypt.*turn on TLS"):
        is_encrypted(address(postgres, "" if "," in name else name, **query))


def test_a_service_file_cannot_lead_to_another_computer_unverified(postgres, monkeypatch, tmp_path):
    (tmp_path / "services").write_text(f"[team]\nhost={ELSEWHERE}\n")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    with pytest.raises(UnverifiedServerError):
        is_encrypted(address(postgres, "", service="team"))


def test_this_computer_need_not_encrypt(postgres):
    assert not is_encrypted(address(postgres, "127.0.0.1"))
    assert not is_encrypted(address(postgres, "localhost"))
    assert not is_encrypted(address(postgres, ELSEWHERE, hostaddr="127.0.0.1"))
    if postgres.socket_folder:
        assert not is_encrypted(address(postgres, "", host=postgres.socket_folder))


@pytest.mark.parametrize("host", ["db.example.org", "localhost.example.org", "10.0.0.1", "::2"])
def test_other_names_and_numbers_are_verified(host):
    assert tls_parameters({"host": host})["sslmode"] == "verify-full"
    assert tls_parameters({"host": "::1"}) == {}


def test_the_address_may_ask_for_less(postgres, encrypting_postgres):
    assert not is_encrypted(address(postgres, sslmode="disable"))
    assert is_encrypted(address(encrypting_postgres[0], sslmode="require"))


@pytest.mark.parametrize("query", [{}, {"sslmode": "verify-full"}])
def test_the_public_roots_decide_by_default(encrypting_postgres, monkeypatch, query):
    server, certificate = encrypting_postgres
    with pytest.raises(UnverifiedServerError, match=r"authority.*sslrootcert=FILE"):
        is_encrypted(address(server, **query))
    monkeypatch.setattr(certifi, "where", lambda: str(certificate))
    assert is_encrypted(address(server, **query))


def test_a_users_own_root_is_trusted(encrypting_postgres, monkeypatch, tmp_path):
    server, certificate = encrypting_postgres
    assert is_encrypted(address(server, sslrootcert=certificate))
    with monkeypatch.context() as patch:
        patch.setenv("PGSSLROOTCERT", str(certificate))
        assert is_encrypted(address(server))
    if os.name != "nt":
        (tmp_path / ".postgresql").mkdir()
        shutil.copy(certificate, tmp_path / ".postgresql" / "root.crt")
        assert is_encrypted(address(server))


def test_the_command_says_what_is_wrong_with_a_certificate(encrypting_postgres, tmp_path, capsys):
    server, certificate = encrypting_postgres
    (tmp_path / "letter.crt").write_text("Dear colleague")
    for location, cause in (
        (address(server, "127.0.1", sslrootcert=certificate), "is for another name"),
        (address(server, "", hostaddr=ELSEWHERE, sslrootcert=certificate), "the server's name"),
        (address(server, sslrootcert=tmp_path / "absent.crt"), "could not be read"),
        (address(server, sslrootcert=tmp_path / "letter.crt"), "could not be read"),
    ):
        assert main(["project", "check", location]) == 1
        message = capsys.readouterr().err
        assert cause in message
        assert PASSWORD not in message
