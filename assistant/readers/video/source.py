"""Where video comes from. An address may hold a password, so it is only ever shown through `str`."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote

from assistant.errors import BadInput, quoted

LONGEST_ADDRESS = 2000
SCHEMES = ("rtsp", "rtsps", "http", "https")

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_LOGIN = re.compile(r"^([a-z][a-z0-9+.-]*:/+)?(.+)@", re.IGNORECASE)  # Greedy: a password may hold an @.
_PARAMETER = re.compile(r"(?<==)[^&;]+")  # Some cameras take `?pwd=…`, and some `/user=…&password=…`.
# A login ends at the last @ before the path. If what follows its colon is no port, it may hold a / too.
_LOGIN_TO_ESCAPE = re.compile(r"(?<=://)([^/]*|[^/:@]*:(?!\d+/)[^@]*)(?=@)")

Kind = Literal["usb", "stream", "file"]


def kind_of(text: str) -> Kind:
    text = text.strip()
    if re.fullmatch(r"[0-9]{1,3}", text) or text.startswith(("/dev/video", "/dev/v4l/")):
        return "usb"
    return "stream" if _SCHEME.match(text) else "file"


@dataclass(frozen=True, slots=True)
class Source:
    kind: Kind
    address: str = field(repr=False)

    @staticmethod
    def parse(text: str) -> "Source":
        """Takes a USB camera's number or device, a network address, or the path of a video file."""
        text = text.strip()
        if not 0 < len(text) <= LONGEST_ADDRESS or not text.isprintable():
            raise BadInput("a camera is a USB camera's number or device, an rtsp:// address or a video file")
        if kind_of(text) == "usb":
            return Source("usb", text)
        if scheme := _SCHEME.match(text):
            if scheme[1].lower() not in SCHEMES:
                raise BadInput(
                    f"a camera's address starts with one of {', '.join(SCHEMES)}, not {quoted(scheme[1])}"
                )
            return Source("stream", scheme[1].lower() + text[len(scheme[1]) :])
        if re.search(r"^.{2,}?:.*@", text) and not Path(text).exists():
            raise BadInput("a network camera's address is written rtsp://user:password@host/path")
        return Source("file", text)

    @property
    def url(self) -> str:
        """The address with its login escaped. People type a password as it is, and a # would end a URL."""
        return _LOGIN_TO_ESCAPE.sub(lambda login: quote(login[0], safe="%:"), self.address, count=1)

    def check(self) -> None:
        """Refuses now what waiting will not cure. A camera, unlike a file, may be plugged in later."""
        if self.kind == "file":
            first_bytes(Path(self.address))

    def __str__(self) -> str:
        if self.kind == "stream":
            return _PARAMETER.sub("***", _LOGIN.sub(r"\1***@", self.address))
        return f"USB camera {self.address}" if self.kind == "usb" else self.address

    def scrub(self, text: str) -> str:
        """Another program's message, without this source's secrets."""
        if self.kind != "stream":
            return text
        logins = [login[2] for form in (self.address, self.url) if (login := _LOGIN.match(form))]
        secrets = [*logins, *(login.partition(":")[2] for login in logins)]
        secrets += _PARAMETER.findall(self.address)
        for secret in sorted({*secrets, *map(unquote, secrets)} - {""}, key=len, reverse=True):
            text = text.replace(secret, "***")
        return text


def first_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            head = file.read(1024)
    except OSError as error:
        raise BadInput(f"{path}: {(error.strerror or str(error)).lower()}") from None
    if not head:
        raise BadInput(f"{path}: the file is empty")
    return head
