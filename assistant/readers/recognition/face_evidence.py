"""What successive looks at one card say of its face. A wrong card costs far more than a question."""

from collections import Counter, defaultdict
from typing import NamedTuple

from assistant.cards import RANKS, Card
from assistant.readers.recognition.seen import CornerIndex

ENOUGH = 4  # After this many sure readings that agree, more add nothing.
MAJORITY = 0.75
CLEAR = 0.95  # Of rank and suit together, given that it is an index at all.


class Verdict(NamedTuple):
    card: Card | None = None
    guess: Card | None = None
    joker: bool = False

    @property
    def known(self) -> bool:
        return self.card is not None or self.joker


class FaceEvidence:
    def __init__(self) -> None:
        self._weights: defaultdict[Card | None, float] = defaultdict(float)  # None is the joker.
        self._sure: Counter[Card | None] = Counter()
        self._clear: Counter[Card | None] = Counter()
        self._clear_ranks: Counter[str] = Counter()
        self._verdict = Verdict()

    def make_room_for(self, index: CornerIndex) -> None:
        """A card may be swapped where it lies, so a sure look at another face halves the rest."""
        if index.sure and self._weights and index.card != max(self._weights, key=self._weights.__getitem__):
            for face in self._weights:
                self._weights[face] = min(self._weights[face], 2 * ENOUGH) / (1 if face == index.card else 2)
            self._sure = Counter({face: n // 2 for face, n in self._sure.items() if n > 1})
            self._verdict = self._weigh()

    def add(self, index: CornerIndex) -> None:
        self._weights[index.card] += 1.0 if index.sure else index.confidence**2 / 2
        if index.sure:
            self._sure[index.card] += 1
        if index.card and index.confidence >= CLEAR * index.presence:
            self._clear[index.card] += 1
        if index.card and index.presence * index.ranks[RANKS.index(index.card.rank)] >= CLEAR:
            self._clear_ranks[index.card.rank] += 1
        self._verdict = self._weigh()

    @property
    def settled(self) -> bool:
        return len(self._sure) == 1 and self._sure.total() >= ENOUGH and self.verdict().known

    @property
    def rank_is_known(self) -> bool:
        """That of the likeliest face, whose suit may be covered."""
        leader = max(self._weights, key=self._weights.__getitem__, default=None)
        if leader is None or self._clear_ranks[leader.rank] < 2:
            return False
        weight = sum(weight for face, weight in self._weights.items() if face and face.rank == leader.rank)
        return weight >= MAJORITY * sum(self._weights.values())

    @property
    def conflicting(self) -> bool:
        """Two faces were each read again and again."""
        return sum(count >= 3 for count in self._sure.values()) > 1

    def verdict(self) -> Verdict:
        return self._verdict

    def _weigh(self) -> Verdict:
        leader = max(self._weights, key=self._weights.__getitem__)
        weight = self._weights[leader]
        # An index that keeps to the corner of a moving card is real, however doubtful each frame found it.
        convincing = (self._sure[leader] and weight > 1.2) or self._clear[leader] >= 3
        if convincing and weight >= MAJORITY * sum(self._weights.values()):
            return Verdict(leader, joker=leader is None)
        return Verdict(guess=leader)
