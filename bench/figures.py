"""Medians of interleaved runs, and the table that shows them against their targets."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

HEADING = "| Work | Measured | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    work: str
    unit: str
    measured: float
    baseline: float | None
    """Without one, the target is for the measure itself."""
    bound: Literal["at least", "at most"]
    target: float

    def __str__(self) -> str:
        result = self.measured / (self.baseline or 1)
        met = result >= self.target if self.bound == "at least" else result <= self.target
        if self.baseline is None:
            compared = ["", "", f"{self.bound} {self.target:g} {self.unit}"]
        else:
            compared = [
                self._amount(self.baseline),
                f"{result:.{3 if result < 2 else 1}f}x",
                f"{self.bound} {self.target:g}x",
            ]
        cells = [self.work, self._amount(self.measured), *compared, "yes" if met else "**no**"]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.{0 if value >= 100 else 2}f} {self.unit}"


def medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    """Takes the measures in turn, so that all meet the same noise. The first turn only warms up."""
    turns = [[measure() for measure in measures] for _ in range(runs + 1)]
    return [statistics.median(taken) for taken in zip(*turns[1:], strict=True)]
