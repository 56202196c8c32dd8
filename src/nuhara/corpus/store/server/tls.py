"""Requiring TLS and a verified certificate of any server that is not on this computer."""

import os
import sys
from collections.abc import Mapping
from ipaddress import ip_address
from itertools import zip_longest
from pathlib import Path
from typing import Any

VERIFIED = "verify-full"


def tls_parameters(given: Mapping[str, Any]) -> dict[str, str]:
    """What to add to libpq's parameters. Only the address can ask for less, never PGSSLMODE."""
    added = {}
    if not given.get("sslmode") and not _stays_on_this_computer(given):
        # libpq would try Kerberos's encryption first, whatever `sslmode` says.
        added = {"sslmode": VERIFIED, "gssencmode": given.get("gssencmode", "disable")}
    if {**given, **added}.get("sslmode") == VERIFIED and not _has_own_root(given):
        # `sslrootcert=system` finds no roots with the OpenSSL in psycopg's wheels.
        import certifi

        added["sslrootcert"] = certifi.where()
    return added


def _stays_on_this_computer(given: Mapping[str, Any]) -> bool:
    hosts, addresses = (_value(given, name).split(",") for name in ("host", "hostaddr"))
    targets = [address or host for host, address in zip_longest(hosts, addresses, fillvalue="")]
    # With no host named, a service file may name any. Over a Unix socket libpq ignores `sslmode`.
    return all(_is_loopback(each) if each else not _value(given, "service") for each in targets)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _has_own_root(given: Mapping[str, Any]) -> bool:
    folder = "AppData/Roaming/postgresql" if sys.platform == "win32" else ".postgresql"
    return bool(_value(given, "sslrootcert")) or (Path.home() / folder / "root.crt").exists()


def _value(given: Mapping[str, Any], name: str) -> str:
    return str(given.get(name, os.environ.get(f"PG{name.upper()}", "")))
