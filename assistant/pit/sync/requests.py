"""A table is its journal's only writer, so the pit leaves a request for a line in the database."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from assistant.errors import BadInput
from assistant.pit.database import insert
from assistant.pit.schema import requests
from assistant.store.journal.entries import Entry

SOURCE = "pit"

Kind = Literal["ruling", "call", "incident", "strike", "acknowledge"]


class Outdated(BadInput):
    """What the supervisor was looking at has changed since."""


class Request(NamedTuple):
    id: str  # The command's too, by which the table journals it once.
    kind: Kind
    table_id: str
    line: str
    actor: str
    version: str = (
        ""  # What it is about: a round's version, a call's time, or an incident's or an alert's id.
    )
    round_id: str = ""
    number: int = 0


def ask(connection: sa.Connection, request: Request) -> None:
    """The same id again changes nothing."""
    row = {**request._asdict(), "time": time.time(), "state": "pending", "refusal": ""}
    connection.execute(insert(connection, requests).on_conflict_do_nothing(), row)


def mark_journalled(connection: sa.Connection, new: Sequence[Entry]) -> None:
    """A request is done when its entry comes back, together with the result that it gave."""
    if ids := {entry.command for entry in new if entry.source == SOURCE}:
        connection.execute(requests.update().where(requests.c.id.in_(ids)).values(state="done"))


def pending_at(table_ids: Iterable[str]) -> sa.Select[Any]:
    ours = requests.c.table_id.in_(list(table_ids))
    return sa.select(requests).where(requests.c.state == "pending", ours)
