"""Find the records in JSON text: alone, listed, one to a line or inside an API's reply, among page text or damage.

Records are decoded one at a time, so each has its own line and a damaged one costs only itself.
"""

import json
import re
from collections.abc import Callable, Generator, Iterator, Set
from contextlib import suppress
from typing import Any, NamedTuple

from bibsite import limits
from bibsite.problems import Unreadable
from bibsite.scanners import skip

# The members of a reply that lead to its works.
_ENVELOPES = frozenset(
    "activities-summary attributes bulk citationItems data entries group hit hits info itemData items message papers "
    "publications records references result resultList results work work-summary works".split()
)
_OF_A_WORK = frozenset(("title", "titles", "DOI", "doi", "headline"))
# Decoding from a slice keeps memory, and the cost of an error, in proportion to one record.
_WINDOWS = (2**12, 2**15, 2**18, 2**21, 2**25)
# Numbers stay text. Data frames write the volume 7 as 7.0.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=lambda number: number.removesuffix(".0"), parse_constant=lambda _: None, strict=False
)

_STRING = r'"(?>[^"\\]++|\\.)*+"'
_START = re.compile(r'(?>\[\s*+){0,200}+\{\s*+"[^"\n]{0,200}+"\s*+:|\[\s*+\{')
_OBJECT = re.compile(r'(:\s*+)?\{(?=\s*+"[^"\n]{0,200}+"\s*+:)|("(?:references?|citations|relatedItems)"\s*+:\s*+\[)')
_GAP = re.compile(r"[\s,]*+")
_KEY = re.compile(r'"([^"\\]*+(?>\\.[^"\\]*+)*+)"\s*+:\s*+')
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_CLOSING = re.compile(r"\s*+[\]}]")
_COMMAS_ONE_BY_ONE = 8  # which spares the rest of the window; after so many, it is mended all at once
_BRACKETS = re.compile(rf"{_STRING}|([\[{{]++)|([\]}}]++)")
_STRAY_MEMBER = re.compile(r'\s*+,?\s*+"[^"\n]{0,200}+"\s*+:|\s*+[\]}]')


class Found(NamedTuple):
    position: int
    value: dict[str, Any]
    format: Any  # what `recognises` said of it


class Stranger(NamedTuple):
    """Sound JSON that stands where a record should, and is none."""

    position: int


class EmptyList(NamedTuple):
    """A reply that holds no works."""

    position: int


class Damage(NamedTuple):
    position: int
    message: str


Event = Found | Stranger | EmptyList | Damage
Recognises = Callable[[dict[str, Any]], object]
_Walk = Generator[Event, None, int]  # returns the position after the value


class _Broken(Exception):
    """The value that starts at `start` cannot be read. The search for more records goes on from `resume`."""

    def __init__(self, start: int, message: str, resume: int) -> None:
        self.damage = Damage(start, message)
        self.resume = resume


def scan(text: str, recognises: Recognises) -> Iterator[Event]:
    position = 0
    while start := _START.search(text, position):
        try:
            position = yield from _value(text, start.start(), recognises, 1)
            if _STRAY_MEMBER.match(text, position):
                raise _Broken(position, _advice("a closing bracket comes too early"), position)
        except _Broken as broken:
            yield broken.damage
            yield from _salvage(text, broken, recognises)
            return


def _value(text: str, start: int, recognises: Recognises, depth: int) -> _Walk:
    if depth > limits.NESTING:
        raise _too_deep(text, start)
    if text.startswith("[", start):
        return (yield from _list(text, start, recognises, depth))
    try:
        value, end = _decode(text, start, depth)
    except _Broken as broken:
        # It may be a reply with intact records in it.
        return (yield from _reply(text, start, recognises, depth, _ENVELOPES, broken))
    if type(value) is dict and (format := recognises(value)):
        yield Found(start, value, format)
    elif type(value) is dict and (entrances := _entrances(value, recognises)):
        yield from _reply(text, start, recognises, depth, entrances, None)
    elif value:
        yield Stranger(start)
    return end


def _entrances(reply: dict[str, Any], recognises: Recognises) -> Set[str]:
    """The members that lead to works: those of a known API, or else any that are seen to."""
    known = {key for key in _ENVELOPES.intersection(reply) if type(reply[key]) in (dict, list)}
    if not _OF_A_WORK.isdisjoint(reply):  # it may be a work in an unknown format, and what it cites is not the owner's
        return known - {"references"}
    return known or {key for key, value in reply.items() if _holds_works(value, recognises)}


def _holds_works(value: Any, recognises: Recognises) -> bool:
    if type(value) is list:
        return any(type(item) is dict and recognises(item) for item in value)
    return type(value) is dict and bool(recognises(value) or _entrances(value, recognises))


def _list(text: str, start: int, recognises: Recognises, depth: int) -> _Walk:
    position = skip(_GAP, text, start + 1)
    if text.startswith("]", position):
        yield EmptyList(start)
    while not text.startswith("]", position):
        if position == len(text):
            raise _Broken(len(text.rstrip()), "the file is cut off inside a list; save it again", position)
        if _KEY.match(text, position):
            raise _Broken(position, _advice("a field stands outside any record"), position)
        position = skip(_GAP, text, (yield from _value(text, position, recognises, depth + 1)))
    return position + 1


