"""Tagged lines to entries: syntax only. One text may hold several dialects, with page text between entries."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from bibsite.readers.tagged.fields import Fields, Pairs


@dataclass(frozen=True, kw_only=True)
class Dialect:
    format: str
    opener: str  # the pattern of a line that can only start one of its records
    tag: re.Pattern[str]  # matches a tag and what parts it from its value
    once: tuple[str, ...]  # the tag that opens a record, then those of the title: a second one means another record
    prose: tuple[str, ...]  # tags whose values may hold blank lines, and lines that look like anything
    strays: str  # the pattern of a line that starts a record whose opener is missing or comes later
    interpret: Callable[[Pairs], Fields]
    end: str = ""  # the tag of a record's last line
    needs_end: Callable[[Pairs], bool] = lambda pairs: False


@dataclass
class Entry:
    dialect: Dialect
    line: int
    pairs: Pairs  # a value keeps its line ends, and the indentation of its later lines
    closed: bool  # it has its dialect's last line
    mid_line: bool  # the text ends inside it, with no line end


@dataclass
class _Field:
    tag: str
    line: int
    indent: int
    lines: list[str] = field(default_factory=list)


_END_OF_RECORD = "ER"
# Text from a web page has hard spaces, and dashes for hyphens.
_WEB_SPACING = re.compile(r"(?m)^([ \t\xa0]*[A-Z][A-Z0-9]{1,3})([ \xa0]{0,3})[-–](?:[ \xa0]|$)")
# Files that were joined end to end, the first with no last line end.
_JOINED = re.compile(r"(?:ER  -|ER|EF)[ \t]*(?=TY  -|PMID-|%0 |PT [A-Z]\b|RT )")


def entries(text: str, dialects: Sequence[Dialect]) -> Iterator[Entry]:
    if "\xa0" in text or " – " in text:
        text = _WEB_SPACING.sub(lambda found: f"{found[1]}{found[2]}- ".replace("\xa0", " "), text)
    lines = text.split("\n")
    openers = _any_of([dialect.opener for dialect in dialects])
    strays = _any_of([dialect.strays for dialect in dialects])
    at = 0
    while at < len(lines):
        if joined := _JOINED.match(lines[at]):
            lines[at] = lines[at][joined.end() :]
        if found := openers.match(lines[at]) or strays.match(lines[at]):
            dialect = _dialect(dialects[(found.lastindex or 1) - 1], dialects, lines, at)
            fields, after = _fields(lines, at, dialect, openers)
            if fields:
                yield _entry(dialect, fields, mid_line=after == len(lines) and bool(lines[-1].strip()))
            at = max(at + 1, after)
        else:
            at += 1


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


def _fields(lines: list[str], start: int, dialect: Dialect, openers: re.Pattern[str]) -> tuple[list[_Field], int]:
    """The fields of the entry that starts here, and the line after it."""
    fields: list[_Field] = []
    seen: dict[str, int] = {}
    gap, last_gap = False, 0
    for at in range(start, len(lines)):
        line = lines[at]
        tagged = dialect.tag.match(line)
        indent = tagged.start(1) if tagged else 0
        if tagged and not (fields and indent > fields[0].indent + 1):
            tag = tagged[1]
            last_gap = len(fields) if gap else last_gap
            if tag in dialect.once:
                if tag in seen and (cut := _cut(fields, tag, seen[tag], last_gap, dialect)):
                    return fields[:cut], fields[cut].line - 1 if cut < len(fields) else at
                seen[tag] = len(fields)
            fields.append(_Field(tag, at + 1, indent, [line[tagged.end() :]]))
            if tag == _END_OF_RECORD:
                return fields, at + (not _JOINED.match(line))
            gap = False
        elif not fields or (openers.match(line) and not _is_quoted(fields[-1], line, gap, dialect)):
            return fields, at
        else:
            gap = not line.strip()
            fields[-1].lines.append(line[fields[-1].indent :] if line[: fields[-1].indent].isspace() else line)
    return fields, len(lines)


def _cut(fields: list[_Field], tag: str, earlier: int, last_gap: int, dialect: Dialect) -> int:
    """How many of the fields belong to this entry, now that `tag` comes again. 0 when it is only a second title."""
    opens = tag == dialect.once[0]
    if last_gap > earlier and not (opens and earlier == 0):
        return last_gap
    return len(fields) if opens or (earlier == 0 and not dialect.end) else 0


def _is_quoted(current: _Field, line: str, gap: bool, dialect: Dialect) -> bool:
    """Whether a line that looks like the start of a record is part of a note or an abstract."""
    return not gap and current.tag in dialect.prose and (dialect.end == _END_OF_RECORD or line[0].isspace())


def _entry(dialect: Dialect, fields: list[_Field], mid_line: bool) -> Entry:
    pairs = []
    for found in fields:
        value = "\n".join(found.lines).strip()
        if "\n" in value and found.tag not in dialect.prose and (found is fields[-1] or not dialect.end):
            value = re.split(r"\n[ \t]*\n", value, maxsplit=1)[0]  # the rest is page text
        if value:
            pairs.append((found.tag, value))
    closed = any(found.tag == dialect.end for found in fields)
    return Entry(dialect, fields[0].line, pairs, closed, mid_line)
