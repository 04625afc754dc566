"""Following a shoe, which says what each card is and nothing of where it goes."""

import logging
from math import inf

from assistant.follow.follower import Proposal, Proposals
from assistant.follow.tags import Tags
from assistant.game import inputs as i
from assistant.game.faces import Face
from assistant.game.queries import Queries
from assistant.readers.serial.sightings import Alarm, Rescanned
from assistant.readers.sightings import CutCard, Gap, Named, OutOfOrder, Passed, Shuffled, Sighting

log = logging.getLogger(__name__)

_MOST_AWAITED = 64  # More than any round has cards.
_ROUTINE_GAPS = ("reconnected", "learning")  # Between rounds, only a card soon after is suspicious.
_DEALING_PAUSE = 30.0  # Seconds. A deal that began while the reader was blind goes on within this.


class ShoeFollower:
    def __init__(self) -> None:
        self._faceless: dict[int, int] = {}  # The input that each card still to be named became.
        self._tags = Tags()
        self._last_tag: str | None = None
        self._blind_until = -inf  # Between rounds. A gap among the burns lasts until the deal.

    def see(self, sighting: Sighting, game: Queries) -> Proposals:
        match sighting:
            case Passed(at=at):
                yield from self._after_blindness(at, game)
                yield from self._card(sighting, game)
            case Named(id=id, card=card) if id in self._faceless:
                if dealt := game.card(self._faceless.pop(id)):
                    yield Proposal(i.SetFace(dealt.number, Face.of(card), by_reader=True))
            case CutCard():
                yield Proposal(i.CUT)
            case Shuffled():
                yield Proposal(i.Shuffle())
            case Rescanned():
                yield from _dropped_as_a_repeat(game)
            case Alarm():
                yield Proposal(i.FAULT)
            case Gap(at=at, reason=reason):
                if reason not in _ROUTINE_GAPS or game.unfinished or game.spare:
                    yield Proposal(i.GAP)
                if reason != "learning" and not game.unfinished:
                    self._blind_until = inf if game.burns_owed else max(self._blind_until, at)
            case OutOfOrder() if _order_matters(sighting, game) and not game.doubts_every_box("out_of_order"):
                yield Proposal(i.LAGGED)

    def before_key(self, key: i.Input, game: Queries) -> Proposals:
        yield from ()  # A key waits behind a pass, so it never comes early.

    def _after_blindness(self, at: float, game: Queries) -> Proposals:
        """A card lost between rounds may be this deal's first, or a burn that is now wrongly owed."""
        follows_a_gap = at - self._blind_until < _DEALING_PAUSE
        if game.burns_owed and not game.unfinished:
            self._blind_until = inf if follows_a_gap else -inf
            return
        if follows_a_gap:
            yield Proposal(i.GAP)
        self._blind_until = -inf

    def _card(self, passed: Passed, game: Queries) -> Proposals:
        lingers, self._last_tag = passed.tag == self._last_tag, passed.tag
        if passed.tag and self._tags.is_counted(passed.tag, passed.card, game):
            log.info("A tag was read again while its card lay near the antenna")
            yield from _dropped_as_a_repeat(game)
            return
        draw = i.Draw(Face.of(passed.card))
        if passed.guess and not passed.card:
            draw = draw.doubted(Face.of(passed.guess))
        input_id = yield Proposal(draw, passed.picture)
        if passed.tag:
            was_played = self._tags.was_played(passed.tag, game)
            self._tags.note(passed.tag, input_id, game)
            if was_played and (dealt := game.card(input_id)):
                yield Proposal(i.DuplicateTag(dealt.number))
                if lingers or not game.shuffles_continuously:
                    yield Proposal(i.Unclear("read_twice", dealt.number))
        if passed.card is None:
            self._faceless[passed.id] = input_id
            if len(self._faceless) > _MOST_AWAITED:
                del self._faceless[next(iter(self._faceless))]


def _order_matters(doubt: OutOfOrder, game: Queries) -> bool:
    match doubt.follows:
        case "late card":
            return game.unfinished
        case "early key":
            return game.in_play
        case "late key":  # The card that overtook it may have ended the round.
            return bool(game.cards)


def _dropped_as_a_repeat(game: Queries) -> Proposals:
    """It may have been an equal card, so the screen says so. Once for each card is enough."""
    if game.cards and len(game.cards) not in game.rescans:
        yield Proposal(i.RESCAN)
