"""The pit's copy of the journals, what supervisors did, and the indexes over both."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_FIGURES = (
    "rounds unsettled boxes cards staked confirmed house unknown_stakes "
    "dealing_errors reader_errors keypad_errors open_errors timed seconds usual_seconds"
)


def _columns(names: str, kind: Any, *, key: bool = False, null: bool = False) -> list[sa.Column[Any]]:
    return [
        sa.Column(name, kind, primary_key=key, nullable=null, autoincrement=False) for name in names.split()
    ]


def _index(table: str, name: str, columns: str, where: str | None = None, *, unique: bool = False) -> None:
    only = None if where is None else sa.text(where)
    op.create_index(
        f"{table}_{name}", table, columns.split(), unique=unique, sqlite_where=only, postgresql_where=only
    )


def upgrade() -> None:
    _create_record()
    _create_supervision()
    _create_transit()
    _create_indexes()


def _create_record() -> None:
    op.create_table(
        "journals",
        *_columns("uuid", sa.Text, key=True),
        *_columns("table_id head_hash", sa.Text),
        *_columns("first_seq head_seq", sa.BigInteger),
        *_columns("continues status problem", sa.Text, null=True),
        *_columns("seen", sa.Double, null=True),
    )
    op.create_table(
        "entries",
        *_columns("journal", sa.Text, key=True),
        *_columns("seq", sa.BigInteger, key=True),
        *_columns("round", sa.BigInteger),
        *_columns("version", sa.Integer),
        *_columns("command time source actor kind text picture salt previous hash", sa.Text),
        *_columns("seal", sa.Text, null=True),
    )
    _index("entries", "by_round", "journal round seq")
    _index("entries", "sealed", "journal kind seq", "seal IS NOT NULL")


def _create_supervision() -> None:
    for table, key in ("acknowledgements", "alert"), ("kept_rounds", "round_id"):
        op.create_table(
            table,
            *_columns(key, sa.Text, key=True),
            *_columns("actor", sa.Text),
            *_columns("time", sa.Double),
        )
    op.create_table(
        "requests",
        *_columns("id", sa.Text, key=True),
        *_columns("table_id round_id version line actor state refusal", sa.Text),
        *_columns("number", sa.BigInteger),
        *_columns("time", sa.Double),
    )
    _index("requests", "by_state", "state")
    _index("requests", "by_round", "round_id")


def _create_transit() -> None:
    op.create_table(
        "pictures",
        *_columns("digest", sa.Text, key=True),
        *_columns("table_id round_id state", sa.Text),
        *_columns("asked", sa.Double),
        *_columns("jpeg", sa.LargeBinary, null=True),
    )
    _index("pictures", "by_state", "state table_id")
    op.create_table(
        "accounts",
        *_columns("key", sa.Text, key=True),
        *_columns("changed", sa.Double),
        *_columns("record", sa.Text),
    )


def _create_indexes() -> None:
    op.create_table(
        "rounds",
        *_columns("id", sa.Text, key=True),
        *_columns("journal table_id status version dealer currency", sa.Text),
        *_columns(f"number version_seq shoe {_FIGURES}", sa.BigInteger),
        *_columns("began", sa.Double),
        *_columns("ended", sa.Double, null=True),
        *_columns("ruled", sa.Boolean),
        *_columns("shown", sa.JSON, null=True),
    )
    _index("rounds", "by_number", "number journal", unique=True)
    _index("rounds", "by_time", "began")
    _index("rounds", "by_table", "table_id began")
    _index("rounds", "by_dealer", "dealer began table_id")
    op.create_table(
        "alerts",
        *_columns("id", sa.Text, key=True),
        *_columns("round_id table_id kind", sa.Text),
        *_columns("number", sa.BigInteger),
        *_columns("began raised", sa.Double),
        *_columns("detail", sa.JSON),
        *_columns("open", sa.Boolean),
    )
    _index("alerts", "by_round", "round_id")
    _index("alerts", "by_time", "began")
    _index("alerts", "by_kind", "kind began")
    _index("alerts", "by_state", "open raised")
    op.create_table(
        "tallies",
        *_columns("quarter", sa.BigInteger, key=True),
        *_columns("table_id dealer", sa.Text, key=True),
        *_columns("shoe", sa.BigInteger, key=True),
        *_columns("currency", sa.Text, key=True),
        *_columns(_FIGURES, sa.BigInteger),
    )
