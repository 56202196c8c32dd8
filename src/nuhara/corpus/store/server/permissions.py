"""What PostgreSQL itself lets each annotator read and write, whatever program they use.

The lead is the role that owns the tables, or a member of it, and these rules do not bind it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table, text

from nuhara.corpus.store.journal import GestureKind
from nuhara.corpus.store.server import blind_texts, journal_triggers
from nuhara.corpus.store.tables import metadata
from nuhara.errors import NuharaError

_OWN = "author = current_user"
_PRIVATE = ("events", "undo_steps", "models")

_READ, _APPEND, _WRITE = "SELECT", "SELECT, INSERT", "SELECT, INSERT, UPDATE, DELETE"
# The tables that annotators write without a history, or not at all. All others need one.
_UNJOURNALED = {
    **dict.fromkeys(("assignments", "overruled", "alembic_version"), _READ),
    **dict.fromkeys(("gestures", "changes", "events", "analyses", "sources"), _APPEND),
    **dict.fromkeys(("suggestions", "stamps", "undo_steps", "models", "settings"), _WRITE),
    "text_sizes": "SELECT, INSERT, UPDATE (words)",
}
_NEW_ROWS = {
    "text_sizes": "words = (SELECT count(*) FROM words WHERE text_id = text_sizes.text_id)",
    # The other kinds belong to merging, which may withdraw a gesture of its own.
    "gestures": f"{_OWN} AND kind IN ('{GestureKind.EDIT}', '{GestureKind.UNDO}')",
}


def install_rules(db: Connection) -> None:
    schema = _schema(db)
    journaled = [table for table in metadata.sorted_tables if _needs_history(table)]
    for statement in journal_triggers.statements(schema, journaled):
        db.exec_driver_sql(statement)
    db.exec_driver_sql(blind_texts.support(schema))
    for table in metadata.sorted_tables:
        read, own = _may_read(table), _OWN if "author" in table.c else "true"
        write = _NEW_ROWS.get(table.name, own)
        if (read, write) != ("true", "true"):
            name = f'"{table.name}"'
            db.exec_driver_sql(
                f"""ALTER TABLE {name} ENABLE ROW LEVEL SECURITY;
                CREATE POLICY reads ON {name} FOR SELECT USING ({read});
                CREATE POLICY adds ON {name} FOR INSERT WITH CHECK ({write});
                CREATE POLICY alters ON {name} FOR UPDATE USING ({own}) WITH CHECK ({write});
                CREATE POLICY removes ON {name} FOR DELETE USING ({own})"""
            )


@contextmanager
def renewed(db: Connection) -> Iterator[None]:
    """Around a migration: the old format's rules go, and the same people get the new one's."""
    if bound_role(db):
        raise NuharaError(
            f"The project “{db.engine.url.database}” on the server was made by an older Nuhara, "
            "and only its lead can bring it up to date. Nothing was changed. Ask the lead to "
            "update Nuhara and open the project once, and then try again."
        )
    # What is made now must belong to the tables' owner, and not to one member of that role.
    owner = "SELECT pg_get_userbyid(relowner) FROM pg_class WHERE oid = 'annotations'::regclass"
    _execute(db, "SET LOCAL ROLE", str(db.scalar(text(owner))))
    db.exec_driver_sql("LOCK TABLE alembic_version")
    roles = admitted_roles(db)
    _remove_rules(db)
    yield
    install_rules(db)
    for role in roles:
        dismiss(db, role)
        admit(db, role)


def _remove_rules(db: Connection) -> None:
    for table in metadata.sorted_tables:
        for policy in ("reads", "adds", "alters", "removes"):
            db.exec_driver_sql(f'DROP POLICY IF EXISTS {policy} ON "{table.name}"')
        db.exec_driver_sql(f'ALTER TABLE IF EXISTS "{table.name}" DISABLE ROW LEVEL SECURITY')
    functions = ", ".join((*blind_texts.FUNCTIONS, *journal_triggers.FUNCTIONS))
    db.exec_driver_sql(f"DROP FUNCTION IF EXISTS {functions} CASCADE")
    db.exec_driver_sql(f"DROP TABLE IF EXISTS {journal_triggers.TABLE}")


def admit(db: Connection, role: str) -> None:
    """Let an existing role annotate."""
    _execute(db, f"GRANT USAGE ON SCHEMA {_schema(db)} TO", role)
    for table in metadata.sorted_tables:
        _execute(db, f'GRANT {_rights(table)} ON "{table.name}" TO', role)


def dismiss(db: Connection, role: str) -> None:
    """Their work stays."""
    for table in metadata.sorted_tables:
        _execute(db, f'REVOKE ALL ON "{table.name}" FROM', role)


def admitted_roles(db: Connection) -> list[str]:
    query = """SELECT pg_get_userbyid(grantee) FROM pg_class, aclexplode(relacl)
        WHERE oid = 'annotations'::regclass AND privilege_type = 'INSERT' AND grantee <> relowner"""
    return sorted(db.scalars(text(query)))


def bound_role(db: Connection) -> str | None:
    """The signed-in role, unless it is the lead's."""
    role: str | None = db.scalar(text(f"SELECT current_user WHERE {journal_triggers.IS_ANNOTATOR}"))
    return role


def _needs_history(table: Table) -> bool:
    return table.name not in _UNJOURNALED and not table.info.get("derived")


def _rights(table: Table) -> str:
    if table.name == "texts":
        # Without its row a text would count as new, and its words could be added to unrecorded.
        return "SELECT, INSERT, UPDATE"
    return _WRITE if _needs_history(table) else _UNJOURNALED.get(table.name, _READ)


def _may_read(table: Table) -> str:
    if table.name == "settings":
        return f"author = '' OR {_OWN}"
    return _OWN if table.name in _PRIVATE else blind_texts.may_see(table)


def _schema(db: Connection) -> str:
    return str(db.scalar(text("SELECT quote_ident(current_schema())")))


def _execute(db: Connection, statement: str, role: str) -> None:
    # Quoting for the driver doubles per cent signs, which it halves only given parameters.
    db.exec_driver_sql(f"{statement} {db.dialect.identifier_preparer.quote_identifier(role)}", ())
