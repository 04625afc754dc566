"""Pairing the rounds in the footage with those in a table's record, by their cards.

The clock only narrows the search: a recorder's may be minutes out, or an hour.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from assistant.game import Report
from assistant.game.faces import Face
from assistant.game.views.report_types import DealerReport

CLOCK_SLACK = 90 * 60  # Seconds.

_BEYOND_CHANCE = 8  # Cards. Two rounds of a night do not share so many, and little else, by chance.
_FEWEST = 5


class Recorded(NamedTuple):
    """A round of a table's record."""

    id: str  # In the pit.
    began: float  # By the recorder's clock.
    report: Report


class _Cards(NamedTuple):
    """Sets, as bits. Faces survive a forgotten key, and values survive a shoe that tells no suits."""

    dealt: int
    faces: int
    placed_values: int


def line_up(rounds: Sequence[tuple[float, Report]], record: Sequence[Recorded]) -> dict[int, int]:
    """Both are in order of time. Gives each paired round's place in `record`, by its place in `rounds`."""
    bits: dict[Hashable, int] = {}
    ours, theirs = (
        [_cards(report, bits) for _, report in rounds],
        [_cards(each.report, bits) for each in record],
    )
    times = [each.began for each in record]
    pairs: dict[int, int] = {}
    after = 0
    for place, (began, _) in enumerate(rounds):
        near = range(
            max(after, bisect_left(times, began - CLOCK_SLACK)), bisect_left(times, began + CLOCK_SLACK)
        )
        if sure := [other for other in near if _is_surely_the_same(ours[place], theirs[other])]:
            pairs[place] = min(sure, key=lambda other: abs(times[other] - began))
            after = pairs[place] + 1
    taken = set(pairs.values())
    # Next to a pair, much less is proof enough.
    for way, places in ((1, range(len(rounds))), (-1, range(len(rounds) - 1, -1, -1))):
        for place in places:
            if place not in pairs and place - way in pairs:
                other = pairs[place - way] + way
                if 0 <= other < len(record) and other not in taken and _is_alike(ours[place], theirs[other]):
                    pairs[place] = other
                    taken.add(other)
    return dict(sorted(pairs.items()))


def box_numbers(pairs: Iterable[tuple[Report, Report]]) -> dict[int, int]:
    """The record's number for each box of the footage, if they differ.

    Areas that were found from the play leave out a box that nobody sat at, and so number the rest otherwise.
    """
    votes: Counter[tuple[int, int]] = Counter()
    for seen, recorded in pairs:
        for box in seen["boxes"]:
            hands = [hand["cards"] for hand in box["hands"]]
            votes.update(
                (box["box"], other["box"])
                for other in recorded["boxes"]
                if hands and same_hands(hands, [hand["cards"] for hand in other["hands"]])
            )
    numbers: dict[int, int] = {}
    for (ours, theirs), _ in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0][0] != vote[0][1])):
        if ours not in numbers and theirs not in numbers.values():
            numbers[ours] = theirs
    return {ours: theirs for ours, theirs in sorted(numbers.items()) if ours != theirs}


def same_hands(ours: Sequence[Sequence[str]], theirs: Sequence[Sequence[str]]) -> bool:
    return len(ours) == len(theirs) and all(map(_same_cards, ours, theirs))


def _same_cards(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """In any order. A face that is known only in part is the same as any that it may be."""
    mine, left = ([set(Face.parse(face).candidates) for face in hand] for hand in (ours, theirs))
    left.sort(key=len)
    for face in sorted(mine, key=len):
        if (match := next((other for other in left if face & other), None)) is None:
            return False
        left.remove(match)
    return not left


def _cards(report: Report, bits: dict[Hashable, int]) -> _Cards:
    def as_bits(counts: Mapping[Hashable, int]) -> int:
        return sum(
            1 << bits.setdefault((key, n), len(bits)) for key, count in counts.items() for n in range(count)
        )

    places: list[Sequence[DealerReport]] = [
        [report["dealer"]],
        *(box["hands"] for box in report["boxes"] if box["hands"]),
    ]
    dealt = [
        (order, Face.parse(face))
        for order, hands in enumerate(places)
        for hand in hands
        for face in hand["cards"]
    ]
    faces = Counter[Hashable](face.name for _, face in dealt if face.whole)
    values = Counter[Hashable]((order, face.value) for order, face in dealt if face.value)
    return _Cards(len(dealt), as_bits(faces), as_bits(values))


def _shares(ours: _Cards, theirs: _Cards) -> tuple[int, int, int]:
    faces, values = ours.faces & theirs.faces, ours.placed_values & theirs.placed_values
    return faces.bit_count(), values.bit_count(), max(ours.dealt, theirs.dealt, 1)


def _is_surely_the_same(ours: _Cards, theirs: _Cards) -> bool:
    faces, values, count = _shares(ours, theirs)
    if ours.faces and theirs.faces:
        return faces >= max(_FEWEST, 0.7 * count) and (faces > _BEYOND_CHANCE or values >= 0.7 * count)
    return values >= max(_BEYOND_CHANCE, 0.85 * count)


def _is_alike(ours: _Cards, theirs: _Cards) -> bool:
    faces, values, _ = _shares(ours, theirs)
    return max(faces, values) >= max(2, 0.6 * min(ours.dealt, theirs.dealt))
