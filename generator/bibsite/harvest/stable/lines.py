"""BibTeX, tagged text, MARC as text, and tables."""

import csv
import io
import re
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import Any

from bibsite import identifiers, limits
from bibsite.harvest.stable.base import Listing, without_emails

_VOLATILE = frozenset(
    {
        *"timestamp urldate date-added date-modified creationdate modificationdate added-at lastaccessed".split(),
        *"last_modified times-cited usage-count-last-180-days usage-count-since-2013 citation_count".split(),
        *("cited by", "citations", "cites", "access date", "date modified", "date of export"),
        *("times cited, all databases", "times cited, wos core", "180 day usage count", "since 2013 usage count"),
    }
)
_TITLES = ("ti", "t1", "%t", "245")
_ENTRY = re.compile(r"%.*|@\s*([\w-]+)\s*([{(])")
_MARK = re.compile(r'[{}",)]')
# The time of the last change, and Aleph's list of who made each.
_VOLATILE_MARC = re.compile(r"\s*(?:\d{9,}\s+|=)?(?:005|CAT)[_\s]")
# For each dialect: its extension, a record's first line, what starts a field, and its volatile tags.
_DIALECTS = (
    ("ris", r"[ \t]*TY[ \t]*- ", r"[ \t]*[A-Z][A-Z0-9][ \t]+-(?: |$)", ""),
    ("nbib", r"PMID- ", r"[A-Z][A-Z0-9 ]{3}- ", "lr"),
    ("nbib", r"OWN - ", r"[A-Z][A-Z0-9 ]{3}- ", "lr"),  # ERIC
    ("enw", r"(?:\A|(?<=\n\n))%[0AT] ", r"%\S(?: |$)", "%["),
    ("txt", r"RT \w", r"[A-Z][A-Z0-9] ", "rd"),  # RefWorks
    ("txt", r"PT \w", r"[A-Z][A-Z0-9](?: |$)", "tc z9 u1 u2 da"),  # Web of Science
)


def _public(field: str, value: str) -> str:
    """What looks like an e-mail address in a title is part of the title."""
    return value if "title" in field or field in _TITLES else without_emails(value)


def bibtex(text: str, private: Set[str]) -> Listing:
    definitions, entries, unwanted = [], [], private | _VOLATILE
    for kind, parts, written in _blocks(text):
        if kind.lower() in ("string", "preamble", "comment"):
            if kind.lower() != "comment" or "jabref-meta: group" in written:
                definitions.append(written + "\n\n")
            continue
        key, *fields = (part.strip() for part in parts)
        named = ((re.sub(r"(?m)^\s*%.*", "", field).partition("=")[0].strip().lower(), field) for field in fields)
        kept = (_public(name, field) for name, field in named if name and name not in unwanted)
        entries.append((key, ",\n  ".join((f"@{kind}{{{key}", *kept)) + "\n}"))
    return Listing("bib", [entry for _, entry in sorted(entries)], head="".join(definitions))


def _blocks(text: str) -> Iterator[tuple[str, list[str], str]]:
    """Each block's type, what stands between its commas, and the whole of it."""
    position = 0
    while opener := _ENTRY.search(text, position):
        position = opener.end()
        if not opener[1]:
            continue
        parts, depth, quoted = [], 0, False
        for mark in _MARK.finditer(text, position):
            sign = mark[0]
            if not depth and sign == '"' and text[mark.start() - 1] != "\\" and opener[1].lower() != "comment":
                quoted = not quoted
            elif not depth and not quoted and sign in (",", "}" if opener[2] == "{" else ")"):
                parts.append(text[position : mark.start()])
                position = mark.end()
                if sign != ",":
                    break
            else:
                depth += (sign == "{") - (sign == "}")
        else:
            raise ValueError("an entry is never closed")
        yield opener[1], parts, text[opener.start() : position]


def tagged(text: str, private: Set[str]) -> Listing:
    starts = ((found.start(), dialect) for dialect in _DIALECTS if (found := re.search(f"(?m)^{dialect[1]}", text)))
    _, (extension, first, field, volatile) = min(starts)
    _, *records = re.split(f"(?m)^(?={first})", text)
    entries = sorted(_tagged_record(record, field, {*private, *volatile.split()}) for record in records)
    if first.startswith("PT"):
        return Listing(extension, entries, head="FN Clarivate\nVR 1.0\n", tail="\n\nEF\n")
    return Listing(extension, entries)


def _tagged_record(record: str, opener: str, unwanted: Set[str]) -> str:
    # RIS's Y2 is the day of access, except for a meeting, which it dates.
    if not re.match(r"\s*TY\s*- (CONF|CPAPER|SLIDE)", record):
        unwanted = unwanted | {"y2"}
    kept: list[str] = []
    _, *parts = re.split(f"(?m)^({opener})", record)
    for start, value in zip(parts[::2], parts[1::2], strict=True):
        tag = start.strip(" \t-").lower()
        if tag == "er":  # what follows, such as the next record's number, is no part of it
            return "".join((*kept, start))
        local = tag in ("l1", "l2", "%>") and "file" in unwanted and not identifiers.web_address(value.split("\n")[0])
        if not local and tag not in unwanted:
            kept.append(start + _public(tag, value))
    return "".join(kept).rstrip("\n")


def marc(text: str, starts: Sequence[int]) -> Listing:
    rows = text.split("\n")
    entries = (
        "\n".join(_marc_field(row) for row in rows[start:end] if not _VOLATILE_MARC.match(row)).rstrip()
        for start, end in pairwise((*starts, len(rows)))
    )
    return Listing("mrk" if text.lstrip().startswith("=") else "txt", sorted(entries))


def _marc_field(row: str) -> str:
    """A subfield's code touches its value, and is no part of an e-mail address."""
    tag = re.search(r"\b\d{3}(?!\d{3})", row)
    return "".join(_public(tag[0] if tag else "", piece) for piece in re.split(r"(\$[a-z0-9])", row))


def table(text: str, private: Set[str], starts: Sequence[int]) -> Listing:
    """The header is the last line above the first record. Title rows above it are left out."""
    *above, body = text.split("\n", min(starts))
    header = next((line for line in reversed(above) if line.strip("\t ,;")), "")
    separator = max("\t,;", key=header.count)
    # Web of Science quotes nothing, so a quote in its titles opens no cell. With a line for each record, none need to.
    bare = separator == "\t" and body.strip().count("\n") < len(starts)
    dialect: dict[str, Any] = {"delimiter": separator, "quotechar": None if bare else '"'}
    csv.field_size_limit(limits.FIELD_LENGTH)
    try:
        names, *rows = filter(any, csv.reader(io.StringIO(f"{header}\n{body}"), **dialect))
    except csv.Error as fault:
        raise ValueError(fault) from fault
    columns = dict(enumerate(name.strip(' "').lower() for name in names))
    unwanted = {column for column, name in columns.items() if name in private | _VOLATILE}

    def line(row: list[str]) -> str:
        stream = io.StringIO()
        cells = (_public(columns.get(column, ""), cell) for column, cell in enumerate(row) if column not in unwanted)
        csv.writer(stream, lineterminator="\n", **dialect).writerow(cells)
        return stream.getvalue().removesuffix("\n")

    extension = "tsv" if separator == "\t" else "csv"
    return Listing(extension, sorted(map(line, rows)), head=line(names) + "\n", between="\n")
