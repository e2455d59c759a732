"""BibTeX text to entries whose values are not yet expanded.

Libraries for this reject or misread what people really save: an entry with no key, a missing comma, a comment between
fields, a repeated field.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bibsite import limits
from bibsite.patterns import lazy
from bibsite.problems import Unreadable
from bibsite.scanners import skip

Parts = tuple[str, ...]


class Word(str):
    """An unquoted part of a value: a number, or the name of a `@string`."""


class Entry(NamedTuple):
    """Also a `@string` (its fields are the definitions), and a `@preamble` or `@comment` (one nameless field)."""

    type: str
    key: str = ""
    fields: tuple[tuple[str, Parts], ...] = ()
    flaw: str = ""  # it was understood, but the owner should look
    damage: str = ""  # it was not


_OPENER = lazy(
    r"%.*|@[ \t]*(?P<type>[a-zA-Z][\w-]*+)\s*+(?P<bracket>\{|\((?=[^()]{0,500}[=\"{]))"
    r"|(?P<broken>^@[a-zA-Z]*+(?=\s*\Z|[^\n{]{0,200},\s*[\w-]+\s*=))"
    r"|(?P<bare>^[^%@\n]{0,3}?[^\s%@{(]{1,30}+[{(][^\s,{}]*+,\s*[\w-]+\s*=)",
    re.M,
)
_KEY = lazy(
    r"""\s*+ (?! [\w-]++ \s* = \s* [{\"\d] )                 # an entry with no key starts with a field
    ( (?: [^,\n{} \t)]++ | [ \t)] | \{[^,\n{}]*\} )*? )      # a key may hold spaces, brackets and pairs of braces
    [ \t]* (?= [,\n}] | \)\s*$ )                             # up to a comma, or the end of the line or entry""",
    re.M | re.X,
)
_NAME = lazy(r"[^\s=,{}\"#%@]++(?: [^\s=,{}\"#%@]++){0,3}")
_FIELD = lazy(rf"({_NAME.pattern})\s*=")
_GAP = lazy(r"(?>[\s,]++|%.*+)*+")
_SPACE = lazy(r"(?>\s++|%.*+)*+")
_WORD = lazy(r"[^\s,{}\"#]++(?>[ \t]++(?![\w-]+\s*=|%)[^\s,{}\"#]++)*+")
_MARK = lazy(r"\\.|[{}\"]", re.S)
_BRACE = lazy(r"[{}]")
# Nearly every field is like `, title = {Reeds of {Finland}}`, and is taken in one step.
# `[ -z]` matches nothing that `[^{}]` would not, but runs through plain text twice as quickly.
_USUAL_FIELD = lazy(r"[\s,]*+([\w-]++)\s*+=\s*+\{((?>[ -z]++|[^{}]++|\{[^{}]*+\})*+)\}(?=\s*+[,}])")
_STRAY_FIELD = lazy(r"\s*+,?\s*+[\w-]++\s*+=\s*+[{\"\d]")
_UNCLOSED = "this entry is cut off, or a brace or quote in it is never closed; close it"


def entries(text: str) -> Iterator[tuple[int, Entry]]:
    """Each entry with its line, counted from 1."""
    line, counted, position = 1, 0, 0
    while opener := _OPENER.search(text, position):
        position = opener.end()
        if not opener.lastgroup:
            continue
        try:
            entry, position = _scan(text, opener)
        except Unreadable as fault:
            entry = Entry((opener["type"] or "").lower(), damage=str(fault))
            # What is left of it may be huge. The next entry starts at an at sign, perhaps behind a `%`.
            following = text.find("@", position)
            position = max(position, following - 200) if following >= 0 else len(text)
        line += text.count("\n", counted, opener.start())
        counted = opener.start()
        yield line, entry


def _scan(text: str, opener: re.Match[str]) -> tuple[Entry, int]:
    if opener["bare"]:  # an old way to comment an entry out, and a common slip in pasting one
        return Entry(
            "comment", flaw="this entry does not start with `@type`, so it is not read; correct or remove it"
        ), opener.end()
    if opener["broken"]:
        raise Unreadable("this entry is cut off, or has no `{` after its type; complete it")
    kind, closer, position = opener["type"].lower(), "}" if opener["bracket"] == "{" else ")", opener.end()
    if kind in ("comment", "preamble"):
        return _free_text(kind, text, position, closer)
    key = flaw = ""
    fields: list[tuple[str, Parts]] = []
    if kind != "string" and (found := _KEY.match(text, position)):
        key, position = found[1], found.end()
    while True:
        while usual := _USUAL_FIELD.match(text, position, position + limits.FIELD_LENGTH):
            fields.append((usual[1].lower(), (usual[2],)))
            position = usual.end()
        position = skip(_GAP, text, position)
        if text.startswith(closer, position):
            position += 1
            if not _STRAY_FIELD.match(text, position):
                return Entry(kind, key, tuple(fields), flaw), position
            flaw = f"this entry goes on after its closing `{closer}`; remove the bracket that is too many"
        elif field := _FIELD.match(text, position):
            parts, position = _value(text, field.end(), closer)
            fields.append((field[1].lower(), parts))
        elif text[position : position + 1] in ("@", ""):
            raise Unreadable(_UNCLOSED)
        else:
            near = text[position : position + 30].partition("\n")[0]
            raise Unreadable(f"expected `name = {{value}}` at {near!r}; check this entry's braces, quotes and commas")


def _free_text(kind: str, text: str, start: int, closer: str) -> tuple[Entry, int]:
    if kind == "preamble" and text.startswith(('"', "{"), skip(_SPACE, text, start)):
        parts, end = _value(text, start, closer)
    else:
        end = _closing(text, start, "}") if closer == "}" else start
        parts = (text[start:end],)
    return Entry(kind, fields=(("", parts),)), end


def _value(text: str, position: int, closer: str) -> tuple[Parts, int]:
    """The parts that `#` joins, and where they end."""
    parts: list[str] = []
    while True:
        position = skip(_SPACE, text, position)
        if text.startswith(("{", '"'), position):
            end = _closing(text, position + 1, "}" if text[position] == "{" else '"')
            parts.append(text[position + 1 : end])
            position = end + 1
        elif not _FIELD.match(text, position) and (word := _WORD.match(text, position)):
            parts.append(Word(word[0].partition(closer)[0].rstrip()))
            position += len(parts[-1])
        position = skip(_SPACE, text, position)
        if not text.startswith("#", position):
            return tuple(parts), position
        position += 1


def _closing(text: str, start: int, closer: str) -> int:
    """Where a braced or quoted part ends. To BibTeX a backslash hides no brace, so `{C:\\}` is whole."""
    depth = 0
    for mark in (_BRACE if closer == "}" else _MARK).finditer(text, start, start + limits.FIELD_LENGTH + 1):
        sign = mark[0]
        if sign == closer and not depth:
            return mark.start()
        depth += sign.endswith("{") - sign.endswith("}")
        limits.check_nesting(depth)
        if depth < 0:
            raise Unreadable(_UNCLOSED)
    if len(text) - start > limits.FIELD_LENGTH:
        raise Unreadable("a field is longer than the limit of 1 MB, or is never closed; shorten or close it")
    raise Unreadable(_UNCLOSED)
