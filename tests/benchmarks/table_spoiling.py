"""Makes a table camera unreliable: its reader misnames indices, and its sightings are lost or come late."""

from dataclasses import replace
from unittest.mock import patch

from assistant.cards import DECK, RANKS, SUITS
from assistant.readers.recognition import Recognizer

DELAY_SECONDS = 0.2, 2.0


class Spoiler:
    def __init__(self, share, random):
        self._share, self._random = share, random
        self._late = []

    def misnaming(self):
        """A context in which every recogniser gives that share of its indices another face, as surely."""
        indices = Recognizer.indices

        def misread(*arguments, **options):
            return [self._misnamed(index) for index in indices(*arguments, **options)]

        return patch.object(Recognizer, "indices", misread)

    def delivered(self, sightings, now):
        """Half of the spoilt sightings never come, and later ones overtake the other half."""
        due = [sighting for at, sighting in self._late if at <= now]
        self._late = [(at, sighting) for at, sighting in self._late if at > now]
        for sighting in sightings:
            if self._random.random() >= self._share:
                due.append(sighting)
            elif self._random.random() < 0.5:
                self._late.append((now + self._random.uniform(*DELAY_SECONDS), sighting))
        return due

    def _misnamed(self, index):
        if not index.card or self._random.random() >= self._share:
            return index
        right, wrong = index.card, self._random.choice([card for card in DECK if card != index.card])
        ranks = _swapped(index.ranks, RANKS.index(right.rank), RANKS.index(wrong.rank))
        suits = _swapped(index.suits, SUITS.index(right.suit), SUITS.index(wrong.suit))
        return replace(index, card=wrong, ranks=ranks, suits=suits)


def _swapped(shares, one, other):
    swapped = list(shares)
    swapped[one], swapped[other] = shares[other], shares[one]
    return tuple(swapped)
