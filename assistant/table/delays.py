"""A camera's delay, as the set-up page measured it. It is kept in a small file in the table's folder."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from assistant.errors import BadInput
from assistant.readers.video.settings import LONGEST_DELAY, CameraSettings, Delay
from assistant.textfiles import read_toml

_DELAY: TypeAdapter[float] = TypeAdapter(Delay)


def delay_path(folder: Path, camera: str) -> Path:
    return folder / f"{camera}-delay.toml"


def doubt_path(folder: Path, camera: str, delay: float) -> Path:
    """An empty file, there while the camera may no longer have this delay."""
    return folder / f"{camera}-delay-{delay:.2f}.doubted"


def forget_doubts(folder: Path, camera: str) -> None:
    for path in folder.glob(f"{camera}-delay-*.doubted"):
        path.unlink()


def delay_text(seconds: float) -> str:
    return f"delay = {seconds:.2f}\n"


def with_delay(settings: CameraSettings, folder: Path, camera: str) -> CameraSettings:
    """A delay in the configuration goes before one that was measured."""
    path = delay_path(folder, camera)
    if settings.delay is not None or not path.exists():
        return settings
    try:
        return settings.model_copy(update={"delay": _DELAY.validate_python(read_toml(path).get("delay"))})
    except ValidationError:
        raise BadInput(f"{path}: it should give a delay of 0 to {LONGEST_DELAY:g} seconds") from None
