"""Checking a deck that is spread out under the table camera, or photographed."""

import asyncio
from functools import partial
from uuid import uuid4

from fastapi import APIRouter, Request

from assistant.cards import Card
from assistant.errors import BadInput
from assistant.setup import jobs
from assistant.setup.session import SetupSession
from assistant.table.commands import Command
from assistant.table.live import LiveTable
from assistant.web.auth.access import AtTable
from assistant.web.deps import TheHouse, TheTable

router = APIRouter(include_in_schema=False)


@router.post("/api/tables/{table_id}/spread")
async def check_spread(request: Request, actor: AtTable, house: TheHouse, table: TheTable) -> dict[str, int]:
    """Counts the cards of the photograph in the body, or with no body those under the table camera."""
    _must_be_checking(table)
    cards = await asyncio.to_thread(_read, house.setups[table.id], await request.body())
    if cards:
        command = Command(
            uuid4().hex,
            " ".join(cards),
            source="spread",
            actor=actor.name,
            guard=lambda _: _must_be_checking(table),  # It may have opened while the picture was read.
        )
        await asyncio.wrap_future(table.submit(command))
    return {"cards": len(cards)}


def _must_be_checking(table: LiveTable) -> None:
    if table.view["table_state"]["state"] != "checking":
        raise BadInput("a spread is read only during a deck check")


def _read(setup: SetupSession, photo: bytes) -> list[str]:
    """It is read in the set-up worker, which keeps the recogniser out of the server's memory."""
    picture = photo or setup.picture("table-camera")[0]
    cards = setup.run(partial(jobs.spread, picture, setup.house_deck))
    return [_as_logged(card, sure) for card, sure in cards]


def _as_logged(card: Card | None, sure: bool) -> str:
    """A joker is doubtful, so that the croupier sees it and takes it out."""
    if card is None:
        return "?"
    return str(card) if sure else f"{card}?"
