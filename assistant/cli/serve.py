"""`serve`: run tables."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.running import start_logging, stop_request, wait_for
from assistant.errors import BadInput

if TYPE_CHECKING:
    from assistant.config import Config


def serve(
    data: Annotated[Path | None, typer.Option(help="Where the record is kept", show_default="data")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, show_default="8000")] = None,
    host: Annotated[str | None, typer.Option(help="Beyond loopback, an account must exist")] = None,
    rules: Annotated[
        str | None, typer.Option(help="A preset or a TOML file", show_default="montmartre")
    ] = None,
    shoe: Annotated[str | None, typer.Option(help="A serial port, socket:// or rfc2217:// address")] = None,
    protocol: Annotated[str | None, typer.Option(help="What the shoe speaks", show_default="lines")] = None,
    baud: Annotated[int | None, typer.Option(help="The shoe's rate, if not its protocol's usual")] = None,
    camera: Annotated[
        str | None, typer.Option(help="A USB number, a device, an RTSP address or a file")
    ] = None,
    layout: Annotated[Path | None, typer.Option(help="The table's areas: the camera is above it")] = None,
    record: Annotated[bool, typer.Option("--record", help="Record footage and keys")] = False,
    config: Annotated[Path | None, typer.Option(help="A configuration file, as `init` writes")] = None,
) -> None:
    """Run tables. With no configuration file there is one, with the id 1."""
    stop = stop_request()
    from assistant.house import House
    from assistant.readers.serial.settings import SerialSettings
    from assistant.readers.video.settings import CameraSettings
    from assistant.web.app import create_app
    from assistant.web.server import serving

    if shoe is None and (protocol or baud):
        raise BadInput("--protocol and --baud describe a serial shoe; give its port with --shoe")
    if layout and not camera:
        raise BadInput("--layout describes what a table camera sees; give the camera with --camera")
    table = {
        "rules": rules,
        "shoe": None if shoe is None else SerialSettings.of(port=shoe, protocol=protocol, baud=baud),
        "table_camera" if layout else "shoe_camera": CameraSettings(source=camera) if camera else None,
        "layout": layout,
        "record": record or None,
    }
    settings = _configuration(config, _given(data=data, port=port, host=host), _given(**table))
    start_logging()
    with House(settings) as house, serving(create_app(house), house) as address:
        gc.freeze()  # Or each full collection would walk all that was imported, and stall a key for 0.1 s.
        print(f"Serving at {address}", flush=True)
        wait_for(stop)


def _given(**options: object) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}


def _configuration(file: Path | None, house: dict[str, object], table: dict[str, object]) -> "Config":
    """The file's settings, with the command line's over them."""
    from assistant.config import Config, TableConfig, load_config

    config = load_config(file) if file else Config(tables=[TableConfig()])
    if table:
        if len(config.tables) != 1:
            raise BadInput(
                f"{file}: it has {len(config.tables)} tables, so set rules and readers in the file"
            )
        house = house | {"tables": [config.tables[0].model_copy(update=table)]}
    return config.model_copy(update=house)
