"""A file as segments of one syntax each, told by content."""

import re

from bibsite.patterns import lazy
from bibsite.readers import containers, encodings
from bibsite.readers.base import Segment
from bibsite.readers.dispatch import plugged
from bibsite.readers.encodings import Detect
from bibsite.readers.segments import cutting

WORKBOOKS = ("xlsx", "xls", "ods")
_FRONT_MATTER = lazy(r"\s*+(?:---|\+\+\+)[ \t]*\n")
# A list whose items have what only works have.
_YAML_LIST = lazy(
    r"""(?: \A | ^references: [ ]*+ (?:\#.*+)? \n ) (?> [ \t]*+ (?:\#.*+|---)? \n )*+ [ ]*+ -\s
      | ^[ ]{0,4}+ -[ ]id:                                    # or under any other key
    """,
    re.M | re.X,
)
_YAML_WORK = lazy(r"^[ -]*+(?:authors?|editor|issued|container-title|DOI):|^[ -]++id: *+['\"]?doi:", re.M)
_YAML_OPENING = lazy(r"(?>[ \t]*+(?:#.*+|---)?\n)*+(?:- id:|(?:nocite:.*+\n(?> .*+\n)*+)?references: *+\n)")
_EMPTY = lazy(r"(?>\s++|%.*+|---)*+|\s*+(?:\[\s*+\]|\{\s*+\})\s*+")
_MARC_FILE = lazy(rb"(?:\xef\xbb\xbf)?\s*+\d{5}[a-z ].{18}[^\x1e]*+\x1e", re.S)
_MARC_LEADER = lazy(rb"\d{5}[a-z ][a-z].{3}22\d{5}.{3}45..\d{12}", re.S)


def split(name: str, data: bytes, encoding: str = "", detect: Detect = encodings.detect) -> list[Segment] | None:
    """The file's segments, or None when nothing in it is recognised. `encoding` is the one that the owner sets."""

    def of_text(part: bytes, line: int) -> list[Segment] | None:
        detected = detect(part, encoding)
        return _split_text(name, detected.decode(part), line, detected.name if detected.guessed else "")

    if container := containers.kind(name, data):
        return [Segment(file=name, syntax=container, data=data)] if container in WORKBOOKS else None
    start = _start_of_binary_marc(data)
    if start is None:
        return of_text(data, 1)
    end = data.rfind(b"\x1d", start) + 1
    line = 1 + data.count(b"\n", 0, start)
    before = of_text(data[:start], 1) if start else None
    after = of_text(data[end:], line + data.count(b"\n", start, end)) if 0 < end < len(data) else None
    cut_off = not after and (not end or data[end:].lstrip()[:1].isdigit())
    records = data[start : None if cut_off else end]
    marc = Segment(file=name, syntax="marc-binary", line=line, data=records, encoding=encoding)
    return [*(before or []), marc, *(after or [])]


def _start_of_binary_marc(data: bytes) -> int | None:
    if _MARC_FILE.match(data):
        return 0
    if b"\x1e" in data and (leader := _MARC_LEADER.search(data)):
        # A field's end before the first sound leader is the remains of a record, which its reader reports.
        return 0 if b"\x1e" in data[: leader.start()] else leader.start()
    return None


def _split_text(name: str, text: str, line: int, guess: str) -> list[Segment] | None:
    def segment(syntax: str, line: int, text: str) -> Segment:
        return Segment(file=name, syntax=syntax, line=line, text=text, guessed_encoding=guess)

    if named := _syntax_by_name(name.lower(), text) or plugged.syntax_of(name, text):
        return [segment(named, line, text)] if text.strip() else []
    segments, counted = [], 0
    for syntax, start, end in cutting.stretches(text):
        for piece in cutting.pieces(syntax, text, start, end):
            line += text.count("\n", counted, piece.start)
            counted = piece.start
            segments.append(segment(syntax.name, line, text[piece]))
    if segments or _EMPTY.fullmatch(text):
        return segments
    is_news = name.lower().startswith("news/") and name.lower().endswith((".md", ".markdown"))
    return [segment("markdown", line, text)] if is_news or _FRONT_MATTER.match(text) else None


def _syntax_by_name(name: str, text: str) -> str:
    """The owner's Markdown and a CITATION.cff may quote any format."""
    is_yaml = name.endswith((".yaml", ".yml")) or _YAML_OPENING.match(text)
    if is_yaml and _YAML_LIST.search(text) and _YAML_WORK.search(text) and "cff-version" not in text:
        return "yaml"
    if name.endswith((".md", ".markdown")) and (name.startswith(("people/", "pages/")) or _FRONT_MATTER.match(text)):
        return "markdown"
    return "cff" if name.endswith(".cff") and "cff-version" in text else ""
