"""A house's controls on its table: which lines need a supervisor, and which leave an event for the pit."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from assistant.config import ControlSettings
from assistant.game import Game, Input, Rules
from assistant.game import inputs as i
from assistant.game.sidebets import LIMITED_BETS
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal, Origin
from assistant.table.commands import Forbidden
from assistant.table.logbook.events import CheckVerdict, Event, LimitsChanged

EVENTFUL = (i.StateChange, i.DealerChange, i.Limits, i.RulesChange)


class Opening(TypedDict):
    """What `table open` would come to."""

    check: CheckVerdict
    needs_supervisor: bool


class Controls:
    def __init__(self, journal: Journal, settings: ControlSettings) -> None:
        self._journal = journal
        self.settings = settings
        self.opened_on: CheckVerdict | None = None
        self.dealer_since: str | None = None
        for entry in journal.of_kind("event"):
            self._follow(json.loads(entry.text), entry)

    def opening(self, game: Game) -> Opening | None:
        if not game.table_state.awaits_opening(game.rules.decks):
            return None
        check = self._verdict(game)
        is_sound = check in ("passed", "not_required")
        return {"check": check, "needs_supervisor": self.settings.supervised_opening and not is_sound}

    def check_unsupervised(self, input: Input, game: Game) -> None:
        """Raises if the house keeps this input for a supervisor."""
        if isinstance(input, i.Limits) and self.settings.supervised_limits:
            raise Forbidden("only a supervisor may change the limits", "limits_need_supervisor")
        opening = self.opening(game)
        if not (opening and opening["needs_supervisor"]):
            return
        if input == i.StateChange("open"):
            message = "only a supervisor may open a table whose decks have not passed a check"
            raise Forbidden(message, "opening_needs_supervisor")
        if _deals_by_hand(input, game):
            raise Forbidden(
                "the table has not opened, so only a supervisor may give it cards", "cards_need_supervisor"
            )

    @contextmanager
    def noting(self, input: Input, game: Game, origin: Origin, supervised: bool) -> Iterator[None]:
        """Journals what the input, which is played within, does to the table itself."""
        rules, event = game.rules, self._event_of(input, game, supervised)
        yield
        for each in [event] if event else _limit_changes(rules, game.rules, supervised):
            text = json.dumps(each, ensure_ascii=False)
            self._follow(each, self._journal.append("event", text, origin))

    def _verdict(self, game: Game) -> CheckVerdict:
        if outcome := game.table_state.check_outcome(game.rules.decks):
            return outcome["verdict"]
        return "none" if self.settings.deck_checks else "not_required"

    def _event_of(self, input: Input, game: Game, supervised: bool) -> Event | None:
        table = game.table_state
        match input:
            case i.StateChange("open") if opening := self.opening(game):
                outcome = table.check_outcome(game.rules.decks)
                return {
                    "what": "opened",
                    "check": opening["check"],
                    "decks": outcome["decks"] if outcome else 0,
                    "faults": outcome["faults"] if outcome else [],
                    "supervised": supervised,
                    "dealer": table.dealer,
                }
            case i.StateChange("closed") if table.in_service:
                return {"what": "closed", "in_mid_round": bool(game.round and game.round.under_way)}
            case i.DealerChange(name) if name != table.dealer:
                return {"what": "dealer", "name": name}
        return None

    def _follow(self, event: Event, entry: Entry) -> None:
        """A turn ends with the night, so that a dealer who closes and then opens has not stood all day."""
        if event["what"] == "dealer":
            self.dealer_since = entry.time
        elif event["what"] == "closed":
            self.dealer_since = None
        elif event["what"] == "opened":
            self.opened_on = event["check"]
            self.dealer_since = self.dealer_since or (entry.time if event.get("dealer") else None)


def _deals_by_hand(input: Input, game: Game) -> bool:
    """A table that is not open ignores cards, but a correction could state a whole round."""
    round = game.round
    if isinstance(input, i.Answer):
        round, input = game.find(input.round), input.input
    return isinstance(input, i.Holds | i.Insertion) and not (round and round.finished)


def _limit_changes(before: Rules, after: Rules, supervised: bool) -> list[LimitsChanged]:
    return [
        {
            "what": "limits",
            "bet": bet,
            "before": list(before.limits_set_for(bet)),
            "after": list(after.limits_set_for(bet)),
            "currency": after.currency,
            "supervised": supervised,
        }
        for bet in (None, *LIMITED_BETS)
        if before.limits_set_for(bet) != after.limits_set_for(bet)
    ]
