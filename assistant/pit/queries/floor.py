"""Every table at a glance. However many screens are open, one thread asks the database for them all."""

import json
import logging
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa

from assistant.pit.clock import HouseClock, Span
from assistant.pit.database import Database, Unreachable, now
from assistant.pit.figures import QUARTER, Figures
from assistant.pit.queries.reports import Selection, figures_by
from assistant.pit.schema import Record, alerts, journals, requests, tallies
from assistant.table.live import LiveTable
from assistant.table.watchers import Watchers

log = logging.getLogger(__name__)

STALE_SECONDS = 8
FORGOTTEN_SECONDS = 7 * 24 * 3600  # A table silent for this long has been taken away.
ALERTS_A_TABLE = 3
_REFRESH_SECONDS = 0.2
_TOTALS_SECONDS = 2.0

Tile = dict[str, Any]
OpenAlerts = tuple[Counter[str], defaultdict[str, list[dict[str, Any]]]]

_OPEN = sa.select(alerts.c.table_id, alerts.c.id).where(alerts.c.open == sa.true())
_OPEN = _OPEN.order_by(alerts.c.raised.desc())
_OPEN_MARK = sa.select(sa.func.count(), sa.func.max(alerts.c.raised), sa.func.sum(alerts.c.raised))
_OPEN_MARK = _OPEN_MARK.where(alerts.c.open == sa.true())
_PENDING = sa.select(requests.c.table_id).where(requests.c.state == "pending")


class Glance(NamedTuple):
    """The floor at one moment. Tiles are JSON already, and the same string while a table is unchanged."""

    tiles: Mapping[str, str]
    trouble: str = ""

    def since(self, earlier: "Glance | None") -> str:
        """JSON of what a screen that shows `earlier` lacks."""
        had = earlier.tiles if earlier else {}
        changed = ",".join(tile for key, tile in self.tiles.items() if had.get(key) != tile)
        rest = {
            "whole": earlier is None,
            "gone": list(had.keys() - self.tiles.keys()),
            "trouble": self.trouble,
        }
        return f'{{"tiles":[{changed}],{json.dumps(rest)[1:]}'


class Floor(Watchers):
    def __init__(self, database: Database, clock: HouseClock, local: Mapping[str, LiveTable]) -> None:
        super().__init__()
        self._database = database
        self._clock = clock
        self._local = local
        self.glance = Glance({})
        self._tiles: dict[str, Tile] = {}
        self._totals: dict[str, dict[str, Any]] = {}
        self._totals_due = 0.0
        self._alerts: OpenAlerts = Counter(), defaultdict(list)
        self._alerts_mark: object = None
        self._refreshing = threading.Lock()
        self._watched = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pit floor", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._watched.set()
        self._thread.join(1)

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        cancel = super().watch(callback)
        self._watched.set()
        return cancel

    def refresh(self) -> Glance:
        with self._refreshing:
            try:
                with self._database.reading() as connection:
                    tiles, trouble = self._read(connection), ""
            except Unreachable as error:
                tiles = {key: {**tile, "stale": True} for key, tile in self._tiles.items()}
                trouble = str(error)
            for tile in tiles.values():
                if table := self._local.get(tile["id"]):  # A full disk stops the feed that would tell of it.
                    tile["disk"] = table.view["disk"]
            if tiles != self._tiles or trouble != self.glance.trouble:
                texts = {
                    key: self.glance.tiles[key] if tile == self._tiles.get(key) else _as_json(tile)
                    for key, tile in tiles.items()
                }
                self._tiles, self.glance = tiles, Glance(texts, trouble)
                self.notify()
            return self.glance

    def _run(self) -> None:
        while self._watched.wait() and not self._stopping.is_set():
            self._watched.clear()
            while self._callbacks and not self._stopping.is_set():
                try:
                    self.refresh()
                except Exception:  # A floor that froze in silence would look like a quiet one.
                    log.exception("The floor could not be read")
                    self.glance = self.glance._replace(trouble="the floor could not be read")
                    self.notify()
                self._stopping.wait(_REFRESH_SECONDS)

    def _read(self, connection: sa.Connection) -> dict[str, Tile]:
        if time.monotonic() >= self._totals_due:
            self._totals = _totals(connection, self._clock)
            self._totals_due = time.monotonic() + _TOTALS_SECONDS
            self._alerts_mark = None  # The mark is no proof: two alerts may be raised at one moment.
        # Nobody acknowledges a shadow table's alerts at night, so they are read only when they change.
        if (mark := tuple(connection.execute(_OPEN_MARK).one())) != self._alerts_mark:
            self._alerts, self._alerts_mark = _open_alerts(connection), mark
        counts, newest = self._alerts
        pending = Counter(connection.scalars(_PENDING))
        tiles = {}
        for station, twinned in _stations(connection):
            stale = station.silence > STALE_SECONDS
            if station.silence < FORGOTTEN_SECONDS or counts[station.table_id]:
                tiles[station.uuid] = {
                    "key": station.uuid,
                    "id": station.table_id,
                    "stale": stale,
                    "seen": station.seen if stale else None,
                    "problem": station.problem,
                    "twinned": twinned,
                    "open": counts[station.table_id],
                    "alerts": newest[station.table_id],
                    "pending": pending[station.table_id],
                    "today": self._totals.get(station.table_id),
                    "status": station.status,
                }
        return tiles


