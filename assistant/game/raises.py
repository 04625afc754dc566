"""Stakes that were raised once cards were showing. Only someone at the table can tell a slip from a cheat."""

from typing import Any, NamedTuple

from assistant.game import inputs as i
from assistant.game.classify import corrects
from assistant.game.lowerings import Lowerings
from assistant.game.play import stakes
from assistant.game.play.state import RoundState
from assistant.game.stake_change import Describe, StakeChange


class _Shown(NamedTuple):
    """The round as it was when it had most cards."""

    cards: int
    hands: dict[int, list[list[str]]]
    dealer: list[str]
    keyed: list[int]  # The boxes whose wagers were all meant to be on record.
    # Keying may lag behind the deal. Once that is complete, last round's amounts have stood long enough.
    stood: dict[i.WagerId, int | None]

    @staticmethod
    def of(felt: RoundState) -> "_Shown":
        boxes, is_dealt = felt.boxes.items(), felt.phase != "dealing"
        return _Shown(
            len(felt.cards),
            {
                number: [[card.face.name for card in hand.cards] for hand in box.hands]
                for number, box in boxes
            },
            [card.face.name for card in felt.visible_dealer.cards],
            [number for number in felt.boxes if stakes.is_keyed(felt, number)],
            {wager: amount if is_dealt else None for _, box in boxes for wager, amount in box.stakes.items()},
        )

    def changed(self, wager: i.WagerId, before: int, after: int) -> StakeChange:
        return StakeChange(wager, before, after, self.hands.get(wager.box, []), self.dealer)


