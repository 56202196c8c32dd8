"""A project as a child process has it open."""

import atexit
from functools import cache

from nuhara.corpus.store.store import Store


@cache
def child_store(location: str) -> Store:
    """Opened once, and closed when the process ends."""
    store = Store.open(location, kind=None)
    atexit.register(store.close)
    return store
