"""A journal entry, and the hashes that chain it to the one before."""

from hashlib import sha256
from typing import Literal, NamedTuple

from assistant.game.notation import FORMAT

FORMAT_VERSION = FORMAT  # The fields have never changed; what some lines mean has.
NO_HASH = "0" * 64  # What the very first entry follows.

Kind = Literal["opening", "rules", "checkpoint", "input", "result", "picture", "bank", "logbook", "event"]

# Control characters never get into a field (see `Journal.append`), so one of them can part the fields.
SEPARATOR = "\x1f"
_CHAINED = SEPARATOR.join(["%s"] * 11)  # The heading's nine fields, the seal and the previous hash.


class Entry(NamedTuple):
    journal: str
    seq: int
    command: str
    time: str
    source: str
    actor: str
    version: int
    kind: Kind
    round: int
    text: str
    picture: str
    salt: str
    previous: str
    hash: str

    @property
    def seal(self) -> str:
        return seal(self.salt, self.text, self.picture)

    def expected_hash(self, sealed: str | None = None) -> str:
        """What `hash` must be. Give `sealed` for an entry whose text, picture and salt are withheld."""
        return chain_hash(self[:9], sealed or self.seal, self.previous)


def seal(salt: str, text: str, picture: str) -> str:
    """Stands in for a hidden card's entry. Without the salt, 52 guesses would give the face away."""
    return sha256(f"{salt}{SEPARATOR}{text}{SEPARATOR}{picture}".encode()).hexdigest()


def chain_hash(heading: tuple[object, ...], sealed: str, previous: str) -> str:
    """`heading` is the entry's fields from `journal` to `round`."""
    return sha256((_CHAINED % (*heading, sealed, previous)).encode()).hexdigest()
