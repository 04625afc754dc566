"""Teaches the reader one deck from pictures of it, and says how well the deck reads before and after."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.cards import DECK, RANKS, SUITS, Card
from assistant.errors import BadInput, Refused
from assistant.readers.recognition.crops import Array, Cropper
from assistant.readers.recognition.house_deck import JOKER, NOT_AN_INDEX, HouseDeck, Samples
from assistant.readers.recognition.networks import Namer
from assistant.readers.recognition.pairing import pair_indices
from assistant.readers.recognition.recognizer import Recognizer
from assistant.readers.recognition.seen import SeenCard

FEWEST_CARDS = 13
MOST_VIEWS = 220

_FAINT = -4.0  # Log odds. Where a card is known to be, an index is taken on this little.
_MOST_INDICES = 900
_NEGATIVES = 200


class DeckView(NamedTuple):
    picture: Array
    cards: tuple[Card, ...] = ()  # The label, if the picture is of that one card.


class Score(NamedTuple):
    """Each card is counted once: as read, asked about or wrong."""

    cards: int
    read: int
    asked: int
    wrong: int


@dataclass(frozen=True)
class Adaptation:
    before: Score
    after: Score  # Each card is read with an adjustment that was fitted without it.
    missing: tuple[Card, ...]  # Faces that it had no view of to learn from.
    disputes: dict[int, Card]  # The views that read as another card than their label, each with that card.
    deck: HouseDeck

    def save(self, path: Path) -> None:
        self.deck.save(path)


class _Lesson(NamedTuple):
    """A card in one of the views, and what it is taken to be."""

    view: int
    seen: SeenCard
    card: Card | None


def adapt(views: Sequence[DeckView], progress: Callable[[float], None] | None = None) -> Adaptation:
    """Unlabelled views should show each card of the deck equally often."""
    if len(views) > MOST_VIEWS:
        raise BadInput(f"{len(views)} pictures are over the limit of {MOST_VIEWS}")
    if any(len(view.cards) > 1 for view in views):
        raise BadInput("a labelled picture must show just one card")
    report, stock, namer = progress or (lambda _: None), Recognizer(), Namer()
    candidates = []
    for number, view in enumerate(views):
        candidates.append(stock.candidates(Cropper(view.picture)))
        report(0.6 * (number + 1) / len(views))
    before = [
        pair_indices(stock.judge(Cropper(v.picture), p)) for v, p in zip(views, candidates, strict=True)
    ]
    lessons = _labelled(views, candidates, stock) + _deduced(views, before)
    if len(lessons) < FEWEST_CARDS:
        raise Refused(
            f"only {len(lessons)} cards could be made out; show {FEWEST_CARDS} or more, in good light",
            "too_few_cards",
            least=FEWEST_CARDS,
        )
    samples = _samples(views, candidates, lessons)
    report(0.7)
    after = _read_unseen(views, candidates, samples, namer)
    report(0.9)
    deck, taught = HouseDeck.fit(samples, namer), {lesson.card for lesson in lessons}
    report(1)
    missing = tuple(card for card in DECK if card not in taught)
    return Adaptation(
        _score(views, before), _score(views, after), missing, _disputes(views, before, after), deck
    )


def _labelled(views: Sequence[DeckView], candidates: list[Array], stock: Recognizer) -> list[_Lesson]:
    lessons = []
    for number, view in enumerate(views):
        if view.cards and (cards := _faint_cards(stock, view.picture, candidates[number])):
            seen = max(cards, key=lambda card: sum(index.presence for index in card.indices))
            lessons.append(_Lesson(number, seen, view.cards[0]))
    return lessons


def _copies(cards: Counter[Card | None]) -> int:
    """How often the deck was shown."""
    return max(1, int(np.median([*cards.values()] or [1])))


def _deduced(views: Sequence[DeckView], read: list[list[SeenCard]]) -> list[_Lesson]:
    """A deck has each face once. So a face that is claimed too often teaches nothing: one claim is false."""
    found = [
        _Lesson(n, seen, seen.card) for n, view in enumerate(views) if not view.cards for seen in read[n]
    ]
    claims: Counter[Card | None] = Counter(lesson.card for lesson in found if lesson.card)
    copies = _copies(claims)
    return [
        lesson for lesson in found if lesson.seen.confidence > 0.5 and claims.get(lesson.card, 0) <= copies
    ]


def _samples(views: Sequence[DeckView], candidates: list[Array], lessons: list[_Lesson]) -> Samples:
    """Each index; and as things to refuse, the same turned askew and the finder's stray proposals."""
    random, parts = np.random.default_rng(0), []
    for lesson in lessons:
        poses = np.array([(*i.position, math.radians(i.angle), i.index_height) for i in lesson.seen.indices])
        rank, suit = (
            (RANKS.index(lesson.card.rank), SUITS.index(lesson.card.suit)) if lesson.card else (JOKER, 0)
        )
        false = poses[:1] + np.array([0, 0, random.integers(1, 4) * np.pi / 2, 0])
        if views[lesson.view].cards:
            others = candidates[lesson.view]
            apart = np.linalg.norm(others[:, None, :2] - poses[:, :2], axis=2).min(1) > poses[0, 3]
            false = np.vstack([false, random.permutation(others[apart])[:2]])
        ranks = np.repeat([rank, NOT_AN_INDEX], [len(poses), len(false)])
        crops = Cropper(views[lesson.view].picture).views(np.vstack([poses, false]))
        parts.append((*crops, ranks, np.full(len(ranks), suit)))
    samples = Samples(*map(np.concatenate, zip(*parts, strict=True)))
    true, refused = (
        random.permutation(np.flatnonzero((samples.ranks == NOT_AN_INDEX) == no)) for no in (0, 1)
    )
    return samples.where(np.r_[true[:_MOST_INDICES], refused[:_NEGATIVES]])


