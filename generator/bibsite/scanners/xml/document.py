"""Cut a document into its records and parse each by itself.

So damage costs one record, a tree never holds more than one, and each knows its line. A parser that is told to
recover would drop records without a word.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bibsite import problems
from bibsite.problems import Place, Problem, Unreadable
from bibsite.scanners.xml import syntax
from bibsite.scanners.xml.element import Element

_SKIPPED = r"!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)"
# Only an entity's value may hold "<", so a stray quote elsewhere cannot swallow the document.
_PROLOG = re.compile(r"(?>[^<]++|<\?[^<]*+|<!--.*?-->|<!ENTITY(?>[^<>\"']++|\"[^\"]*+\"|'[^']*+')*+|<!(?!--))*+", re.S)
_ROOT = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)")
# Elements that wrap a record: when one is cut off, what it wraps may still be whole.
_ENVELOPE = re.compile(
    r"<(?:[\w.-]+:)?(?:mets[\s>]|record\b[^<>]*>\s*<(?:[\w.-]+:)?(?:header|metadata|record[A-Z]\w+)[\s>])"
)


class Part(NamedTuple):
    element: Element
    place: Place


class _Span(NamedTuple):
    start: int
    end: int  # 0 when the element is never closed


class Document:
    def __init__(self, text: str, first_line: Place) -> None:
        self._first_line = first_line
        self._text = text
        prolog = _PROLOG.match(self._text)
        self._start = prolog.end() if prolog else 0
        self._entities = syntax.Entities(self._text[: self._start], len(self._text))
        self._position, self._line = 0, 1
        root = _ROOT.match(self._text, self._start)
        self.root = root[1] if root else ""

    def parts(self, names: str, marker: str = "") -> Iterator[Part | Problem]:
        """The outermost elements whose local name matches `names` and whose start tag holds `marker`.

        A document with none is one part. What lies between the parts is checked too, since a cut or a damaged
        start tag shows only there.
        """
        spans = _spans(self._text, self._start, names, marker) or [_Span(self._start, len(self._text))]
        between, position = ["\n" * self._text.count("\n", 0, self._start)], self._start
        searched = 0  # no text is parsed more than twice
        for index, (start, end) in enumerate(spans):
            if start < position:
                continue
            following = spans[index + 1].start if index + 1 < len(spans) else len(self._text)
            found = list(self._part(start, end))
            whole = isinstance(found[-1], Part)
            wraps = not whole and _ENVELOPE.match(self._text, start)
            if wraps and not end and following < len(self._text):
                continue
            yield from found
            if not whole and end and not wraps and start >= searched:
                searched, end = end, min(end, following)  # it may have swallowed records that are intact
            end = end or following
            between += self._text[position:start], "\n" * self._text.count("\n", start, end)
            position = end
        if position < len(self._text) or whole:
            yield from self._check("".join(between) + self._text[position:])

    def _place(self, line: int) -> Place:
        return Place(self._first_line.file, self._first_line.line + line - 1)

    def _part(self, start: int, end: int) -> Iterator[Part | Problem]:
        self._line += self._text.count("\n", self._position, start)
        self._position = start
        place = self._place(self._line)
        if not end:
            yield problems.error("cut-off", place, "this record has no end, so it is left out; export the file again")
            return
        try:
            element = syntax.parse(self._text[start:end], self._entities)
        except syntax.Malformed as fault:
            line = place.line + fault.line - 1
            message = f"this record's XML is damaged or cut off at line {line}, so it is left out; export it again"
            yield problems.error("unreadable", place, message)
        except Unreadable as fault:
            yield problems.error("unreadable", place, str(fault))
        else:
            for name in dict.fromkeys(self._entities.refused):
                message = f"&{name}; stands for another file, which bibsite does not open; write its text in its place"
                yield problems.warning("outside-entity", place, message)
            yield Part(element, place)

    def _check(self, between: str) -> Iterator[Problem]:
        try:
            syntax.check(between.rstrip())
        except syntax.Malformed as fault:
            message = "the XML is damaged or cut off here, so records may be missing; export the file again"
            yield problems.error("cut-off", self._place(fault.line), message)
        except Unreadable as fault:
            yield problems.error("unreadable", self._first_line, str(fault))


def _spans(text: str, start: int, names: str, marker: str) -> list[_Span]:
    """In the order of their start tags. An end tag closes the latest open element of its name."""
    tags = re.compile(rf"<(?:{_SKIPPED}|(/?)((?:[\w.-]++:)?(?:{names}))(?=[\s>])[^<>]*+>)", re.S)
    spans: list[_Span] = []
    unclosed: dict[str, list[int | None]] = {}
    for tag in tags.finditer(text, start):
        if not tag[2] or tag[0].endswith("/>"):
            continue
        opened = unclosed.setdefault(tag[2], [])
        if not tag[1]:
            opened.append(len(spans) if marker in tag[0] else None)
            if marker in tag[0]:
                spans.append(_Span(tag.start(), 0))
        elif opened and (index := opened.pop()) is not None:
            spans[index] = _Span(spans[index].start, tag.end())
    return spans
