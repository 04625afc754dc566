"""The pit database's tables as they are now. `migrations/` makes them, with their indexes.

Times are seconds since 1970, UTC. Money is in minor units.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    Row,
    Table,
    Text,
    TypeDecorator,
)

from assistant.bank.shift import Totals
from assistant.pit.figures import Figures

Record = Row[*tuple[Any, ...]]


class AnyText(TypeDecorator[str]):
    """PostgreSQL refuses NUL, and one odd character in a command's id must not block a feed for ever."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\x1b", "\x1b1").replace("\0", "\x1b0")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\x1b0", "\0").replace("\x1b1", "\x1b")


def _figures() -> list[Column[Any]]:
    return [Column(name, BigInteger) for name in Figures._fields]


metadata = MetaData()

# The record, as the tables sent it.

journals = Table(
    "journals",
    metadata,
    Column("uuid", Text, primary_key=True),
    Column("table_id", Text),
    Column("continues", Text),
    Column("first_seq", BigInteger),
    Column("head_seq", BigInteger),
    Column("head_hash", Text),
    Column("status", Text),  # JSON of what the table shows now; null once it is continued or given up.
    Column("seen", Double),  # By the database's clock.
    Column("problem", Text),
)

entries = Table(
    "entries",
    metadata,
    Column("journal", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("command", AnyText),
    Column("time", Text),
    Column("source", AnyText),
    Column("actor", AnyText),
    Column("version", Integer),
    Column("kind", Text),
    Column("round", BigInteger),
    Column("text", AnyText),  # With its hidden faces masked, while there is a seal.
    Column("picture", Text),
    Column("salt", Text),
    Column("previous", Text),
    Column("hash", Text),
    Column("seal", Text),  # Stands in for text, picture and salt while they are withheld.
)

# What supervisors did. The journals get acknowledgements and requests afterwards.

acknowledgements = Table(
    "acknowledgements",
    metadata,
    Column("alert", Text, primary_key=True),  # Or the id of a notice in the logbook.
    Column("table_id", Text),
    Column("comment", AnyText),
    Column("actor", AnyText),
    Column("time", Double),
    Column("sent", Boolean),  # Its table has been asked to journal it as it now stands.
)

kept_rounds = Table(
    "kept_rounds",
    metadata,
    Column("round_id", Text, primary_key=True),
    Column("actor", AnyText),
    Column("time", Double),
)

requests = Table(
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text),
    Column("table_id", Text),
    Column("round_id", Text),
    Column("number", BigInteger),
    Column("version", Text),
    Column("line", AnyText),
    Column("actor", AnyText),
    Column("time", Double),
    Column("state", Text),  # pending, done, outdated or refused
    Column("refusal", AnyText),
)

# In transit between machines.

pictures = Table(
    "pictures",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("table_id", Text),
    Column("round_id", Text),
    Column("asked", Double),
    Column("state", Text),  # wanted, here or gone
    Column("jpeg", LargeBinary),
)

accounts = Table(
    "accounts",
    metadata,
    Column("key", AnyText, primary_key=True),
    Column("changed", Double),
    Column("record", Text),
)

# Indexes over the entries, which `index.rebuild` can make again.

rounds = Table(
    "rounds",
    metadata,
    Column("id", Text, primary_key=True),  # The start of its first entry's hash.
    Column("journal", Text),  # The newest that has written on it.
    Column("number", BigInteger),
    Column("table_id", Text),
    Column("began", Double),
    Column("ended", Double),
    Column("status", Text),
    Column("version", Text),
    Column("version_seq", BigInteger),
    Column("ruled", Boolean),
    Column("doubted_since", Double),  # Set while the croupier has a doubt to answer, and the pit is not told.
    Column("dealer", AnyText),
    Column("shoe", BigInteger),
    Column("currency", Text),
    *_figures(),
)

alerts = Table(
    "alerts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("round_id", Text),
    Column("table_id", Text),
    Column("number", BigInteger),
    Column("began", Double),  # The round's, so that a search by alert is ordered by one index.
    Column("raised", Double),
    Column("kind", Text),
    Column("detail", JSON),
    Column("open", Boolean),
    Column(
        "ended", Text
    ),  # Why it no longer stands. It is then kept for its acknowledgement, and not rebuilt.
)

# By the quarter hour, on which every time zone's hours and every gaming day begin.
tallies = Table(
    "tallies",
    metadata,
    Column("quarter", BigInteger, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("dealer", AnyText, primary_key=True),
    Column("shoe", BigInteger, primary_key=True),
    Column("currency", Text, primary_key=True),
    *_figures(),
)

shifts = Table(
    "shifts",
    metadata,
    Column("id", Text, primary_key=True),  # The start of its first entry's hash.
    Column("journal", Text),  # The newest that has written on it.
    Column("number", BigInteger),
    Column("table_id", Text),
    Column("currency", Text),
    Column("began", Double),
    Column("ended", Double),  # Null while it is open.
    Column("until", Double),  # Its closing, or its table's next opening if that is sooner.
    Column("first_seq", BigInteger),
    Column("drop_counted", Boolean),
    *(Column(name, BigInteger) for name in Totals._fields),
    *_figures(),
)

# Entries of the kinds `logbook` and `event`, to be found by table and time.
logbook = Table(
    "logbook",
    metadata,
    Column("id", Text, primary_key=True),  # The start of its entry's hash.
    Column("table_id", Text),
    Column("time", Double),
    Column("topic", Text),  # A line's first word, or an event's `what`.
    Column("text", AnyText),
    Column("actor", AnyText),
    Column("open", Boolean),  # A notice: it stays on the floor until it is acknowledged.
)
