"""A line that a person gave to a table."""

from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.store.journal.journal import Journal, Origin
from assistant.table.meant_for import MeantFor

SENDERS = ("keypad", "tablet", "sensor")  # They share one route, and so one set of ids.


class Forbidden(Exception):
    """The line needs a supervisor, or a second person."""

    def __init__(self, message: str, cause: str = "needs_supervisor") -> None:
        super().__init__(message)
        self.cause = cause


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
    signers: tuple[str, ...] | None = None
    """The people who have proved who they are. None where there are no accounts to prove it by."""
    meant_for: MeantFor | None = None

    @property
    def origin(self) -> Origin:
        return Origin(self.id, self.source, self.actor)

    def check(self, journal: Journal) -> None:
        if self.guard:
            self.guard(journal)


class RoundChanged(Exception):
    """A line was made up for a round that has since changed."""

    def __init__(self, message: str, cause: str = "round_changed") -> None:
        super().__init__(message)
        self.cause = cause
