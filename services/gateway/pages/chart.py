"""The geometry of the chart of points over time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 320, 130
LEFT, RIGHT, TOP, BOTTOM = 28, 14, 8, 8


@dataclass(frozen=True)
class Chart:
    # For each seat, the `points` of a polyline and where it ends.
    lines: list[tuple[str, float, float]]
    # Each with its height and its label.
    ticks: list[tuple[float, int]]
    left: int = LEFT
    right: int = WIDTH - RIGHT
    width: int = WIDTH
    height: int = HEIGHT


def chart_of(points: Sequence[tuple[int, Sequence[float]]], first: int, last: int) -> Chart | None:
    if not points or last <= first:
        return None
    values = [value for _, scores in points for value in scores]
    step = _round_step(max(1, *values) - min(0, *values))
    low, high = math.floor(min(0, *values) / step) * step, math.ceil(max(1, *values) / step) * step

    def x(version: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (version - first) / (last - first), 1)

    def y(value: float) -> float:
        return round(HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * (value - low) / (high - low), 1)

    lines = []
    for seat, final in enumerate(points[-1][1]):
        corners = [*(f"{x(version)},{y(scores[seat])}" for version, scores in points), f"{x(last)},{y(final)}"]
        lines.append((" ".join(corners), x(last), y(final)))
    return Chart(lines, [(y(value), value) for value in range(low, high + 1, step)])


def _round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that gives at most five bands."""
    power = 10 ** max(0, math.floor(math.log10(span / 5)))
    return int(next(factor * power for factor in (1, 2, 5, 10) if span / (factor * power) <= 5))
