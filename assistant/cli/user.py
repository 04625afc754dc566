"""`user`: accounts, PINs, API tokens and paired screens. Changes count at once, while serving too."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.options import ConfigOption, DataOption, configured
from assistant.errors import BadInput, quoted
from assistant.textfiles import decode

if TYPE_CHECKING:
    from assistant.store.accounts.accounts import Accounts

app = typer.Typer(help="Accounts, PINs, API tokens and paired screens.", no_args_is_help=True)

MAX_STDIN_BYTES = 4096


class Role(StrEnum):
    dealer = "dealer"
    supervisor = "supervisor"
    observer = "observer"


Name = Annotated[str, typer.Argument(help="The person's name.")]
TableId = Annotated[str, typer.Argument(help="The table's id.")]
Tables = Annotated[
    list[str] | None,
    typer.Option("--table", metavar="ID", help="A table the dealer may work; by default any."),
]
PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input.")
]
Label = Annotated[str, typer.Option(help="What the token is for.")]


@app.command()
def add(
    name: Name,
    role: Annotated[Role, typer.Option(case_sensitive=False, help="An observer only reads the pit.")],
    tables: Tables = None,
    password_stdin: PasswordStdin = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Add an account. From the first one on, every screen needs a login."""
    if tables and role is not Role.dealer:
        raise BadInput(f"--table is for dealers; {role}s have every table")
    secret = _ask("Password", password_stdin)
    with _accounts(data, config, create=True) as accounts:
        print(f"Added {accounts.add(name, role.value, secret, tables or ()).name}, {role}.")
    _warn_of_unknown(tables or [], data, config)


@app.command("list")
def list_accounts(data: DataOption = None, config: ConfigOption = None) -> None:
    """List the accounts, API tokens and paired screens."""
    with _accounts(data, config) as accounts:
        if not accounts.exist():
            print("No account exists: this machine alone is served, with no login.")
        for account in accounts.all():
            pin = "PIN set" if account.pin_hash else "no PIN"
            tables = f"tables {', '.join(account.tables)}" if account.tables else "any table"
            rights = pin if account.supervisor else "read-only" if account.observer else tables
            print(f"{account.name:24} {account.role:11} {rights}")
        for issued in accounts.tokens.current():
            if issued.kind != "login":
                until = f"until {datetime.fromtimestamp(issued.expires, UTC):%Y-%m-%d}"
                details = [issued.label, "read-only" if issued.read_only else "", until]
                print(f"{issued.holder:24} {issued.kind:11} {', '.join(filter(None, details))}")


@app.command()
def remove(name: Name, data: DataOption = None, config: ConfigOption = None) -> None:
    """Remove an account, with its logins and tokens. The journal keeps the name."""
    with _accounts(data, config) as accounts:
        accounts.remove(name)
        print(f"Removed {name}.")
        if not accounts.exist():
            print("No account is left: this machine alone is served, with no login.")


@app.command()
def password(
    name: Name, password_stdin: PasswordStdin = False, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Set a new password, which ends the person's logins and tokens."""
    with _accounts(data, config) as accounts:
        accounts.set_password(accounts.get(name).name, _ask("Password", password_stdin))
    print("Password changed.")


@app.command()
def pin(
    name: Name,
    pin_stdin: Annotated[bool, typer.Option("--pin-stdin", help="Read the PIN from standard input.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Set the PIN with which a supervisor rules at a table."""
    with _accounts(data, config) as accounts:
        accounts.set_pin(accounts.get(name).name, _ask("PIN", pin_stdin).strip())
    print("PIN set.")


@app.command("tables")
def set_tables(
    name: Name, tables: Tables = None, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Set the tables at which a dealer may sign in."""
    with _accounts(data, config) as accounts:
        accounts.set_tables(name, tables or ())
    print(f"{name} may deal at {', '.join(tables or ['any table'])}.")
    _warn_of_unknown(tables or [], data, config)


@app.command()
def token(
    name: Name,
    label: Label = "api",
    days: Annotated[int, typer.Option(min=1, max=3650, help="How long it lasts.")] = 365,
    table: Annotated[str | None, typer.Option(metavar="ID", help="The table, for a dealer's token.")] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="It can change nothing.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Print a new API token that acts as this person. It cannot be shown again."""
    with _accounts(data, config) as accounts:
        account = accounts.get(name)
        if table and not account.dealer:
            raise BadInput(f"--table is for dealers; {account.role}s have every table")
        print(accounts.tokens.issue_api_token(account, label, days, table, read_only))
    _warn_of_unknown([table] if table else [], data, config)


@app.command()
def revoke(name: Name, label: Label = "api", data: DataOption = None, config: ConfigOption = None) -> None:
    """End an API token."""
    with _accounts(data, config) as accounts:
        accounts.tokens.revoke_api_token(accounts.get(name), label)
    print("Token revoked.")


@app.command()
def pair(table: TableId, data: DataOption = None, config: ConfigOption = None) -> None:
    """Print a code to enter at /pair on the table's screen. It works once, within ten minutes."""
    with _accounts(data, config) as accounts:
        print(accounts.tokens.pairing_code(table))
    _warn_of_unknown([table], data, config)


@app.command()
def unpair(table: TableId, data: DataOption = None, config: ConfigOption = None) -> None:
    """Sign out every screen that is paired with the table."""
    with _accounts(data, config) as accounts:
        print(f"Screens signed out: {accounts.tokens.unpair(table)}")


@contextmanager
def _accounts(data: Path | None, config: Path | None, create: bool = False) -> Iterator["Accounts"]:
    from assistant.store.accounts.accounts import Accounts
    from assistant.store.journal.journal import NotSaved

    folder = configured(data, config).data
    if not create and not folder.is_dir():
        raise BadInput(f"{folder}: there is no such data folder; name it with --data or --config")
    with closing(Accounts(folder)) as accounts:
        try:
            yield accounts
        except NotSaved as error:
            raise BadInput(f"{folder}: {error}") from None


def _warn_of_unknown(tables: list[str], data: Path | None, config: Path | None) -> None:
    """Only a warning, since the table may be another machine's, or not set up yet."""
    house = configured(data, config)
    with_a_folder = {
        folder.name for kind in ("tables", "practice") for folder in house.data.glob(f"{kind}/*/")
    }
    known = sorted([table.id for table in house.tables] or with_a_folder)
    here = f"its tables are {', '.join(known)}" if known else "it has run none yet"
    for table in tables:
        if table not in known:
            print(f"Warning: this machine has no table {quoted(table)}; {here}.", file=sys.stderr)


def _ask(what: str, from_stdin: bool) -> str:
    if from_stdin:
        try:
            return decode(sys.stdin.buffer.read(MAX_STDIN_BYTES)).split("\n")[0]
        except BadInput as error:
            raise error.within("standard input") from None
    if not sys.stdin.isatty():
        raise BadInput(f"there is no terminal to ask on; use --{what.lower()}-stdin")
    return str(typer.prompt(what, hide_input=True, confirmation_prompt=True))
