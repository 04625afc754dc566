"""Following a shoe, which says what each card is and nothing of where it goes."""

import logging
from typing import Any

from assistant.follow.follower import Proposal, Proposals
from assistant.follow.tags import Tags
from assistant.game import Game
from assistant.readers.serial.sightings import Alarm
from assistant.readers.sightings import CutCard, Gap, Named, Passed, Shuffled, Sighting

log = logging.getLogger(__name__)

_MOST_AWAITED = 64  # More than any round has cards.
_ROUTINE_GAPS = ("reconnected", "learning")  # Between rounds, nothing suggests that these hid a card.


class ShoeFollower:
    def __init__(self) -> None:
        self._faceless: dict[int, int] = {}  # The input that each card still to be named became.
        self._tags = Tags()

    def see(self, sighting: Sighting, game: Game) -> Proposals:
        match sighting:
            case Passed():
                yield from self._card(sighting, game)
            case Named(id=id, card=card) if id in self._faceless:
                if number := game.card_number(self._faceless.pop(id)):
                    yield Proposal(f"name {number} {card}")
            case CutCard():
                yield Proposal("cut")
            case Shuffled():
                yield Proposal("shuffle")
            case Alarm():
                yield Proposal("fault")
            case Gap(reason=reason) if reason not in _ROUTINE_GAPS or (
                game.round and not game.round.finished
            ):
                yield Proposal("gap")

    def questions(self, game: Game) -> list[dict[str, Any]]:
        return []

    def _card(self, passed: Passed, game: Game) -> Proposals:
        if passed.tag and self._tags.is_counted(passed.tag, passed.card, game):
            log.info("A tag was read again while its card lay near the antenna")
            return
        face = str(passed.card) if passed.card else f"{passed.guess or ''}?"
        input_id = yield Proposal(face, passed.picture)
        if passed.tag:
            was_played = self._tags.was_played(passed.tag, game)
            self._tags.note(passed.tag, input_id, game)
            if was_played and (number := game.card_number(input_id)):
                yield Proposal(f"repeated {number}")
        if passed.card is None:
            self._faceless[passed.id] = input_id
            if len(self._faceless) > _MOST_AWAITED:
                del self._faceless[next(iter(self._faceless))]
