"""Shifts, the logbook, and comments on acknowledgements."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("acknowledgements", sa.Column("comment", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "shifts",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("journal", "table_id", "currency")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("number", "fills", "credits", "cash")),
        *(sa.Column(name, sa.BigInteger) for name in ("opening", "drop", "closing", "tips", "win")),
        sa.Column("began", sa.Double, nullable=False),
        sa.Column("ended", sa.Double),
        sa.Column("drop_counted", sa.Boolean, nullable=False),
    )
    op.create_index("shifts_by_time", "shifts", ["began"])
    op.create_index("shifts_by_table", "shifts", ["table_id", "began"])
    op.create_table(
        "logbook",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("table_id", "topic", "text", "actor")),
        sa.Column("time", sa.Double, nullable=False),
    )
    op.create_index("logbook_by_time", "logbook", ["time"])
    op.create_index("logbook_by_table", "logbook", ["table_id", "topic", "time"])
