"""`simulate`: a serial device with no hardware."""

import random
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from assistant.cards import DECK
from assistant.cli.listen import PROTOCOL_HELP, CodesOption, ConfigOption, TableOption, configured_shoe
from assistant.errors import BadInput

if TYPE_CHECKING:
    from assistant.readers.serial.simulator import Simulator

_LINGER_SECONDS = 0.5  # Closing a pty discards what its host has not yet read.


def simulate(
    protocol: Annotated[str, Argument(help=PROTOCOL_HELP)],
    words: Annotated[
        list[str] | None, Argument(help="Cards to send first; also ?, CUT, SHUFFLE, ERROR.")
    ] = None,
    deal: Annotated[int, Option(min=0, help="Then deal this many cards from shuffled decks.")] = 0,
    interval: Annotated[float, Option(min=0, max=3600, help="Seconds between messages.")] = 0.5,
    tcp: Annotated[int | None, Option(min=0, max=65535, help="Be a converter on this local port.")] = None,
    link: Annotated[Path | None, Option(help="The name to give the pty.")] = None,
    baud: Annotated[int | None, Option(help="Sound like noise to a host at any other rate.")] = None,
    codes: CodesOption = None,
    config: ConfigOption = None,
    table: TableOption = None,
) -> None:
    """Be a serial device on a pty or socket. It sends what you type, and obeys UNPLUG and PLUG."""
    from assistant.readers.serial.codetable import load_codes
    from assistant.readers.serial.simulator import Simulator

    shoe = configured_shoe(config, table)
    codes = codes or (shoe.codes if shoe else None)
    cards = load_codes(codes) if codes else None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the pty's link is removed.
    with (
        suppress(KeyboardInterrupt),
        Simulator(
            protocol, tcp_port=tcp, link=link, baud=baud, pattern=shoe.pattern if shoe else None, codes=cards
        ) as device,
    ):
        device.check(*(word for word in words or [] if word.upper() not in ("PLUG", "UNPLUG")))
        print(device.settings.port, flush=True)
        if device.settings.codes:
            print(f"Its codes are in {device.settings.codes}", file=sys.stderr)
        print(
            "Waiting for listen or serve to open that port. Then type cards, such as AS 10h.", file=sys.stderr
        )
        for word in _script(words or [], deal):
            try:
                _act(device, word)
            except BadInput as error:
                print(error, file=sys.stderr)
            time.sleep(interval)
        time.sleep(_LINGER_SECONDS)


def _script(words: list[str], deal: int) -> Iterator[str]:
    yield from words
    for dealt in range(0, deal, len(DECK)):
        yield from map(str, random.sample(DECK, min(len(DECK), deal - dealt)))
    for line in sys.stdin:
        yield from line.split()


def _act(device: "Simulator", word: str) -> None:
    if word.upper() == "UNPLUG":
        device.unplug()
    elif word.upper() == "PLUG":
        device.plug()
    else:
        while device.plugged and not device.wait_for_host():
            pass
        device.send(word)
