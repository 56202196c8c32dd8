"""The manual's example provider, on this computer's loopback address."""

import threading
from contextlib import contextmanager

from docs import example_provider


class Watched(example_provider.Provider):
    """Records its calls. A function in `instead` replaces the method of that name."""

    def __init__(self):
        super().__init__()
        self.calls, self.instead = [], {}

    def _dispatch(self, method, arguments):
        self.calls.append((method, *arguments))
        return self.instead.get(method, getattr(self, method))(*arguments)


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    with server:
        yield f"http://127.0.0.1:{server.server_address[1]}/"
        server.shutdown()


@contextmanager
def served():
    remote = Watched()
    with running(example_provider.serve(remote, 0)) as remote.address:
        yield remote
