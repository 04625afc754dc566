"""Every table at a glance. However many screens are open, one thread asks the database for them all."""

import json
import logging
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, NotRequired, TypedDict

import sqlalchemy as sa

from assistant.pit.clock import HouseClock, Span
from assistant.pit.database import Database, Unreachable, now
from assistant.pit.figures import QUARTER, Figures
from assistant.pit.index.alert_types import Alert
from assistant.pit.queries.incident_log import Item, event_of
from assistant.pit.queries.line_parts import Part, alert_parts
from assistant.pit.queries.reports import Selection, figures_by
from assistant.pit.queries.shifts import EstimatedFloat, estimated_floats
from assistant.pit.schema import Record, alerts, journals, logbook, requests, rounds, tallies
from assistant.pit.sync.status import STALE_SECONDS, TableStatus
from assistant.table.live import LiveTable
from assistant.table.snapshot import Disk
from assistant.table.watchers import Watchers

log = logging.getLogger(__name__)

FORGOTTEN_SECONDS = 7 * 24 * 3600  # A table silent for this long has been taken away.
ALERTS_A_TABLE = 3
_REFRESH_SECONDS = 0.2
_TOTALS_SECONDS = 2.0
_UNREADABLE = "the floor could not be read"


class OpenAlert(Alert):
    id: str
    round_id: str
    version: str  # The round's, which a request about it must name.
    number: int
    raised: float
    parts: list[Part] | None


class Today(TypedDict):
    rounds: int
    staked: int
    house: int
    confirmed: int
    boxes: int
    unknown_stakes: int
    in_doubt: int
    exact: bool  # Otherwise `house` is an estimate.
    pace: int | None
    usual_pace: int | None


class Float(TypedDict):
    currency: str
    opening: int
    estimate: int
    unknown_stakes: int
    low: bool


class Pending(TypedDict):
    """A request that the table has yet to journal."""

    kind: str
    line: str
    about: str
    actor: str


class Tile(TypedDict):
    key: str
    id: str
    stale: bool
    seen: float | None
    problem: str | None
    twinned: bool
    open: int
    alerts: list[OpenAlert]
    notices: list[Item]
    requests: list[Pending]
    bank: Float | None
    local: bool  # This service runs the table, and so has its bank's page.
    today: Today | None
    status: str  # A `TableStatus` as JSON, which is read only when the tile has changed.
    disk: NotRequired[Disk]


OpenAlerts = tuple[Counter[str], defaultdict[str, list[OpenAlert]]]

_OPEN = sa.select(alerts.c.table_id, alerts.c.id).where(alerts.c.open == sa.true())
_OPEN = _OPEN.order_by(alerts.c.raised.desc())
_OPEN_MARK = sa.select(sa.func.count(), sa.func.max(alerts.c.raised), sa.func.sum(alerts.c.raised))
_OPEN_MARK = _OPEN_MARK.where(alerts.c.open == sa.true())
_PENDING = sa.select(requests).where(requests.c.state == "pending", requests.c.kind != "acknowledge")
_NOTICES = sa.select(logbook).where(logbook.c.open == sa.true())


class Glance(NamedTuple):
    """The floor at one moment. Tiles are JSON already, and the same string while a table is unchanged."""

    tiles: Mapping[str, str]
    trouble: str = ""
    damaged: bool = False  # Then `trouble` is the file's name.

    def since(self, earlier: "Glance | None") -> str:
        """JSON of what a screen that shows `earlier` lacks."""
        had = earlier.tiles if earlier else {}
        changed = ",".join(tile for key, tile in self.tiles.items() if had.get(key) != tile)
        rest = {
            "whole": earlier is None,
            "gone": list(had.keys() - self.tiles.keys()),
            "trouble": self.trouble,
            "damaged": self.damaged,
        }
        return f'{{"tiles":[{changed}],{json.dumps(rest)[1:]}'


