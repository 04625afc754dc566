"""`listen`: what a serial device says."""

import json
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from assistant.errors import BadInput

if TYPE_CHECKING:
    from assistant.readers.serial.monitor import Report
    from assistant.readers.serial.settings import SerialSettings

PROTOCOL_HELP = "lines, beetek, beetek-short, angel-eye, codes or pattern."

ConfigOption = Annotated[Path | None, Option(help="Take the shoe's settings from this configuration file.")]
TableOption = Annotated[str | None, Option(help="Which table of that file, if several have a shoe.")]
CodesOption = Annotated[Path | None, Option(help="The CSV of codes and cards, for the codes protocol.")]


def listen(
    port: Annotated[str, Argument(help="A device's path, socket://HOST:PORT or rfc2217://HOST:PORT.")],
    protocol: Annotated[str | None, Option(help=f"{PROTOCOL_HELP} Leave it out to be told.")] = None,
    baud: Annotated[int | None, Option(help="The baud rate, if not the protocol's usual one.")] = None,
    parity: Annotated[str | None, Option(help="none, even, odd, mark or space.")] = None,
    codes: CodesOption = None,
    config: ConfigOption = None,
    table: TableOption = None,
    record: Annotated[Path | None, Option(help="Record the raw bytes to this new file, for replay.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """Show what a serial device says, or suggest its protocol and baud rate. Ctrl-C stops."""
    from assistant.readers.serial import monitor
    from assistant.readers.serial.capture import Recorder
    from assistant.readers.serial.codetable import load_codes
    from assistant.readers.serial.port import Port
    from assistant.readers.serial.settings import SerialSettings

    given = {"port": port, "protocol": protocol, "baud": baud, "parity": parity, "codes": codes}
    shoe = configured_shoe(config, table)
    values = dict(shoe or {}) | {key: value for key, value in given.items() if value is not None}
    settings = SerialSettings.of(**values)
    known = "protocol" in values
    cards = load_codes(settings.codes) if settings.codes else {}
    if not known:
        print("Deal cards, about one a second, until a protocol is suggested.", file=sys.stderr)

    device = Port(settings)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        events = stack.enter_context(closing(device.events(threading.Event())))
        if record:
            recorder = stack.enter_context(closing(Recorder(record, settings if known else None, cards)))
            events = recorder.recording(events)
        reports = (
            monitor.decoded(device, events, settings, cards)
            if known
            else monitor.guessed(device, events, settings)
        )
        for report in reports:
            print(json.dumps(report) if as_json else _in_words(report, settings), flush=True)


def configured_shoe(config: Path | None, table: str | None) -> "SerialSettings | None":
    """The settings of a table's shoe, with the table's own codes if it has any."""
    from assistant.config import load_config
    from assistant.readers.serial.shoe import codes_path

    if config is None:
        return None
    house = load_config(config)
    shoes = {each.id: each.shoe for each in house.tables if each.shoe and table in (None, each.id)}
    if len(shoes) != 1:
        cause = f"choose --table from {', '.join(shoes)}" if shoes else "no such table has a [tables.shoe]"
        raise BadInput(f"{config}: {cause}")
    [(table, shoe)] = shoes.items()
    codes = codes_path(shoe, house.folder_of(table))
    return shoe.model_copy(update={"codes": codes}) if codes.exists() else shoe


def _in_words(report: "Report", settings: "SerialSettings") -> str:
    match report:
        case {"event": "suggestion", "protocol": "pattern"}:
            rate = f" at {report['baud']} baud" if report["baud"] else ""
            return f"Clean text{rate}, in no known protocol. It needs a pattern, from the vendor's sheet."
        case {"event": "suggestion", "protocol": protocol, "baud": baud}:
            rate = f" --baud {baud}" if baud else ""
            return f"Try: dealer-assistant listen {settings.port} --protocol {protocol}{rate}"
        case {"event": "trying", "baud": baud}:
            return f"That made no sense. Now at {baud} baud: deal another card."
    details = (str(value) for key, value in report.items() if key not in ("event", "problem"))
    line = f"{report['event']:<13}{'  '.join(details)}".rstrip()
    return line if line.isprintable() else ascii(line)[1:-1]
