"""The two options by which a command finds a service's files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from assistant.config import Config

DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="The data folder; by default the configured one.")
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The configuration file.")
]


def configured(data: Path | None, file: Path | None) -> "Config":
    from assistant.config import Config, load_config

    config = load_config(file) if file else Config()
    return config.model_copy(update={"data": data}) if data else config
