"""What `listen` reports of a device. Unlike a table's reader, it shows every face and every stray byte."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Required, TypedDict

from assistant.cards import Card
from assistant.errors import BadInput
from assistant.readers.serial import messages
from assistant.readers.serial.decoders import decoder_for
from assistant.readers.serial.guess import BAUD_RATES, Guesser
from assistant.readers.serial.interpreter import BAUD_ADVICE, Receiver
from assistant.readers.serial.port import Closed, Opened, Port, PortEvent, Received
from assistant.readers.serial.settings import SerialSettings

# There are no rounds here to tell a tag's repeat from its next deal, so about a round's time stands in.
_TAG_MEMORY_SECONDS = 30


class Report(TypedDict, total=False):
    """One line of `listen --json`."""

    event: Required[str]
    card: str
    code: str
    problem: str
    reason: str
    detail: str
    text: str
    hex: str
    protocol: str
    baud: int | None


def decoded(
    port: Port, events: Iterable[PortEvent], settings: SerialSettings, codes: Mapping[str, Card]
) -> Iterator[Report]:
    receiver = Receiver(decoder_for(settings, codes))
    tags: dict[str | None, float] = {}
    for event in events:
        yield from _connection(event)
        was_noise = receiver.hears_only_noise
        for message in receiver.messages(event):
            if isinstance(message, messages.Reply):
                port.write(message.data)
            elif isinstance(message, messages.Read) and message.unique:
                repeated = event.at - tags.get(message.code, -math.inf) < _TAG_MEMORY_SECONDS
                tags[message.code] = event.at
                yield from _reports(messages.Repeat() if repeated else message)
            else:
                yield from _reports(message)
        if receiver.hears_only_noise and not was_noise:
            yield {"event": "problem", "problem": "baud", "detail": BAUD_ADVICE}


def guessed(port: Port, events: Iterable[PortEvent], settings: SerialSettings) -> Iterator[Report]:
    """Ends with a suggestion. A converter's rate is set in the converter, so it cannot be tried from here."""
    is_converter = settings.port.lower().startswith("socket:")
    guesser = Guesser((settings.baud_rate,) if settings.baud or is_converter else BAUD_RATES)
    for event in events:
        yield from _connection(event)
        if not isinstance(event, Received):
            continue
        if event.data:
            yield {"event": "bytes", "hex": event.data.hex(" "), "text": ascii(event.data)[2:-1]}
        failures = guesser.failures
        if found := guesser.hear(event):
            yield {
                "event": "suggestion",
                "protocol": found.protocol,
                "baud": None if is_converter else found.baud,
            }
            return
        if guesser.failures > failures and (settings.baud or is_converter):
            cure = "Check the converter's own baud rate." if is_converter else "Try again without --baud."
            yield {"event": "problem", "problem": "baud", "detail": f"Those bytes make no sense. {cure}"}
        elif guesser.failures > failures:
            port.set_baud(guesser.baud)
            yield {"event": "trying", "baud": guesser.baud}


def _connection(event: PortEvent) -> Iterator[Report]:
    if isinstance(event, Opened):
        yield {"event": "connected"}
    elif isinstance(event, Closed) and event.problem == "settings":
        raise BadInput(event.advice)
    elif isinstance(event, Closed):
        yield {"event": "disconnected", "problem": event.problem, "detail": event.advice}


def _reports(message: messages.Message) -> Iterator[Report]:
    match message:
        case messages.Read(card, code):
            report: Report = {"event": "card", "card": str(card)} if card else {"event": "unread"}
            yield {**report, "code": code} if code else report
        case messages.Face(_, card):
            yield {"event": "card", "card": str(card)}
        case messages.Loss(reason):
            yield {"event": "gap", "reason": reason, "detail": "Cards may be missing."}
        case messages.Fault(text) | messages.Ignored(text):
            yield {"event": type(message).__name__.lower(), "text": text}
        case messages.Drawn() | messages.Cut() | messages.Shuffle() | messages.Cleared() | messages.Repeat():
            yield {"event": type(message).__name__.lower()}
