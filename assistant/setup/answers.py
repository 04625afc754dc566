"""What the set-up page is told. Plain data, so that the serving process can hold it without numpy."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from assistant.cards import Card

Point = tuple[float, float]
Topic = Literal["index", "focus", "glare", "light", "rate"]
Verdict = Literal["good", "warn", "bad", "unknown"]


class Finding(TypedDict):
    topic: Topic
    verdict: Verdict
    value: int | None


class MarkedCard(TypedDict):
    name: str  # "?" unless it was read for sure.
    at: Point


class MarkedPicture(TypedDict):
    frame: tuple[int, int]  # The size at which it was taken.
    picture: str  # A JPEG, in base 64.
    cards: list[MarkedCard]


class EmptyFelt(MarkedPicture):
    felt: str  # The small PNG that a layout keeps, in base 64.
    printed: list[Point]  # Where print reads as a card, as shares of the picture's sides.


class ShoeCheck(MarkedPicture):
    findings: list[Finding]


class TableCheck(MarkedPicture):
    spots: int  # Piles of cards: one for each box, and the dealer's.
    areas: dict[int, tuple[Point, ...]] | None
    betting_spots: Mapping[int, tuple[float, float, float]]  # The middle and the radius of each.
    index_height: float | None
    felt: str
    findings: list[Finding]


class CutOut(TypedDict):
    name: str | None
    picture: str


class DeckCards(TypedDict):
    cards: list[CutOut]
    overlapping: int  # Cards that were left out.


SpreadCard = tuple[Card | None, bool]  # Its face, or None for a joker, and whether that is sure.


class DeckScore(TypedDict):
    cards: int
    read: int
    asked: int
    wrong: int


class Dispute(TypedDict):
    place: int  # Among the cards that were given to be learnt.
    read: str  # What the reader takes it for.


class DeckScores(TypedDict):
    disputes: list[Dispute]
    before: DeckScore
    after: DeckScore
    missing: list[str]


class LearntDeck(DeckScores):
    lesson: str  # The digest by which the page asks for this deck to be kept.


class SavedLayout(TypedDict):
    frame: tuple[int, int]
    areas: dict[int, tuple[Point, ...]]
    betting_spots: Mapping[int, tuple[float, float, float]]
    outline: tuple[Point, ...] | None
    index_height: float | None


class CameraStatus(TypedDict):
    state: Literal["ok", "warning", "down"]
    problem: str
    detail: str
    is_file: bool


class TrialView(TypedDict):
    areas: dict[int, list[str]]  # The faces last dealt to each, with "?" for one that was not read.
    passes: list[str]  # The same, for the last cards that left the shoe.
    passes_wanted: int


Press = Literal["waiting", "missed", "too_soon"]


class DelayView(TypedDict):
    """In seconds."""

    in_use: float
    configured: bool  # The configuration file gives it, so the page cannot change it.
    tries: list[float]
    tries_wanted: int
    press: Press | None  # What has come of a press that has no card yet.
    measured: float | None
    longest: float


class SetupView(TypedDict):
    state: str
    out_of_play: bool
    in_mid_round: bool
    cameras: dict[str, CameraStatus]
    following: bool  # The table camera has a layout, and is being read.
    trial: TrialView
    delays: dict[str, DelayView]  # Of the cameras that are being read.
    house_deck: bool
    progress: float | None
