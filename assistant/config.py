"""The service's configuration: one TOML file, checked before anything starts."""

import re
from collections import Counter
from datetime import time
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.readers.serial.settings import Pattern, SerialSettings
from assistant.readers.video.settings import CameraSettings
from assistant.redaction import without_passwords
from assistant.textfiles import parse_toml, read_text

MAX_TABLES = 500


def _beside_file(path: Path, info: ValidationInfo) -> Path:
    """A path in the file is relative to the file, since a service has no useful working folder."""
    folder: Path = (info.context or {}).get("folder", Path())
    if "\0" in str(path):
        raise ValueError("a path cannot hold a NUL character")
    return folder / (Path.home() / path.relative_to("~") if path.parts[:1] == ("~",) else path)


def _camera_beside_file(camera: CameraSettings, info: ValidationInfo) -> CameraSettings:
    source, certificate = camera.source, camera.certificate
    if not (source.isdigit() or "://" in source):
        source = str(_beside_file(Path(source), info))
    return camera.model_copy(
        update={"source": source, "certificate": certificate and _beside_file(certificate, info)}
    )


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _preset_or_file(rules: str, info: ValidationInfo) -> str:
    is_file = "/" in rules or rules.lower().endswith(".toml")
    return str(_beside_file(Path(rules), info)) if is_file else rules


