"""The rows of `rounds` and `alerts`, as the indexer works on them."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from assistant.pit.figures import Figures
from assistant.pit.index.alert_types import Alert, AlertKind, RoundStatus
from assistant.pit.schema import Record
from assistant.table.logbook.lines import Ending


@dataclass
class RoundRow:
    id: str
    journal: str
    number: int
    table_id: str
    began: float
    version_seq: int
    version: str = ""
    ended: float | None = None
    status: RoundStatus = "playing"
    ruled: bool = False
    doubted_since: float | None = None
    dealer: str = ""
    shoe: int = 0
    currency: str = ""
    figures: Figures = field(default_factory=Figures)

    @classmethod
    def of(cls, record: Record) -> Self:
        columns = record._asdict()
        figures = Figures(*(columns.pop(name) for name in Figures._fields))
        return cls(**columns, figures=figures)

    def columns(self) -> dict[str, object]:
        plain = {name: value for name, value in vars(self).items() if name != "figures"}
        return plain | self.figures._asdict()


class AlertRow(NamedTuple):
    id: str
    round_id: str
    table_id: str
    number: int
    began: float
    raised: float
    kind: AlertKind
    detail: Alert
    open: bool = True
    ended: Ending | None = None
