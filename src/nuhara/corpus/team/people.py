"""Who may work in a project on a server."""

from typing import Any

from sqlalchemy import Connection, text

from nuhara.corpus.records import LAYERS
from nuhara.corpus.store.assigned_ranges import list_assignments
from nuhara.corpus.store.progress_queries import list_authors
from nuhara.corpus.store.server import permissions
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.move_project import require_lead
from nuhara.errors import NuharaError

# PostgreSQL would cut a longer name short, and the role would no longer match its author.
_LONGEST_ROLE_BYTES = 63


def list_admitted(store: Store) -> list[str]:
    with store.read() as db:
        return [] if store.path else permissions.admitted_roles(db)


def list_people(store: Store) -> list[str]:
    roles = list_admitted(store)
    with store.read() as db:
        known = {
            *roles,
            *list_authors(db),
            *(assignment.person for assignment in list_assignments(db)),
        }
    return sorted(known - set(LAYERS), key=str.casefold)


def role_exists(store: Store, role: str) -> bool:
    with store.read() as db:
        return bool(db.scalar(text("SELECT 1 FROM pg_roles WHERE rolname = :role"), {"role": role}))


def admit_person(store: Store, role: str, password: str | None = None) -> None:
    """Let a database role annotate. One that does not exist is made, with the password."""
    _require_server(store)
    if role in (*LAYERS, "public", "") or len(role.encode()) > _LONGEST_ROLE_BYTES:
        raise NuharaError(f"{role!r} is reserved or too long for a name. Choose another.")
    is_new = not role_exists(store, role)
    if is_new and not password:
        raise NuharaError(f"The server has no role {role!r}. Give a password to create it.")
    with store.write() as db:
        if is_new:
            _create_role(db, role, password or "")
        permissions.admit(db, role)


def dismiss_person(store: Store, role: str) -> None:
    _require_server(store)
    with store.write() as db:
        if role not in (admitted := permissions.admitted_roles(db)):
            raise NuharaError(
                f"{role!r} is not an annotator of {store.name}. "
                f"They are: {', '.join(admitted) or 'none yet'}."
            )
        permissions.dismiss(db, role)


def _require_server(store: Store) -> None:
    if store.path:
        raise NuharaError(
            f"{store.name} is a file, and nobody signs in to a file. Send colleagues a copy, or "
            "move the project to a server."
        )
    require_lead(store, "say who works in it")


def _create_role(db: Connection, role: str, password: str) -> None:
    from psycopg import sql

    driver: Any = db.connection.driver_connection
    # Hashed here, so that the password reaches neither the wire nor the server's log.
    hashed = driver.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256")
    statement = sql.SQL("CREATE ROLE {} LOGIN PASSWORD {}").format(
        sql.Identifier(role), hashed.decode()
    )
    db.exec_driver_sql(statement.as_string(driver).replace("%", "%%"), ())
