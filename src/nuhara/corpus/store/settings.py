"""Named values kept in a project. Only those set by a gesture have a history."""

import json
from typing import Any

from sqlalchemy import Connection, select

from nuhara.corpus.store.rows import Row, upsert
from nuhara.corpus.store.tables.history import settings

PROVIDER_ADDRESS = "provider.address"
COPY_FOR = "copy.for"
"""Whom a copy was made for, and under a user's name, the name that they chose to use in it."""
LEAD_ONLY = "(lead only)"
"""As a setting's author, it keeps the setting from annotators on a server and from their copies."""


def get_setting(db: Connection, name: str, author: str = "", default: Any = None) -> Any:
    value = db.scalar(
        select(settings.c.value).where(settings.c.author == author, settings.c.name == name)
    )
    return default if value is None else json.loads(value)


def set_setting(db: Connection, name: str, value: object, author: str = "") -> None:
    upsert(db, settings, [setting_row(name, value, author)])


def setting_row(name: str, value: object, author: str = "") -> Row:
    return {"author": author, "name": name, "value": json.dumps(value)}
