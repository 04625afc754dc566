"""Working out a device's protocol and baud rate from a few cards."""

from dataclasses import dataclass

from assistant.readers.serial.decoders import decoder_for
from assistant.readers.serial.messages import GARBLED, Drawn, Message, Read
from assistant.readers.serial.port import Received
from assistant.readers.serial.settings import Dialect, ProtocolName

BAUD_RATES = (9600, 4800, 115200, 19200, 38400, 57600, 2400, 1200)
CARDS_NEEDED = 3

# Almost any clean line is a code, so `codes` wins only if no stricter protocol does.
_STRICT: tuple[ProtocolName, ...] = ("angel-eye", "beetek-short", "beetek", "lines")
_PAUSE_SECONDS = 0.25
_LONGEST_SAMPLE = 4096
_TEXT = bytes(range(0x20, 0x7F)) + b"\t\r\n\x02\x03\x18"


@dataclass(frozen=True, slots=True)
class Suggestion:
    protocol: ProtocolName
    baud: int


class Guesser:
    """Stays at a rate while its bytes make sense, and moves to the next after a burst that does not."""

    def __init__(self, rates: tuple[int, ...]) -> None:
        self.failures = 0
        self._rates = rates
        self._sample = b""
        self._bursts = 0
        self._heard_at: float | None = None

    @property
    def baud(self) -> int:
        return self._rates[self.failures % len(self._rates)]

    def hear(self, event: Received) -> Suggestion | None:
        if event.data:
            self._sample, self._heard_at = self._sample + event.data, event.at
        if self._heard_at is None:
            return None
        counts = {protocol: _count_cards(protocol, self._sample) for protocol in _STRICT}
        best = max(counts, key=counts.__getitem__)
        if counts[best] >= CARDS_NEEDED:
            return Suggestion(best, self.baud)
        if event.at - self._heard_at < _PAUSE_SECONDS and len(self._sample) < _LONGEST_SAMPLE:
            return None
        self._heard_at = None
        self._bursts += 1
        if counts[best]:
            self._sample = self._sample[-_LONGEST_SAMPLE // 2 :]
            return None
        return self._judge_unknown()

    def _judge_unknown(self) -> Suggestion | None:
        if len(self._sample.translate(None, _TEXT)) * 10 > len(self._sample):
            self.failures += 1
            self._sample, self._bursts = b"", 0
        elif _count_cards("codes", self._sample) >= CARDS_NEEDED:
            return Suggestion("codes", self.baud)
        elif self._bursts >= 2 * CARDS_NEEDED or len(self._sample) >= _LONGEST_SAMPLE:
            return Suggestion("pattern", self.baud)
        return None


def _count_cards(protocol: ProtocolName, sample: bytes) -> int:
    messages = decoder_for(Dialect(protocol=protocol, repeat_window=0), {}).feed(sample, 0)
    cards = sum(map(_is_card, messages))
    return cards if cards >= messages.count(GARBLED) else 0


def _is_card(message: Message) -> bool:
    if isinstance(message, Read):
        return bool(message.card or (message.code and " " not in message.code))
    return isinstance(message, Drawn)