def _read_unseen(
    views: Sequence[DeckView], candidates: list[Array], samples: Samples, namer: Namer
) -> list[list[SeenCard]]:
    """Reads each card with an adjustment fitted to the other three quarters of the deck, to be fair."""
    read: list[list[SeenCard]] = [[] for _ in views]
    for quarter in range(4):
        held_back = {
            card for card in DECK if _quarter(RANKS.index(card.rank), SUITS.index(card.suit)) == quarter
        }
        others = (samples.ranks == NOT_AN_INDEX) | (_quarter(samples.ranks, samples.suits) != quarter)
        recognizer = Recognizer(house_deck=HouseDeck.fit(samples.where(others), namer))
        for view, poses, cards in zip(views, candidates, read, strict=True):
            if held_back.issuperset(view.cards):
                found = pair_indices(recognizer.judge(Cropper(view.picture), poses))
                cards += [seen for seen in found if view.cards or seen.card in held_back]
    return read


def _quarter(rank: Array | int, suit: Array | int) -> Array:
    """Each quarter has every rank once, and every suit."""
    return np.asarray((rank + suit) % 4)


def _disputes(
    views: Sequence[DeckView], before: list[list[SeenCard]], after: list[list[SeenCard]]
) -> dict[int, Card]:
    """The stock reader has a say too: the adapted one agrees with a mistake that was made in every suit.

    Its disputes come first, since one wrong name makes the adapted reader dispute right ones too.
    """
    disputes = {}
    for number, (view, stock, adapted) in enumerate(zip(views, before, after, strict=True)):
        readings = [*adapted, *(seen for seen in stock if seen.sure)]
        agreed = any(seen.sure and seen.card in view.cards for seen in adapted)
        others = [seen for seen in readings if _differs(seen, view) and (seen.sure or not agreed)]
        if others and (card := max(others, key=lambda seen: seen.confidence).card):
            disputes[number] = card
    return dict(sorted(disputes.items(), key=lambda each: all(s.card != each[1] for s in before[each[0]])))


def _differs(seen: SeenCard, view: DeckView) -> bool:
    if seen.card is None or not view.cards:
        return False
    return seen.card.rank != view.cards[0].rank if seen.suit_open else seen.card != view.cards[0]


def _score(views: Sequence[DeckView], read: list[list[SeenCard]]) -> Score:
    """Without labels, the only error that shows is a face read more often than the deck holds it."""
    right = asked = wrong = 0
    unlabelled: Counter[Card | None] = Counter()
    for view, found in zip(views, read, strict=True):
        faces = [seen for seen in found if not seen.joker]
        sure = Counter(seen.card for seen in faces if seen.sure)
        if not view.cards:
            unlabelled += sure
            asked += len(faces) - sure.total()
        elif sure.keys() - view.cards:
            wrong += 1
        elif sure:
            right += 1
        else:
            asked += 1
    copies = _copies(unlabelled)
    surplus = sum(max(0, count - copies) for count in unlabelled.values())
    right, wrong = right + unlabelled.total() - surplus, wrong + surplus
    return Score(right + asked + wrong, right, asked, wrong)


def _faint_cards(stock: Recognizer, picture: Array, candidates: Array) -> list[SeenCard]:
    """A card shown for teaching lies uncovered, so a faint index is a strange one and not a bare rank."""
    indices = stock.judge(Cropper(picture), candidates, _FAINT)
    return pair_indices([replace(index, suit_open=False) for index in indices])
