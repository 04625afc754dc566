"""Connecting a table to the readers that its settings name."""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.errors import BadInput
from assistant.follow.follower import Follower
from assistant.follow.shoe import ShoeFollower
from assistant.readers.serial.shoe import SerialShoe
from assistant.readers.shoe_camera.camera import ShoeCamera
from assistant.readers.sightings import Health, Reader
from assistant.readers.video.process import Camera
from assistant.readers.video.recording import SHOE_CAMERA, TABLE_CAMERA, Recording
from assistant.readers.video.settings import CameraSettings
from assistant.table.delays import delay_path, doubt_path, forget_doubts, with_delay
from assistant.table.live import LiveTable

if TYPE_CHECKING:
    from assistant.readers.table_camera.layout import Layout


def layout_path(table: LiveTable) -> Path:
    return table.settings.layout or table.folder / "layout.toml"


def house_deck_path(table: LiveTable) -> Path:
    return table.folder / "house-deck.npz"


def equip(table: LiveTable, saved: Path | None = None) -> None:
    """Starts the table's readers; or its cameras afresh, after a layout, house deck or delay was `saved`."""
    settings = table.settings
    house_deck = house_deck_path(table) if house_deck_path(table).exists() else None
    layout = _layout(table) if settings.table_camera else None
    recording = _recording(table, layout_path(table) if layout else None, house_deck)
    readers: dict[str, Reader] = {}
    follower: Follower = ShoeFollower()
    if settings.shoe:
        readers["shoe"] = table.readers.get("shoe") or SerialShoe(settings.shoe, table.folder)
    if settings.shoe and settings.shoe_camera:
        advice = "it is not used beside a serial shoe, or each card would count twice"
        table.report("shoe-camera", Health(time.monotonic(), "warning", "unused", advice))
    elif shoe_camera := _timed(table, SHOE_CAMERA, settings.shoe_camera):
        readers["shoe-camera"] = ShoeCamera(shoe_camera, house_deck, recording)
    if layout and (table_camera := _timed(table, TABLE_CAMERA, settings.table_camera)):
        # These bring in numpy and OpenCV, which a table with no such camera need not hold in memory.
        from assistant.follow.table.follower import TableFollower
        from assistant.readers.table_camera.camera import TableCamera

        follower = TableFollower(with_shoe=bool(readers), double_sideways=settings.double_sideways)
        readers["table-camera"] = TableCamera(table_camera, layout, house_deck, recording)
    for name, reader in readers.items():
        if isinstance(reader, Camera) and reader.delay_is_known:
            if saved == delay_path(table.folder, name):
                forget_doubts(table.folder, name)
            reader.keep_doubt_in(doubt_path(table.folder, name, reader.delay))
        if reader is not table.readers.get(name):  # A scanner may be in the middle of a lesson.
            table.attach(name, reader, follower)


def _timed(table: LiveTable, name: str, camera: CameraSettings | None) -> CameraSettings | None:
    """A camera whose delay is lost would put cards in the wrong hands, so it is reported down instead."""
    try:
        return camera and with_delay(camera, table.folder, name)
    except BadInput as error:
        table.detach(name)
        advice = f"{error}; delete it, restart, and measure the delay at /table/{table.id}/setup"
        table.report(name, Health(time.monotonic(), "down", "settings", advice))
        return None


def _layout(table: LiveTable) -> "Layout | None":
    """With none that can be used, the table camera is reported down, and the rest of the table goes on."""
    from assistant.readers.table_camera.layout import Layout

    path = layout_path(table)
    problem, cause = "uncalibrated", f"there is no {path}"
    if path.exists():
        try:
            return Layout.load(path)
        except BadInput as error:
            problem, cause = "layout_damaged", str(error)
    table.detach("table-camera")
    advice = f"{cause}; calibrate it at /table/{table.id}/setup"
    table.report("table-camera", Health(time.monotonic(), "down", problem, advice))
    return None


def _recording(table: LiveTable, layout: Path | None, house_deck: Path | None) -> Recording | None:
    settings = table.settings
    if not settings.record or not (settings.shoe_camera or layout):
        return None
    quota = int(settings.recording_quota_gb * 1e9)
    folder, rules = table.folder / "recordings", json.dumps(table.view["rules"])
    recording = Recording(folder, quota, layout, rules, house_deck, settings.double_sideways)
    table.on_key = recording.key
    return recording
