"""The demo's first table, which a visitor may watch or take over."""

import random
import threading
from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel

from assistant.cards import DECK, Card
from assistant.demo.croupier import DemoCroupier, key
from assistant.table.live import LiveTable
from assistant.web.auth.access import AtTable
from assistant.web.deps import TheTable

_IN_PLAY = ("dealing", "insurance", "playing", "dealer")
_ANY_STAKE = "bet 1 10"  # Only a stake opens a round.
_DECKS = 6
_CARDS_BEHIND_THE_CUT = 60


class DemoRequest(BaseModel):
    action: Literal["watch", "deal", "card"]


class VisitorTable:
    def __init__(self, table: LiveTable, new_croupier: Callable[[LiveTable], DemoCroupier]) -> None:
        self._table = table
        self._new_croupier = new_croupier
        self._croupier: DemoCroupier | None = None
        self._shoe: list[Card] = []
        self._lock = threading.Lock()
        self.router = APIRouter()
        self.router.post("/api/tables/{table_id}/demo", include_in_schema=False)(self._handle)

    def watch(self) -> None:
        if self._croupier is None:
            self._clear_table()
            self._croupier = self._new_croupier(self._table)
            self._croupier.start()
            self._table.describe_demo({"mode": "watch"})

    def deal(self) -> None:
        if self._croupier:
            self.stop()
            self._clear_table()
            self._shuffle()
            self._table.describe_demo({"mode": "deal"})

    def card(self) -> None:
        self.deal()
        if not self._has_a_place_for_a_card():
            raise HTTPException(409, "no card is due; stake on a box first")
        between_rounds = self._table.view["phase"] == "betting"
        if len(self._shoe) <= (_CARDS_BEHIND_THE_CUT if between_rounds else 0):
            self._shuffle()
        key(self._table, str(self._shoe.pop()))

    def stop(self) -> None:
        if self._croupier:
            self._croupier.stop()
            self._croupier = None

    def _handle(self, _: AtTable, table: TheTable, request: DemoRequest) -> None:
        if table is not self._table:
            raise HTTPException(404, f"a visitor can deal at table {self._table.id} only")
        with self._lock:
            {"watch": self.watch, "deal": self.deal, "card": self.card}[request.action]()

    def _has_a_place_for_a_card(self) -> bool:
        view = self._table.view
        staked = view["phase"] == "betting" and any(box["in_play"] for box in view["boxes"])
        return staked or view["phase"] in _IN_PLAY or view["table_state"]["burns_owed"] > 0

    def _clear_table(self) -> None:
        """A round's hands stay on screen until the next opens, and its payouts until that one has a card."""
        table = self._table
        if table.view["table_state"]["state"] != "open":
            key(table, "table open")
        if table.view["phase"] == "idle" and not table.view["spare"]:
            return
        if table.view["phase"] in (*_IN_PLAY, "waiting"):
            key(table, "abandon")
        key(table, _ANY_STAKE)
        if table.view["settlement"] or table.view["questions"] or table.view["previous"]:
            key(table, "abandon", _ANY_STAKE)
        key(table, *(f"clear {box['box']}" for box in table.view["boxes"] if box["in_play"]))

    def _shuffle(self) -> None:
        self._shoe = random.sample(DECK * _DECKS, len(DECK) * _DECKS)
        key(self._table, "shuffle", "burn none")
