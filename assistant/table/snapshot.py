"""What a table shows to other threads."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypedDict

from assistant.game import View
from assistant.table.bank import ShiftView
from assistant.table.controls import Opening
from assistant.table.logbook.events import CheckVerdict
from assistant.table.logbook.logbook import OpenCall

Disk = Literal["ok", "low", "full"]


class TableView(View):
    seq: int  # The last journal entry that it reflects.
    shift: ShiftView | None  # The latest.
    calls: list[OpenCall]
    opening: Opening | None  # While the table awaits one.
    opened_on: CheckVerdict | None  # At the last opening.
    dealer_since: str | None  # UTC, as the journal writes it.


class About(TypedDict):
    id: str
    name: str
    language: str
    shadow: bool
    camera: bool
    demo: Mapping[str, object] | None


class ReaderHealth(TypedDict):
    state: Literal["ok", "warning", "down"]
    problem: str
    detail: str


class LiveView(TableView):
    table: About
    readers: dict[str, ReaderHealth]
    disk: Disk
    key_waits: bool  # Behind a passing card or a delayed camera, so its answer is not late yet.
    journal_lost: bool  # The pit holds an earlier journal, which this one does not continue.


@dataclass(frozen=True, slots=True)
class Snapshot:
    """It is replaced whole and never changed in place, so its two parts always agree."""

    view: LiveView
    hidden: Mapping[int, str]
    """The journal entries whose faces are still secret, each with its line masked."""