class Floor(Watchers):
    def __init__(
        self, database: Database, clock: HouseClock, local: Mapping[str, LiveTable], low_float_percent: int
    ) -> None:
        super().__init__()
        self._database = database
        self._clock = clock
        self._local = local
        self._low_float_percent = low_float_percent
        self._floats: dict[str, Float] = {}
        self.glance = Glance({})
        self._tiles: dict[str, Tile] = {}
        self._totals: dict[tuple[str, str], Today] = {}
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
            if damaged := bool(self._database.damage):
                trouble = self._database.name
            for tile in tiles.values():
                if table := self._local.get(tile["id"]):  # A full disk stops the feed that would tell of it.
                    tile["disk"] = table.view["disk"]
            if tiles != self._tiles or trouble != self.glance.trouble:
                texts = {
                    key: self.glance.tiles[key] if tile == self._tiles.get(key) else _as_json(tile)
                    for key, tile in tiles.items()
                }
                self._tiles, self.glance = tiles, Glance(texts, trouble, damaged)
                self.notify()
            return self.glance

    def _run(self) -> None:
        while self._watched.wait() and not self._stopping.is_set():
            self._watched.clear()
            while self._callbacks and not self._stopping.is_set():
                try:
                    self.refresh()
                except Exception:  # A floor that froze in silence would look like a quiet one.
                    if self.glance.trouble != _UNREADABLE:
                        log.exception("The floor could not be read")
                        self.glance = self.glance._replace(trouble=_UNREADABLE)
                        self.notify()
                self._stopping.wait(_REFRESH_SECONDS)

    def _read(self, connection: sa.Connection) -> dict[str, Tile]:
        if time.monotonic() >= self._totals_due:
            self._totals = _totals(connection, self._clock)
            self._floats = {id: self._float(each) for id, each in estimated_floats(connection).items()}
            self._totals_due = time.monotonic() + _TOTALS_SECONDS
            self._alerts_mark = None  # The mark is no proof: two alerts may be raised at one moment.
        pending = _pending(connection)
        notices = _notices(connection)
        # Nobody acknowledges a shadow table's alerts at night, so they are read only after a change.
        if (mark := (*connection.execute(_OPEN_MARK).one(), pending)) != self._alerts_mark:
            self._alerts, self._alerts_mark = _open_alerts(connection), mark
        counts, newest = self._alerts
        tiles: dict[str, Tile] = {}
        for station, twinned in _stations(connection, self._database.shared):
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
                    "notices": notices.get(station.table_id, []),
                    "requests": pending.get(station.table_id, []),
                    "bank": self._floats.get(station.table_id),
                    "local": station.table_id in self._local,
                    "today": self._totals.get((station.table_id, json.loads(station.status)["currency"])),
                    "status": station.status,
                }
        return tiles

    def _float(self, estimated: EstimatedFloat) -> Float:
        currency, opening, estimate, unknown_stakes = estimated
        low = 100 * estimate < self._low_float_percent * opening
        return Float(
            currency=currency, opening=opening, estimate=estimate, unknown_stakes=unknown_stakes, low=low
        )


def _as_json(tile: Tile) -> str:
    status: TableStatus = json.loads(tile["status"])
    rest = {key: value for key, value in tile.items() if key != "status"}
    return json.dumps({**status, **rest}, separators=(",", ":"))


def _stations(connection: sa.Connection, shared: bool) -> list[tuple[Record, bool]]:
    """Each table's newest journal. Two machines that feed under one id are both listed, as twins."""
    columns = journals.c.uuid, journals.c.table_id, journals.c.status, journals.c.seen, journals.c.problem
    query = sa.select(*columns, (now(connection) - journals.c.seen).label("silence"))
    query = query.where(journals.c.status.is_not(None)).order_by(journals.c.table_id, journals.c.seen.desc())
    stations: list[tuple[Record, bool]] = []
    for _, rows in groupby(connection.execute(query), lambda row: row.table_id):
        newest, *others = rows
        twins = [row for row in others if shared and row.silence <= STALE_SECONDS]
        stations += [(row, bool(twins)) for row in (newest, *twins)]
    return stations


def _pending(connection: sa.Connection) -> dict[str, list[Pending]]:
    by_table = defaultdict(list)
    for row in sorted(connection.execute(_PENDING), key=attrgetter("time")):
        by_table[row.table_id].append(
            Pending(kind=row.kind, line=row.line, about=row.version, actor=row.actor)
        )
    return by_table


def _notices(connection: sa.Connection) -> dict[str, list[Item]]:
    by_table = defaultdict(list)
    for row in sorted(connection.execute(_NOTICES), key=attrgetter("time"), reverse=True):
        by_table[row.table_id].append(event_of(row))
    return by_table


def _open_alerts(connection: sa.Connection) -> OpenAlerts:
    """How many each table has, and its newest."""
    counts: Counter[str] = Counter()
    shown = []
    for table_id, id in connection.execute(_OPEN):
        counts[table_id] += 1
        if counts[table_id] <= ALERTS_A_TABLE:
            shown.append(id)
    newest: defaultdict[str, list[OpenAlert]] = defaultdict(list)
    if shown:
        query = sa.select(alerts, rounds.c.version).join(rounds, rounds.c.id == alerts.c.round_id)
        query = query.where(alerts.c.id.in_(shown)).order_by(alerts.c.raised.desc(), alerts.c.id)
        for row in connection.execute(query):
            place = {"round_id": row.round_id, "version": row.version, "number": row.number}
            own = {"id": row.id, "raised": row.raised, "parts": alert_parts(row.detail)}
            newest[row.table_id].append(row.detail | place | own)
    return counts, newest


def _totals(connection: sa.Connection, clock: HouseClock) -> dict[tuple[str, str], Today]:
    """Each table's money for the gaming day in each currency, and its pace over the last hour or so."""
    moment = time.time()
    today = clock.span(clock.day_of(moment))
    lately = Span(moment - 3600, moment + QUARTER)
    pace = {row.key[0]: row.figures for row in figures_by(connection, Selection(lately), tallies.c.table_id)}
    return {
        (row.key[0], row.currency): {
            "rounds": row.figures.rounds,
            "staked": row.figures.staked,
            "house": row.figures.house,
            "confirmed": row.figures.confirmed,
            "boxes": row.figures.boxes,
            "unknown_stakes": row.figures.unknown_stakes,
            "in_doubt": row.figures.in_doubt,
            "exact": row.figures.exact,
            "pace": pace.get(row.key[0], Figures()).pace,
            "usual_pace": pace.get(row.key[0], Figures()).usual_pace,
        }
        for row in figures_by(connection, Selection(today), tallies.c.table_id)
    }
