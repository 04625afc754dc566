"""`export`: reports as CSV, and rounds as table logs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.errors import BadInput

if TYPE_CHECKING:
    from assistant.config import Config
    from assistant.pit.clock import Span
    from assistant.pit.database import Database

app = typer.Typer(help="Writes reports as CSV, and rounds as table logs.", no_args_is_help=True)


class By(StrEnum):
    round = "round"
    wager = "wager"
    table = "table"
    dealer = "dealer"
    shoe = "shoe"
    shift = "shift"
    day = "day"
    month = "month"
    year = "year"


class Language(StrEnum):
    en = "en"
    fr = "fr"
    it = "it"


Data = Annotated[Path | None, typer.Option(help="The data folder.")]
ConfigFile = Annotated[
    Path | None, typer.Option(help="The configuration file, for its time zone and database.")
]
First = Annotated[
    str | None, typer.Option("--day", help="A gaming day, as 2025-03-29. Default: the last with play.")
]
Last = Annotated[str | None, typer.Option("--until", help="The last gaming day, for several.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="A file, in place of standard output.")]


@app.command()
def csv(
    by: Annotated[By, typer.Option(case_sensitive=False, help="What each row stands for.")] = By.round,
    day: First = None,
    until: Last = None,
    table: Annotated[str | None, typer.Option(help="One table's id.")] = None,
    language: Annotated[
        Language | None, typer.Option(case_sensitive=False, help="That of the Excel that will open it.")
    ] = None,
    output: Output = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Figures for a spreadsheet."""
    from assistant.pit.queries.csv_export import CsvExport
    from assistant.pit.queries.reports import Selection
    from assistant.web.catalogs import messages

    with opened_pit(data, config) as (settings, database):
        selection = Selection(_span(settings, database, day, until), table)
        spoken = language.value if language else settings.language
        export = CsvExport(database, settings, selection, by.value, spoken, messages("table pit", spoken))
        _write(export.csv(), output)


@app.command()
def log(
    table: Annotated[str, typer.Option(help="The table's id.")] = "1",
    day: First = None,
    until: Last = None,
    output: Output = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """One table's rounds, for `replay`."""
    from assistant.pit.clock import HouseClock
    from assistant.pit.queries.log_export import table_log

    with opened_pit(data, config) as (settings, database):
        _write(
            table_log(database, HouseClock.of(settings), table, _span(settings, database, day, until)), output
        )


@contextmanager
def opened_pit(data: Path | None, config: Path | None) -> Iterator[tuple["Config", "Database"]]:
    from assistant.config import Config, load_config
    from assistant.pit.database import Database

    settings = load_config(config) if config else Config()
    if data:
        settings = settings.model_copy(update={"data": data})
    if not settings.database and not (settings.data / "pit.sqlite").is_file():
        raise BadInput(
            f"{settings.data}: there is no pit.sqlite here; give --data or --config as for `serve`"
        )
    with Database(settings) as database:
        yield settings, database


def _span(settings: "Config", database: "Database", first: str | None, last: str | None) -> "Span":
    from assistant.pit.clock import HouseClock
    from assistant.pit.queries.periods import Days, read_day
    from assistant.pit.queries.reports import latest_day

    clock = HouseClock.of(settings)
    if first := first or last:
        return clock.span(*Days.checked(read_day(first), read_day(last or first)))
    with database.reading() as connection:
        return clock.span(latest_day(connection, clock))


def _write(chunks: Iterator[bytes], output: Path | None) -> None:
    """A file appears whole or not at all."""
    if output is None:
        sys.stdout.buffer.writelines(chunks)
        return
    unfinished = Path(f"{output}.part")
    try:
        try:
            with unfinished.open("wb") as file:
                file.writelines(chunks)
            unfinished.replace(output)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{output}: {(error.strerror or str(error)).lower()}") from None
