"""One dealer, supervisor or observer. An observer reads the pit and changes nothing."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.errors import BadInput, quoted

Role = Literal["dealer", "supervisor", "observer"]

# An observer's one table, which no table's id can match. A machine on a release without observers takes
# them for dealers, and would let one with no tables deal at any.
NO_TABLE = "(none)"


@dataclass(frozen=True)
class Account:
    key: str
    changed: float
    name: str
    role: Role | None = None
    password_hash: str | None = field(default=None, repr=False)
    pin_hash: str | None = field(default=None, repr=False)
    tables: list[str] = field(default_factory=list)  # Those that a dealer may work; empty for any.

    @property
    def supervisor(self) -> bool:
        return self.role == "supervisor"

    @property
    def dealer(self) -> bool:
        return self.role == "dealer"

    @property
    def observer(self) -> bool:
        return self.role == "observer"

    def table_for_token(self, table: str | None) -> str | None:
        """The one table that a dealer's token is for. Nobody else's is tied to a table."""
        if self.supervisor or self.observer:
            return None
        if table is None and len(self.tables) != 1:
            raise BadInput(f"{self.name} is a dealer, so name one table")
        if table is not None and self.tables and table not in self.tables:
            raise BadInput(f"{self.name} may not deal at table {quoted(table)}")
        return table or self.tables[0]
