"""A ruling made in the pit is a request. Its table journals it if the round is still as it was judged."""

import hashlib
from collections.abc import Sequence

import sqlalchemy as sa

from assistant.game import inputs as i
from assistant.game import parse
from assistant.pit.index.indexer import version_of
from assistant.pit.schema import Record, requests
from assistant.pit.sync.requests import SOURCE, Outdated, Request, ask
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.history import refuse_idle_ruling, ruling_in


def request(connection: sa.Connection, id: str, round: Record, version: str, line: str, actor: str) -> None:
    """The same `id` with the same line changes nothing. With another, it replaces one still pending."""
    line = str(ruling_in(line, round.number))
    own_id = f"{SOURCE}:{id}:{hashlib.sha256(line.encode()).hexdigest()[:16]}"
    earlier = requests.c.id.startswith(_sender(own_id), autoescape=True), requests.c.id != own_id
    connection.execute(
        requests.delete().where(requests.c.round_id == round.id, requests.c.state == "pending", *earlier)
    )
    ask(connection, Request(own_id, "ruling", round.table_id, line, actor, version, round.id, round.number))


def _sender(id: str) -> str:
    """The part of an id that all wordings of one request share."""
    return ":".join(id.split(":")[:2]) + ":"


def command_for(asked: Record) -> Command:
    def still_as_judged(journal: Journal) -> None:
        if not _is_as_judged(asked, journal.round_entries(asked.number)):
            raise Outdated(f"round {asked.number} changed after it was judged")
        refuse_idle_ruling(asked.line, journal)

    return Command(asked.id, asked.line, SOURCE, asked.actor, supervisor=True, guard=still_as_judged)


def _is_as_judged(asked: Record, record: Sequence[Entry]) -> bool:
    judged = next((entry.seq for entry in record if entry.hash.startswith(asked.version)), 0)
    since = [entry for entry in record if entry.seq > judged and entry.kind == "input"]
    harmless = {entry.command for entry in since if _may_follow(asked, entry)}
    others = (entry for entry in record if entry.seq <= judged or entry.command not in harmless)
    return bool(version_of(others) == asked.version)


def _may_follow(asked: Record, entry: Entry) -> bool:
    """Whether the request still means the same after this entry."""
    match parse(asked.line)[0], parse(entry.text)[0]:
        case i.BalanceEntry() as later, i.BalanceEntry() as earlier:
            return later.box != earlier.box or isinstance(earlier, i.DebtClosed)
        case i.Ruling(kind="void") | i.Ruling(amendment=i.Holds() | i.Stake()), _:
            # These say how things are, so they can overrule an earlier wording whose answer was lost.
            return entry.source == SOURCE and entry.command.startswith(_sender(asked.id))
    return False
