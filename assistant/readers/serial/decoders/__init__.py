"""One decoder a protocol."""

from collections.abc import Mapping

from assistant.cards import Card
from assistant.readers.serial.decoders.angel_eye import AngelEye
from assistant.readers.serial.decoders.beetek import Beetek, BeetekShort
from assistant.readers.serial.decoders.codes import Codes
from assistant.readers.serial.decoders.lines import Lines
from assistant.readers.serial.decoders.pattern import PatternDecoder
from assistant.readers.serial.messages import Decoder
from assistant.readers.serial.settings import Dialect


def decoder_for(dialect: Dialect, codes: Mapping[str, Card]) -> Decoder:
    match dialect.protocol:
        case "lines":
            return Lines()
        case "beetek":
            return Beetek()
        case "beetek-short":
            return BeetekShort()
        case "angel-eye":
            return AngelEye()
        case "codes":
            return Codes(dialect, codes)
        case "pattern":
            assert dialect.pattern is not None
            return PatternDecoder(dialect.pattern)
