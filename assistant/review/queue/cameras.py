"""The layouts that a review can start from: each table's own, and those saved from earlier reviews."""

import re
from pathlib import Path

from assistant.atomic import write_atomically
from assistant.config import Config, TableConfig
from assistant.errors import Refused, quoted
from assistant.review.queue.review import AUTOMATIC

_TABLE, _SAVED = "table:", "saved:"


def of_table(table_id: str) -> str:
    return _TABLE + table_id


def saved(name: str) -> str:
    return _SAVED + name


class Cameras:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._folder = config.data.absolute() / "reviews" / "cameras"

    def layouts(self) -> dict[str, Path]:
        own = {
            of_table(table.id): table.layout or self._config.folder_of(table.id) / "layout.toml"
            for table in self._config.tables
        }
        kept = {saved(path.stem): path for path in sorted(self._folder.glob("*.toml"))}
        return {name: path for name, path in (own | kept).items() if path.exists()}

    def layout(self, camera: str) -> Path | None:
        """None for areas that are to be found."""
        if camera != AUTOMATIC and camera not in self.layouts():
            raise Refused(f"there is no saved camera {quoted(camera.partition(':')[2])}", "no_such_camera")
        return self.layouts().get(camera)

    def save(self, name: str, layout: Path) -> None:
        if not re.fullmatch(r"\w[\w -]{0,39}", name):
            raise Refused("a camera's name is up to 40 letters, digits, spaces, '-' or '_'", "camera_name")
        self._folder.mkdir(exist_ok=True)
        write_atomically(self._folder / f"{name}.toml", layout.read_bytes())

    def table(self, table_id: str | None) -> TableConfig | None:
        return next((table for table in self._config.tables if table.id == table_id), None)

    def house_deck(self, table_id: str | None) -> Path | None:
        path = self._config.folder_of(table_id or "") / "house-deck.npz"
        return path if self.table(table_id) and path.exists() else None
