"""Acts out a table log of placed cards, and plants dealing errors in one."""

import re
from collections.abc import Iterator
from itertools import count
from random import Random

from assistant.cards import DECK, Card
from assistant.game import Game, Rules, parse, report_of
from assistant.readers.table_camera.layout import DEALER
from calibration.footage.table_dealer import Dealer, Moments

ERRORS = ("dealer_overdraw", "dealer_underdraw", "missed_box", "dealer_card_missed", "illegal_action")

_CARD = re.compile(r"(?P<face>\w\w)@(?P<box>\w)(\.(?P<hand>\d))?(?P<sideways>\+)?")
_SAID_WITH_CHIPS = ("bet", "side", "insure", "surrender", "shuffle", "burn")


class Stage:
    """`keys` gathers what the croupier has keyed so far, and `acted` what the dealer has done, with times."""

    def __init__(self, dealer: Dealer, rules: Rules) -> None:
        self.keys: list[tuple[float, str]] = []
        self.acted: list[tuple[float, str]] = []
        self._dealer, self._rules = dealer, rules
        self._ids = count(1)

    def round(self, lines: list[str], pause: float = 0.5) -> Moments:
        """From the bets to the sweep. `pause` is the time taken to pay."""
        dealer, game = self._dealer, Game(self._rules)
        yield from dealer.take_bets([int(line.split()[1]) for line in lines if line.startswith("bet")])
        hole: Card | None = None
        for line in lines:
            game.apply(parse(line)[0], next(self._ids))
            if line.startswith(_SAID_WITH_CHIPS):
                self.keys.append((dealer.clock, line))
            elif line.startswith("seen split"):
                box, hand = map(int, line.split()[2].split("."))
                yield from dealer.split(box, hand - 1)
                self._note(line)
            elif placed := _CARD.fullmatch(line):
                assert game.round
                card, felt = Card.parse(placed["face"]), game.round.felt
                if felt.hole is felt.cards[-1]:
                    hole = card
                    yield from dealer.deal_hole()
                    self._note(f"{line}, face down")
                elif self._rules.hole_card and placed["box"] == "D" and len(felt.dealer.cards) == 1:
                    yield from dealer.deal_upcard(card)
                    self._note(line)
                else:
                    if hole and placed["box"] == "D":
                        yield from self._turn(hole)
                        hole = None
                    yield from self._deal(card, placed, bust=bool((to := felt.cards[-1].hand) and to.bust))
        if hole:
            yield from self._turn(hole)
        yield from dealer.settle(_results(game), pause)
        self._note("sweep begins")
        yield from dealer.sweep()
        self._note("sweep ends")

    def _turn(self, hole: Card) -> Moments:
        yield from self._dealer.turn_over(hole)
        self._note(f"turn {hole}")

    def _note(self, line: str) -> None:
        self.acted.append((self._dealer.clock, line))

    def _deal(self, card: Card, placed: re.Match[str], bust: bool) -> Moments:
        box, hand = int(placed["box"].replace("D", "0")), int(placed["hand"] or 1) - 1
        yield from self._dealer.deal(card, box, hand, turned=90 if placed["sideways"] else 0)
        self.acted.append((self._dealer.released[-1], placed[0]))
        if bust and box != DEALER:
            yield from self._dealer.clear_a_bust(box, hand)
            self._note(f"{box}.{hand + 1} cleared")


def _results(game: Game) -> dict[int, list[int]]:
    assert game.round
    signs = {"win": 1, "blackjack": 1, "push": 0, None: 0}
    boxes = (box for box in report_of(game.round)["boxes"] if box["hands"])
    return {box["box"]: [signs.get(hand["outcome"], -1) for hand in box["hands"]] for box in boxes}


def with_error(lines: list[str], kind: str, rules: Rules, random: Random) -> list[str] | None:
    """The same round with one slip of the dealer's, if it lends itself to that one. No hole card."""
    game = Game(rules)
    for candidate in _slips(lines, kind, random):
        for id, line in enumerate([*candidate, "sweep"]):
            game.apply(parse(line)[0], id)
        if game.round and any(alert["kind"] == kind for alert in report_of(game.round)["alerts"]):
            return candidate
        game = Game(rules)
    return None


def _slips(lines: list[str], kind: str, random: Random) -> Iterator[list[str]]:
    upcard = next(at for at, line in enumerate(lines) if line.endswith("@D"))
    dealt = upcard + 1 + sum(line.startswith("bet") for line in lines)

    def delayed(at: int) -> list[str]:
        return [*lines[:at], *lines[at + 1 : dealt], lines[at], *lines[dealt:]]

    if kind == "dealer_overdraw":
        yield [*lines, f"{random.choice(DECK)}@D"]
    elif kind == "dealer_underdraw" and lines[-1].endswith("@D"):
        yield lines[:-1]
    elif kind == "missed_box":
        yield delayed(upcard + 1)
    elif kind == "dealer_card_missed":
        yield delayed(upcard)
    elif kind == "illegal_action":
        hits = [at for at in range(dealt, len(lines)) if lines[at][-1].isdigit() and "@" in lines[at]]
        yield from ([*lines[:at], lines[at] + "+", *lines[at + 1 :]] for at in hits)
