"""What each device would send, for the simulators."""

from collections.abc import Mapping

from assistant.cards import DECK, RANKS, Card
from assistant.errors import BadInput
from assistant.readers.serial.decoders import angel_eye, beetek
from assistant.readers.serial.settings import Dialect, Pattern

SAMPLE_CODES = {f"{number:06}": card for number, card in enumerate(DECK, 101)}
SAMPLE_PATTERN = Pattern(
    start="\x02",
    end="\x03",
    card="CARD (?P<rank>.)(?P<suit>.)",
    shuffle=("NEW SHOE",),
    cut=("CUT CARD",),
    no_read=("NO READ",),
    fault="FAULT.*",
    acknowledge="\x06",
    example="CARD {rank}{suit}",
)

WORDS = ("?", "CUT", "SHUFFLE", "ERROR")

_FIXED_WORDS = {
    "lines": {"?": b"?\r\n", "CUT": b"CUT\r\n", "SHUFFLE": b"SHUFFLE\r\n", "ERROR": b"ERROR card jam\r\n"},
    "beetek": {"?": b"[Game]<Game>", "ERROR": b"[GameAlarm]<Alarm:E3 Card Not Read>"},
    "beetek-short": {"?": b"*0D2100\r\n"},
}
_ANGEL_WORDS = {"?": ("E", b"\x81"), "CUT": ("C", b""), "ERROR": ("E", b"\x82")}


class Encoder:
    def __init__(self, dialect: Dialect, codes: Mapping[str, Card]) -> None:
        self._dialect = dialect
        self._codes = {card: code for code, card in codes.items()}
        self._sequence = 0
        self._words = _FIXED_WORDS.get(dialect.protocol, {})
        if dialect.protocol == "codes" and dialect.no_read:
            self._words = {"?": dialect.no_read[0].encode() + b"\r"}
        if dialect.protocol == "pattern" and (pattern := dialect.pattern):
            texts = {"?": pattern.no_read, "CUT": pattern.cut, "SHUFFLE": pattern.shuffle}
            self._words = {word: _framed(pattern, given[0]) for word, given in texts.items() if given}

    def can_say(self, word: str) -> bool:
        return word in (_ANGEL_WORDS if self._dialect.protocol == "angel-eye" else self._words)

    def encode(self, word: Card | str) -> bytes:
        word = str(word).upper()
        if word not in WORDS:
            return self._card(Card.parse(word))
        if not self.can_say(word):
            raise BadInput(f"the {self._dialect.protocol} protocol has no message for {word}")
        return self._words.get(word) or self._angel(*_ANGEL_WORDS[word])

    def _card(self, card: Card) -> bytes:
        rank = RANKS.index(card.rank) + 1
        match self._dialect.protocol:
            case "lines":
                return f"{card}\r\n".encode()
            case "beetek":
                return f"[Manual Burn Cards]<Card:{card}>".encode()
            case "beetek-short":
                body = b"0D%d%X" % (beetek.SHORT_SUITS.index(card.suit), rank)
                return b"*%s%02X\r\n" % (body, sum(body) % 256)
            case "angel-eye":
                return self._angel(
                    "D", bytes([0x81, 0x80 | angel_eye.SUITS.index(card.suit) + 1 << 4 | rank])
                )
            case "codes":
                if card not in self._codes:
                    raise BadInput(f"the table of codes has none for {card}")
                return self._codes[card].encode() + b"\r"
            case "pattern":
                assert self._dialect.pattern is not None
                return _patterned(self._dialect.pattern, card)

    def _angel(self, kind: str, payload: bytes) -> bytes:
        self._sequence = self._sequence % 9 + 1
        return bytes(angel_eye.Frame(self._sequence, kind, payload)) * 3


def _patterned(pattern: Pattern, card: Card) -> bytes:
    if not pattern.example:
        raise BadInput('to simulate a pattern, give it an example such as "CARD {rank}{suit}"')
    text = pattern.example
    for field, table, meaning in (("{rank}", pattern.ranks, card.rank), ("{suit}", pattern.suits, card.suit)):
        symbols = {value.upper().replace("10", "T"): symbol for symbol, value in table.items()}
        text = text.replace(field, symbols.get(meaning, meaning))
    return _framed(pattern, text)


def _framed(pattern: Pattern, text: str) -> bytes:
    return (pattern.start[:1] + text + ("" if pattern.length else pattern.end)).encode("latin-1", "replace")
