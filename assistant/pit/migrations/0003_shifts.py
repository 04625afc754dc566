"""Shifts, the logbook, and acknowledgements that are journalled with their comments."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _extend_acknowledgements()
    op.add_column("requests", sa.Column("kind", sa.Text, nullable=False, server_default="ruling"))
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
        sa.Column("open", sa.Boolean, nullable=False),
    )
    op.create_index("logbook_by_time", "logbook", ["time"])
    op.create_index("logbook_by_table", "logbook", ["table_id", "topic", "time"])
    op.create_index("logbook_by_state", "logbook", ["open"])


def _extend_acknowledgements() -> None:
    """Those made so far are unsent, so their tables will journal them."""
    for name in "comment", "table_id":
        op.add_column("acknowledgements", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.add_column(
        "acknowledgements", sa.Column("sent", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE acknowledgements SET table_id = "
        "coalesce((SELECT table_id FROM alerts WHERE alerts.id = acknowledgements.alert), '')"
    )
    op.create_index("acknowledgements_unsent", "acknowledgements", ["sent", "table_id", "time"])
    op.create_index("acknowledgements_by_time", "acknowledgements", ["time"])
