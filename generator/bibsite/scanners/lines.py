"""Tagged lines to entries: syntax only. One text may hold several dialects, with page text between entries."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bibsite import limits

Pairs = list[tuple[str, str]]  # tags and their values


@dataclass(frozen=True, kw_only=True)
class Dialect:
    format: str
    opener: str  # the pattern of a line that can only start one of its records
    tag: re.Pattern[str]  # matches a tag and what parts it from its value
    # The tag that opens a record, then others such as the title: a second one means another record.
    once: tuple[str, ...]
    prose: tuple[str, ...]  # tags whose values may hold blank lines, and lines that look like anything
    strays: str  # the pattern of a line that starts a record whose opener is missing or comes later
    interpret: Callable[[Pairs], Any]  # gives the `Fields` that they mean
    end: str = ""  # the tag of a record's last line
    needs_end: Callable[[Pairs], bool] = lambda pairs: False


@dataclass
class Field:
    tag: str
    at: int  # the index of its first line
    indent: int
    lines: list[str]


@dataclass
class Entry:
    dialect: Dialect
    line: int
    pairs: Pairs  # a value keeps its line ends, and the indentation of its later lines
    closed: bool  # it has its dialect's last line
    mid_line: bool  # the text ends inside it, with no line end
    fields: list[Field]  # as they were scanned


# Room for every author to have two spellings, an iD and several addresses.
MOST_FIELDS = 10 * limits.AUTHORS
_END_OF_RECORD = "ER"
_ANY_TAG = re.compile(r"(?:[A-Z][A-Z0-9]|%\S) |[A-Z]{3,4} ?- ")
_DASHED_TAG = re.compile(r"(?m)^([ \t]*+[A-Z][A-Z0-9]{1,3} {1,3})–(?= |$)")
# A record starts in mid-line after a page's markup, or after a file that had no last line end.
_LATE_OPENER = re.compile(
    r"""(?: TY[ ][ ]-[ ][A-Z]++ | PMID-[ ]\d++ | %0[ ][A-Z][A-Za-z ]{2,30}+ ) [ \t]*+
        (?= \n (?: [A-Z][A-Z0-9 ]{3}-[ ] | %[A-Z][ ] ) )                # <pre>TY  - JOUR, and then a tag
    | PT[ ][A-Z] [ \t]*+ (?= \nAU[ ]\S )
    | RT[ ][A-Z][A-Za-z ,]{2,30}+ (?= \n (?:SR|ID|A1|T1)[ ] )
    """,
    re.X,
)


def entries(text: str, dialects: Sequence[Dialect]) -> Iterator[Entry]:
    text = text.replace("\xa0", " ")  # as copied from a web page, which may also have dashes for hyphens
    lines, numbers = _lines(_DASHED_TAG.sub(r"\1-", text) if " –" in text else text)
    openers = _any_of([dialect.opener for dialect in dialects])
    strays = _any_of([dialect.strays for dialect in dialects])
    at = 0
    while at < len(lines):
        after = at + 1
        if found := openers.match(lines[at]) or strays.match(lines[at]):
            dialect = _dialect(dialects[(found.lastindex or 1) - 1], dialects, lines, at)
            if fields := _fields(lines, at, dialect, openers):
                after = fields[-1].at + len(fields[-1].lines)
                closed = any(field.tag == dialect.end for field in fields)
                mid_line = after == len(lines) and bool(lines[-1].strip())
                yield Entry(dialect, numbers[at], _pairs(fields, dialect), closed, mid_line, fields)
        at = after


def _lines(text: str) -> tuple[list[str], list[int]]:
    """The lines, with each opener on one of its own, and their numbers in the text."""
    late = [found.start() for found in _LATE_OPENER.finditer(text) if _is_late(text, found.start())]
    lines: list[str] = []
    numbers = [1]
    for start, end in zip([0, *late], [*late, None], strict=True):
        more = text[start:end].split("\n")
        lines += more
        numbers += range(numbers[-1] + 1, numbers[-1] + len(more))
        numbers.append(numbers[-1])
    return lines, numbers


def _is_late(text: str, start: int) -> bool:
    before = text[max(0, start - 6) : start]
    return before == "ER  - " or bool(before[-1:].strip())


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(r"[ \t]*+(?:" + "|".join(f"({pattern})" for pattern in patterns) + ")")


def _dialect(likely: Dialect, dialects: Sequence[Dialect], lines: list[str], at: int) -> Dialect:
    """RIS and MEDLINE lines look alike, so without an opener the next lines decide."""
    if re.match(likely.opener, lines[at].lstrip()):
        return likely
    alike = [dialect for dialect in dialects if dialect.tag.match(lines[at])]
    for line in lines[at : at + 40]:
        if not line.strip():
            break
        if len(fitting := [dialect for dialect in alike if re.match(dialect.strays, line.lstrip())]) == 1:
            return fitting[0]
    return likely


def _fields(lines: list[str], start: int, dialect: Dialect, openers: re.Pattern[str]) -> list[Field]:
    """The fields of the entry that starts here."""
    fields: list[Field] = []
    seen: dict[str, int] = {}
    last_gap = 0  # the last field that follows a blank line
    for at in range(start, len(lines)):
        line = lines[at]
        gap = at > start and not lines[at - 1].strip()
        tagged = dialect.tag.match(line)
        if tagged and fields and tagged.start(1) > fields[0].indent + 1:
            tagged = None
        may_open = not tagged or ((gap or tagged[1] == "TY") and tagged[1] not in dialect.once)
        if may_open and not fields:
            break
        if may_open and openers.match(line):
            in_value = _is_quoted(fields[-1], line, dialect) or _is_wrapped(lines, at, fields[0].indent)
            if gap or not in_value:
                break
        if tagged:
            tag = tagged[1]
            if tag in dialect.once:
                if tag in seen and (cut := _cut(fields, tag, seen[tag], last_gap, dialect)):
                    return fields[:cut]
                seen[tag] = len(fields)
            del fields[MOST_FIELDS:]  # the entry will be refused, and only its end is still of interest
            fields.append(Field(tag, at, tagged.start(1), [line[tagged.end() :]]))
            if tag == _END_OF_RECORD:
                break
        else:
            last_gap = last_gap if line.strip() else len(fields)
            indent = fields[-1].indent
            fields[-1].lines.append(line[indent:] if line[:indent].isspace() else line)
    return fields


def _cut(fields: list[Field], tag: str, earlier: int, last_gap: int, dialect: Dialect) -> int:
    """How many of the fields belong to this entry, now that `tag` comes again. 0 when it is only a second title."""
    opens = tag == dialect.once[0]
    if last_gap > earlier and not (opens and earlier == 0):
        return last_gap
    return len(fields) if opens or earlier == 0 else 0


def _is_quoted(current: Field, line: str, dialect: Dialect) -> bool:
    """Whether a line that looks like the start of a record is part of a note or an abstract."""
    return current.tag in dialect.prose and (dialect.end == _END_OF_RECORD or line[0].isspace())


def _is_wrapped(lines: list[str], at: int, indent: int) -> bool:
    """Whether a line such as "PT I" goes on with a value: it is indented, and no tag follows it at the same depth."""
    depth = len(lines[at]) - len(lines[at].lstrip())
    following = lines[at + 1] if at + 1 < len(lines) else ""
    return depth > indent + 1 and not (following[:depth].isspace() and _ANY_TAG.match(following, depth))


def _pairs(fields: list[Field], dialect: Dialect) -> Pairs:
    pairs = []
    for found in fields:
        value = "\n".join(found.lines).strip()
        if "\n" in value and found.tag not in dialect.prose and (found is fields[-1] or not dialect.end):
            value = re.split(r"\n[ \t]*\n", value, maxsplit=1)[0]  # the rest is page text
        if value:
            pairs.append((found.tag, value))
    return pairs
