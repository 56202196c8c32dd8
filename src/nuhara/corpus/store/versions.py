"""The format version of projects and studies, and the way from older ones to the current one."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from nuhara.corpus.store.server import permissions
from nuhara.errors import NuharaError

if TYPE_CHECKING:
    from alembic.config import Config

CURRENT = "2"
"""The newest revision in `migrations/`, stated here so that opening needs no Alembic."""


def alembic_config() -> "Config":
    from alembic.config import Config

    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def refuse_unknown(version: str, name: str) -> None:
    from alembic.script import ScriptDirectory

    revisions = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    if version not in {each.revision for each in revisions}:
        raise NuharaError(
            f"{name} was saved by a newer Nuhara (format {version}; this one reads up to "
            f"{CURRENT}), and was left as it is. Update Nuhara to open it."
        )


def upgrade(db: Connection) -> None:
    from alembic import command

    config = alembic_config()
    config.attributes["connection"] = db
    with permissions.renewed(db) if db.dialect.name == "postgresql" else nullcontext():
        command.upgrade(config, "head")
