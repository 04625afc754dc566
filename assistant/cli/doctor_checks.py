"""What `doctor` checks. Devices are opened by the readers that the table itself uses."""

import errno
import shutil
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

from assistant.config import Config, TableConfig
from assistant.errors import BadInput
from assistant.pit.database import Database
from assistant.pit.queries.records import check_database
from assistant.pit.sync.lost_journals import lost_at, lost_before
from assistant.readers.serial.settings import SerialSettings
from assistant.readers.serial.shoe import SerialShoe
from assistant.readers.sightings import Health, Reader, Sighting
from assistant.readers.table_camera.layout import Layout
from assistant.readers.video.process import Camera
from assistant.readers.video.recording import SHOE_CAMERA, TABLE_CAMERA
from assistant.readers.video.settings import CameraSettings
from assistant.readers.video.source import Source
from assistant.rulesfile import load_rules
from assistant.store.accounts.accounts import Accounts
from assistant.store.accounts.database import FILE_NAME as ACCOUNTS_FILE
from assistant.store.backup import PIT_FILE, is_running
from assistant.store.journal.journal import Journal
from assistant.store.journal.verify import JOURNAL_FILE
from assistant.table.delays import with_delay
from assistant.table.live import LOW_DISK_BYTES
from assistant.web.auth.listening import check_tls, is_loopback

PATIENCE_SECONDS = 40
SLOWEST_FPS = 15
STREAM_SECONDS = 3.0  # For which a stream is watched. Its first pictures may come in a rush, or be its last.

Finding = tuple[Literal["ok", "warn", "FAIL"], str]
Check = tuple[str, Callable[[], Finding]]


def examine(config: Config) -> Iterator[tuple[str, Finding]]:
    for subject, check in _checks(config):
        try:
            yield subject, check()
        except (BadInput, OSError) as error:
            yield subject, ("FAIL", str(error))


def _checks(config: Config) -> Iterator[Check]:
    yield "disk", partial(_disk, config)
    yield "accounts", partial(_accounts, config)
    yield "network", partial(_network, config)
    if _has_a_pit(config):
        yield "database", lambda: ("ok", check_database(config))
    for table in config.tables:
        for subject, check in _table_checks(config, table):
            yield f"table {table.id}, {subject}", check


def _table_checks(config: Config, table: TableConfig) -> Iterator[Check]:
    folder = config.folder_of(table.id)
    yield "rules", lambda: ("ok", load_rules(table.rules).name)
    yield "journal", partial(_journal, config, table)
    if table.table_camera:
        yield "layout", partial(_layout, table.layout or folder / "layout.toml", table)
    devices: list[Check] = [("shoe", partial(_shoe, table.shoe, folder))] if table.shoe else []
    for name, camera in ((SHOE_CAMERA, table.shoe_camera), (TABLE_CAMERA, table.table_camera)):
        if camera:
            devices.append((name.replace("-", " "), partial(_camera, camera, name, folder)))
    for subject, check in devices:
        yield subject, partial(_unless_running, folder, check)


def _unless_running(folder: Path, check: Callable[[], Finding]) -> Finding:
    """A second reader on a port could take a card from the table."""
    return (
        ("warn", "not opened, since the table is running; /pit shows its health")
        if is_running(folder)
        else check()
    )


def _disk(config: Config) -> Finding:
    data = config.data.absolute()
    folder = next(path for path in (data, *data.parents) if path.exists())
    try:
        with TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
    except OSError as error:
        return "FAIL", f"cannot write in {folder}: {str(error.strerror).lower()}"
    disk = shutil.disk_usage(folder)
    room = f"{disk.free / 1e9:.1f} GB free for {data}"
    if disk.free < LOW_DISK_BYTES:
        return "FAIL", f"only {room}"
    quotas = sum(
        config.picture_quota_gb + table.record * table.recording_quota_gb
        for table in config.tables
        if table.shoe_camera or table.table_camera
    )
    if quotas * 1e9 > disk.total:
        return "warn", f"{room}, but the quotas add up to {quotas:g} GB, more than the disk holds"
    return "ok", room


def _accounts(config: Config) -> Finding:
    everyone = []
    if (config.data / ACCOUNTS_FILE).exists():
        with closing(Accounts(config.data)) as accounts:
            everyone = accounts.all()
    if not everyone:
        return "warn", "none, so only this machine is served, with no login; see `dealer-assistant user add`"
    if not any(account.pin_hash for account in everyone):
        return "warn", "no supervisor has a PIN for rulings at the table; see `dealer-assistant user pin`"
    return "ok", f"{len(everyone)} in all"


