"""Cards that lay on the felt before the camera began: a round in progress, or print."""

from assistant.follow.follower import Proposal, Proposals
from assistant.follow.table import restating
from assistant.follow.table.matching import Matching, face_of
from assistant.follow.table.placement import FANNED, SAME_PLACE, apart
from assistant.game import inputs as i
from assistant.game.queries import Queries
from assistant.readers.table_camera.layout import DEALER
from assistant.readers.table_camera.sightings import FeltSeen, LyingCard


class Joining:
    """Whatever outlasts a round is print."""

    def __init__(self) -> None:
        self._set_aside: set[int] = set()  # By the camera's ids: cards that make no round by themselves.
        self._proven: set[int] = set()  # Those that have outlasted a sweep.
        self._print: dict[int, LyingCard] = {}

    def note_sweep(self, seen: FeltSeen) -> None:
        """What lay there at the start and has now gone was no print."""
        stays = {
            id for id, known in self._print.items() if any(_is_the_same(card, known) for card in seen.cards)
        }
        self._print = {id: card for id, card in self._print.items() if id in stays or id in self._proven}
        self._set_aside, self._proven = set(), set(self._print)

    def leave_out_print(self, seen: FeltSeen, matching: Matching) -> None:
        """Print that was covered comes back as a new card, with its old face and place."""
        for card in seen.cards:
            if card.id in matching.leftovers and card.arrival.before_the_camera and card.card:
                self._print[card.id] = card
            elif any(_is_the_same(card, known) for known in self._print.values()):
                matching.leftovers.add(card.id)

    def follow(self, seen: FeltSeen, game: Queries, matching: Matching) -> Proposals:
        if seen.first and game.cards_on_the_felt and not any(map(matching.spot, game.cards)):
            yield from self._miss_the_round(game, matching)
        aside = [card for card in seen.cards if card.id in self._set_aside]
        found = [card for card in matching.unmatched if card.arrival.before_the_camera and card.card]
        if found and not game.in_play and (game.swept or game.unfinished):
            if _could_be_a_deal(aside + found):
                yield from self._join(aside + found, game, matching)
            else:
                self._set_aside.update(card.id for card in found)
                matching.leftovers.update(self._set_aside)
        elif strangers := _lying_apart(found, game, matching) if game.in_play else []:
            matching.leftovers.update(card.id for card in strangers)  # They may be print.
            yield Proposal(i.GAP)
        elif boxes := {card.spot.area for card in aside if self._is_dealt_to(card, game, matching)}:
            yield from self._join([card for card in aside if card.spot.area in boxes], game, matching)

    @staticmethod
    def _miss_the_round(game: Queries, matching: Matching) -> Proposals:
        """None of the round's cards is there after a restart, so those that are belong to another."""
        if not game.unfinished:
            yield Proposal(i.SWEEP)
        elif game.in_play:
            matching.leftovers.update(card.id for card in matching.unmatched)
            yield Proposal(i.GAP)

    @staticmethod
    def _is_dealt_to(card: LyingCard, game: Queries, matching: Matching) -> bool:
        """A card that was set aside proves to be real when the box's next card is laid on it."""
        area = card.spot.area
        if not area or any(hand.cards for hand in game.hands_of(area)):
            return False
        new = (other for other in matching.unmatched if other.spot.area == area and not other.held)
        return any(apart(card.spot, other.spot) < FANNED for other in new)

    def _join(self, cards: list[LyingCard], game: Queries, matching: Matching) -> Proposals:
        self._set_aside -= {card.id for card in cards}
        self._print = {id: card for id, card in self._print.items() if id in self._set_aside | self._proven}
        matching.leftovers -= {card.id for card in cards}
        areas: dict[int, list[LyingCard]] = {}
        for card in sorted(cards, key=lambda card: card.spot.near if card.spot.area else -card.spot.right):
            areas.setdefault(card.spot.area, []).append(card)
        if game.swept:
            yield Proposal(i.Bet(max(areas), None))
        yield Proposal(i.PARTIAL)
        yield restating.statement(
            {area: [i.StatedHand(tuple(map(face_of, lying)))] for area, lying in areas.items()}
        )


def _lying_apart(found: list[LyingCard], game: Queries, matching: Matching) -> list[LyingCard]:
    """From their hands, and from the other cards found that lie beside those."""
    rest = [card for card in found if matching.lies_apart(card, game)]
    joined = [card for card in found if card not in rest]
    for other in joined:  # It grows as the row is followed.
        beside = [
            card
            for card in rest
            if card.spot.area == other.spot.area and apart(card.spot, other.spot) < FANNED
        ]
        joined += beside
        rest = [card for card in rest if card not in beside]
    return rest


def _is_the_same(card: LyingCard, known: LyingCard) -> bool:
    there = card.spot.area == known.spot.area and apart(card.spot, known.spot) < SAME_PLACE
    return there and card.guess == known.card


def _could_be_a_deal(cards: list[LyingCard]) -> bool:
    """A box has a second card only once the dealer has one."""
    areas = {card.spot.area for card in cards}
    return len(areas) > 1 and (DEALER in areas or len(areas) == len(cards))
