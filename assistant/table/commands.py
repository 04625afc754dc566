"""A line that a person gave to a table."""

from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.store.journal.journal import Journal


class Forbidden(Exception):
    """The line needs a supervisor."""


@dataclass(slots=True)
class Command:
    id: str
    """The sender's own name for it. The same id again changes nothing, so a sender may always retry."""
    line: str = field(repr=False)
    source: str = "keypad"
    actor: str = ""
    supervisor: bool = False
    guard: Callable[[Journal], None] | None = None
    """Runs just before the line is journalled, with nothing in between, and may refuse it with BadInput."""


class RoundChanged(Exception):
    """A ruling was made up for a round that has since changed."""
