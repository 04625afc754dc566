"""Which of a table's entries a log of a span must hold, if it is to play as the table did."""

from collections import defaultdict
from collections.abc import Iterator

import sqlalchemy as sa

from assistant.bank.lines import shift_of
from assistant.errors import Refused, quoted
from assistant.game import inputs as i
from assistant.pit import replica
from assistant.pit.clock import Span
from assistant.pit.index.changes import Result
from assistant.pit.index.indexer import ID_LENGTH
from assistant.pit.queries.dispute_types import ShownFelt
from assistant.pit.queries.steps import steps_of
from assistant.pit.schema import Record, alerts, entries, logbook, rounds, shifts
from assistant.pit.sync.public_checkpoint import game_before
from assistant.store.journal.entries import Entry
from assistant.table.logbook.lines import Strike, parse_logbook

_TAKES_CARDS = (i.Repeat(True), i.Repeat(True, amounts=False), i.RECLAIM)  # From the round before.
_TAKES_STAKES = (i.Repeat(), i.Repeat(amounts=False))
_FROM_THE_COUNT = ("impossible_card", "new_shoe")
_TELLS_OF_THE_COUNT = sa.or_(*(entries.c.text.contains(f'"{kind}"') for kind in _FROM_THE_COUNT))


class Excerpt:
    """The rounds of a span, and those on either side without which they would not play the same."""

    def __init__(self, connection: sa.Connection, table_id: str, span: Span) -> None:
        self._connection, self._table_id, self._span = connection, table_id, span
        in_span = rounds.c.table_id == table_id, rounds.c.began >= span.start, rounds.c.began < span.end
        newest = connection.scalar(
            sa.select(rounds.c.journal).where(*in_span).order_by(rounds.c.began.desc()).limit(1)
        )
        if newest is None:
            raise Refused(f"table {quoted(table_id)} played no round on those days", "no_round_played")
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
        # What came before a table's very first round, such as its first shoe's burns, is in round 0.
        self.opening = self._opening(self.first if self._round_before() else 0)
        within = entries.c.journal.in_(self.lineage), entries.c.round.between(self.first, self.last)
        self.last_seq = connection.scalar(sa.select(sa.func.max(entries.c.seq)).where(*within)) or 0

    def bank_and_logbook(self) -> list[Entry]:
        """All of each shift that opened in the span, and the span's logbook with any later strikes."""
        opened = shifts.c.began >= self._span.start, shifts.c.began < self._span.end
        numbers = set(
            self._connection.scalars(
                sa.select(shifts.c.number).where(shifts.c.journal.in_(self.lineage), *opened)
            )
        )
        bank = [
            entry for entry in self._entries(0, entries.c.kind == "bank") if shift_of(entry.text) in numbers
        ]
        during = logbook.c.time >= self._span.start, logbook.c.time < self._span.end
        in_span = sa.select(logbook.c.id).where(logbook.c.table_id == self._table_id, *during)
        of_logbook = entries.c.kind == "logbook"
        written = set(self._entries(0, of_logbook, sa.func.substr(entries.c.hash, 1, ID_LENGTH).in_(in_span)))
        ids = {entry.hash[:ID_LENGTH] for entry in written}
        for entry in self._entries(0, of_logbook, entries.c.text.startswith("strike ")):
            if isinstance(line := parse_logbook(entry.text), Strike) and line.incident in ids:
                written.add(entry)
        return sorted([*bank, *written], key=lambda entry: entry.seq)

    def found_impossible(self) -> dict[int, list[int]]:
        """Cards that were one too many while others were hidden, by the entry that showed each.

        A log cannot count a hidden card, so it must say which cards the table found impossible.
        """
        found = defaultdict(list)
        sealed = entries.c.seal.is_not(None), entries.c.kind == "input"
        if hidden := replica.chain_entries(self._connection, self._journal, *sealed):
            since = entries.c.round.between(max(self.first, hidden[0].round), self.last)
            results = self._chain(since, entries.c.kind == "result", _TELLS_OF_THE_COUNT)
            for number in sorted({entry.round for entry in results}):
                for seq, card in _impossible_cards(number, self._entries(number)):
                    found[seq].append(card)
        return found

    def _widen(self) -> None:
        while earlier := self._round_before():
            shoe = game_before(self._opening(self.first)).shoe_number
            if self._shoe_counts(shoe):
                self.first = self._round_before(rounds.c.shoe.between(1, shoe - 1)) or self._earliest()
            elif self._inherits():
                self.first = earlier
            else:
                break
        while self._round(self.last + 1) and (
            self._left_unfinished() or self._has(self.last + 1, *_TAKES_CARDS)
        ):
            self.last += 1

    def _round_before(self, *which: sa.ColumnElement[bool]) -> int | None:
        """Numbers may have been skipped."""
        earlier = sa.select(rounds.c.number).where(rounds.c.number < self.first, self._in_chain, *which)
        number: int | None = self._connection.scalar(earlier.order_by(rounds.c.number.desc()).limit(1))
        return number

    def _earliest(self) -> int:
        return self._connection.scalar(sa.select(sa.func.min(rounds.c.number)).where(self._in_chain)) or 1

    def _opening(self, number: int) -> Entry:
        return self._entries(number, entries.c.kind == "checkpoint")[-1]

    def _inherits(self) -> bool:
        """Whether the first round owes stakes, cards or a doubt to what came before it."""
        before = game_before(self._opening(self.first))
        return (
            self._has(self.first, *_TAKES_STAKES, *_TAKES_CARDS)
            or bool(before.checkpoint()["spare"])
            or before.table_state.cards_unaccounted
            or before.table_state.state != "open"
        )

    def _shoe_counts(self, shoe: int) -> bool:
        """Whether the shoe that the first round opened on gave too many of a card: only all of it shows that.

        The results say, since the pit is told of no alert in a flood. A round in play has only its alerts.
        """
        later = rounds.c.number.between(self.first, self.last), rounds.c.shoe > shoe, self._in_chain
        end = self._connection.scalar(sa.select(sa.func.min(rounds.c.number)).where(*later))
        numbers = self.first, end - 1 if end else self.last
        told = sa.select(alerts.c.id).join(rounds, alerts.c.round_id == rounds.c.id)
        told = told.where(
            alerts.c.kind.in_(_FROM_THE_COUNT), rounds.c.number.between(*numbers), self._in_chain
        )
        return self._connection.scalar(told.limit(1)) is not None or bool(
            self._chain(entries.c.round.between(*numbers), entries.c.kind == "result", _TELLS_OF_THE_COUNT)
        )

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

    def _entries(self, number: int, *conditions: sa.ColumnElement[bool]) -> list[Entry]:
        return self._chain(entries.c.round == number, *conditions)

    def _chain(self, *conditions: sa.ColumnElement[bool]) -> list[Entry]:
        return replica.chain_entries(self._connection, self._journal, *conditions)


def _impossible_cards(number: int, record: list[Entry]) -> Iterator[tuple[int, int]]:
    """Those of the round's last result, each with the last entry that brought it face up."""
    report = Result.of([entry for entry in record if entry.kind == "result"][-1]).report
    shown_by: dict[tuple[int, str], int] = {}
    for step in steps_of(number, record):
        if step.felt and step.kind != "ruling" and (showing := _numbered_cards(step.felt)):
            shown_by = {card: shown_by.get(card, step.entry.seq) for card in showing}
    for alert in report["alerts"] if report else []:
        card = alert.get("card", 0), alert.get("face", "")
        if alert["kind"] == "impossible_card" and card in shown_by:
            yield shown_by[card], card[0]


def _numbered_cards(felt: ShownFelt) -> list[tuple[int, str]]:
    hands = [felt["dealer"], *(hand for box in felt["boxes"] for hand in box["hands"])]
    cards = [*felt["spare"], *(card for hand in hands for card in hand["cards"])]
    return [(card["number"], card["face"]) for card in cards if "number" in card]