def _network(config: Config) -> Finding:
    check_tls(config)
    address = f"{config.host}:{config.port}"
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        socket.create_server((config.host, config.port), family=family).close()
    except (OSError, TypeError) as error:  # A host name that cannot be encoded is a TypeError.
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            return "FAIL", f"cannot listen on {address}: {error}"
        if not any(is_running(config.folder_of(table.id)) for table in config.tables):
            return "FAIL" if config.tables else "warn", f"a program is already listening on {address}"
    if not is_loopback(config.host) and config.tls_certificate is None:
        return "warn", f"{address} has no TLS, so passwords cross the network as they are typed"
    return "ok", address + (", with TLS" if config.tls_certificate else "")


def _has_a_pit(config: Config) -> bool:
    return bool(config.database) or (config.data / PIT_FILE).exists()


def _journal(config: Config, table: TableConfig) -> Finding:
    path, uuid, found = config.folder_of(table.id) / JOURNAL_FILE, None, "none yet"
    if path.exists() and path.stat().st_size:
        with Journal(path, readonly=True) as journal:
            uuid, found = journal.uuid, f"{journal.head.seq} entries; `dealer-assistant verify` checks them"
    if table.practice:
        return "ok", f"{found}; it is for practice, so the pit is never fed it"
    if not _has_a_pit(config):
        return "ok", found
    try:
        with Database(config) as database, database.reading() as connection:
            lost = lost_before(connection, [uuid]) if uuid else lost_at(connection, table.id)
    except BadInput:  # The check of the database says why.
        return "warn", f"{found}; the pit cannot say whether it knows another"
    if not lost:
        return "ok", found
    held = f"the pit holds {sum(journal.head_seq for journal in lost)} entries of an earlier one"
    cure = "put that file back or restore a backup, or accept a new record on /pit"
    return "FAIL", f"{path} is {'a new record' if uuid else 'missing or empty'}, though {held}; {cure}"


def _layout(path: Path, table: TableConfig) -> Finding:
    if table.layout is None and not path.exists():
        return "warn", f"none yet, so the camera follows no cards; make one at /table/{table.id}/setup"
    Layout.load(path)
    return "ok", str(path)


def _shoe(settings: SerialSettings, folder: Path) -> Finding:
    with _reports_of(SerialShoe(settings, folder)) as reports:
        _wait_until(lambda: bool(reports))
        return _trouble(reports) or (
            "ok",
            f"{settings.port} opens; `dealer-assistant listen` shows its cards",
        )


def _camera(settings: CameraSettings, name: str, folder: Path) -> Finding:
    Source.parse(settings.source).check()
    settings = with_delay(settings, folder, name)
    camera = Camera(settings, name=name, loop=True)
    with _reports_of(camera) as reports:

        def is_down() -> bool:
            return any(report.state == "down" for report in reports)

        _wait_until(lambda: camera.fps > 0 or is_down())
        if camera.source.kind == "stream":
            watched_by = (camera.last_frame_at or 0.0) + STREAM_SECONDS
            _wait_until(lambda: (camera.last_frame_at or 0.0) > watched_by or is_down())
        if trouble := _trouble(reports):
            return trouble
        if not (camera.size and camera.fps):
            return "FAIL", f"{camera.source} gives no picture"
        seen = f"{camera.source} gives {camera.size[0]}×{camera.size[1]} at {camera.fps:.0f} frames a second"
    if round(camera.fps) < SLOWEST_FPS:
        return "warn", f"{seen}, which is too few; raise its rate, or add light"
    if camera.source.kind == "stream" and settings.delay is None:
        return "warn", f"{seen}, but its delay is not known; measure it on the set-up page"
    if camera.source.kind == "usb" and name == SHOE_CAMERA and settings.exposure_ms is None:
        return "warn", f"{seen}, but it chooses its own exposure, which blurs cards; set exposure_ms = 2"
    return "ok", seen


@contextmanager
def _reports_of(reader: Reader) -> Iterator[list[Health]]:
    reports: list[Health] = []

    def note(sighting: Sighting) -> None:
        if isinstance(sighting, Health) and sighting.problem != "starting":
            reports.append(sighting)

    reader.start(note)
    try:
        yield reports
    finally:
        reader.stop()


def _trouble(reports: list[Health]) -> Finding | None:
    if not reports:
        return "FAIL", f"no answer within {PATIENCE_SECONDS} seconds"
    last = reports[-1]
    return None if last.state == "ok" else ("FAIL" if last.state == "down" else "warn", last.detail)


def _wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
