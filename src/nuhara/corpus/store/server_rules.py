"""What PostgreSQL itself lets each annotator read and write, whatever program they use.

The lead is the role that owns the tables, or a member of it, and these rules do not bind it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table, text

from nuhara.corpus.store.tables import metadata
from nuhara.errors import NuharaError

_OWN = "author = current_user"
_LEAD_ONLY = ("assignments", "alembic_version", "revisions")
_APPEND_ONLY = ("gestures", "changes", "events", "analyses", "sources")

_SUPPORT = """
CREATE FUNCTION is_blind(word bigint) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = {schema}, pg_temp AS $$
    SELECT EXISTS (
        SELECT FROM assignments WHERE blind AND text_id IN (
            SELECT text_id FROM words WHERE id = word
            UNION ALL SELECT text_id FROM annotations WHERE word_id = word))
$$;

-- A suggestion that follows one person's corrections would show them to the next.
CREATE FUNCTION keep_blind_suggestion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN row_security_active('annotations') AND is_blind(NEW.word_id)
        THEN NULL ELSE NEW END;
END $$;
CREATE TRIGGER keep_blind BEFORE INSERT OR UPDATE ON suggestions
FOR EACH ROW EXECUTE FUNCTION keep_blind_suggestion();

-- For the rule on reading analyses.
CREATE INDEX IF NOT EXISTS suggestions_analysis_id_idx ON suggestions (analysis_id);
CREATE INDEX IF NOT EXISTS annotations_analysis_id_idx ON annotations (analysis_id);
CREATE INDEX IF NOT EXISTS annotations_shown_id_idx ON annotations (shown_id);
"""

_NOTHING_BLIND = "NOT EXISTS (SELECT FROM assignments WHERE blind)"
_READS = {
    "events": _OWN,
    "undo_steps": _OWN,
    "models": _OWN,
    "settings": f"author = '' OR {_OWN}",
    "changes": f"""{_NOTHING_BLIND} OR NOT is_blind(word_id)
        OR coalesce(coalesce(after, before)::jsonb ->> 'author', current_user) = current_user""",
    # An analysis spells out its word, so that it exists at all would give a choice away.
    "analyses": f"""{_NOTHING_BLIND}
        OR EXISTS (SELECT FROM suggestions WHERE analysis_id = analyses.id)
        OR EXISTS (SELECT FROM annotations WHERE analysis_id = analyses.id)
        OR EXISTS (SELECT FROM annotations WHERE shown_id = analyses.id)""",
}
_WRITES = {
    # A merge replays the journal, so a forged entry would be as bad as a forged row.
    "changes": f"""EXISTS (SELECT FROM gestures WHERE id = gesture_id AND {_OWN})
        AND table_name NOT IN ('assignments', 'alembic_version', 'changes', 'gestures')
        AND coalesce(before::jsonb ->> 'author', current_user) = current_user
        AND coalesce(after::jsonb ->> 'author', current_user) = current_user""",
}


def install_rules(db: Connection) -> None:
    db.exec_driver_sql(_SUPPORT.format(schema=_schema(db)))
    for table in metadata.sorted_tables:
        read = _READS.get(table.name) or _usual_read(table)
        write = _WRITES.get(table.name) or (_OWN if "author" in table.c else "true")
        if (read, write) != ("true", "true"):
            name = f'"{table.name}"'
            db.exec_driver_sql(
                f"""ALTER TABLE {name} ENABLE ROW LEVEL SECURITY;
                CREATE POLICY reads ON {name} FOR SELECT USING ({read});
                CREATE POLICY adds ON {name} FOR INSERT WITH CHECK ({write});
                CREATE POLICY alters ON {name} FOR UPDATE USING ({write});
                CREATE POLICY removes ON {name} FOR DELETE USING ({write})"""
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
    db.exec_driver_sql("DROP FUNCTION IF EXISTS is_blind, keep_blind_suggestion CASCADE")


def admit(db: Connection, role: str) -> None:
    """Let an existing role annotate."""
    _execute(db, f"GRANT USAGE ON SCHEMA {_schema(db)} TO", role)
    for table in metadata.sorted_tables:
        rights = "SELECT"
        if table.name not in _LEAD_ONLY:
            rights += ", INSERT" if table.name in _APPEND_ONLY else ", INSERT, UPDATE, DELETE"
        _execute(db, f'GRANT {rights} ON "{table.name}" TO', role)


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
    role: str | None = db.scalar(
        text("SELECT current_user WHERE row_security_active('annotations')")
    )
    return role


def _usual_read(table: Table) -> str:
    if "author" in table.c and "word" in table.info:
        return f"{_OWN} OR {_NOTHING_BLIND} OR NOT is_blind({table.info['word']})"
    return "true"


def _schema(db: Connection) -> str:
    return str(db.scalar(text("SELECT quote_ident(current_schema())")))


def _execute(db: Connection, statement: str, role: str) -> None:
    # Quoting for the driver doubles per cent signs, which it halves only given parameters.
    db.exec_driver_sql(f"{statement} {db.dialect.identifier_preparer.quote_identifier(role)}", ())
