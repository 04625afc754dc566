"""`ports`: where a serial device may be."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

STABLE_NAMES = Path("/dev/serial/by-id")


def ports(as_json: Annotated[bool, Option("--json", help="Print JSON Lines.")] = False) -> None:
    """List this machine's serial ports, by the names that survive a replug."""
    from serial.tools.list_ports import comports

    stable = {str(link.resolve()): str(link) for link in STABLE_NAMES.glob("*")}
    found = sorted(comports())
    for port in found:
        name = stable.get(port.device, port.device)
        if as_json:
            print(json.dumps({"port": name, "device": port.device, "description": port.description}))
        else:
            print(name if port.description == "n/a" else f"{name}  {port.description}")
    if not found and not as_json:
        print("No serial port was found. Plug the device in; a network converter is socket://HOST:PORT.")
