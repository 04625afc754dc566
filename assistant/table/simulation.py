"""A simulated shoe, players and croupier, who between them write a table log."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from assistant.cards import DECK, Card
from assistant.game import Game, Report, Rules, View, parse, report_of
from assistant.game.faces import BOXES
from assistant.game.hands import Hand
from assistant.game.money import short_money
from assistant.game.play.state import RoundState
from assistant.game.sidebets import SIDE_BETS, family

_CUT_CARD = 0.25  # The share of the shoe that lies behind it.
_WHIMS = 0.15  # How often a player departs from the book on a close call.
_INSURES = 0.15
_SIDE_BETS = 0.3


@dataclass(frozen=True)
class Slip:
    """A key that the croupier missed, or pressed only after the next card."""

    line: str  # With its hand, as `stand 3.1`.
    before: int  # The number of the card that it should have come before.
    late: bool


class Simulation:
    """Plays seeded rounds.

    With `placed`, each card names where it lands and only what is said with chips is keyed. `slips` is the
    share of keys that come late or never; `slipped` lists those of the last round. `insures` is the
    share of players who take insurance.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        boxes: int = 4,
        slips: float = 0.0,
        placed: bool = False,
        insures: float = _INSURES,
    ) -> None:
        self.slipped: list[Slip] = []
        self._rules, self._slips, self._placed, self._insures = rules, slips, placed, insures
        self._chance, self._fumble = random.Random(seed), random.Random(f"slips {seed}")
        self._boxes = sorted(self._chance.sample(BOXES, boxes))
        self._game, self._ids = Game(rules), count(1)
        self._shoe: list[Card] = []
        self._on_table: list[Card] = []
        self._lines: list[str] = []
        self._late: list[str] = []

    @property
    def truth(self) -> Report:
        """The last round, as it really went."""
        assert self._game.round
        return report_of(self._game.round)

    @property
    def view(self) -> View:
        """The last round, as a screen shows it."""
        return self._game.view()

    def round(self, stakes: Sequence[str] = ()) -> list[str]:
        """The lines of the next round, one card a line, after any shuffle and burns.

        `stakes` are the lines that open it, in place of the players' own.
        """
        self._lines, self._on_table, self.slipped = [], [], []
        if len(self._shoe) <= _CUT_CARD * len(DECK) * self._rules.decks:
            self._shuffle()
        for line in stakes or self._stakes():
            self._write(line)
        assert self._game.round
        felt = self._game.round.felt
        insurance_offered = False
        while felt.phase != "settled":
            if felt.cards and not felt.queue and not insurance_offered:
                insurance_offered = True
                self._insure(felt)
            elif felt.turn and not felt.turn.awaits_card:
                self._decide(felt, felt.turn)
            else:
                self._deal(felt)
        if self._rules.shuffler == "continuous":
            self._shoe += self._on_table
            self._chance.shuffle(self._shoe)
        self._game.take_results()
        lines, self._late = self._lines + self._late, []
        return lines

    def _happen(self, line: str) -> None:
        for input in parse(line):
            self._game.apply(input, next(self._ids))

    def _write(self, line: str) -> None:
        self._happen(line)
        self._lines.append(line)

    def _shuffle(self) -> None:
        self._shoe = list(DECK) * self._rules.decks
        for card in self._on_table:
            self._shoe.remove(card)
        self._chance.shuffle(self._shoe)
        self._write("shuffle")
        for _ in range(self._rules.burn):
            self._write(f"burn {self._shoe.pop()}" if self._placed else str(self._shoe.pop()))

    def _stakes(self) -> Iterator[str]:
        rules, chance = self._rules, self._chance
        unit = -(-rules.min_bet // rules.smallest_chip) * rules.smallest_chip
        stakes = [unit * times for times in (1, 2, 3, 4, 5, 10, 20) if unit * times <= rules.max_bet] or [
            unit
        ]
        offered = [bet for bet in SIDE_BETS if family(bet) in rules.side_bets]
        for box in self._boxes:
            yield f"bet {box} {short_money(chance.choice(stakes))}"
            if offered and chance.random() < _SIDE_BETS:
                yield f"side {box} {chance.choice(offered)} {short_money(unit)}"

    def _deal(self, felt: RoundState) -> None:
        if not self._shoe:
            self._shuffle()
        card = self._shoe.pop()
        self._on_table.append(card)
        sideways = "+" if felt.turn and felt.turn.doubled else ""
        self._write(f"{card}@{felt.next_place()}{sideways}" if self._placed else str(card))
        self._lines += self._late
        self._late = []

    def _insure(self, felt: RoundState) -> None:
        for box in sorted(felt.boxes):
            if self._may(f"insure {box}") and self._chance.random() < self._insures:
                self._key(felt, f"insure {box}", f"insure {box}")
        if felt.phase == "insurance":
            self._write("peek")

    def _decide(self, felt: RoundState, hand: Hand) -> None:
        upcard = felt.dealer.cards[0].face.value
        preferences = _preferences(hand, 11 if upcard == 1 else upcard, whim=self._chance.random() < _WHIMS)
        kind = next(choice for choice in preferences if choice == "hit" or self._may(choice))
        if kind == "hit":
            self._deal(felt)
        elif not self._placed or kind == "surrender" or (kind == "stand" and self._rules.hole_card):
            self._key(felt, kind, f"{kind} {hand.box}.{hand.index}", named=self._placed)
        elif kind == "split":
            self._write(f"seen split {hand.box}.{hand.index}")
        else:
            self._happen(kind)  # The next card's place will show it.

    def _may(self, line: str) -> bool:
        return self._game.allows(parse(line)[0])

    def _key(self, felt: RoundState, line: str, in_full: str, named: bool = False) -> None:
        line = in_full if named else line
        before = len(felt.cards) + 1
        self._happen(line)
        if self._fumble.random() >= self._slips:
            self._lines += [*self._late, line]  # Keys never overtake one another.
            self._late = []
        elif self._fumble.random() < 0.5:
            self.slipped.append(Slip(in_full, before, late=True))
            self._late.append(line)
        else:
            self.slipped.append(Slip(in_full, before, late=False))


def _preferences(hand: Hand, upcard: int, whim: bool) -> list[str]:
    """What a player would like to do, best first: roughly by the book, or else on a whim."""
    total, weak = hand.points, upcard <= 6
    first, second = (card.face.value for card in hand.cards[:2])
    preferences = []
    if first == second and (first in (1, 8) or (first in (2, 3, 6, 7, 9) and weak != whim)):
        preferences.append("split")
    if hand.split_aces:
        return [*preferences, "stand"]
    if hand.soft:
        if total <= 18 and 4 <= upcard <= 6 and not whim:
            preferences.append("double")
        return [*preferences, "stand" if total > 18 or (total == 18 and (upcard <= 8 or whim)) else "hit"]
    if total == 16 and upcard >= 10:
        preferences.append("surrender")
    if (total in (10, 11) and upcard <= 9) or (total == 9 and 3 <= upcard <= 6):
        preferences += [] if whim else ["double"]
    elif total in (9, 10, 11) and whim:
        preferences.append("double")
    if total >= 17 or total <= 11:
        return [*preferences, "stand" if total >= 17 else "hit"]
    by_the_book = weak and (total > 12 or upcard >= 4)
    close_call = total <= 13 if weak else total >= 15
    return [*preferences, "stand" if by_the_book != (whim and close_call) else "hit"]
