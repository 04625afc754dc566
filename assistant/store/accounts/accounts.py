"""The staff's accounts. Each machine has a copy, so that a table that is cut off still knows them."""

import json
import re
import time
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy import ColumnElement, delete, select, true
from sqlalchemy.dialects.sqlite import insert

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.store.accounts.account import NO_TABLE, Account, Role
from assistant.store.accounts.database import accounts, changing, open_accounts, tokens
from assistant.store.accounts.tokens import Tokens

MIN_PASSWORD, MAX_PASSWORD = 8, 256

SharedAccount = tuple[str, float, str]  # Key, time of the last change, and the rest as JSON.

# Argon2id at OWASP's smallest setting: one thread, since a camera is being read beside it.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_PRESENT = accounts.c.role.is_not(None)


class Accounts:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._engine = open_accounts(folder)
        self._clock = clock
        self.tokens = Tokens(self._engine, clock)

    def close(self) -> None:
        self._engine.dispose()

    def exist(self) -> bool:
        with self._engine.connect() as connection:
            return connection.scalar(select(accounts.c.key).where(_PRESENT).limit(1)) is not None

    def all(self) -> list[Account]:
        return self._select(_PRESENT)

    def get(self, name: str) -> Account:
        if account := self._find(name):
            return account
        nearest = did_you_mean(name, [account.key for account in self.all()])
        raise BadInput(f"there is no account called {quoted(name)}{nearest}")

    def add(self, name: str, role: Role, password: str, tables: Iterable[str] = ()) -> Account:
        name = _normal(name).strip()
        if not re.fullmatch(r"\w[\w .'’@-]{0,63}", name):
            raise BadInput(f"{quoted(name)} is no name: use up to 64 letters, digits, spaces and . ' @ - _")
        if existing := self._find(name):
            raise BadInput(f"there is already an account called {existing.name!r}")
        tables = [NO_TABLE] if role == "observer" else list(tables)
        return self._change(Account(key_of(name), 0, name, role, _hash_password(password), None, tables))

    def remove(self, name: str) -> None:
        account = self.get(name)
        self._change(Account(account.key, account.changed, account.name))

    def set_password(self, name: str, password: str) -> None:
        self._change(replace(self.get(name), password_hash=_hash_password(password)))

    def set_tables(self, name: str, tables: Iterable[str]) -> None:
        account = self.get(name)
        if not account.dealer:
            raise BadInput(f"{account.name} is no dealer, and so has every table")
        self._change(replace(account, tables=list(tables)))

    def set_pin(self, name: str, pin: str) -> None:
        account = self.get(name)
        if not account.supervisor:
            raise BadInput(f"{account.name} has the role {account.role}; only supervisors have a PIN")
        if not re.fullmatch(r"[0-9]{4,12}", pin):
            raise BadInput("a PIN has 4 to 12 digits")
        if any(owner.key != account.key for owner in self._owners_of(pin)):
            raise BadInput("choose another PIN: a PIN alone must tell who ruled")
        self._change(replace(account, pin_hash=_hasher.hash(pin)))

    def with_password(self, name: str, password: str) -> Account | None:
        account = self._find(name)
        # An unknown name takes as long as a known one, so that timing does not list the staff.
        return account if _matches(account.password_hash if account else _decoy(), password) else None

    def with_pin(self, pin: str) -> Account | None:
        owners = self._owners_of(pin)
        return owners[0] if len(owners) == 1 else None  # Two machines, apart, may have given out one PIN.

    def shared(self) -> list[SharedAccount]:
        """Every account, removed ones too, in the form that another machine can `merge`."""
        return [
            (account.key, account.changed, json.dumps(asdict(account))) for account in self._select(true())
        ]

    def merge(self, shared: Iterable[SharedAccount]) -> None:
        """Takes each account that was changed later than this machine's copy of it."""
        known = {account.key: account.changed for account in self._select(true())}
        for key, changed, record in shared:
            if changed > known.get(key, 0):
                # A later version may share more than this one knows of.
                values: dict[str, Any] = {k: v for k, v in json.loads(record).items() if k in accounts.c}
                self._store(Account(**values))

    def _owners_of(self, pin: str) -> list[Account]:
        return [account for account in self.all() if _matches(account.pin_hash, pin)]

    def _find(self, name: str) -> Account | None:
        return next(iter(self._select(_PRESENT & (accounts.c.key == key_of(name)))), None)

    def _select(self, which: ColumnElement[bool]) -> list[Account]:
        with self._engine.connect() as connection:
            rows = connection.execute(select(accounts).where(which).order_by(accounts.c.key))
            return [Account(*row) for row in rows]

    def _change(self, account: Account) -> Account:
        """A change outdates the one before it, even if that came from a machine whose clock is ahead."""
        earlier = [old.changed + 0.001 for old in self._select(accounts.c.key == account.key)]
        account = replace(account, changed=max([self._clock(), *earlier]))
        self._store(account)
        return account

    def _store(self, account: Account) -> None:
        before = self._find(account.key)
        values = asdict(account)
        newer = accounts.c.changed < account.changed
        with changing(self._engine) as connection:
            upsert = insert(accounts).values(values)
            connection.execute(upsert.on_conflict_do_update(index_elements=["key"], set_=values, where=newer))
            if before and _rights(before) != _rights(account):
                connection.execute(delete(tokens).where(tokens.c.account == account.key))


def key_of(name: str) -> str:
    """Names match whatever their letter case."""
    return _normal(name).strip().casefold()


def _rights(account: Account) -> tuple[object, ...]:
    """What an account's tokens depend on. A change to any of it revokes them."""
    return account.role, account.password_hash, account.tables


def _normal(text: str) -> str:
    """An accent is the same whichever keyboard typed it."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _hash_password(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise BadInput(f"a password has {MIN_PASSWORD} to {MAX_PASSWORD} characters")
    return _hasher.hash(_normal(password))


def _matches(hashed: str | None, secret: str) -> bool:
    try:
        return hashed is not None and _hasher.verify(hashed, _normal(secret))
    except (VerificationError, InvalidHashError):
        return False


@cache
def _decoy() -> str:
    return _hasher.hash("no account has this name")
