"""A table's rounds as a table log, which `replay` reads back to the same rounds."""

from collections.abc import Iterator

import sqlalchemy as sa

from assistant.errors import BadInput, quoted
from assistant.game import RulesChange
from assistant.game import inputs as i
from assistant.game.notation import FORMAT
from assistant.pit import replica
from assistant.pit.clock import HouseClock, Span, moment_of
from assistant.pit.database import Database
from assistant.pit.index.changes import Result
from assistant.pit.schema import Record, alerts, entries, rounds
from assistant.pit.sync.public_checkpoint import game_before
from assistant.store.journal.entries import Entry

_PAGE = 5000
_TAKES_CARDS = (i.Repeat(True), i.Repeat(True, amounts=False), i.RECLAIM)  # From the round before.
_TAKES_STAKES = (i.Repeat(), i.Repeat(amounts=False))


def table_log(database: Database, clock: HouseClock, table_id: str, span: Span) -> Iterator[bytes]:
    with database.reading() as connection:
        excerpt = _Excerpt(connection, table_id, span)
    yield _text(_heading(excerpt, table_id))
    version = FORMAT
    for journal, last_seq in reversed(excerpt.lineage.items()):
        query = sa.select(*replica.ENTRY_COLUMNS).order_by(entries.c.seq).limit(_PAGE)
        query = query.where(
            entries.c.journal == journal, entries.c.round.between(excerpt.first, excerpt.last)
        )
        after, end = excerpt.opening.seq - 1, min(last_seq, excerpt.last_seq)
        while True:
            with database.reading() as connection:
                page = connection.execute(query.where(entries.c.seq > after, entries.c.seq <= end)).all()
            if not page:
                break
            lines = []
            for entry in map(Entry._make, page):
                if entry.kind == "input" and entry.version != version:
                    version = entry.version
                    lines.append(str(i.Format(version)))
                lines += _lines(entry, clock)
            yield _text(lines)
            after = page[-1].seq


class _Excerpt:
    """The rounds of a span, and those on either side without which they would not play the same."""

    def __init__(self, connection: sa.Connection, table_id: str, span: Span) -> None:
        self._connection = connection
        in_span = rounds.c.table_id == table_id, rounds.c.began >= span.start, rounds.c.began < span.end
        newest = connection.scalar(
            sa.select(rounds.c.journal).where(*in_span).order_by(rounds.c.began.desc()).limit(1)
        )
        if newest is None:
            raise BadInput(f"table {quoted(table_id)} played no round on those days")
        self._journal = newest
        self.lineage = replica.lineage(connection, self._journal)
        self._in_chain = sa.or_(
            *(
                (rounds.c.journal == uuid) & (rounds.c.version_seq <= last)
                for uuid, last in self.lineage.items()
            )
        )
        limits = sa.select(sa.func.min(rounds.c.number), sa.func.max(rounds.c.number))
        self.first, self.last = connection.execute(limits.where(*in_span, self._in_chain)).one()
        self.left_out = connection.scalar(sa.select(sa.func.count()).where(*in_span, ~self._in_chain))
        self._widen()
        self.opening = self._opening()
        within = entries.c.journal.in_(self.lineage), entries.c.round.between(self.first, self.last)
        self.last_seq = connection.scalar(sa.select(sa.func.max(entries.c.seq)).where(*within)) or 0

    def _widen(self) -> None:
        while self._round(self.first - 1) and (self._inherits() or self._shoe_counts()):
            self.first -= 1
        while self._round(self.last + 1) and (
            self._left_unfinished() or self._has(self.last + 1, *_TAKES_CARDS)
        ):
            self.last += 1

    def _opening(self) -> Entry:
        return self._entries(self.first, entries.c.kind == "checkpoint")[-1]

    def _inherits(self) -> bool:
        """Whether the first round owes stakes, cards or a doubt to what came before it."""
        before = game_before(self._opening())
        return (
            self._has(self.first, *_TAKES_STAKES, *_TAKES_CARDS)
            or bool(before.checkpoint()["spare"])
            or before.table_state.cards_unaccounted
            or before.table_state.state != "open"
        )

    def _shoe_counts(self) -> bool:
        """Whether the first round's shoe gave too many of a card: only all of that shoe shows it."""
        if (first := self._round(self.first)) is None:
            return False
        too_many = alerts.c.kind.in_(("impossible_card", "new_shoe")), alerts.c.began >= first.began
        query = sa.select(rounds.c.id).join(alerts, alerts.c.round_id == rounds.c.id)
        query = query.where(*too_many, self._in_chain, rounds.c.shoe == first.shoe)
        return self._connection.scalar(query.limit(1)) is not None

    def _left_unfinished(self) -> bool:
        """Then it was the next round's opening that ended it."""
        results = self._entries(self.last, entries.c.kind == "result")
        reports = (Result.of(entry).report for entry in results)
        return any(report and report["status"] == "incomplete" for report in reports)

    def _round(self, number: int) -> Record | None:
        return self._connection.execute(
            sa.select(rounds).where(rounds.c.number == number, self._in_chain)
        ).first()

    def _has(self, number: int, *inputs: i.Input) -> bool:
        return bool(self._entries(number, entries.c.text.in_(map(str, inputs))))

    def _entries(self, number: int, condition: sa.ColumnElement[bool]) -> list[Entry]:
        return replica.chain_entries(self._connection, self._journal, entries.c.round == number, condition)


def _heading(excerpt: _Excerpt, table_id: str) -> list[str]:
    game = game_before(excerpt.opening)
    lines = [
        f"# Table {table_id}, rounds {excerpt.first} to {excerpt.last}. Times are on the CCTV's clock.",
        "# A card that is still hidden, burned or face down, is written `down` or `??`.",
    ]
    if excerpt.left_out:
        lines.append(f"# {excerpt.left_out} more rounds of these days are in another journal.")
    lines += [str(RulesChange(game.rules)), f"round {excerpt.first}"]
    if game.table_state.dealer:
        lines.append(f"dealer {game.table_state.dealer}")
    return lines + ["burn next"] * game.burns_owed


def _lines(entry: Entry, clock: HouseClock) -> list[str]:
    time = clock.cctv(moment_of(entry.time))
    if entry.kind == "checkpoint":
        return ["", f"# Round {entry.round}, {time:%Y-%m-%d %H:%M:%S %Z}"]
    if entry.kind != "input":
        return []
    author = " ".join(f"{entry.source} {entry.actor}".split())
    return [f"{entry.text:<20} # {time:%H:%M:%S} {author}"]


def _text(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
