"""What the worker can be asked to do.

The serving process names a job by its function here, and the worker calls it. Each imports `analysis` only
then, so that the server never loads OpenCV or the recogniser.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from assistant.cards import Card
from assistant.setup.answers import DeckCards, DeckScores, EmptyFelt, Point, ShoeCheck, SpreadCard, TableCheck


def empty_felt(data: bytes, house_deck: Path | None) -> EmptyFelt:
    from assistant.setup import analysis

    return analysis.empty_felt(data, house_deck)


def table(data: bytes, house_deck: Path | None, fps: float | None, printed: Sequence[Point]) -> TableCheck:
    from assistant.setup import analysis

    return analysis.table(data, house_deck, fps, printed)


def shoe(data: bytes, house_deck: Path | None, fps: float | None) -> ShoeCheck:
    from assistant.setup import analysis

    return analysis.shoe(data, house_deck, fps)


def deck_cards(data: bytes) -> DeckCards:
    from assistant.setup import analysis

    return analysis.deck_cards(data)


def spread(data: bytes, house_deck: Path | None) -> list[SpreadCard]:
    from assistant.setup import analysis

    return analysis.spread(data, house_deck)


def learn_deck(
    cards: Sequence[tuple[Card, bytes]], progress: Callable[[float], None]
) -> tuple[DeckScores, bytes]:
    from assistant.setup import analysis

    return analysis.learn_deck(cards, progress)
