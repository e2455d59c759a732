"""Quotation marks inside a title, which alternate between double and single as they nest."""

import re
from functools import lru_cache

from bibsite.text import CODE, MATH

_ANY_OPENING = re.compile("[\"'“‘]")
_MARK = re.compile(
    f"""{MATH.around(".*?")} | {CODE.around(".*?")} | „[^“”]*[“”] | ‚[^‘’]*[‘’]  # these stay as they are
      | (?<![^\\s(\\[/–—"'“‘\ufdd0-\ufddf]) (?P<opening>["'“‘]) (?=[^\\s.,:;?!)])
      | (?<=\\S) (?P<closing>["'”’]) (?!\\w)""",
    re.X,
)
_DOUBLE = '"“”'


def nested(title: str, depth: int = 0) -> str:
    """`depth` is 1 for a title that is itself quoted. A mark without a partner, such as an apostrophe, stays."""
    return _nested(title, depth) if _ANY_OPENING.search(title) else title


@lru_cache(maxsize=1024)  # the styles ask in turn, each for a batch of works
def _nested(title: str, depth: int) -> str:
    unclosed: list[int] = []
    pairs = []
    for mark in _MARK.finditer(title):
        partners = [start for start in unclosed[-4:] if (title[start] in _DOUBLE) == (mark[0] in _DOUBLE)]
        after_span = mark.start() and title[mark.start() - 1] in "\ufdd1\ufdd3\ufdd5\ufdd7\ufdd9\ufddb\ufddd\ufddf"
        if mark["opening"] and not after_span:
            unclosed.append(mark.start())
        elif mark.lastgroup and partners:
            pairs.append((partners[-1], mark.start()))
            del unclosed[unclosed.index(partners[-1]) :]
    signs = list(title)
    ends: list[int] = []
    for start, end in sorted(pairs):
        ends = [outer for outer in ends if outer > start]
        signs[start], signs[end] = "‘’" if (depth + len(ends)) % 2 else "“”"
        ends.append(end)
    return "".join(signs)
