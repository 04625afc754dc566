"""The reports' CSV files. Programs read them, so a new column only ever goes at the end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import Any, Literal

import sqlalchemy as sa

from assistant.config import Config
from assistant.game.money import as_number
from assistant.pit.clock import HouseClock
from assistant.pit.database import Database
from assistant.pit.figures import Figures
from assistant.pit.queries import reports
from assistant.pit.queries.csv_format import Cell, as_amount, as_text, csv_chunks
from assistant.pit.queries.periods import BadSelection, Days
from assistant.pit.queries.reports import Selection, natural
from assistant.pit.queries.shifts import Takings, shifts_in
from assistant.pit.queries.takings import TakingsLine, takings_by, takings_by_table
from assistant.pit.queries.wagers import wagers_of
from assistant.pit.schema import Record, rounds

Grouping = Literal["round", "wager", "table", "dealer", "shoe", "shift", "day", "month", "year"]
Row = dict[str, Cell]

_PAGE = 2000

_WHEN = "day time utc_offset table"
_MONEY = "currency staked house confirmed_percent unknown_stakes"
_TROUBLES = "dealing_errors reader_errors keypad_errors open_errors in_doubt estimate"
_FIGURES = f"rounds unsettled {_MONEY} pace usual_pace {_TROUBLES}"
_TAKINGS = "shifts uncounted drop win hold_percent tips"
_COLUMNS: dict[Grouping, str] = {
    "round": f"{_WHEN} round shoe dealer status boxes {_MONEY} {_TROUBLES}",
    "wager": f"{_WHEN} round dealer box bettor hand wager outcome currency staked house multiple "
    "stake_confirmed in_doubt",
    "table": f"table {_FIGURES} {_TAKINGS}",
    "dealer": f"dealer {_FIGURES}",
    "shoe": f"table shoe {_FIGURES}",
    "shift": f"{_WHEN} shift closed currency opening fills credits closing cash uncounted "
    "drop win hold_percent tips rounds staked house estimate difference",
    "day": f"day {_FIGURES} {_TAKINGS}",
    "month": f"month first last {_FIGURES} {_TAKINGS}",
    "year": f"year first last {_FIGURES} {_TAKINGS}",
}


def refuse_hidden_dealers(config: Config, by_dealer: bool) -> None:
    if by_dealer and not config.dealer_figures:
        raise BadSelection(
            "no_dealer_figures", "figures by dealer are switched off in this house's configuration"
        )


def wager_name(kind: str, words: Mapping[str, str]) -> str:
    return words.get(f"wager.{kind}") or kind.replace("-", " ").capitalize()


@dataclass(frozen=True)
class CsvExport:
    database: Database
    config: Config
    selection: Selection
    by: Grouping
    language: str
    words: Mapping[str, str]

    def csv(self) -> Iterator[bytes]:
        of_a_dealer = self.by == "dealer" or bool(self.selection.dealer)
        refuse_hidden_dealers(self.config, of_a_dealer)
        columns = [
            name for name in _COLUMNS[self.by].split() if name != "dealer" or self.config.dealer_figures
        ]
        # No row may tie a dealer to money, so it loses whichever of the two was not asked for.
        tied = ("staked", "house", "multiple", "outcome") if of_a_dealer else ("dealer",)
        blank = dict.fromkeys(() if self.config.dealer_results else tied)
        rows = {"round": self._rounds, "wager": self._wagers, "shift": self._shifts}.get(
            self.by, self._totals
        )
        heading = [self.words[f"column.{name}"] for name in columns]
        cells = (map((row | blank).__getitem__, columns) for row in rows())
        return csv_chunks(chain([heading], cells), self.language)

    @cached_property
    def _clock(self) -> HouseClock:
        return HouseClock.of(self.config)

    def _totals(self) -> Iterator[Row]:
        """A table or a day may have rounds and no shift, or a shift and no rounds."""
        by, selection, days = self.by, self.selection, self._days()
        banked: list[TakingsLine] = []
        with self.database.reading() as connection:
            shifts = [] if selection.dealer else shifts_in(connection, selection.span, selection.table)
            if by == "day" or by == "month" or by == "year":
                daily = reports.figures_by_day(connection, selection, self._clock)
                played = reports.regroup(daily, lambda line: (days.part(line.key[0], by),))
                banked = takings_by(by, shifts, days, self._clock)
            else:
                played = reports.figures_by(connection, selection, *reports.BREAKDOWNS[by])
                banked = takings_by_table(shifts) if by == "table" else []
        figures = {(line.key, line.currency): line.figures for line in played}
        takings = {(line.key, line.currency): line.takings for line in banked}
        for line in sorted(
            figures | takings, key=lambda line: ([natural(part) for part in line[0]], line[1])
        ):
            key, currency = line
            yield (
                self._key(key)
                | _figures(figures.get(line, Figures()), currency)
                | _takings(takings.get(line, Takings()))
            )

    def _days(self) -> Days:
        start, end = self.selection.span
        return Days(self._clock.day_of(start), self._clock.day_of(end - 1))

    def _key(self, key: tuple[Any, ...]) -> Row:
        if isinstance(key[0], Days):
            first, last = map(str, key[0])
            return {"day": first, "month": first[:7], "year": first[:4], "first": first, "last": last}
        return {"table": as_text(key[0]), "dealer": as_text(key[0]), "shoe": key[-1]}

    def _shifts(self) -> Iterator[Row]:
        with self.database.reading() as connection:
            shifts = shifts_in(connection, self.selection.span, self.selection.table)
        for shift in () if self.selection.dealer else shifts:
            yield (
                {name: as_amount(minor) for name, minor in shift.totals._asdict().items()}
                | self._when(shift.began, shift.table_id)
                | _figures(shift.cards, shift.currency)
                | _takings(shift.takings)
                | {
                    "shift": shift.number,
                    "closed": f"{self._clock.cctv(shift.ended):%Y-%m-%d %H:%M:%S}" if shift.ended else None,
                    "difference": as_amount(shift.difference),
                }
            )

    def _rounds(self) -> Iterator[Row]:
        for round in self._stored_rounds(rounds.c.status != "playing"):
            status = self.words[f"status.{round.status}"]
            yield self._round(round) | _figures(Figures.of(round), round.currency) | {"status": status}

    def _wagers(self) -> Iterator[Row]:
        for round in self._stored_rounds(rounds.c.status == "settled"):
            with self.database.reading() as connection:
                wagers = wagers_of(connection, round)
            of_round = self._round(round) | {"currency": as_text(round.currency), "in_doubt": round.in_doubt}
            for wager in wagers:
                yield of_round | {
                    "box": wager.box,
                    "bettor": wager.bettor,
                    "hand": wager.hand,
                    "wager": wager_name(wager.kind, self.words),
                    "outcome": self.words[f"outcome.{wager.outcome}"],
                    "staked": as_amount(wager.staked),
                    "house": as_amount(wager.house),
                    "multiple": Decimal(str(as_number(wager.in_own_stakes))),
                    "stake_confirmed": int(wager.confirmed),
                }

    def _round(self, round: Record) -> Row:
        own: Row = {"round": round.number, "shoe": round.shoe, "dealer": as_text(round.dealer)}
        return self._when(round.began, round.table_id) | own

    def _when(self, moment: float, table_id: str) -> Row:
        shown = self._clock.cctv(moment)
        return {
            "day": str(self._clock.day_of(moment)),
            "time": f"{shown:%Y-%m-%d %H:%M:%S}",
            "utc_offset": f"UTC{shown:%z}",
            "table": as_text(table_id),
        }

    def _stored_rounds(self, which: sa.ColumnElement[bool]) -> Iterator[Record]:
        """A page at a time, so that a slow download holds neither memory nor a connection."""
        (start, end), table, dealer = self.selection
        query = sa.select(rounds).where(rounds.c.began < end, which)
        if table:
            query = query.where(rounds.c.table_id == table)
        if dealer:
            query = query.where(rounds.c.dealer == dealer)
        query, last_id = query.order_by(rounds.c.began, rounds.c.id).limit(_PAGE), ""
        while True:
            later = rounds.c.began >= start, (rounds.c.began > start) | (rounds.c.id > last_id)
            with self.database.reading() as connection:
                page = connection.execute(query.where(*later)).all()
            yield from page
            if len(page) < _PAGE:
                return
            start, last_id = page[-1].began, page[-1].id


def _figures(figures: Figures, currency: str) -> Row:
    share = figures.confirmed_share
    return figures._asdict() | {
        "currency": as_text(currency),
        "staked": as_amount(figures.staked),
        "house": as_amount(figures.house),
        "confirmed_percent": None if share is None else Decimal(int(1000 * share)).scaleb(-1),
        "pace": figures.pace,
        "usual_pace": figures.usual_pace,
        "estimate": int(not figures.exact),
    }


def _takings(takings: Takings) -> Row:
    return {
        "shifts": takings.shifts,
        "uncounted": takings.uncounted,
        "drop": as_amount(takings.drop),
        "win": as_amount(takings.win),
        "hold_percent": takings.hold,
        "tips": as_amount(takings.tips),
    }