class Raises:
    """Each wager is measured against its first confirmed amount, so that small raises add up.

    Cards that are undone have still been seen, so stakes stay measured while the round has none.
    """

    def __init__(self, undone: dict[str, Any] | None = None) -> None:
        """`undone` is what `handed_on` gave in the round, undone whole, whose place this one takes."""
        self._first: dict[i.WagerId, int] = {}
        self._latest: dict[i.WagerId, StakeChange] = {}
        self._shown: _Shown | None = None
        self._seated: set[int] | None = None  # The boxes before the last input, if there were cards.
        self._answered: set[i.WagerId] = set()  # Those that had no amount until the result was known.
        self._late_boxes: set[int] = (
            set()
        )  # Brought into play with cards seen, so all their wagers are added.
        self.lowerings = Lowerings()  # They are measured against the same amounts.
        if undone:
            self._first, stood = (
                {i.WagerId(*key): n for key, n in undone[name]} for name in ("first", "stood")
            )
            self._shown = _Shown(
                undone["cards"], dict(undone["hands"]), undone["dealer"], undone["keyed"], stood
            )

    def handed_on(self) -> dict[str, Any] | None:
        """As JSON, since a checkpoint holds it."""
        if not (shown := self._shown):
            return None
        pairs = {"first": self._first.items(), "stood": shown.stood.items(), "hands": shown.hands.items()}
        return shown._asdict() | {name: list(each) for name, each in pairs.items()}

    def by(self, input: i.Input, felt: RoundState) -> StakeChange | None:
        """The raise that an input would make. Giving an amount where there was none is not one."""
        if isinstance(input, i.Confirm):
            return self._confirmed_by(input, felt)
        late = isinstance(input, i.LateInput)
        given = input.input if isinstance(input, i.LateInput) else input
        sets_an_amount = isinstance(given, i.Stake) or late or felt.takes_bets
        if not (sets_an_amount and isinstance(given, stakes.Wager) and given.amount):
            return None
        if (isinstance(given, i.Stake) and given.verb == "sensed") or not (shown := self._fullest(felt)):
            return None
        wager = self._late_wager_of(given, felt) if late else stakes.wager_of(felt, given)
        if self._is_only_an_answer(wager, felt):
            return None
        now = _confirmed(felt).get(wager)
        adds_a_box = late and isinstance(given, i.Bet)
        before = self._before(wager, felt, 0 if adds_a_box else now or shown.stood.get(wager))
        if before is None or given.amount <= max(before, now or 0):
            return None
        return shown.changed(wager, before, given.amount)

    def _confirmed_by(self, confirm: i.Confirm, felt: RoundState) -> StakeChange | None:
        """The largest raise that so far is only an unconfirmed amount, from `repeat` or a sensor."""
        waiting = _amounts(felt).keys() - _confirmed(felt).keys()
        raised = [made for made in self._raised(felt) if made.wager in waiting]
        named = [made for made in raised if confirm.box in (None, made.wager.box)]
        return max(named, key=lambda made: made.after - made.before, default=None)

    def describer(self, felt: RoundState) -> Describe | None:
        """It puts a change beside the cards that have been seen. There is none until one has."""
        shown = self._fullest(felt)
        return shown.changed if shown else None

    def _is_only_an_answer(self, wager: i.WagerId, felt: RoundState) -> bool:
        """Changing it gains nothing that the first answer could not, and the pit sees the result change."""
        return felt.finished and wager in self._answered and wager not in self._first

    def _fullest(self, felt: RoundState) -> _Shown | None:
        return (
            _Shown.of(felt) if len(felt.cards) >= (self._shown.cards if self._shown else 1) else self._shown
        )

    def _before(self, wager: i.WagerId, felt: RoundState, otherwise: int | None = None) -> int | None:
        if self._shown and not felt.cards:
            shown = self._shown
            is_keyed = wager.box in shown.keyed or (bool(shown.keyed) and wager.box not in shown.hands)
            is_added = wager not in shown.stood and is_keyed
        else:
            box = felt.boxes.get(wager.box)
            is_added = not (box and wager in box.stakes) and stakes.is_keyed(felt, wager.box)
        return self._first.get(wager, 0 if is_added or wager.box in self._late_boxes else otherwise)

    def _late_wager_of(self, given: stakes.Wager, felt: RoundState) -> i.WagerId:
        """`did behind` goes in before the deal, where a bettor who was cleared later still has a number."""
        wager = stakes.wager_of(felt, given)
        while isinstance(given, i.Behind) and wager in self._first:
            wager = wager._replace(bettor=wager.bettor + 1)
        return wager

    def note(self, input: i.Input, felt: RoundState) -> None:
        """Call it before the input is applied. While there are cards, it needs no card or decision."""
        for made in filter(None, [*self._with_cards_undone(felt), self.by(input, felt)]):
            self._first.setdefault(made.wager, made.before)
            self._latest[made.wager] = made
        if felt.finished and isinstance(input, i.Stake) and input.wager not in _amounts(felt):
            self._answered.add(input.wager)
        if not felt.cards and self._shown and self._shown.keyed:
            self._late_boxes |= felt.boxes.keys() - self._shown.hands.keys()
        self._seated = set(felt.boxes) if felt.cards else None
        if felt.cards:
            measured = {w: n for w, n in _confirmed(felt).items() if not self._is_only_an_answer(w, felt)}
            self._first, self._shown = measured | self._first, self._fullest(felt)
        if self._shown:
            self.lowerings.note(input, felt, self._first, self._shown.changed)

    def note_boxes(self, input: i.Input, felt: RoundState) -> None:
        """Call it after the input is applied: a correction can bring a box into play."""
        if self._seated is not None and corrects(input) and input != i.UNDO:
            self._late_boxes |= felt.boxes.keys() - self._seated

    def _with_cards_undone(self, felt: RoundState) -> list[StakeChange]:
        """Then `repeat` and `undo` can raise a stake too, so it is the amounts that are compared."""
        if felt.cards or not self._shown:
            return []
        return [
            self._shown.changed(wager, before, amount)
            for wager, amount in _amounts(felt).items()
            if (before := self._before(wager, felt)) is not None and amount > before
        ]

    def standing(self, felt: RoundState) -> list[StakeChange]:
        """The raises, then the lowerings. One that was refused, undone or put back is gone."""
        return self._raised(felt) + self.lowerings.standing(felt)

    def _raised(self, felt: RoundState) -> list[StakeChange]:
        latest = self._latest | {made.wager: made for made in self._with_cards_undone(felt)}
        now = _amounts(felt) if latest else {}
        return [
            made._replace(after=min(made.after, now[wager]))
            for wager, made in sorted(latest.items(), key=lambda item: str(item[0]))
            if now.get(wager, 0) > made.before
        ]


def _confirmed(felt: RoundState) -> dict[i.WagerId, int]:
    return {wager: amount for box in felt.boxes.values() for wager, amount in box.confirmed_stakes.items()}


def _amounts(felt: RoundState) -> dict[i.WagerId, int]:
    return {wager: amount for box in felt.boxes.values() for wager, amount in box.stakes.items() if amount}
