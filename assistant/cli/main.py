"""The `dealer-assistant` command."""

import io
import sys

import typer

from assistant.cli import (
    backup,
    demo,
    doctor,
    export,
    init,
    listen,
    ports,
    read,
    reindex,
    replay,
    rules,
    serve,
    simulate,
    user,
    verify,
)
from assistant.errors import BadInput

app = typer.Typer(
    help="Reads the cards at a blackjack table and shows the croupier what to pay.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Its tracebacks print local values, such as hidden cards.
)


@app.callback()
def _commands() -> None:
    pass


# Each of these modules imports what is slow to load inside its command, so that `--help` stays quick.
for _command in (
    listen.listen,
    ports.ports,
    simulate.simulate,
    verify.verify,
    backup.backup,
    backup.restore,
    replay.replay,
    serve.serve,
    init.init,
    doctor.doctor,
    read.read,
    reindex.reindex,
    demo.demo,
):
    app.command()(_command)
app.add_typer(user.app, name="user")
app.add_typer(rules.app, name="rules")
app.add_typer(export.app, name="export")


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
