"""`accounts.sqlite`: its tables, and opening it. Times are seconds since 1970."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from assistant.errors import BadInput
from assistant.store.database import damage_in, migrate, open_sqlite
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


class AccountsDamaged(BadInput):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). Stop the service and move {FILE_NAME}* away. Then copy "
            f"{FILE_NAME} from a backup, or add the accounts again with `dealer-assistant user add`."
        )
        self.path = path


def open_accounts(folder: Path) -> sa.Engine:
    path = folder / FILE_NAME
    try:
        engine = open_sqlite(path)
        sa.event.listen(engine, "handle_error", partial(_name_damage, path))
        if not path.exists():
            path.touch(mode=0o600)  # A PIN is short, so whoever reads its hash can crack it.
        migrate(engine, _REVISIONS)
    except AccountsDamaged:
        raise
    except DBAPIError as error:
        raise BadInput(f"{path}: cannot open the accounts: {error.orig}") from None
    except (OSError, BadInput) as error:
        raise BadInput(f"{path}: cannot open the accounts: {error}") from None
    return engine


def _name_damage(path: Path, failure: sa.engine.ExceptionContext) -> None:
    """Damage shows only when its page is read, so any statement may be the one that meets it."""
    if cause := damage_in(failure.sqlalchemy_exception):
        raise AccountsDamaged(path, cause)


@contextmanager
def changing(engine: sa.Engine) -> Iterator[sa.Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    except DBAPIError as error:
        raise NotSaved(f"the accounts could not be written: {error.orig}") from None
