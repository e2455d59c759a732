"""The works that a file asks `add` for. It may be a plain list, a table, an export or any text with DOIs in it."""

import re

from msgspec import structs

from bibsite import identifiers, problems, readers
from bibsite.harvest import lookup
from bibsite.model import Record
from bibsite.problems import Place, Problem, Refusal, Report, Unreadable
from bibsite.readers import containers
from bibsite.readers.base import Segment
from bibsite.readers.encodings import decode
from bibsite.readers.formats.tables import workbooks
from bibsite.readers.segments import WORKBOOKS

_SCHEMES = ("doi", "arxiv", "pmid", "handle")  # the best first
_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_LABEL = re.compile(r"(?i)\b(doi|arxiv|pmid|hdl|handle)(?::[ \t]*|[ \t]+)")
_HEADING = re.compile(r'(?i)"?(?:doi|arxiv|pmid|handle|url|id)s?"?')
# Between cells, and after an identifier in a sentence. An old DOI has a semicolon of its own: "3.0.CO;2-X".
_SEPARATOR = re.compile(r"""[\s,|"`{}] | ;(?!2-)""", re.X)
_EMPHASIS = re.compile(r"^[*_]+|[*_]+\W*$")  # Markdown's
_CELLS = re.compile(r"\t|[,|]\S|;(?!2-)\S")


def in_file(name: str, data: bytes, report: Report) -> list[str]:
    text = _text_of(name, data)
    if listed := _plain_list(text):
        return listed
    items = readers.read_bytes(name, data)
    records = [item for item in items if isinstance(item, Record)]
    own = [_identifier_of(record) for record in records]
    if not any(own):
        return _in_text(text)
    for item in items:
        if isinstance(item, Problem) and item.severity == "error" and item.place:
            report(structs.replace(item, place=Place(name, item.place.line, in_records=False)))
    for record, written in zip(records, own, strict=True):
        if not written:
            message = "this has no DOI, arXiv number, PMID or Handle, so it was not added; save it among your records"
            report(problems.warning("fetch", Place(name, record.place.line, in_records=False), message))
    return [written for written in own if written]


def _text_of(name: str, data: bytes) -> str:
    syntax = containers.kind(name, data)
    if syntax not in WORKBOOKS:
        return decode(data)
    try:
        return workbooks.as_text(Segment(file=name, syntax=syntax, data=data))
    except Unreadable as fault:
        raise Refusal(f"{name}: error: {fault}") from fault


def _plain_list(text: str) -> list[str]:
    """Every word, if the text is a list of identifiers. Only there is a bare number a PMID, and a stray word a slip."""
    lines = [line.strip() for line in _COMMENT.sub("", text).splitlines() if line.strip()]
    if lines and _HEADING.fullmatch(lines[0]):
        del lines[0]
    rows = [[word.rstrip(",;").strip('"') for word in _LABEL.sub(r"\1:", line).split()] for line in lines]
    simple = [row for line, row in zip(lines, rows, strict=True) if not _is_row(line, row)]
    one_column = sum(len(row) == 1 for row in simple) == len(rows)
    mostly_identifiers = 2 * sum(all(map(lookup.target, row)) for row in simple) >= len(rows)
    return [word for row in rows for word in row if word] if one_column or mostly_identifiers else []


def _is_row(line: str, words: list[str]) -> bool:
    """Whether it has further cells, or a bare number that may as well be a year or a running number."""
    numbers = sum(word.isdecimal() for word in words)
    return bool(_CELLS.search(line)) or 0 < numbers < len(words)


def _identifier_of(record: Record) -> str:
    return next((_written(scheme, value) for scheme in _SCHEMES if (value := record.identifier(scheme))), "")


def _in_text(text: str) -> list[str]:
    """The DOIs, and what a label or a resolver's address shows to be another identifier. One scheme for each line."""
    wanted = []
    for line in _LABEL.sub(r"\1:", text).splitlines():
        named = [identifier for word in _SEPARATOR.split(line) if (identifier := _named_by(word))]
        best = next((scheme for scheme in _SCHEMES if any(other.scheme == scheme for other in named)), "")
        wanted += [_written(best, identifier.value) for identifier in named if identifier.scheme == best]
    return wanted


def _named_by(word: str) -> identifiers.Identifier | None:
    word = _EMPHASIS.sub("", word)
    bare = word.strip("()[]<>.")
    labelled = identifiers.recognise(bare) if ":" in bare else None
    return identifiers.parse("doi", word) or labelled


def _written(scheme: str, value: str) -> str:
    return value if scheme == "doi" else f"{scheme}:{value}"
