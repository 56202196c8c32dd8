import socket
import sys

from nuhara.corpus.store import engines
from nuhara.corpus.store.server.address import ServerAddress


def test_a_connection_gives_up_on_a_silent_server_within_seconds(postgres):
    option, limit = engines.UNACKNOWLEDGED_LIMITS[sys.platform]
    engine = engines.connect_to_server(ServerAddress.of(postgres.url(postgres.new_database())))
    with engine.connect() as db:
        fileno = db.connection.driver_connection.fileno()
        with socket.fromfd(fileno, socket.AF_INET, socket.SOCK_STREAM) as same:
            assert same.getsockopt(socket.IPPROTO_TCP, option) == limit
            assert same.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 1
        assert db.exec_driver_sql("SELECT 1").scalar() == 1
    engine.dispose()
    assert option == getattr(socket, "TCP_USER_TIMEOUT", option)
