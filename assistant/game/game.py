"""A table's game: rounds one after another, through a night."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from assistant.errors import BadInput
from assistant.game import inputs as i
from assistant.game import out_of_play
from assistant.game.breaches import breaches
from assistant.game.classify import past_round
from assistant.game.corrections import edits, options
from assistant.game.corrections.options import Meaning
from assistant.game.hands import Box, Dealt
from assistant.game.notation import FORMAT
from assistant.game.play import dealing, decisions, stakes
from assistant.game.play.fold import fold
from assistant.game.play.script import Carryover, Step
from assistant.game.play.state import RoundState
from assistant.game.raises import Raises
from assistant.game.round import COMMONPLACE, Round
from assistant.game.rules import Rules
from assistant.game.shoe import Shoe
from assistant.game.table_state import TableState
from assistant.game.views.report import report_of
from assistant.game.views.report_types import Report
from assistant.game.views.view import view
from assistant.game.views.view_types import View

CHECKPOINT_VERSION = 1

_DEFAULT_RULES = Rules().to_dict()  # A checkpoint keeps what differs, so these must never change.


class Result(NamedTuple):
    round: int
    report: Report | None  # None once it is withdrawn.


class Game:
    """Takes inputs in the journal's order. It keeps the current round and the one before."""

    def __init__(self, rules: Rules) -> None:
        self.table_state = TableState()
        self._set_rules(rules)
        self._current = Round(0, rules, Carryover(Shoe()), blank=True)
        self._previous: Round | None = None
        self._undone: dict[str, Any] | None = None  # What a round that was undone whole had shown.
        self._next_number: int | None = None
        self._story: i.Story | None = None  # For the next input.
        self._touched: dict[Round, None] = {}  # An ordered set of rounds whose result may have changed.
        self._shown: WeakKeyDictionary[Round, Report | None] = WeakKeyDictionary()  # Last results given.

    def _set_rules(self, rules: Rules) -> None:
        self.rules = rules  # The newest: a round in play keeps those it began under.
        self._rules_stored = {
            key: value for key, value in rules.to_dict().items() if value != _DEFAULT_RULES[key]
        }

    @property
    def round(self) -> Round | None:
        return None if self._current.blank else self._current

    @property
    def previous(self) -> Round | None:
        return None if self._previous is None or self._previous.blank else self._previous

    def find(self, number: int) -> Round | None:
        return next(
            (round for round in (self.round, self.previous) if round and round.number == number), None
        )

    def card(self, id: int | None) -> Dealt | None:
        return next((card for card in self._current.felt.cards if card.id == id), None)

    @property
    def burns_owed(self) -> int:
        return self._current.felt.shoe.burns_owed

    def hidden_ids(self) -> set[int]:
        return self._current.hidden_ids()

    @property
    def shoe_number(self) -> int:
        return self._current.felt.shoe.number

    def view(self, number: int | None = None) -> View:
        """What the screen shows; or, given the previous round's number, what it showed of that."""
        if self.previous and self.previous.number == number:
            return view(self.previous, None, self.table_state, self.previous.rules)
        return view(self._current, self.previous, self.table_state, self.rules)

    def pin(self, input: i.Input) -> i.Input:
        """Names the hand that a bare decision is made for."""
        if not isinstance(input, i.Decision) or (input.place and input.place.hand):
            return input
        felt = self._current.felt
        if input.place and felt.turn and not felt.turn.split and input.place.box == felt.turn.box:
            return input
        hand = None if felt.stalled else decisions.hand_for(felt, input)
        return i.Decision(input.kind, hand.place, input.seen) if hand and hand.place != input.place else input

    def opens_round(self, input: i.Input, first_format: bool = False) -> bool:
        current = self._current
        felt = current.felt
        if isinstance(input, i.Draw):
            opens = input.place is not None and input.place.box > 0 and (current.blank or felt.over)
        elif isinstance(input, i.Bet):
            fits = not (input.amount or 0) % self.rules.smallest_chip
            opens = fits and (current.blank or bool(felt.cards) or felt.over)
        elif isinstance(input, i.Stake) and input.verb == "sensed":
            fits = input.amount > 0 and not input.amount % self.rules.smallest_chip
            opens = fits and (current.blank or current.finished)
        elif isinstance(input, i.Repeat):
            may_end_it = current.finished or (bool(felt.cards) and input.amounts)
            opens = bool(felt.boxes or current.carryover.seats) and (current.blank or may_end_it or felt.over)
        else:
            return False
        if first_format:
            return opens and self.table_state.state == "open"
        return opens and out_of_play.takes(self.table_state, input)

    def allows(self, input: i.Input) -> bool:
        """Whether a decision, a wager or a correction would be applied now, or a card would have a place."""
        felt = self._current.felt
        if self.opens_round(input):
            return True
        if isinstance(input, out_of_play.PLAY) and not out_of_play.takes(self.table_state, input):
            return False
        match input:
            case i.Draw():
                return dealing.has_place(felt, input.place)
            case i.Decision():
                return decisions.allows(felt, input)
            case i.Insurance():
                return decisions.may_insure(felt, input)
            case i.Decline():
                return decisions.may_decline(felt, input)
            case i.Bet() | i.Stake() | i.Behind() | i.Side():
                return self.round is not None and stakes.may_stake(felt, input)
            case i.Repeat():
                return bool(felt.carryover.seats)
        if edits.is_edit(input, felt):
            return bool(
                options.as_statement(felt, input, False) or options.of(self._current.script, felt, input, 0)
            )
        return True

    def story_for(self, input: i.Input) -> i.Story | None:
        """The story to journal before a correction that leaves a choice."""
        if isinstance(input, COMMONPLACE):
            return None
        number = past_round(input)
        round = self._current if number is None else self.find(number)
        return round.story_for(input.input if isinstance(input, i.Answer) else input) if round else None

    def may_answer(self, number: int) -> bool:
        """Whether a round's payouts are still on the screen."""
        round = self.find(number)
        return round is self._current or (round is not None and not self._current.felt.cards)

    def raises_too_far(self, input: i.Input) -> bool:
        """Whether it raises a stake, with cards showing, by more than the house leaves to a croupier."""
        round = self.find(input.round) if isinstance(input, i.Answer) else self.round
        most = self.rules.raise_needs_pin_above
        if most is not None and self.opens_round(input):
            round = self._next_round()
        if round is None or most is None:
            return False
        made = round.raises.by(input.input if isinstance(input, i.Answer) else input, round.felt)
        return made is not None and made.after - made.before > most

    def apply(self, input: i.Input, id: int, version: int = FORMAT) -> None:
        """`version` is that of the journal entry that holds the input."""
        meaning, self._story = Meaning(version == 1, self._story), None
        if input == i.KEPT:
            self._current.keep_from_undo()
            return
        if self.table_state.state != "open" and self._intercept(input, id, meaning):
            return
        if self.opens_round(input, meaning.first_format):
            self._open_round(id)
        self._note_dealer(input, id)
        if isinstance(input, COMMONPLACE):
            self._current.apply(self.pin(input), id, meaning)
        else:
            self._apply_other(input, id, meaning)
            self._share_spare_cards()
        if not meaning.first_format and self._current.may_lack_a_spare_card:
            self.table_state.cards_unaccounted = True
        if isinstance(input, i.Draw):
            self.table_state.shuffle_due = False
        self._touch(self._current)

    def _note_dealer(self, input: i.Input, id: int) -> None:
        """A dealer who came after a round's result may yet correct it, or play it on after an undo."""
        if not isinstance(input, i.Ruling | i.BalanceEntry):
            round = self.find(input.round) if isinstance(input, i.Answer) else self._current
            if round:
                round.note_dealer(self.table_state.dealer, id)

    def _touch(self, round: Round) -> None:
        if round.finished or self._shown.get(round):
            self._touched[round] = None

    def _intercept(self, input: i.Input, id: int, meaning: Meaning) -> bool:
        decks = self.rules.decks
        if meaning.first_format:
            return out_of_play.intercept_in_first_format(self.table_state, self._current, input, decks)
        return out_of_play.intercept(self.table_state, self._current, input, id, decks)

    def _apply_other(self, input: i.Input, id: int, meaning: Meaning) -> None:
        """Any input but a card, a decision or a bet."""
        current = self._current
        match input:
            case i.UNDO:
                self._undo(id)
            case i.Shuffle():
                self.table_state.cards_unaccounted = self.table_state.shuffle_due = False
                current.apply(i.Shuffle(self.rules.burn), id, meaning)
            case i.Repeat(amounts=False) if current.felt.cards:
                current.apply(i.LAGGED, id, meaning)  # From a page that lags: its key is Stand in mid-round.
            case i.Story():
                self._story = input
            case i.Format():
                pass  # It is for the table, which gives each entry its version.
            case i.Ruling() | i.BalanceEntry() | i.Answer():
                if judged := self.find(input.round):
                    judged.apply(input.input if isinstance(input, i.Answer) else input, id, meaning)
                    self._touch(judged)
            case i.StateChange(state):
                if state == "closed" and current.felt.cards and not current.felt.over:
                    current.close(id)
                self.table_state.change_to(state, self.rules.decks)
            case i.DealerChange(name):
                self._change_dealer(name, id)
            case i.LAST | i.LAST_OFF:
                self.table_state.last_round = input == i.LAST
                self.table_state.last_number = current.number + (current.blank or current.finished)
            case i.Limits(least, most, bet):
                self._change_rules(self.rules.with_limits(least, most, bet), meaning)
            case i.RulesChange(rules):
                self.table_state.rules_approved = False
                self._change_rules(rules, meaning)
            case i.APPROVE:
                self.table_state.rules_approved = True
            case i.Numbering(number):
                self._next_number = number if number > current.number else None
            case i.Stake(verb="stake" | "amount" | "pulled") | i.LateInput(i.Bet()) | i.Holds() if (
                current.blank
            ):
                current.apply(i.Signal(str(input)), id, meaning)  # With no round to change, it is refused.
            case _:
                current.apply(input, id, meaning)

    def _open_round(self, id: int) -> None:
        last = self._current
        if not last.finished:
            self._touched[last] = None
        self._previous, self._current, self._undone = last, self._next_round(), None
        last.close(id)
        self._current.dealer_name = self.table_state.dealer
        self._current.opened_by = id
        self._next_number = None
        if self.table_state.cards_unaccounted:
            self.table_state.cards_unaccounted = False
            self._current.suspect_missing_cards(id)

    def _next_round(self) -> Round:
        round = Round(self._next_number or self._current.number + 1, self.rules, self._current.carry_over())
        round.raises = Raises(self._undone)
        return round

    def _undo(self, id: int) -> None:
        round = self._current
        sensed = round.sensed_before_deal()
        round.apply(i.UNDO, id)
        if not round.removed or round.opened_by is None:
            return
        self._touched[round] = None
        earlier = self._previous or Round(round.number - 1, self.rules, round.carryover, blank=True)
        earlier.reopen(round.opened_by, [step for step in round.script if _outlasts_its_round(step)])
        for line in sensed:
            earlier.note_sensed(line)  # The chips are still there, and it need not say so again.
        self._previous, self._current, self._undone = None, earlier, round.raises.handed_on()
        self._next_number = round.number if round.number != earlier.number + 1 else self._next_number

    def _share_spare_cards(self) -> None:
        """Cards that the current round has claimed are no longer the last round's."""
        current, previous = self._current, self._previous
        if previous and current.carryover.spare:
            claimed = current.carryover.spare if current.felt.reclaimed else ()
            if previous.hand_over(frozenset(step.id for step in claimed)):
                self._touched[previous] = None

    def _change_dealer(self, name: str, id: int) -> None:
        current = self._current
        if self.rules.burn_on_dealer_change and self.table_state.dealer not in (None, name):
            current.apply(i.BurnDue(self.rules.burn_on_dealer_change, for_new_dealer=True), id)
        self.table_state.dealer = name
        current.note_dealer(name, id)

    def _change_rules(self, rules: Rules, meaning: Meaning) -> None:
        """They wait for the next round once a card is out, or if they would drop a wager already placed.

        If their limits would break one, the round is still judged by the limits before.
        """
        self._set_rules(rules)
        current, felt = self._current, self._current.felt
        if current.blank:
            current.adopt_rules(rules)
        elif not (felt.cards or current.finished):
            under_new_rules = fold(current.script, rules, felt.carryover)
            if meaning.first_format or _wagers(under_new_rules) == _wagers(felt):
                if any(_newly_outside(box, current.rules, rules) for box in felt.boxes.values()):
                    current.earlier_rules = current.earlier_rules or current.rules
                current.adopt_rules(rules)

    def take_results(self) -> list[Result]:
        """The results that have appeared, changed or been withdrawn since the last call."""
        if not self._touched:
            return []
        touched, self._touched = self._touched, {}
        changed = []
        for round in touched:
            result = report_of(round) if round.finished else None
            if result != self._shown.get(round):
                changed.append(Result(round.number, result))
            self._shown[round] = result
        return sorted(changed, key=lambda result: result.round)

    def checkpoint(self) -> dict[str, Any]:
        """All that the next round inherits. It holds the shoe's composition, so it must stay private."""
        return {
            "version": CHECKPOINT_VERSION,
            "round": self._next_number or self._current.number + 1,
            "rules": self._rules_stored,
            "night": self.table_state.to_dict(),  # Stored checkpoints fix this key.
            **self._current.carry_over().to_dict(),
            **({"undone": self._undone} if self._undone else {}),
        }

    @staticmethod
    def restore(checkpoint: dict[str, Any]) -> "Game":
        if checkpoint.get("version") != CHECKPOINT_VERSION:
            raise BadInput(
                "this journal was written by a later version of dealer-assistant: upgrade to open it"
            )
        game = Game(Rules.from_dict(checkpoint["rules"]))
        game.table_state = TableState.from_dict(checkpoint["night"])
        game._undone = checkpoint.get("undone")
        game._current = Round(
            checkpoint["round"] - 1, game.rules, Carryover.from_dict(checkpoint), blank=True
        )
        return game


def _outlasts_its_round(step: Step) -> bool:
    return (
        step.mark not in ("refused", "rejected")
        and step.input not in (i.WATCHED, i.PARTIAL)
        and not isinstance(step.input, i.Holds | i.Stake)
    )


def _newly_outside(box: Box, before: Rules, after: Rules) -> bool:
    return bool({each.bet for each in breaches(after, box)} - {each.bet for each in breaches(before, box)})


def _wagers(felt: RoundState) -> object:
    return [(box.number, box.bettors, box.sides) for box in felt.boxes.values()]
