"""MARC in its exchange form, ISO 2709. A file has no lines, so a record's place is its number in the file.

Lengths and offsets are often wrong, since tools change the encoding and leave them. So records are found by their
shape, and where the directory does not fit, fields by their terminators.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from bibsite import problems
from bibsite.model import Record
from bibsite.problems import Place, Problem, Unreadable
from bibsite.readers import encodings
from bibsite.readers.base import Item, Remarks, Segment, gather
from bibsite.readers.formats.marc import bibliographic, dialects
from bibsite.readers.formats.marc.fields import Entry, Field

# A leader and its directory.
_HEAD = re.compile(rb"(\d{5}[a-z ][ -~]{3}\D[\d ]{7}[ -~]{7})((?>\w{3}\d{9})++)(\x1e?)")
_FIELD_END, _SUBFIELD, _RECORD_END = b"\x1e", b"\x1f", b"\x1d"
_PADDING = b" \t\r\n\x00\x1a\x1d\xef\xbb\xbf"
_DAMAGED = "this record is damaged or cut off, so it is left out; export the file again"


def read(segment: Segment) -> Iterator[Item]:
    for number, (head, body) in enumerate(_records(segment.data), 1):
        place = segment.place(number)
        if head:
            yield from gather(place, _record, head, body, segment.encoding)
        else:
            yield problems.error("unreadable", place, _DAMAGED)


def _records(data: bytes) -> Iterator[tuple[re.Match[bytes] | None, bytes]]:
    """Each record's head and the fields after it, and None for a stretch that has no head."""
    head, position = None, 0
    for following in (*(found for found in _HEAD.finditer(data) if found[3]), None):
        stretch = data[position : following.start() if following else len(data)]
        if head:
            body, _, stretch = stretch.partition(_RECORD_END)
            yield head, body
        yield from ((None, rest) for rest in stretch.split(_RECORD_END) if rest.strip(_PADDING))
        head, position = following, following.end() if following else 0


def _record(head: re.Match[bytes], remarks: Remarks, body: bytes, setting: str) -> Iterator[Record]:
    leader, directory = head[1].decode(), head[2].decode()
    listed = [directory[start : start + 12] for start in range(0, len(directory), 12)]
    contents = [_encodings(content)[-1] for content in _contents(listed, body)]
    decode, doubt = _decoder(leader, b" ".join(contents).replace(_SUBFIELD, b" "), setting, remarks.place)
    fields = [Field("LDR", data=leader)]
    for item, content in zip(listed, contents, strict=True):
        first, *pieces = content.split(_SUBFIELD)
        subfields = tuple((chr(piece[0]), decode(piece[1:])) for piece in pieces if piece)
        data = first.decode("latin-1")
        fields.append(Field(item[:3], data[:2].ljust(2), subfields) if pieces else Field(item[:3], data=data))
    if doubt and dialects.is_work(Entry(fields)):
        remarks.problems.append(doubt)
    return bibliographic.read(Entry(fields), remarks, "marc")


def _encodings(data: bytes) -> list[bytes]:
    """The bytes, and what they were before each tool that took them for Latin-1 and wrote them as UTF-8."""
    found = [data]
    with suppress(UnicodeError):
        while not found[-1].isascii():
            earlier = found[-1].decode().encode("latin-1")
            earlier.decode()
            found.append(earlier)
    return found


def _contents(listed: list[str], body: bytes) -> list[bytes]:
    """The field for each item of the directory: a tag, a length and an offset."""
    for encoded in _encodings(body):
        placed = [encoded[int(item[7:]) : int(item[7:]) + int(item[3:7])] for item in listed]
        if all(content.endswith(_FIELD_END) for content in placed):
            return [content[:-1] for content in placed]
    *contents, rest = body.split(_FIELD_END)
    if len(contents) != len(listed) or rest.strip(_PADDING):
        raise Unreadable(_DAMAGED)
    return contents


def _decoder(leader: str, body: bytes, setting: str, place: Place) -> tuple[Callable[[bytes], str], Problem | None]:
    """The leader says Unicode or MARC-8, which chardet does not know. But many records in UTF-8 say MARC-8."""
    is_utf_8 = b"\x1b" not in body and body.decode(errors="ignore").encode() == body
    if is_utf_8:
        return bytes.decode, None
    if leader[9] != "a" and not setting:
        from pymarc.marc8 import marc8_to_unicode

        return lambda value: marc8_to_unicode(value, hide_utf8_warnings=True), None
    encoding = encodings.detect(body, setting)
    doubt = encodings.doubt(place, encoding.name, encoding.decode(body)) if encoding.guessed else None
    return encoding.decode, doubt
