"""The camera's statements of hands."""

from collections.abc import Sequence

from assistant.follow.follower import Proposal
from assistant.game import inputs as i
from assistant.game.faces import Face
from assistant.game.queries import HandInPlay, Queries

Hands = list[i.StatedHand]


def hands_at(area: int, game: Queries) -> Hands:
    """As the game has them. A box that is not in play has one, with no cards."""
    hands = (
        i.StatedHand(tuple(map(game.face_shown, hand.cards)), hand.doubled) for hand in game.hands_of(area)
    )
    return list(hands) or [i.StatedHand(())]


def with_faces(hand: i.StatedHand, faces: Sequence[Face], doubled: bool = False) -> i.StatedHand:
    return i.StatedHand(tuple(faces), (hand.doubled or doubled) and len(faces) in (2, 3))


def statement(areas: dict[int, Hands], picture: bytes | None = None) -> Proposal:
    boxes = (
        i.StatedBox(area, tuple(hand for hand in hands if hand.faces) or (i.StatedHand(()),))
        for area, hands in areas.items()
    )
    return Proposal(i.Holds(tuple(boxes), by_reader=True), picture)


def replacing(game: Queries, area: int, hand: int, at: int, faces: Sequence[Face]) -> Hands:
    """The area's hands, with these faces in the place of one card."""
    hands = hands_at(area, game)
    old = hands[hand - 1].faces
    hands[hand - 1] = with_faces(hands[hand - 1], [*old[:at], *faces, *old[at + 1 :]])
    return hands


def as_doubled(game: Queries, hand: HandInPlay, doubled: bool) -> Proposal:
    hands = hands_at(hand.box, game)
    hands[hand.index - 1] = hands[hand.index - 1]._replace(doubled=doubled)
    return statement({hand.box: hands})
