"""One XML-RPC call, which neither outlasts its time nor trusts its answer."""

import http.client
import ssl
import threading
import xmlrpc.client
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

import truststore
from defusedxml.xmlrpc import DefusedExpatParser

from nuhara.errors import NuharaError

LARGEST_ANSWER = 32_000_000
"""Bytes."""


class ProviderError(NuharaError):
    def __init__(self, address: str, what: str, cure: str = "Tell whoever runs it.") -> None:
        super().__init__(address, what, cure)

    def __str__(self) -> str:
        return "The provider at {} {}. {}".format(*self.args)


def check_address(address: str) -> str:
    try:
        parts = urlsplit(address.strip())
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    # Plain ASCII, so that the address which the user agrees to is the one that they read.
    if not is_usable or "@" in address or not address.isascii() or not address.isprintable():
        raise NuharaError(
            "A provider's address looks like http://localhost:8765/, with no name or password in "
            "it. Correct it and try again."
        )
    return address.strip()


def call(address: str, method: str, *arguments: Any, seconds: float) -> Any:
    outcome: Future[Any] = Future()

    def exchange() -> None:
        try:
            outcome.set_result(_exchange(address, method, arguments, seconds))
        except Exception as error:
            outcome.set_exception(error)

    # A socket's timeout starts again with every byte, so a trickle would never end.
    threading.Thread(target=exchange, daemon=True).start()
    try:
        return outcome.result(seconds)
    except ProviderError:
        raise
    except TimeoutError as error:
        raise ProviderError(address, f"gave no answer within {seconds:g} s") from error
    except xmlrpc.client.Fault as error:
        raise ProviderError(address, f"refused {method}: {str(error.faultString)[:200]}") from error
    except OSError as error:
        what = f"could not be reached ({error.strerror or error})"
        raise ProviderError(address, what, "Check that it is running.") from error
    except Exception as error:
        raise ProviderError(address, f"did not answer {method} in XML-RPC") from error


def _exchange(address: str, method: str, arguments: tuple[Any, ...], seconds: float) -> Any:
    parts = urlsplit(check_address(address))
    connection = http.client.HTTPConnection(parts.netloc, timeout=seconds)
    if parts.scheme == "https":
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        connection = http.client.HTTPSConnection(parts.netloc, timeout=seconds, context=trust)
    try:
        body = xmlrpc.client.dumps(arguments, method).encode()
        target = parts._replace(scheme="", netloc="", fragment="").geturl() or "/"
        connection.request(
            "POST", target, body, {"Content-Type": "text/xml", "User-Agent": "Nuhara"}
        )
        response = connection.getresponse()
        # That includes a redirection, which would lead to an address that nobody agreed to.
        if response.status != http.client.OK:
            raise ProviderError(
                address, f"answered with HTTP {response.status}", "Check its address."
            )
        content = response.read(LARGEST_ANSWER + 1)
    finally:
        connection.close()
    if len(content) > LARGEST_ANSWER:
        raise ProviderError(address, f"sent over {LARGEST_ANSWER // 10**6} MB in one answer")
    values = xmlrpc.client.Unmarshaller()
    parser = DefusedExpatParser(values)
    parser.feed(content)
    parser.close()
    (answer,) = values.close()
    return answer
