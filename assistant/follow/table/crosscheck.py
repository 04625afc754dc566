"""A shoe beside a table camera. Its cards go to the game at once, and wait here to be seen landing."""

from collections import deque

from assistant.cards import Card
from assistant.follow.follower import Proposal, Proposals
from assistant.follow.shoe import ShoeFollower
from assistant.game import inputs as i
from assistant.game.faces import Face
from assistant.game.queries import CardInPlay, Queries
from assistant.readers.sightings import PassAbandoned, PassBegan, Passed, Sighting

LATE_SECONDS = 0.5  # A serial shoe's report may come this long after the camera's.
MOST_HELD = 2
MOST_REMEMBERED = 100


class Crosscheck:
    def __init__(self) -> None:
        self._shoe = ShoeFollower()
        self._in_flight: list[int] = []  # The inputs of cards that have passed and not yet landed.
        self._read: deque[int] = deque(maxlen=MOST_REMEMBERED)  # The inputs of the shoe's latest cards.
        self._held: list[Passed] = []  # Cards that came between rounds: only their landing can open one.
        self._passing: int | None = None
        self._landed_first: tuple[int, float, int | None] | None = None  # Its input, time, and pass if any.

    def see(self, sighting: Sighting, game: Queries) -> Proposals:
        if isinstance(sighting, PassBegan | PassAbandoned | Passed):
            self._passing = sighting.id if isinstance(sighting, PassBegan) else None
        if not isinstance(sighting, Passed):
            yield from self._shoe.see(sighting, game)
        elif landed := self._already_landed(sighting, game):
            self._read.append(landed.id)
            yield from compared(landed, sighting.card, shoe_is_news=True)
        elif sighting.tag is None or all(sighting.tag != held.tag for held in self._held):
            self._held.append(sighting)
            while self._held and (len(self._held) > MOST_HELD or not game.awaits_round):
                yield from self._enter(self._held.pop(0), game)

    def release(self, game: Queries, first_at: int) -> Proposals:
        """A card has landed on a box, which opens a round for those held back."""
        if self._held and game.awaits_round and first_at:
            yield Proposal(i.Bet(first_at, None))
        while self._held:
            yield from self._enter(self._held.pop(0), game)

    def in_flight(self, game: Queries) -> list[CardInPlay]:
        """A hole card is not among them, as it may never be seen to land."""
        cards = [card for card in game.cards if card.id in self._in_flight and card is not game.hole]
        self._in_flight = [card.id for card in cards]
        return cards

    def has_read(self, card: CardInPlay) -> bool:
        return card.id in self._read

    def claim(self, face: Card | None, game: Queries) -> tuple[CardInPlay | None, list[CardInPlay]]:
        """The card that has just landed, and those before it, whose landing the camera must have missed."""
        cards = self.in_flight(game)
        if not cards:
            return None, []
        alike = [card for card in cards if card.face.whole and face in card.face.candidates]
        card = next(iter(alike or [card for card in cards if not face or not card.face.whole] or cards[-1:]))
        self._in_flight = self._in_flight[cards.index(card) + 1 :]
        return card, cards[: cards.index(card)]

    def missed(self, input: int, at: float) -> None:
        self._landed_first = input, at, self._passing

    def after(self, input: i.Input, game: Queries) -> Proposals:
        """Enters an input that belongs before the cards in flight."""
        cards = self.in_flight(game)
        for card in reversed(cards):
            yield Proposal(i.Removal("withdraw", card.number))
        yield Proposal(input)
        for card in cards:
            self._in_flight.append((yield Proposal(card.draw)))
            self._read.append(self._in_flight[-1])

    def _already_landed(self, passed: Passed, game: Queries) -> CardInPlay | None:
        if self._landed_first is None:
            return None
        (input, at, passing), self._landed_first = self._landed_first, None
        card = game.card(input)
        lagging = card and passed.at - at < LATE_SECONDS and passed.card in card.face.candidates
        return card if passing == passed.id or lagging else None

    def _enter(self, passed: Passed, game: Queries) -> Proposals:
        before = len(game.cards)
        yield from self._shoe.see(passed, game)
        self._in_flight += [card.id for card in game.cards[before:]]
        self._read += [card.id for card in game.cards[before:]]


def compared(card: CardInPlay, face: Card | None, shoe_is_news: bool = False) -> Proposals:
    """What a second reader adds to a card of the round."""
    if face is None or card.fixed or len(card.draw.guesses) == 2:
        return
    if not card.face.whole and face in card.face.candidates:
        yield Proposal(i.SetFace(card.number, Face.of(face), by_reader=True))
    elif face not in card.face.candidates:
        faces = (Face.of(face), card.face) if shoe_is_news else (card.face, Face.of(face))
        yield Proposal(i.Disagreement(card.number, faces))
