"""MARC with one field on each line: Invenio's text, Aleph sequential, and MARCMaker's .mrk."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple

from bibsite import problems
from bibsite.model import Record
from bibsite.problems import Place, Problem
from bibsite.readers.base import Item, Remarks, Segment, Unrecognised, gather
from bibsite.readers.formats.marc import bibliographic
from bibsite.readers.formats.marc.fields import Entry, Field

_TAG = r"(?P<tag>[0-9A-Z][0-9A-Za-z]{2})"
# By format name. Invenio's pages also show a record without its number.
_LAYOUTS = {
    "aleph": re.compile(rf"\s*+(?P<number>\d{{9}}) {_TAG}(?P<indicators>..) [A-Z](?: |$)"),
    "marc-text": re.compile(
        rf"\s*+(?:(?P<number>\d{{9,}}+)\s++)?{_TAG}"
        r"(?P<indicators>__|\w{0,2}(?=\s++\$\$)| \w(?= \$\$)|(?<=\d\s00\d|\d\sLDR|\d\sFMT))(?:\s+|$)"
    ),
    "mrk": re.compile(rf"\s*+(?P<number>)={_TAG}(?:  | |$)(?P<indicators>[^$]{{2}}(?=\$))?"),
}
_DAMAGED = re.compile(r"\s*(?:\d{9}|=\w{3}\s|.{0,20}\s\$\$[a-z0-9])")
_ONCE = ("LDR", "FMT", "001", "245")
_DELIMITER = re.compile(r"\$\$(?=[a-z0-9])")
# The subfields of the fields that may hold TeX.
_PROSE = {"242": "abchnpy689", "245": "abcfghknps689", "246": "abfghinp5689", "500": "a35689", "520": "abchu23689"}
# MARCMaker's names for characters, where HTML has no such name or means another. An accent precedes its letter.
_ACCENTS = {
    "grave": "\u0300", "acute": "\u0301", "circ": "\u0302", "tilde": "\u0303", "macr": "\u0304", "breve": "\u0306",
    "dot": "\u0307", "uml": "\u0308", "hooka": "\u0309", "ring": "\u030a", "dblac": "\u030b", "caron": "\u030c",
    "dotb": "\u0323", "under": "\u0332", "commab": "\u0326", "cedil": "\u0327", "ogon": "\u0328", "llig": "\ufe20",
    "rlig": "\ufe21",
}  # fmt: skip
_SIGNS = {"softsign": "ʹ", "hardsign": "ʺ", "mlrhring": "ʼ", "mllhring": "ʻ", "ayn": "ʻ", "alif": "ʼ", "phono": "℗"}
_MNEMONIC = re.compile(r"\{(\w{2,10})\}")
_ACCENTED = re.compile(rf"((?:\{{(?:{'|'.join(_ACCENTS)})\}}){{1,4}})(\{{\w+\}}|.)")


class _Line(NamedTuple):
    format: str
    number: str  # the record's
    tag: str
    indicators: str
    pieces: list[str]  # its content, and that of the lines into which it was wrapped


def read(segment: Segment) -> Iterator[Item]:
    lines: list[_Line] = []
    tags: set[str] = set()
    start = segment.place()
    spaced = False  # whether the record has had blank lines inside it
    loose: list[str] = []  # since the last field: page text, unless the record goes on
    # Text from a web page has hard spaces.
    rows = segment.text.replace("\xa0", " ").rstrip().split("\n")
    for number, written in enumerate(rows, 1):
        line = _line(written)
        if not line:
            if _DAMAGED.match(written):
                yield _damage(segment.place(number), is_last=number == len(rows))
            else:
                loose.append(written)
            continue
        gap = "" in loose
        if lines and _starts_record(line, lines[-1], tags, gap and not spaced):
            yield from gather(start, _record, lines)
            lines, tags = [], set()
        spaced = bool(lines) and (spaced or gap)
        if lines:
            lines[-1].pieces.extend(filter(None, loose))
        else:
            start = segment.place(number)
        lines.append(line)
        tags.add(line.tag)
        loose = []
    if not lines:
        raise Unrecognised
    yield from gather(start, _record, lines)


def _damage(place: Place, is_last: bool) -> Problem:
    if is_last:
        return problems.error("cut-off", place, "the file is cut off in this line; export it again")
    return problems.warning("damaged-field", place, "this line is damaged, so its field is left out; correct it")


def _line(written: str) -> _Line | None:
    for name, layout in _LAYOUTS.items():
        if found := layout.match(written):
            indicators = re.sub(r"[_\\#]", " ", found["indicators"] or "").ljust(2)
            return _Line(name, found["number"] or "", found["tag"], indicators, [written[found.end() :]])
    return None


def _starts_record(line: _Line, last: _Line, tags: set[str], after_gap: bool) -> bool:
    """Records from two sites may share a number, and some have none."""
    if line.number != last.number or (line.tag in _ONCE and line.tag in tags):
        return True
    return after_gap and "245" in tags and (line.tag < "245" or line.tag in _ONCE)


def _record(lines: list[_Line], remarks: Remarks) -> Iterator[Record]:
    fields: list[Field] = []
    for line in lines:
        field = _field(line)
        if fields and line.format == "aleph" and _continues(field, fields[-1]):
            field = _joined(fields.pop(), field)
        fields.append(field)
    if lines[0].number:
        fields.append(Field("001", data=lines[0].number.lstrip("0")))  # counts only where there is no other
    return bibliographic.read(Entry(fields), remarks, lines[0].format)


def _field(line: _Line) -> Field:
    content = " ".join(line.pieces)
    tag = "LDR" if line.tag == "000" else line.tag
    if tag in ("LDR", "FMT") or tag.startswith("00"):
        return Field(tag, data=content)
    if line.format == "mrk":
        subfields = [(piece[:1], _characters(piece[1:])) for piece in content.split("$")[1:]]
    else:
        subfields = [(piece[0], piece[1:]) for piece in _subfields(tag, content)]
    return Field(tag, line.indicators, tuple(subfields))


def _subfields(tag: str, content: str) -> list[str]:
    """Invenio does not escape "$$", so the dollars of TeX can pass for the start of a subfield."""
    pieces = _DELIMITER.split(content)[1:]
    if tag not in _PROSE:
        return pieces
    groups: list[list[str]] = []
    doubles = singles = 0  # in the last subfield so far
    for piece in pieces:
        own_doubles, own_singles = piece.count("$$"), piece.count("$")
        in_formula = doubles % 2 or own_doubles % 2 or (singles % 2 and own_singles % 2)
        has_a = any(group[0][0] == "a" for group in groups[-2:])
        # $a does not repeat, and no subfield is empty.
        is_subfield = piece[0] in _PROSE[tag] and not (piece[0] == "a" and has_a) and len(piece) > 1
        if groups and groups[-1][0][0] in "ab" and (in_formula or not is_subfield):
            groups[-1].append(piece)
            doubles += own_doubles + (not singles % 2)
            singles += own_singles
        else:
            groups.append([piece])
            doubles, singles = own_doubles, own_singles
    return ["$$".join(group) for group in groups]


def _continues(field: Field, last: Field) -> bool:
    """Aleph breaks a long field into lines, and marks the later ones with "^" or a count in a leading $9."""
    if field.tag != last.tag or len(field.subfields) < 2 or field.subfields[0][0] != "9" or not last.subfields:
        return False
    mark = field("9")
    return mark in ("^", "^^") or (mark.isdecimal() and mark != "0" and last.subfields[0] == ("9", "0"))


def _joined(first: Field, rest: Field) -> Field:
    (code, value), *others = rest.subfields[1:]
    *before, (last_code, last_value) = first.subfields
    if code == last_code and rest("9") != "^":
        return first._replace(subfields=(*before, (code, f"{last_value} {value}"), *others))
    return first._replace(subfields=first.subfields + rest.subfields[1:])


def _characters(written: str) -> str:
    if "{" not in written:
        return written
    written = _ACCENTED.sub(r"\2\1", written)
    return _MNEMONIC.sub(lambda m: _ACCENTS.get(m[1]) or _SIGNS.get(m[1]) or html5.get(f"{m[1]};", m[0]), written)
