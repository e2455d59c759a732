"""The geometry of the charts, in per cent of the plot, so that they stretch while their labels keep their size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bibsite.pages.lists import Section
from bibsite.pages.overview import Year

_FEWEST_YEARS, _MOST_YEARS = 8, 40  # in a person's chart
_MOST_LABELS = 6
_FEWEST_SLOTS = 6  # so that a single year is no wall


class Block(NamedTuple):
    series: int
    works: int
    y: float
    height: float


class Column(NamedTuple):
    label: str
    counts: Sequence[int]
    x: float
    width: float
    middle: float
    blocks: list[Block]
    on_axis: bool


class Chart(NamedTuple):
    columns: list[Column]
    lines: list[tuple[int, float]]  # each grid line's value and height


class Sparkline(NamedTuple):
    first: int
    last: int
    summary: str  # for those who cannot see it
    width: int  # of the `viewBox`, whose height is 40
    path: str


def stacked(years: Sequence[Year], counts: Sequence[Sequence[int]]) -> Chart:
    """A column for each year, with a block for each series."""
    tallest = max(map(sum, counts))
    step = next(n for power in range(9) for n in (10**power, 2 * 10**power, 5 * 10**power) if tallest <= 5 * n)
    top = max(-(-tallest // step), 1) * step
    slot = 100 / max(len(years), _FEWEST_SLOTS)
    start = (100 - slot * len(years)) / 2
    every = next(n for n in (1, 2, 5, 10, 20) if len(years) <= n * _MOST_LABELS)
    columns = []
    for position, (row, parts) in enumerate(zip(years, counts, strict=True)):
        blocks, below = [], 0
        for series, count in enumerate(parts):
            if count:
                below += count
                blocks.append(Block(series, count, round(100 - 100 * below / top, 2), round(100 * count / top, 2)))
        left = start + slot * position
        x, width, middle = (round(value, 2) for value in (left + slot * 0.14, slot * 0.72, left + slot / 2))
        label = f"≤{row.year}" if row.and_earlier else str(row.year)
        crowded = years[0].and_earlier and position < every
        on_axis = row.and_earlier or (row.year % every == 0 and not crowded)
        columns.append(Column(label, parts, x, width, middle, blocks, on_axis))
    return Chart(columns, [(value, round(100 - 100 * value / top, 2)) for value in range(0, top + 1, step)])


def works_per_year(sections: Sequence[Section]) -> Sparkline | None:
    counts = tuple([(int(s.heading.label), len(s.entries)) for s in sections if s.heading.label.isdigit()])
    return _sparkline(counts) if counts else None


@lru_cache(maxsize=4096)
def _sparkline(counts: tuple[tuple[int, int], ...]) -> Sparkline:
    last = max(counts)[0]
    shown = tuple(sorted((year, count) for year, count in counts if year > last - _MOST_YEARS))
    first = min(shown[0][0], last - _FEWEST_YEARS + 1)
    tallest = max(3, *(count for _, count in shown))
    path = "".join(f"M{(year - first) * 10 + 1} 40v-{max(1, 40 * count // tallest)}h8V40z" for year, count in shown)
    summary = ", ".join(f"{year}: {count}" for year, count in shown)
    return Sparkline(first, last, summary, (last - first + 1) * 10, path)
