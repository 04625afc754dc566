"""Checking a deck that is spread out under the table camera, or photographed."""

import asyncio
import threading
from uuid import uuid4

from fastapi import APIRouter, Request

from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer, SeenCard
from assistant.readers.recognition.photos import decode_photo
from assistant.table.commands import Command
from assistant.table.equipment import house_deck_path
from assistant.table.live import LiveTable
from assistant.web.access import AtTable
from assistant.web.deps import TheTable

router = APIRouter(include_in_schema=False)

_reading = threading.Lock()  # One picture at a time: a large one takes a core and much memory.


@router.post("/api/tables/{table_id}/spread")
async def check_spread(request: Request, actor: AtTable, table: TheTable) -> dict[str, int]:
    """Counts the cards of the photograph in the body, or with no body those under the table camera."""
    _must_be_checking(table)
    cards = await asyncio.to_thread(_read, table, await request.body())
    if cards:
        command = Command(
            uuid4().hex,
            " ".join(map(_as_logged, cards)),
            source="spread",
            actor=actor.name,
            guard=lambda _: _must_be_checking(table),  # It may have opened while the picture was read.
        )
        await asyncio.wrap_future(table.submit(command))
    return {"cards": len(cards)}


def _must_be_checking(table: LiveTable) -> None:
    if table.view["night"]["state"] != "checking":
        raise BadInput("a spread is read only during a deck check")


def _read(table: LiveTable, photo: bytes) -> list[SeenCard]:
    house_deck = house_deck_path(table)
    with _reading:
        picture = decode_photo(photo or _camera_picture(table))
        return Recognizer(house_deck=house_deck if house_deck.exists() else None).cards(picture)


def _camera_picture(table: LiveTable) -> bytes:
    snapshot = getattr(table.readers.get("table-camera"), "snapshot", None)
    jpeg: bytes | None = snapshot(raw=True) if snapshot else None
    if jpeg is None:
        raise BadInput("this table has no picture from a table camera: send a photograph")
    return jpeg


def _as_logged(seen: SeenCard) -> str:
    """A joker is doubtful, so that the croupier sees it and takes it out."""
    if seen.card is None:
        return "?"
    return str(seen.card) if seen.sure else f"{seen.card}?"
