"""Accounts, and the tokens issued to people, programs and screens (the table `passes`)."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("changed", sa.Float, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text),
        sa.Column("password_hash", sa.Text),
        sa.Column("pin_hash", sa.Text),
        sa.Column("tables", sa.JSON, nullable=False),
    )
    op.create_table(
        "passes",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("account", sa.Text),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("supervisor", sa.Boolean, nullable=False),
        sa.Column("table", sa.Text),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("read_only", sa.Boolean, nullable=False),
        sa.Column("expires", sa.Float, nullable=False),
    )