Place = Annotated[Path, AfterValidator(_beside_file)]
RulesName = Annotated[str, AfterValidator(_preset_or_file)]
Text = Annotated[str, BeforeValidator(_number_as_text)]
Camera = Annotated[CameraSettings, AfterValidator(_camera_beside_file)]
Language = Annotated[Literal["en", "fr", "it"], BeforeValidator(_lower_case)]
Gigabytes = Annotated[float, Field(gt=0, le=1_000_000)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class TableConfig(_Section):
    id: Text = "1"
    name: Text = Field(default="", max_length=60)
    rules: RulesName = "montmartre"
    language: Language | None = None  # None: the house's language.
    shadow: bool = False
    practice: bool = False
    starts_open: bool = True
    shoe: SerialSettings | None = None
    shoe_camera: Camera | None = Field(default=None, repr=False)
    table_camera: Camera | None = Field(default=None, repr=False)
    layout: Place | None = None
    record: bool = False
    recording_quota_gb: Gigabytes = 20
    double_sideways: bool = True

    @field_validator("id")
    @classmethod
    def _fits_a_folder_and_an_address(cls, text: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}", text):
            raise ValueError("use 1 to 32 letters, digits, '-' or '_'")
        return text

    @field_validator("shoe")
    @classmethod
    def _codes_beside_file(cls, shoe: SerialSettings | None, info: ValidationInfo) -> SerialSettings | None:
        if shoe and shoe.codes:
            return shoe.model_copy(update={"codes": _beside_file(shoe.codes, info)})
        return shoe


class ControlSettings(_Section):
    """Those that refuse a line are off unless set, since an older program may send that line."""

    supervised_opening: bool = False
    supervised_limits: bool = False
    deck_checks: bool = True  # Off, opening with no check is no exception.


class WatchedFolder(_Section):
    folder: Place
    table: Text | None = None  # Whose journal the footage is lined up with.
    camera: str | None = None  # As saved from a review. None: the areas are found from the play.
    rules: RulesName | None = None  # None: the table's.
    fps: float | None = Field(default=None, ge=0.1, le=1000)


class ReviewSettings(_Section):
    folder: Place | None = None  # Of a recorder's exports, for supervisors to pick from.
    watched: tuple[WatchedFolder, ...] = Field(default=(), max_length=MAX_TABLES)
    days: int = Field(default=30, ge=1, le=36_500)
    quota_gb: Gigabytes = 50
    niceness: int = Field(default=19, ge=0, le=19)


class Config(_Section):
    data: Place = Field(default=Path("data"), validate_default=True)
    host: str = Field(default="127.0.0.1", min_length=1)
    port: int = Field(default=8000, ge=0, le=65535)
    tls_certificate: Place | None = None
    tls_key: Place | None = None
    database: str | None = Field(default=None, repr=False)
    language: Language = "en"
    time_zone: str = "Europe/Paris"
    gaming_day_starts: time = time(12)
    dealer_figures: bool = True
    dealer_results: bool = True  # Off, a dealer's rounds, pace and errors still show.
    low_float_percent: int = Field(default=25, ge=0, le=100)  # Of a table's opening float.
    cctv_offset: float = Field(default=0, ge=-86_400, le=86_400)  # Seconds by which the CCTV clock is ahead.
    login_hours: float = Field(default=12, gt=0, le=24 * 31)
    picture_days: int = Field(default=30, ge=1, le=36_500)
    picture_quota_gb: Gigabytes = 10
    controls: ControlSettings = ControlSettings()
    reviews: ReviewSettings = ReviewSettings()
    tables: list[TableConfig] = Field(default=[], max_length=MAX_TABLES)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def folder_of(self, table_id: str) -> Path:
        """A practice table has a folder apart, so that its rounds can never be taken for real ones."""
        practises = any(table.practice for table in self.tables if table.id == table_id)
        return self.data / ("practice" if practises else "tables") / table_id

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        zones = {zone.lower(): zone for zone in available_timezones()}
        if name.lower() not in zones:
            raise ValueError(f"{quoted(name)} is not a time zone{did_you_mean(name, zones.values())}")
        return zones[name.lower()]

    @field_validator("gaming_day_starts", mode="before")
    @classmethod
    def _clock_time(cls, value: object) -> object:
        clock = re.fullmatch(r"([01]?\d|2[0-3])(?:[:h.]([0-5]\d)(?::00)?|h)?", str(value).strip().lower())
        if not clock or isinstance(value, float):
            raise ValueError('write a time of day, such as "12:00"')
        if int(clock[2] or 0) % 15:
            raise ValueError("must fall on a quarter hour, since totals are kept by the quarter hour")
        return time(int(clock[1]), int(clock[2] or 0))

    @field_validator("database")
    @classmethod
    def _postgres_address(cls, address: str | None) -> str | None:
        if address is not None and not re.match(r"postgres(ql)?(\+psycopg)?://", address):
            raise ValueError("write an address such as postgresql://user:password@host/name")
        return address

    @field_validator("tables")
    @classmethod
    def _distinct_ids(cls, tables: list[TableConfig]) -> list[TableConfig]:
        for table_id, count in Counter(table.id.lower() for table in tables).items():
            if count > 1:
                raise ValueError(f"{count} tables have the id {table_id!r}; give each its own")
        return tables

    @model_validator(mode="after")
    def _whole_tls(self) -> Self:
        if (self.tls_certificate is None) != (self.tls_key is None):
            raise ValueError("tls_certificate and tls_key go together")
        return self


def load_config(path: Path) -> Config:
    text = read_text(path)
    if not text.strip():
        raise BadInput(f"{path}: the file is empty; `dealer-assistant init` writes one to start from")
    try:
        return Config.model_validate(parse_toml(text, path), context={"folder": path.absolute().parent})
    except ValidationError as invalid:
        # A misspelt key also shows as a missing one, and the misspelling is the better clue.
        fault = min(invalid.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        complaint = BadInput(without_passwords(_explain(fault["loc"], fault["type"], fault["msg"])))
        raise complaint.within(path, _line_of(fault["loc"], text)) from None


def _explain(place: tuple[Any, ...], kind: str, message: str) -> str:
    keys = [key for key in place if isinstance(key, str)]
    if kind != "extra_forbidden":
        cause = message.removeprefix("Value error, ").replace("Input should", "should")
        return f"{'.'.join(keys)}: {cause}" if keys else cause
    device = SerialSettings if "shoe" in keys[:-1] else CameraSettings
    nested: dict[str, list[type[BaseModel]]] = {
        "controls": [ControlSettings],
        "reviews": [ReviewSettings, WatchedFolder],
        "tables": [TableConfig, device, Pattern],
    }
    key, section = keys[-1], nested[keys[0]][len(keys) - 2] if len(keys) > 1 else Config
    if section is not Config and key in Config.model_fields:
        heading = "the first [[tables]]" if keys[0] == "tables" else f"[{keys[0]}]"
        return f"{key!r} belongs at the top of the file, before {heading}"
    if key in ControlSettings.model_fields:
        return f"{key!r} belongs under the heading [controls]"
    if section is not TableConfig and keys[0] != "reviews" and key in TableConfig.model_fields:
        return f"{key!r} belongs directly under a [[tables]] heading"
    return f"unknown key {quoted(key)}{did_you_mean(key, section.model_fields)}"


def _line_of(place: tuple[Any, ...], text: str) -> int | None:
    """The line that sets the key at `place`, or else the nearest that encloses it."""
    lines: dict[tuple[Any, ...], int] = {}
    section: tuple[Any, ...] = ()
    counts: Counter[tuple[Any, ...]] = Counter()  # Of each list's [[headings]] so far.
    for number, line in enumerate(text.split("\n"), 1):
        if heading := re.match(r"\s*(\[\[?)([\w. -]+)\]", line):
            names = tuple(heading[2].replace(" ", "").split("."))
            counts[names] += heading[1] == "[["
            section = ()
            for depth, name in enumerate(names, 1):
                lines.setdefault(section := (*section, name), number)
                if count := counts[names[:depth]]:
                    lines.setdefault(section := (*section, count - 1), number)
        elif key := re.match(r"\s*([\w.\"'-]+)\s*=", line):
            lines.setdefault((*section, *key[1].strip("\"'").split(".")), number)
    return next((lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in lines), None)
