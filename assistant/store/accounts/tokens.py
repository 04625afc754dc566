"""Tokens: the random secrets that stand for a login, an API token, a paired screen or a pairing code.

Only a secret's digest is stored. A token is good on the machine that issued it and on no other.
"""

import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from hashlib import sha256
from typing import Literal

from sqlalchemy import ColumnElement, Engine, delete, insert, select

from assistant.errors import BadInput, quoted
from assistant.store.accounts.account import Account
from assistant.store.accounts.database import changing, tokens

DAY = 24 * 3600
SCREEN_SECONDS = 400 * DAY  # The longest that browsers keep a cookie.
CODE_SECONDS = 10 * 60
CODE_DIGITS = 8


@dataclass(frozen=True)
class Token:
    kind: Literal["login", "token", "screen", "code"]  # As stored. "token" is an API token.
    holder: str  # The actor that the journal names.
    expires: float
    account: str | None = None
    supervisor: bool = False
    table: str | None = None
    label: str = ""
    read_only: bool = False

    @property
    def observer(self) -> bool:
        """Everybody else is a supervisor, or is tied to a table."""
        return not self.supervisor and self.table is None


_COLUMNS = [tokens.c[field.name] for field in fields(Token)]


class Tokens:
    def __init__(self, engine: Engine, clock: Callable[[], float]) -> None:
        self._engine = engine
        self._clock = clock

    def find(self, secret: str) -> Token | None:
        found = secret and self._select((tokens.c.digest == _digest(secret)) & (tokens.c.kind != "code"))
        return found[0] if found else None

    def current(self) -> list[Token]:
        return self._select(tokens.c.kind != "code")

    def sign_in(self, account: Account, hours: float, table: str | None = None) -> str:
        return self._issue(_held_by(account, "login", self._clock() + hours * 3600, table))

    def issue_api_token(
        self, account: Account, label: str, days: float, table: str | None = None, read_only: bool = False
    ) -> str:
        if not (label.isprintable() and 1 <= len(label) <= 40):
            raise BadInput("a token's label has 1 to 40 printable characters")
        if self._select((tokens.c.account == account.key) & (tokens.c.label == label)):
            raise BadInput(
                f"{account.name} has a token called {quoted(label)}; revoke it or use another label"
            )
        token = _held_by(account, "token", self._clock() + days * DAY, table)
        return self._issue(replace(token, label=label, read_only=read_only or token.read_only))

    def pairing_code(self, table: str) -> str:
        """A code that pairs one screen with the table. It replaces any earlier code for that table."""
        self._end((tokens.c.kind == "code") & (tokens.c.table == table))
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        return self._issue(Token("code", "", self._clock() + CODE_SECONDS, table=table), code)

    def pair(self, code: str) -> tuple[str, str] | None:
        """Spends a pairing code, giving the table and the screen's secret."""
        this_code = (tokens.c.digest == _digest(code)) & (tokens.c.kind == "code")
        found = self._select(this_code)
        if not found or not self._end(this_code):
            return None
        table = str(found[0].table)
        screen = Token("screen", f"screen:{table}", self._clock() + SCREEN_SECONDS, table=table)
        return table, self._issue(screen)

    def sign_out(self, secret: str) -> None:
        self._end(tokens.c.digest == _digest(secret))

    def revoke_api_token(self, account: Account, label: str) -> None:
        if not self._end(
            (tokens.c.kind == "token") & (tokens.c.account == account.key) & (tokens.c.label == label)
        ):
            raise BadInput(f"{account.name} has no token called {quoted(label)}")

    def unpair(self, table: str) -> int:
        """Signs out the table's screens, and says how many there were."""
        return self._end((tokens.c.kind == "screen") & (tokens.c.table == table))

    def _select(self, which: ColumnElement[bool]) -> list[Token]:
        with self._engine.connect() as connection:
            rows = connection.execute(select(*_COLUMNS).where(which, tokens.c.expires > self._clock()))
            return [Token(*row) for row in rows]

    def _issue(self, issued: Token, secret: str | None = None) -> str:
        secret = secret or secrets.token_hex(32)
        with changing(self._engine) as connection:
            connection.execute(delete(tokens).where(tokens.c.expires <= self._clock()))
            connection.execute(insert(tokens).values(digest=_digest(secret), **asdict(issued)))
        return secret

    def _end(self, which: ColumnElement[bool]) -> int:
        with changing(self._engine) as connection:
            return connection.execute(delete(tokens).where(which)).rowcount


def _held_by(account: Account, kind: Literal["login", "token"], expires: float, table: str | None) -> Token:
    table = account.table_for_token(table)
    return Token(kind, account.name, expires, account.key, account.supervisor, table, "", account.observer)


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
