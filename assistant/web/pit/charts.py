"""Where the bars of a chart go, in percent of the plot. The template draws them as SVG, which prints."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

_MOST_LABELS = 8
_BAR_SHARE = 0.7
_WIDEST_BAR = 9.0


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    series: int
    value: int
    label: str


class Chart(NamedTuple):
    bars: list[Bar]
    levels: list[tuple[float, int]]  # Each grid line's y, and its value.
    labels: list[tuple[float, str]]


def bar_chart(labels: Sequence[str], *series: Sequence[int]) -> Chart:
    """Each label has one bar of each series, side by side."""
    levels = _levels([value for values in series for value in values])
    low, high = levels[0], levels[-1]

    def y(value: int) -> float:
        return round(100 * (high - value) / (high - low), 2)

    slot = 100 / len(labels)
    width = min(slot * _BAR_SHARE / len(series), _WIDEST_BAR)
    bars = [
        Bar(
            x=round((place + 0.5) * slot + (number - len(series) / 2) * width, 3),
            y=y(max(value, 0)),
            width=round(width, 3),
            height=round(abs(y(value) - y(0)), 2),
            series=number,
            value=value,
            label=labels[place],
        )
        for number, values in enumerate(series)
        for place, value in enumerate(values)
        if value
    ]
    every = ceil(len(labels) / _MOST_LABELS)
    shown = [(round((place + 0.5) * slot, 2), labels[place]) for place in range(0, len(labels), every)]
    return Chart(bars, [(y(level), level) for level in levels], shown)


def _levels(values: Sequence[int]) -> list[int]:
    """Up to six round numbers that span the values and zero."""
    low, high = min(0, *values), max(0, *values)
    rough = max((high - low) / 4, 1)
    step = next(step for digit in (1, 2, 5, 10) if (step := digit * 10 ** floor(log10(rough))) >= rough)
    first = floor(low / step)
    return [step * n for n in range(first, max(ceil(high / step), first + 1) + 1)]
