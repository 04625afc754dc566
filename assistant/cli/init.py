"""`init`: a configuration to start from."""

import os
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from assistant.errors import BadInput

FILE_NAME = Path("dealer-assistant.toml")


def init(
    file: Annotated[Path, typer.Argument(help="The file to write, or a folder for it.")] = FILE_NAME,
) -> None:
    """Write a commented configuration file for one table."""
    text = files("assistant.cli").joinpath("starter.toml").read_text(encoding="utf-8")
    try:
        path = file / FILE_NAME if file.is_dir() else file
        path.parent.mkdir(parents=True, exist_ok=True)
        # Owner only, since it will hold the passwords of cameras and the database.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as written:
            written.write(text.encode())
    except FileExistsError as error:
        raise BadInput(f"{error.filename}: it exists already, and was left as it is") from None
    except OSError as error:
        raise BadInput(f"{file}: {str(error.strerror).lower()}") from None
    print(f"Wrote {path}. Edit it, then run:")
    for command in ("doctor", "serve"):
        print(f"  dealer-assistant {command} --config {shlex.quote(str(path))}")
