"""The alerts that stand on each round, and what becomes of one whose cause has gone.

Nobody had seen it: it is deleted. Somebody had acknowledged it: it stays on record as *ended*, under a new
id, so that the same cause coming back raises a fresh alert.
"""

from collections.abc import Container

import sqlalchemy as sa

from assistant.pit.index.acknowledgements import keep_if_acknowledged
from assistant.pit.index.alert_types import Alert, AlertKind
from assistant.pit.index.alerts import is_dealt_with
from assistant.pit.index.rows import AlertRow, RoundRow
from assistant.pit.schema import acknowledgements, alerts
from assistant.table.logbook.lines import Ending

_STANDING = sa.select(alerts).where(alerts.c.round_id == sa.bindparam("round_id"), alerts.c.ended.is_(None))
# A database that is being filled again may get an acknowledgement before its alert.
_SEEN = sa.select(acknowledgements.c.alert).where(acknowledgements.c.alert == sa.bindparam("fresh"))
_CLOSE_IF_SEEN = alerts.update().where(alerts.c.id.in_(_SEEN)).values(open=False)


class StandingAlerts:
    """Within one transaction. `save` writes what has changed."""

    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._by_round: dict[str, dict[str, AlertRow]] = {}
        self._stored: dict[str, AlertRow] = {}

    def begin(self, round: RoundRow) -> None:
        """A new round has none, which saves asking."""
        self._by_round[round.id] = {}

    def of(self, round: RoundRow) -> dict[str, AlertRow]:
        if round.id not in self._by_round:
            rows = self._connection.execute(_STANDING, {"round_id": round.id})
            self._by_round[round.id] = {row.id: AlertRow(**row._asdict()) for row in rows}
            self._stored |= self._by_round[round.id]
        return self._by_round[round.id]

    def put(self, round: RoundRow, id: str, alert: Alert, moment: float, *, opens: bool = True) -> None:
        """Raises the alert or, if it stands already, brings it up to date."""
        standing = self.of(round)
        place = round.id, round.table_id, round.number, round.began
        row = standing.get(id) or AlertRow(id, *place, moment, alert["kind"], alert, opens)
        standing[id] = row._replace(detail=alert, open=row.open and not is_dealt_with(alert))

    def end(
        self, round: RoundRow, kinds: Container[AlertKind], ending: Ending, but: Container[str] = ()
    ) -> None:
        standing = self.of(round)
        for id in [id for id, row in standing.items() if row.kind in kinds and id not in but]:
            row = standing.pop(id)
            if self._stored.pop(id, None):
                # Deleting first waits for any acknowledgement that is being made at this moment.
                self._connection.execute(alerts.delete().where(alerts.c.id == id))
                keep_if_acknowledged(self._connection, row, ending)

    def save(self) -> list[str]:
        """Returns the ids of the rounds that have alerts."""
        rows = [row for standing in self._by_round.values() for row in standing.values()]
        if fresh := [row._asdict() for row in rows if row.id not in self._stored]:
            self._connection.execute(alerts.insert(), fresh)
            self._connection.execute(_CLOSE_IF_SEEN, [{"fresh": row["id"]} for row in fresh])
        for row in rows:
            # Only what changed, or an acknowledgement made meanwhile would be overwritten.
            stored = self._stored.get(row.id, row)._asdict()
            if changes := {key: value for key, value in row._asdict().items() if value != stored[key]}:
                self._connection.execute(alerts.update().where(alerts.c.id == row.id).values(changes))
        return [id for id, standing in self._by_round.items() if standing]
