"""`read`: the cards in photographs."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.errors import BadInput

if TYPE_CHECKING:
    from assistant.readers.recognition.crops import Array
    from assistant.readers.recognition.viewpoint import Reading


def read(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="JPEG, PNG, WebP, BMP, TIFF or GIF.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a file.")] = False,
    annotated: Annotated[
        Path | None,
        typer.Option("--annotate", metavar="DIR", help="Save each picture here with its cards marked."),
    ] = None,
    house_deck: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A deck learned on the calibration page.")
    ] = None,
) -> None:
    """Name the cards in photographs."""
    from assistant.readers.recognition import Recognizer
    from assistant.readers.recognition.photos import annotate, load_photo, report
    from assistant.readers.recognition.viewpoint import read_photograph

    recognizer = Recognizer(threads=2, house_deck=house_deck)
    for file in files:
        picture = load_photo(Path(file))
        reading = read_photograph(recognizer, picture)
        typer.echo(
            json.dumps({"file": file, **report(picture, reading)}) if as_json else _as_text(file, reading)
        )
        if annotated:
            saved = _save(annotate(picture, reading.cards), annotated, Path(file).stem)
            typer.echo(f"Saved {saved}", err=True)


def _as_text(file: str, reading: "Reading") -> str:
    cards = sorted(reading.cards, key=lambda seen: seen.centre)
    sure = " ".join(seen.face for seen in cards if seen.sure)
    unsure = ", ".join(
        seen.face if seen.suit_open else f"{seen.face} ({seen.confidence:.0%})"
        for seen in cards
        if not seen.sure
    )
    mirrored = "the picture is mirrored" if reading.mirrored else ""
    parts = filter(None, [sure, unsure and f"not sure of {unsure}", mirrored])
    return f"{typer.format_filename(file)}: {'; '.join(parts) or 'no cards'}"


def _save(picture: "Array", folder: Path, stem: str) -> Path:
    """Under a name that is free, since photographs from different folders may share one."""
    import cv2

    try:
        folder.mkdir(parents=True, exist_ok=True)
        path, copies = folder / f"{stem}.read.jpg", 1
        while path.exists():
            copies += 1
            path = folder / f"{stem}.read-{copies}.jpg"
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        raise BadInput(
            f"{folder}: cannot save pictures there: {(error.strerror or str(error)).lower()}"
        ) from None
    return path
