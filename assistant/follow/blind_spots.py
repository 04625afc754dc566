"""While a reader is in a state that can lose cards, no round that it takes part in is certain."""

from assistant.follow.follower import Proposal, Proposals
from assistant.game import inputs as i
from assistant.game.queries import Queries
from assistant.readers.sightings import Gap, Health, Sighting


class BlindSpots:
    """A round that is keyed by hand from first card to last owes the reader nothing, so is left alone."""

    def __init__(self) -> None:
        self._losing: set[str] = set()

    def see(self, sighting: Sighting, source: str, game: Queries) -> Proposals:
        if isinstance(sighting, Health) and sighting.can_lose_cards:
            at_risk = game.in_play and source not in self._losing
            self._losing.add(source)
        else:
            at_risk = game.unfinished and source in self._losing and not isinstance(sighting, Gap)
            if isinstance(sighting, Health):
                self._losing.discard(source)
        if at_risk and game.table_is_open and not game.doubts_every_box("cards_missing"):
            yield Proposal(i.GAP)
