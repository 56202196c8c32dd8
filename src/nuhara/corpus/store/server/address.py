"""A server's address and the password for it, which goes into no file and no log."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from nuhara.errors import NuharaError

_KEYRING_SERVICE = "Nuhara"


def is_server_url(location: str | Path) -> bool:
    return str(location).startswith(("postgresql://", "postgres://"))


class ServerAddress(str):
    """Reads, prints and is saved as the URL alone. The password rides along in memory only."""

    password: str | None = None

    @classmethod
    def of(cls, location: str, password: str | None = None) -> Self:
        try:
            url = make_url(location)
        except (ArgumentError, ValueError):
            # The library's message would repeat the password.
            raise NuharaError(
                "The server's address is not of the form postgresql://NAME@HOST:PORT/DATABASE. "
                "Correct it and try again."
            ) from None
        bare = URL.create(url.drivername, url.username, None, url.host, url.port, url.database)
        bare = bare.set(query=url.query).difference_update_query(["password"])
        address = cls(bare.render_as_string())
        in_url = url.password or next(iter(url.normalized_query.get("password", ())), None)
        address.password = password or in_url or getattr(location, "password", None)
        return address

    def find_password(self) -> str | None:
        """With None, PostgreSQL's own ways apply: PGPASSWORD, a certificate, the system's user."""
        import keyring

        if self.password is None:
            with suppress(keyring.errors.KeyringError):
                self.password = keyring.get_password(_KEYRING_SERVICE, str(self))
        return self.password

    def remember_password(self) -> bool:
        """False where the system has no keyring, and the password must be typed each time."""
        import keyring

        try:
            keyring.set_password(_KEYRING_SERVICE, str(self), self.password or "")
        except keyring.errors.KeyringError:
            return False
        return True


def display_name(location: str | Path) -> str:
    """The location as messages and lists show it, which is never with a password."""
    return str(ServerAddress.of(str(location)) if is_server_url(location) else location)
