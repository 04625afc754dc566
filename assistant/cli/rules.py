"""`rules show`: a set of rules in plain words."""

import json
from typing import Annotated

import typer

app = typer.Typer(help="Looks at house rules.", no_args_is_help=True)


@app.command()
def show(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[RULES]", help="A preset (montmartre, italian, american) or a TOML file."),
    ] = None,
    rules: Annotated[
        str, typer.Option("--rules", help="The same, given as for other commands.")
    ] = "montmartre",
    as_json: Annotated[bool, typer.Option("--json", help="Print every key and its value instead.")] = False,
) -> None:
    """Prints a set of rules in plain words."""
    from assistant.game.views.wording import describe  # Slow to import, and `--help` needs neither.
    from assistant.rulesfile import load_rules

    loaded = load_rules(name or rules)
    print(json.dumps(loaded.to_dict()) if as_json else describe(loaded))
