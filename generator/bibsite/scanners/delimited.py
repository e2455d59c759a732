"""Delimited text to rows.

The `csv` module joins every row after a stray quote into one cell, and Web of Science and others do not escape theirs.
Here a cell is quoted only if it closes where a cell can end, so a stray quote costs its own row at most.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

SEPARATORS = ",;\t|"


class Row(NamedTuple):
    line: int
    cells: list[str]
    damaged: bool = False  # a quote in it is never closed
    unfinished: bool = False  # the text ends inside it, with no line end


def rows(text: str, separator: str, *, one_line_each: bool = False, trim: bool = True) -> Iterator[Row]:
    position, line = 0, 1
    while position < len(text):
        end = text.find("\n", position)
        end = len(text) if end < 0 else end
        if text.find('"', position, end) < 0:
            cells, damaged = text[position:end].split(separator), False
        else:
            cells, damaged, end = _cells(text, position, end if one_line_each else len(text), separator)
        yield Row(line, [cell.strip() for cell in cells] if trim else cells, damaged, end == len(text))
        line += text.count("\n", position, end) + 1
        position = end + 1


def _cells(text: str, position: int, limit: int, separator: str) -> tuple[list[str], bool, int]:
    cells, damaged = [], False
    for found in _cell(separator).finditer(text, position, limit):
        quoted, carelessly_quoted, bare = found.group("quoted", "careless", "bare")
        if quoted is not None:
            cells.append(quoted.replace('""', '"'))
        elif carelessly_quoted is not None:
            cells.append(carelessly_quoted)
        else:
            cells.append(bare)
            # Between tabs there is no need to quote, so a quote there is likely to be text.
            damaged |= separator != "\t" and bare.lstrip().startswith('"') and bare.count('"') % 2 == 1
        if not found["more"]:
            return cells, damaged, found.end()
    return cells, damaged, limit


@cache
def _cell(separator: str) -> re.Pattern[str]:
    mark = re.escape(separator)
    end = rf" *+(?={mark}|\n|\Z)"
    text = rf'(?>[^"\n{mark}]++|{mark}(?! *+"))*+'
    return re.compile(
        rf'(?: *+"(?P<quoted>(?>[^"]++|"")*+)"{end}'
        rf'| *+"(?P<careless>{text}(?:"{text}"{text}){{1,20}}?)"{end}'
        rf"|(?P<bare>[^{mark}\n]*+))(?P<more>{mark})?"
    )
