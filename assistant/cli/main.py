"""The `dealer-assistant` command."""

import io
import sys
from importlib import import_module

import typer

from assistant.errors import BadInput

# A module gives a group of commands (`app`), several commands (`COMMANDS`) or one that bears its name.
MODULES = (
    "listen",
    "ports",
    "simulate",
    "user",
    "verify",
    "backup",
    "replay",
    "serve",
    "init",
    "doctor",
    "read",
    "rules",
    "export",
    "reindex",
    "demo",
)

app = typer.Typer(
    help="Reads the cards at a blackjack table and shows the croupier what to pay.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Its tracebacks print local values, such as hidden cards.
)


@app.callback()
def _commands() -> None:
    pass


def _register(name: str) -> None:
    module = import_module(f"assistant.cli.{name}")
    if hasattr(module, "app"):
        app.add_typer(module.app, name=name)
    else:
        for command in getattr(module, "COMMANDS", None) or [getattr(module, name)]:
            app.command()(command)


for _name in MODULES:
    _register(_name)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Names and suit signs must not crash an ASCII terminal.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="dealer-assistant")
    except BadInput as error:
        _refuse(str(error))
    except OSError as error:
        if error.filename is None:
            raise
        _refuse(f"{error.filename}: {str(error.strerror).lower()}")


def _refuse(message: str) -> None:
    print(f"dealer-assistant: {message}", file=sys.stderr)
    sys.exit(2)
