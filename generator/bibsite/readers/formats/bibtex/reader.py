"""One BibTeX segment to records: expand each entry's values, add what it inherits, then give the fields meaning."""

from collections.abc import Iterator
from functools import partial

import msgspec

from bibsite import limits, problems
from bibsite.problems import Place, Problem
from bibsite.readers.base import Item, Segment, stepwise
from bibsite.readers.formats.bibtex import fields, inheritance, related, typesetting
from bibsite.readers.formats.bibtex.entry import Values
from bibsite.readers.formats.bibtex.loans import Expansion, Loans, Parent, expand
from bibsite.scanners import bibtex as syntax
from bibsite.text import latex

_NOT_WORKS = frozenset(("string", "preamble", "comment", "xdata", "set", "control", "ieeetranbstctl"))
# Some publishers write these once for each value.
_LISTS = {"author": " and ", "editor": " and ", "keywords": "; ", "isbn": ", ", "issn": ", ", "url": " "}


class _Scanned(fields.Reading):
    """An entry whose values are still to be expanded."""

    def __init__(self, place: Place, line: int, scanned: syntax.Entry, macros: latex.Macros) -> None:
        super().__init__(place, scanned.type, scanned.key, Values({}, macros))
        self.line = line
        self.scanned = scanned


def read(segment: Segment) -> Iterator[Item]:
    loans = msgspec.msgpack.decode(segment.borrowed, type=Loans) if segment.borrowed else Loans()
    macros = {name: latex.Macro(*macro) for name, macro in loans.macros.items()}
    room = limits.Room(len(segment.text))
    return stepwise(_scan(segment, macros), (partial(_expand, loans, room), *fields.STEPS))


def _scan(segment: Segment, macros: latex.Macros) -> Iterator[_Scanned | Problem]:
    for line, entry in syntax.entries(segment.text):
        place = segment.place(line)
        if entry.damage and entry.type != "comment":
            yield problems.error("unreadable", place, entry.damage)
        elif entry.type not in _NOT_WORKS:
            yield _Scanned(place, line, entry, macros)
        elif entry.flaw:
            yield problems.warning("bibtex", place, entry.flaw)


def _expand(loans: Loans, room: limits.Room, draft: _Scanned) -> None:
    entry = draft.scanned
    flaws = [entry.flaw] if entry.flaw else []
    values = _values(entry, draft.line, loans, flaws)
    connections = related.connections(values)
    if "crossref" in values or "xdata" in values:
        values, doubts = inheritance.inherit(entry.type, values, lambda key: loans.parents.get(key, Parent()))
        flaws += doubts
    if values.get("relatedtype") == "reviewof":
        values = inheritance.with_reviewed(values, lambda key: loans.parents.get(key, Parent()))
    room.take(sum(map(len, values.values())))
    groups = [loans.group_paths.get(name, name) for name in map(str.strip, values.pop("groups", "").split(",")) if name]
    groups += loans.group_members.get(entry.key, ())
    for flaw in dict.fromkeys(flaws):
        draft.warn("bibtex", flaw)
    draft.problems += typesetting.settle(values, draft.entry.macros, draft.place)
    draft.entry.written = values
    draft.fields |= {"collections": tuple(groups), "connections": connections}


def _values(entry: syntax.Entry, line: int, loans: Loans, flaws: list[str]) -> dict[str, str]:
    def string(name: str) -> Expansion | None:
        return next((found for start, found in reversed(loans.strings.get(name, ())) if start <= line), None)

    values: dict[str, str] = {}
    for name, parts in entry.fields:
        if len(parts) == 1 and type(parts[0]) is not syntax.Word:
            value = parts[0].strip()
        else:
            expansion = expand(parts, string)
            value = expansion.text.strip()
            flaws += expansion.doubts if name not in ("crossref", "xdata") else ()
        if not value or values.setdefault(name, value) == value:
            continue
        if name in _LISTS and (_LISTS[name] != " and " or " and " not in value):
            values[name] += _LISTS[name] + value
        else:
            flaws.append(f"the field `{name}` is repeated and only its first value is read; remove one")
    return values
