"""A camera's settings. The configuration imports this, so it stays light."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from assistant.readers.video.source import kind_of

LONGEST_DELAY = 2.0  # Seconds. Every key waits for as long.

Delay = Annotated[float, Field(ge=0, le=LONGEST_DELAY)]


class CameraSettings(BaseModel):
    """A source alone, as text or as a USB camera's number, stands for one with nothing else set."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    source: str = Field(min_length=1, repr=False)
    delay: Delay | None = None  # None: what the set-up page measured.
    exposure_ms: float | None = Field(default=None, ge=0.1, le=1000)
    focus: int | None = Field(default=None, ge=0, le=65_535)
    certificate: Path | None = None
    fps: float | None = Field(default=None, ge=0.1, le=1000)

    @model_validator(mode="before")
    @classmethod
    def _source_alone(cls, value: object) -> object:
        fields = value if isinstance(value, dict) else {"source": value}
        return fields | {"source": str(fields["source"])} if type(fields.get("source")) is int else fields

    @model_validator(mode="after")
    def _fits_the_source(self) -> Self:
        kind = kind_of(self.source)
        if kind != "usb" and (self.exposure_ms, self.focus) != (None, None):
            raise ValueError("exposure_ms and focus are for a USB camera; a network camera has its own page")
        if self.certificate and not self.source.strip().lower().startswith(("rtsps://", "https://")):
            raise ValueError("certificate is for an rtsps:// or https:// address")
        if self.fps and kind != "file":
            raise ValueError("fps is for a video file that does not give its own rate")
        return self
