import pickle
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from nuhara.corpus.providers.provider import Provider
from nuhara.corpus.providers.xml_rpc import ProviderError, check_address
from nuhara.errors import NuharaError
from nuhara.morph.analyzer import Query
from nuhara.morph.scheme_file import find_scheme
from tests.corpus.providers.fake_provider import running, served

POS = find_scheme("english-pos")


@pytest.fixture
def remote():
    with served() as remote:
        yield remote


def tags(remote, text, constraints=(), seconds=20):
    (rankings,) = Provider(remote.address, POS, seconds).analyse([Query(text.split(), constraints)])
    return [ranking[0].analysis["pos"] for ranking in rankings]


def test_suggestions_follow_a_constraint(remote):
    assert tags(remote, "They <answer>") == ["NN", "NN"]
    assert tags(remote, "They <answer>", [{"pos": "PRP"}, {}]) == ["PRP", "VBP"]


def test_a_provider_that_ignores_a_choice_does_not_undo_it(remote):
    remote.instead["analyse"] = lambda *_: [[[{"values": {"pos": "NN"}, "probability": 1}]]]
    assert tags(remote, "They", [{"pos": "PRP"}]) == ["PRP"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("yes", "one entry for each sentence"),
        ([[]], "one entry for each word"),
        ([[["NN"]]], "structs with values"),
        ([[[{"values": {"pos": "NOUN"}, "probability": 1}]]], "not pos = 'NOUN'"),
        ([[[{"values": {"tag": "NN"}, "probability": 1}]]], "not tag = 'NN'"),
        ([[[{"values": {"pos": "NN"}, "probability": 7}]]], "probability from 0 to 1"),
        (None, "refused analyse"),
    ],
)
def test_a_wrong_answer_is_named(remote, answer, message):
    remote.instead["analyse"] = lambda *_: answer
    with pytest.raises(ProviderError, match=message) as raised:
        tags(remote, "They")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_slow_provider_is_given_up_on(remote):
    release = threading.Event()
    remote.instead["analyse"] = lambda *_: release.wait(30)
    with pytest.raises(ProviderError, match=r"no answer within 0\.2 s"):
        tags(remote, "They", seconds=0.2)
    release.set()


def test_a_dead_provider_and_one_for_another_task():
    with served() as remote, pytest.raises(ProviderError, match="serves 'english-pos'"):
        Provider(remote.address, find_scheme("sentiment"), 20).greet()
    with pytest.raises(ProviderError, match="could not be reached"):
        tags(remote, "They")


ENTITY = b"""<!DOCTYPE m [<!ENTITY e "x">]><methodResponse><params><param><value>&e;</value></param>
</params></methodResponse>"""


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (200, b"<html>Hello</html>", "in XML-RPC"),
        (200, ENTITY, "in XML-RPC"),
        (307, b"", "HTTP 307"),
    ],
)
def test_a_server_that_is_no_provider(remote, status, body, message):
    agents = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            agents.append(self.headers["User-Agent"])
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.send_header("Location", remote.address)
            self.end_headers()
            self.wfile.write(body)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    with running(server) as address, pytest.raises(ProviderError, match=message):
        Provider(address, POS, 20).greet()
    assert remote.calls == []
    assert agents == ["Nuhara"]


@pytest.mark.parametrize("address", ["localhost:8765", "ftp://localhost", "http://me:pw@localhost"])
def test_an_unusable_address_is_refused(address):
    with pytest.raises(NuharaError, match="looks like"):
        check_address(address)
