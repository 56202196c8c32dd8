"""The second format. On a server, `versions.upgrade` also installs its rules."""

from alembic import op
from sqlalchemy import BigInteger, Column

from nuhara.corpus.store.tables import Id

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "revisions",
        Column("copy_id", Id, primary_key=True, autoincrement=False),
        Column("writes", BigInteger, nullable=False),
    )
