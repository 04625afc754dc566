"""The pit's copy of the journals. It takes each entry once, in order, and only if its hash holds."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Self

import sqlalchemy as sa

from assistant.pit.schema import entries, journals
from assistant.store.journal.entries import NO_HASH, Entry

ENTRY_COLUMNS = [entries.c[name] for name in Entry._fields]
_ENDLESS = 1 << 62

_HEAD = sa.select(journals.c.head_seq, journals.c.head_hash)
_HEAD = _HEAD.where(journals.c.uuid == sa.bindparam("journal")).with_for_update()
_MOVE_HEAD = journals.update().where(journals.c.uuid == sa.bindparam("journal"))
_MOVE_HEAD_FROM = _MOVE_HEAD.where(
    journals.c.head_seq == sa.bindparam("seq"), journals.c.head_hash == sa.bindparam("hash")
)
_KEEP = entries.insert()


class BrokenChain(Exception):
    """An entry does not follow from those that the pit holds."""


class Copy(NamedTuple):
    """An entry as it leaves its table."""

    entry: Entry
    seal: str | None = None

    @classmethod
    def sealed(cls, entry: Entry, masked: str) -> Self:
        return cls(entry._replace(text=masked, picture="", salt=""), entry.seal)


def receive(connection: sa.Connection, table_id: str, copies: Sequence[Copy]) -> list[Entry]:
    """Keeps what is new, and returns it. Entries sent before are only compared with those held.

    After `BrokenChain` the transaction must be rolled back.
    """
    runs = groupby(copies, lambda copy: copy.entry.journal)
    return [entry for _, run in runs for entry in _receive_run(connection, table_id, list(run))]


def _receive_run(connection: sa.Connection, table_id: str, run: list[Copy]) -> list[Entry]:
    first, last = run[0].entry, run[-1].entry
    move = {"journal": first.journal, "head_seq": last.seq, "head_hash": last.hash}
    seq, previous = first.seq - 1, first.previous
    # A run nearly always follows the head, and then one statement locks, checks and moves it.
    follows = connection.execute(_MOVE_HEAD_FROM, {**move, "seq": seq, "hash": previous}).rowcount
    if not follows:
        head = connection.execute(_HEAD, {"journal": first.journal}).first()
        seq, previous = head or _begin(connection, table_id, first)
    new = []
    for copy in run:
        entry = copy.entry
        if entry.expected_hash(copy.seal) != entry.hash:
            raise BrokenChain(f"entry {entry.seq} does not match its hash")
        if entry.seq <= seq:
            if held_hash(connection, entry.journal, entry.seq) != entry.hash:
                raise BrokenChain(f"entry {entry.seq} differs from the pit's copy")
        elif (entry.seq, entry.previous) != (seq + 1, previous):
            raise BrokenChain(f"entry {entry.seq} does not follow entry {seq} of the pit's copy")
        else:
            new.append(copy)
            seq, previous = entry.seq, entry.hash
    if new:
        connection.execute(_KEEP, [{**entry._asdict(), "seal": seal} for entry, seal in new])
        if not follows:
            connection.execute(_MOVE_HEAD, move)
    return [copy.entry for copy in new]


def _begin(connection: sa.Connection, table_id: str, opening: Entry) -> tuple[int, str]:
    """Makes room for a new journal, and gives the head that its first entry must follow."""
    if opening.kind != "opening" or opening.expected_hash() != opening.hash:
        raise BrokenChain(f"entry {opening.seq} should open a journal")
    continues = json.loads(opening.text).get("continues")
    previous = held_hash(connection, continues, opening.seq - 1) if continues else NO_HASH
    if previous is None:
        raise BrokenChain(f"entry {opening.seq} continues a journal that the pit does not hold")
    head = {"table_id": table_id, "head_seq": opening.seq - 1, "head_hash": previous}
    connection.execute(
        journals.insert().values(uuid=opening.journal, continues=continues, first_seq=opening.seq, **head)
    )
    return opening.seq - 1, previous


def reveal(connection: sa.Connection, entry: Entry) -> None:
    """Fills in an entry that came sealed, if it is what the seal stood for."""
    same = (entries.c.journal == entry.journal) & (entries.c.seq == entry.seq)
    if connection.scalar(sa.select(entries.c.seal).where(same)) not in (entry.seal, None):
        raise BrokenChain(f"entry {entry.seq} does not match its seal")
    opened = {"text": entry.text, "picture": entry.picture, "salt": entry.salt, "seal": None}
    connection.execute(entries.update().where(same, entries.c.seal.is_not(None)).values(opened))


def held_hash(connection: sa.Connection, journal: str, seq: int) -> str | None:
    query = sa.select(entries.c.hash).where(entries.c.journal == journal, entries.c.seq == seq)
    held: str | None = connection.scalar(query)
    return held


def lineage(connection: sa.Connection, journal: str) -> dict[str, int]:
    """A journal and those it continues, newest first, each with its last entry that is in this chain."""
    chain: dict[str, int] = {}
    uuid: str | None = journal
    last = _ENDLESS
    while uuid is not None:
        chain[uuid] = last
        row = connection.execute(sa.select(journals).where(journals.c.uuid == uuid)).first()
        uuid, last = (row.continues, row.first_seq - 1) if row else (None, 0)
    return chain


def chain_entries(
    connection: sa.Connection, journal: str, *conditions: sa.ColumnElement[bool]
) -> list[Entry]:
    """The entries that meet the conditions, oldest first, in a journal and those it continues."""
    query = sa.select(*ENTRY_COLUMNS).where(*conditions)
    found = [
        Entry._make(row)
        for uuid, last in lineage(connection, journal).items()
        for row in connection.execute(query.where(entries.c.journal == uuid, entries.c.seq <= last))
    ]
    return sorted(found, key=lambda entry: entry.seq)
