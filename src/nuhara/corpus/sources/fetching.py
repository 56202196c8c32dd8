"""Fetching from a publisher, with the system's certificates and proxies, and with patience."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any

import requests
import truststore
import urllib3
from requests.adapters import HTTPAdapter

from nuhara.errors import NuharaError

_PATIENCE_SECONDS = 30
_LONGEST_WAIT_SECONDS = 120
_CURE = "try again, which keeps the files that have arrived, or take the corpora from a folder"


class NotFoundError(NuharaError):
    """The server answers, but does not give that file."""


class _Retry(urllib3.Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        if (seconds := super().parse_retry_after(retry_after)) > _LONGEST_WAIT_SECONDS:
            raise NuharaError(
                "The server has had too many requests, and asks for a pause of "
                f"{ceil(seconds / 60)} minutes. After that, {_CURE}."
            )
        return seconds


class _SystemTrust(HTTPAdapter):
    """Python on a Mac has no certificates, and a university may have its own."""

    def __init__(self, retries: urllib3.Retry) -> None:
        self._context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        super().__init__(max_retries=retries)

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        return host, {**pool, "ssl_context": self._context}


def new_session() -> requests.Session:
    """A busy server is asked again when its `Retry-After` says, or else at growing intervals."""
    busy = (429, 500, 502, 503, 504)
    retries = _Retry(
        connect=1,
        read=1,
        other=0,
        status=5,
        status_forcelist=busy,
        backoff_factor=2,
        raise_on_status=False,
    )
    session = requests.Session()
    session.headers["User-Agent"] = "Nuhara"
    for scheme in ("http://", "https://"):
        session.mount(scheme, _SystemTrust(retries))
    return session


@contextmanager
def opened(session: requests.Session, url: str) -> Iterator[Any]:
    """The content, as a stream."""
    try:
        with session.get(url, stream=True, timeout=_PATIENCE_SECONDS) as response:
            if not response.ok:
                kind = NotFoundError if response.status_code in (400, 403, 404) else NuharaError
                raise kind(
                    f"{url} could not be downloaded: the server says {response.status_code} "
                    f"{response.reason}. Wait a while and {_CURE}."
                )
            response.raw.decode_content = True
            yield response.raw
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise NuharaError(
            f"{url} could not be downloaded: {_first_cause(error)}. "
            f"Check the connection and {_CURE}."
        ) from error


def _first_cause(error: BaseException) -> BaseException:
    """The libraries wrap it in words that only their programmers need."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return error
