"""The figures of each shift's rounds, and unfinished rounds told apart from void ones."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_FIGURES = (
    "rounds unsettled boxes cards staked confirmed house unknown_stakes dealing_errors reader_errors "
    "keypad_errors open_errors timed seconds usual_seconds in_doubt unfinished"
)


def upgrade() -> None:
    for table, names in (
        ("rounds", "unfinished"),
        ("tallies", "unfinished"),
        ("shifts", f"first_seq {_FIGURES}"),
    ):
        for name in names.split():
            op.add_column(table, sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.execute("UPDATE rounds SET unfinished = 1 WHERE status = 'incomplete'")
    op.execute(
        """UPDATE tallies SET unfinished = (
            SELECT coalesce(sum(r.unfinished), 0) FROM rounds AS r
            WHERE (r.table_id, r.dealer, r.shoe, r.currency)
                = (tallies.table_id, tallies.dealer, tallies.shoe, tallies.currency)
            AND r.began >= 900 * tallies.quarter AND r.began < 900 * (tallies.quarter + 1)
        ) WHERE unsettled > 0"""
    )
    op.add_column("shifts", sa.Column("until", sa.Double))
    op.execute("UPDATE shifts SET until = ended")
    running = sa.text("until IS NULL")
    op.create_index("shifts_running", "shifts", ["table_id"], sqlite_where=running, postgresql_where=running)
