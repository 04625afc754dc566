"""How to reach a serial device and read its messages. The configuration imports this, so it stays light."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from assistant.cards import RANKS, SUITS
from assistant.errors import BadInput, did_you_mean, quoted

ProtocolName = Literal["lines", "beetek", "beetek-short", "angel-eye", "codes", "pattern"]
PROTOCOLS: tuple[ProtocolName, ...] = get_args(ProtocolName)

LONGEST_MESSAGE = 256

# Text that goes on the wire, one byte a character, so that "\u0002" and "\u00ff" can be written in TOML.
Wire = Annotated[str, Field(max_length=LONGEST_MESSAGE, pattern=r"^[\x00-\xff]*$")]


class Pattern(BaseModel):
    """A device's messages, as its vendor's sheet describes them."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    start: Wire = ""
    end: Wire = "\r\n"
    length: int | None = Field(default=None, ge=1, le=LONGEST_MESSAGE)
    card: str = Field(max_length=1000)
    ranks: dict[str, str] = {}
    suits: dict[str, str] = {}
    shuffle: tuple[Wire, ...] = ()
    cut: tuple[Wire, ...] = ()
    no_read: tuple[Wire, ...] = ()
    fault: str | None = Field(default=None, max_length=1000)
    ignore: str | None = Field(default=None, max_length=1000)
    acknowledge: Wire = ""
    example: Wire = ""

    @field_validator("shuffle", "cut", "no_read", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return (value,) if isinstance(value, str) else value

    @field_validator("card", "fault", "ignore")
    @classmethod
    def _compiles(cls, expression: str | None) -> str | None:
        try:
            re.compile(expression or "")
        except (re.error, RecursionError, OverflowError) as error:
            raise ValueError(f"not a regular expression: {error}") from None
        return expression

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not {"rank", "suit"} <= re.compile(self.card).groupindex.keys():
            raise ValueError("card needs the groups (?P<rank>...) and (?P<suit>...)")
        for table, valid in ((self.ranks, [*RANKS, "10"]), (self.suits, [*SUITS])):
            for symbol, meaning in table.items():
                if meaning.upper() not in valid:
                    raise ValueError(f"{quoted(symbol)} must stand for one of {' '.join(valid)}")
        if self.length and not self.start:
            raise ValueError("length needs start, or one lost byte would shift every later message")
        if not self.length and not self.end:
            raise ValueError("give end or length, to say where a message stops")
        return self


class Dialect(BaseModel):
    """All that it takes to turn bytes into cards, wherever they come from."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    protocol: ProtocolName = "lines"
    pattern: Pattern | None = None
    rfid: bool | None = None
    """Whether a bare code is a UID. Unless the house says so, it is a barcode."""
    repeat_window: float = Field(default=0.25, ge=0, le=5)
    no_read: tuple[str, ...] = ("NR", "ERROR", "NOREAD", "NO READ", "\x18")

    @field_validator("protocol", mode="before")
    @classmethod
    def _is_known(cls, name: object) -> object:
        if not isinstance(name, str):
            return name
        if name.lower() not in PROTOCOLS:
            raise ValueError(
                f"{quoted(name)} is none of {', '.join(PROTOCOLS)}{did_you_mean(name, PROTOCOLS)}"
            )
        return name.lower()

    @model_validator(mode="after")
    def _has_its_pattern(self) -> Self:
        if self.protocol == "pattern" and self.pattern is None:
            raise ValueError("the pattern protocol needs [tables.shoe.pattern] in a file given with --config")
        return self

    @classmethod
    def of(cls, /, **values: Any) -> Self:
        """Builds from what a user gave, leaving out what they did not."""
        try:
            return cls.model_validate({key: value for key, value in values.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            cause = first["msg"].removeprefix("Value error, ")
            raise BadInput(": ".join([*map(str, first["loc"]), cause])) from None


class SerialSettings(Dialect):
    port: str = Field(min_length=1, max_length=1000)
    baud: int | None = Field(default=None, ge=50, le=4_000_000)
    bits: Literal[5, 6, 7, 8] = 8
    parity: Literal["none", "even", "odd", "mark", "space"] = "none"
    stop_bits: Literal[1, 2] = 1
    flow: Literal["none", "rtscts", "xonxoff"] = "none"
    codes: Path | None = None
    """The CSV of codes and cards. A relative path starts at the table's folder."""

    @field_validator("port")
    @classmethod
    def _is_path_or_address(cls, port: str) -> str:
        if not port.isprintable():
            raise ValueError(f"{quoted(port)} is not the name of a port")
        if "://" in port:
            address = urlsplit(port)
            if address.scheme not in ("socket", "rfc2217") or not address.hostname or not address.port:
                raise ValueError("give a device's path, socket://HOST:PORT or rfc2217://HOST:PORT")
            if address.username:
                raise ValueError("a converter's address takes no user name or password")
        return port

    @property
    def baud_rate(self) -> int:
        return self.baud or (4800 if self.protocol == "angel-eye" else 9600)
