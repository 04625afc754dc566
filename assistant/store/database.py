"""Opening a database and bringing its schema up to date."""

import sqlite3
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import StaticPool

from assistant.errors import BadInput

_ENVIRONMENT = Path(__file__).with_name("migrating")  # Holds the env.py that Alembic runs.
_migrating = threading.Lock()  # Alembic's `op` and `context` are each one object for the whole process.


def open_sqlite(path: Path | None, *, readonly: bool = False, durable: bool = True) -> Engine:
    """A database in WAL mode, or in memory with no `path`. A durable one is flushed at every commit."""
    if path is None:
        return create_engine("sqlite://", creator=_scratch, poolclass=StaticPool)
    if not readonly:
        path.parent.mkdir(parents=True, exist_ok=True)
    query = {"uri": "true", "mode": "ro" if readonly else "rwc"}
    url = URL.create("sqlite", database=path.resolve().as_uri(), query=query)
    engine = create_engine(url, connect_args={"timeout": 30})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        if not readonly:
            connection.execute("PRAGMA journal_mode=WAL")
            connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")

    return engine


def empty_the_log(engine: Engine) -> None:
    """Moves the write-ahead log into the main file. SQLite does not if the last to close it only reads."""
    with suppress(DBAPIError), engine.connect() as connection:  # On a full disk the log stays, and is whole.
        connection.exec_driver_sql("PRAGMA busy_timeout=1000")
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def damage_in(error: BaseException | None) -> str | None:
    """SQLite's words, if it blames the file itself and not a lock or the disk."""
    if not isinstance(error, DBAPIError):
        return None
    cause = str(error.orig).partition(" with text ")[0]  # The rest quotes a row, which may hold a hash.
    is_corrupt = getattr(error.orig, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    was_overwritten = cause.startswith(("no such table", "Could not decode"))
    return cause if is_corrupt or was_overwritten else None


def _scratch() -> sqlite3.Connection:
    # With no name, SQLite spills a database that outgrows its cache to a file that it later removes.
    connection = sqlite3.connect("", check_same_thread=False)
    connection.execute("PRAGMA page_size=32768")
    connection.execute("PRAGMA journal_mode=MEMORY")
    return connection


def migrate(engine: Engine, revisions: Path) -> None:
    """Applies, all or none, the Alembic revision files in the folder `revisions` that are still due."""
    if _is_current(engine, revisions):
        return
    # Slow to import, and most starts have nothing to apply.
    from alembic.command import upgrade
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    for option, folder in {"script_location": _ENVIRONMENT, "version_locations": revisions}.items():
        config.set_main_option(option, str(folder).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")  # By default, a space would split a folder's name.
    with _migrating, engine.begin() as connection:
        _include_ddl_in_transaction(connection)
        config.attributes["connection"] = connection
        try:
            upgrade(config, "head")
        except CommandError:
            raise BadInput("it was written by a later version of dealer-assistant; upgrade") from None


def _is_current(engine: Engine, revisions: Path) -> bool:
    """A revision file's name starts with its id, and ids rise."""
    newest = max(path.name.partition("_")[0] for path in revisions.glob("[0-9]*.py"))
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return False
        return bool(connection.scalar(text("SELECT version_num FROM alembic_version")) == newest)


def _include_ddl_in_transaction(connection: Connection) -> None:
    # Python's sqlite3 begins only before DML, so a power cut could leave half a schema.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
