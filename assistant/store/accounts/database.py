"""`accounts.sqlite`: its tables, and opening it. Times are seconds since 1970."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from assistant.errors import BadInput
from assistant.store.database import migrate, open_sqlite
from assistant.store.journal.journal import NotSaved

FILE_NAME = "accounts.sqlite"
_REVISIONS = Path(__file__).parent / "migrations"

# A removed account keeps its row, with no role and no hashes, so that other machines hear of it.
accounts = sa.table(
    "accounts",
    *map(sa.column, ["key", "changed", "name", "role", "password_hash", "pin_hash"]),
    sa.column("tables", sa.JSON),
)
tokens = sa.table(
    "passes",  # Its name on disk.
    *map(sa.column, ["digest", "kind", "account", "holder", "table", "label", "expires"]),
    sa.column("supervisor", sa.Boolean),
    sa.column("read_only", sa.Boolean),
)


def open_accounts(folder: Path) -> sa.Engine:
    path = folder / FILE_NAME
    try:
        engine = open_sqlite(path)
        if not path.exists():
            path.touch(mode=0o600)  # A PIN is short, so whoever reads its hash can crack it.
        migrate(engine, _REVISIONS)
    except DBAPIError as error:
        raise BadInput(f"{path}: cannot open the accounts: {error.orig}") from None
    except (OSError, BadInput) as error:
        raise BadInput(f"{path}: cannot open the accounts: {error}") from None
    return engine


@contextmanager
def changing(engine: sa.Engine) -> Iterator[sa.Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    except DBAPIError as error:
        raise NotSaved(f"the accounts could not be written: {error.orig}") from None
