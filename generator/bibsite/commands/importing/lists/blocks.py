"""The paragraphs of a document, whatever it was saved as."""

import re
from itertools import groupby
from typing import NamedTuple

from bibsite import text as rich


class Run(NamedTuple):
    text: str
    italic: bool = False
    bold: bool = False
    link: str = ""


class Line(NamedTuple):
    text: str
    italics: tuple[str, ...] = ()
    bold: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()  # each label and its address
    wrapped: bool = False  # the break before it may mean nothing, as in plain text
    indented: bool = False


class Block(NamedTuple):
    lines: tuple[Line, ...]
    level: int = 0  # of a heading
    item: bool = False  # of a list or a table
    cites: bool = False  # it holds a reference manager's citation, as prose does

    @property
    def text(self) -> str:
        """With wrapped lines joined again. An address goes on without a space, and so does a word after a hyphen."""
        parts = [self.lines[0].text]
        for line in self.lines[1:]:
            goes_on = re.search(r"\w[-–]$|(?://|\b10\.\d{4})\S*[/_]$", parts[-1][-200:])
            parts.append(("\n" if not line.wrapped else "" if goes_on else " ") + line.text)
        return "".join(parts)


class Builder:
    """Collects runs of text into lines, and lines into blocks."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._lines: list[Line] = []
        self._runs: list[Run] = []
        self._wrapped = False

    def add(self, run: Run) -> None:
        self._runs.append(run)

    def end_line(self, wrapped: bool = False) -> bool:
        """Whether there was any text on the line."""
        runs, self._runs = self._runs, []
        text = rich.squeeze("".join(run.text for run in runs))
        if text:
            italics, bold = (tuple(span for span, _ in _spans(runs, style)) for style in ("italic", "bold"))
            self._lines.append(Line(text, italics, bold, tuple(_spans(runs, "link")), self._wrapped))
        self._wrapped = wrapped and (bool(text) or self._wrapped)
        return bool(text)

    def end_block(self, level: int = 0, item: bool = False, cites: bool = False) -> None:
        self.end_line()
        if self._lines:
            self.blocks.append(Block(tuple(self._lines), level, item, cites))
        self._lines = []


def _spans(runs: list[Run], style: str) -> list[tuple[str, str]]:
    """The stretches in this style, each with its value. Word cuts one into many runs, with plain spaces between."""
    values = [getattr(run, style) for run in runs]
    for at in range(1, len(runs) - 1):
        if not runs[at].text.strip() and values[at - 1] == values[at + 1]:
            values[at] = values[at - 1]
    stretches = groupby(zip(values, runs, strict=True), key=lambda pair: pair[0])
    spans = [(rich.squeeze("".join(run.text for _, run in pairs)), str(value)) for value, pairs in stretches if value]
    return [span for span in spans if span[0]]