def _as_json(tile: Tile) -> str:
    status = json.loads(tile["status"])
    return json.dumps(
        {**status, **{key: tile[key] for key in tile if key != "status"}}, separators=(",", ":")
    )


def _stations(connection: sa.Connection) -> list[tuple[Record, bool]]:
    """Each table's newest journal. Two machines that feed under one id are both listed, as twins."""
    columns = journals.c.uuid, journals.c.table_id, journals.c.status, journals.c.seen, journals.c.problem
    query = sa.select(*columns, (now(connection) - journals.c.seen).label("silence"))
    query = query.where(journals.c.status.is_not(None)).order_by(journals.c.table_id, journals.c.seen.desc())
    stations: list[tuple[Record, bool]] = []
    for _, rows in groupby(connection.execute(query), lambda row: row.table_id):
        newest, *others = rows
        twins = [row for row in others if row.silence <= STALE_SECONDS]
        stations += [(row, bool(twins)) for row in (newest, *twins)]
    return stations


def _open_alerts(connection: sa.Connection) -> OpenAlerts:
    """How many each table has, and its newest."""
    counts: Counter[str] = Counter()
    shown = []
    for table_id, id in connection.execute(_OPEN):
        counts[table_id] += 1
        if counts[table_id] <= ALERTS_A_TABLE:
            shown.append(id)
    newest = defaultdict(list)
    if shown:
        query = sa.select(alerts).where(alerts.c.id.in_(shown)).order_by(alerts.c.raised.desc(), alerts.c.id)
        for row in connection.execute(query):
            place = {"id": row.id, "round_id": row.round_id, "number": row.number, "raised": row.raised}
            newest[row.table_id].append({**row.detail, **place})
    return counts, newest


def _totals(connection: sa.Connection, clock: HouseClock) -> dict[str, dict[str, Any]]:
    """Each table's money for the gaming day, and its pace over the last hour or so."""
    moment = time.time()
    today = clock.span(clock.day_of(moment))
    lately = Span(moment - 3600, moment + QUARTER)
    pace = {row.key[0]: row.figures for row in figures_by(connection, Selection(lately), tallies.c.table_id)}
    return {
        row.key[0]: {
            "rounds": row.figures.rounds,
            "staked": row.figures.staked,
            "house": row.figures.house,
            "confirmed": row.figures.confirmed,
            "boxes": row.figures.boxes,
            "unknown_stakes": row.figures.unknown_stakes,
            "pace": pace.get(row.key[0], Figures()).pace,
            "usual_pace": pace.get(row.key[0], Figures()).usual_pace,
        }
        for row in figures_by(connection, Selection(today), tallies.c.table_id)
    }
