"""The pit's database, SQLite or PostgreSQL, which may be out of reach at any moment."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, ProgrammingError

from assistant.config import Config
from assistant.errors import BadInput
from assistant.redaction import without_passwords
from assistant.store.database import damage_in, migrate, open_sqlite

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

_REVISIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x0DEA1E12  # Any number, so long as every machine uses the same.

# A cable that is pulled sends no reset, so each side must give up on the other by itself.
_PATIENCE = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
    "options": "-c idle_in_transaction_session_timeout=30000",
}

_REMEDY = "Stop the service, move pit.sqlite* away and start again: the pit is rebuilt from the journals."


class Unreachable(BadInput):
    """The database cannot be used just now."""


class Damaged(Unreachable):
    """`pit.sqlite` is damaged, and will not come back by itself."""


class Database:
    """Connects, and brings the schema up to date, on first use: making one never waits."""

    def __init__(self, config: Config) -> None:
        self.shared = config.database is not None
        self._path = config.data / "pit.sqlite"
        self.name = without_passwords(config.database or str(self._path))
        self._engine = (
            _postgres(config.database) if config.database else open_sqlite(self._path, durable=False)
        )
        # A transaction round a read costs two more round trips, and its rollback the prepared statements.
        self._reader = (
            self._engine.execution_options(isolation_level="AUTOCOMMIT") if self.shared else self._engine
        )
        self.damage = ""  # Kept once found, since only some queries may meet it.
        self._migrated = False
        self._migrating = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._connected(self._reader) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction."""
        with self._connected(self._engine) as connection, connection.begin():
            if not self.shared:
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # So that what is read first stays true.
            yield connection

    @contextmanager
    def _connected(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        try:
            self._migrate()
            with engine.connect() as connection:
                yield connection
        except (DBAPIError, sa.exc.TimeoutError) as error:
            if isinstance(error, ProgrammingError):  # An empty database may have taken its place.
                self._migrated = False
            if cause := damage_in(error):
                self.damage = self.damage or f"{self.name} is damaged ({cause}). {_REMEDY}"
                raise Damaged(self.damage) from None
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise Unreachable(f"{self.name}: {without_passwords(cause)}") from None

    def _migrate(self) -> None:
        if self._migrated:
            return
        with self._migrating, self._engine.connect() as guard:
            guard.detach()  # Or the pool would keep a second connection for every machine on the floor.
            if self.shared:
                guard.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            try:
                migrate(self._engine, _REVISIONS)
            except BadInput as error:
                raise Unreachable(f"{self.name}: {error}") from None
            self._migrated = True


def _postgres(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address).set(drivername="postgresql+psycopg")
        patience = {name: value for name, value in _PATIENCE.items() if name not in url.query}
        return sa.create_engine(url, connect_args=patience, pool_size=3, pool_timeout=5)
    except ImportError:
        raise BadInput("PostgreSQL needs its driver: pip install 'psycopg[binary]'") from None
    except (ArgumentError, ValueError):
        raise BadInput("database: write an address such as postgresql://user:password@host/name") from None


def insert(connection: sa.Connection, table: sa.Table) -> "sqlite.Insert | postgresql.Insert":
    """An INSERT that can say what to do on conflict."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # Slow to import, and most services never need it.

    return postgresql.insert(table)


def now(connection: sa.Connection) -> sa.ColumnElement[float]:
    """The database's clock: the one that all machines share, whatever their own say."""
    if connection.dialect.name == "sqlite":
        return sa.literal_column("((julianday('now') - 2440587.5) * 86400)", sa.Double)
    return sa.literal_column("date_part('epoch', clock_timestamp())", sa.Double)