def _reply(
    text: str, start: int, recognises: Recognises, depth: int, entrances: Set[str], broken: _Broken | None
) -> _Walk:
    """Walk an object's members, into those that lead to works. `broken` says why it could not be decoded whole."""
    position, entered = skip(_GAP, text, start + 1), False
    try:
        while text.startswith("{", start) and (key := _KEY.match(text, position)):
            # A record may have such a member too, as a paper has `references`.
            if key[1] in entrances and text.startswith(("[", "{"), key.end()):
                entered = True
                position = yield from _value(text, key.end(), recognises, depth + 1)
            elif key[1] in _OF_A_WORK and broken and not entered:
                raise broken
            else:
                position = _decode(text, key.end(), depth + 1)[1]
            position = skip(_GAP, text, position)
    except _Broken:
        if entered or not broken:
            raise
    if broken and not entered:
        raise broken
    if not text.startswith("}", position):
        raise _Broken(position, _advice("the reply is cut off or damaged after its last record"), position)
    return position + 1


def _salvage(text: str, first: _Broken, recognises: Recognises) -> Iterator[Event]:
    """After damage, brackets no longer say what is inside what. So every object is tried that is no field's value."""
    damaged: Damage | None = first.damage
    position, opening = first.resume, _opening(text, first.damage.position)
    failures = 0
    while found := _OBJECT.search(text, position):
        start = found.end() - 1
        position = start + 1
        if found[1] and "\n" not in found[1]:
            continue
        if found[2]:  # the works that a damaged record cites are not the owner's
            with suppress(_Broken):
                position = _decode(text, start, 1)[1]
            continue
        try:
            position = _decode(text, start, 1)[1]
        except _Broken as broken:
            failures += 1
            position = broken.resume if failures <= limits.NESTING else _after_value(text, start)
            # The parts of a damaged record fail with it, and need no message of their own.
            if damaged is None or _opening(text, start) == opening:
                damaged, opening = broken.damage, _opening(text, start)
                yield damaged
            continue
        events = list(_value(text, start, recognises, 1))
        if any(isinstance(event, Found) for event in events):
            damaged, failures = None, 0
        if damaged is None:
            yield from events


def _opening(text: str, start: int) -> str:
    """An object's first key with the space before it, which the records of one list tend to share."""
    return text[start : start + 200].partition(":")[0]


def _decode(text: str, start: int, depth: int) -> tuple[Any, int]:
    for size in _WINDOWS:
        window = text[start : start + size]
        try:
            value, length = _decode_forgiving_commas(window)
        except RecursionError:
            raise _too_deep(text, start) from None
        except json.JSONDecodeError as fault:
            ran_out = fault.pos > len(window) - 8 or fault.msg.startswith("Unterminated")
            if ran_out and start + size < len(text):
                continue
            if ran_out:
                raise _Broken(start, "the file is cut off in this record; save it again", start + 1) from None
            detail = f"{fault.msg.removesuffix(' at').lower()} at {window[fault.pos : fault.pos + 20].strip()!r}"
            raise _Broken(start, _advice(detail), start + 1) from None
        if depth + window.count("{", 0, length) + window.count("[", 0, length) > limits.NESTING:
            _check_nesting(value, depth, start, start + length)
        return value, start + length
    message = "this record is longer than 32 MB, and no field may be longer than the limit of 1 MB; shorten it"
    raise _Broken(start, message, _after_value(text, start))


def _decode_forgiving_commas(window: str) -> tuple[Any, int]:
    """People who edit JSON leave a comma before the closing bracket, and nothing else can be meant."""
    for _ in range(_COMMAS_ONE_BY_ONE):
        try:
            return _DECODER.raw_decode(window)
        except json.JSONDecodeError as fault:
            # Python's versions differ in whether they point at the comma or at the bracket.
            comma = window.rfind(",", 0, fault.pos + 1)
            if not _CLOSING.match(window, comma + 1) or window[comma + 1 : fault.pos].strip() or comma < 0:
                raise
            window = f"{window[:comma]} {window[comma + 1 :]}"
    return _DECODER.raw_decode(_LAST_COMMA.sub(lambda found: found[1] or " ", window))


def _check_nesting(value: Any, depth: int, start: int, end: int) -> None:
    level = [value] if type(value) in (dict, list) else []
    while level:
        try:
            limits.check_nesting(depth)
        except Unreadable as fault:
            raise _Broken(start, str(fault), end) from None
        parts = (part for whole in level for part in (whole.values() if type(whole) is dict else whole))
        level, depth = [part for part in parts if type(part) in (dict, list)], depth + 1


def _too_deep(text: str, start: int) -> _Broken:
    return _Broken(start, limits.TOO_DEEP, _after_value(text, start))


def _after_value(text: str, start: int) -> int:
    """Where a value ends that cannot be decoded, by its brackets alone."""
    depth = 0
    for found in _BRACKETS.finditer(text, start):
        depth += len(found[1] or "") - len(found[2] or "")
        if depth <= 0:
            return found.end()
    return len(text)


def _advice(detail: str) -> str:
    return f"the JSON is damaged here ({detail}); correct it, or export the records again"
