"""Rounds in doubt, and alerts that stay on record after their cause has gone."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table in "rounds", "tallies":
        op.add_column(table, sa.Column("in_doubt", sa.BigInteger, nullable=False, server_default="0"))
    op.drop_column("rounds", "shown")
    op.add_column("rounds", sa.Column("doubted_since", sa.Double))
    waiting = sa.text("doubted_since IS NOT NULL")
    op.create_index(
        "rounds_doubted", "rounds", ["doubted_since"], sqlite_where=waiting, postgresql_where=waiting
    )
    op.add_column("alerts", sa.Column("ended", sa.Text))
