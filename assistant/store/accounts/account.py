"""One dealer or supervisor."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.errors import BadInput, quoted

Role = Literal["dealer", "supervisor"]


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

    def table_for_token(self, table: str | None) -> str | None:
        """The one table that a dealer's token is for. A supervisor's is for all."""
        if self.supervisor:
            return None
        if table is None and len(self.tables) != 1:
            raise BadInput(f"{self.name} is a dealer, so name one table")
        if table is not None and self.tables and table not in self.tables:
            raise BadInput(f"{self.name} may not deal at table {quoted(table)}")
        return table or self.tables[0]
