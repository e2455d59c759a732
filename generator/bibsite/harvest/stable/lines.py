"""BibTeX, tagged text, MARC as text, and tables."""

import csv
import io
import re
from collections.abc import Sequence, Set
from itertools import pairwise
from typing import Any

from bibsite import identifiers
from bibsite.harvest.stable.base import Listing, without_emails
from bibsite.scanners import bibtex as bibtex_syntax
from bibsite.scanners import delimited, lines

_VOLATILE = frozenset(
    {
        *"timestamp urldate date-added date-modified creationdate modificationdate added-at lastaccessed".split(),
        *"last_modified times-cited usage-count-last-180-days usage-count-since-2013 citation_count".split(),
        *("cited by", "citations", "cites", "access date", "date modified", "date of export"),
        *("times cited, all databases", "times cited, wos core", "180 day usage count", "since 2013 usage count"),
    }
)
_TITLES = ("ti", "t1", "%t", "245")
# The time of the last change, and Aleph's list of who made each.
_VOLATILE_MARC = re.compile(r"\s*(?:\d{9,}\s+|=)?(?:005|CAT)[_\s]")
# By the name of a tagged format.
_EXTENSIONS = {"ris": "ris", "medline": "nbib", "endnote": "enw"}
_VOLATILE_TAGS = {"medline": "lr", "endnote": "%[", "refworks": "rd", "wos": "tc z9 u1 u2 da"}


def _public(field: str, value: str) -> str:
    """What looks like an e-mail address in a title is part of the title."""
    return value if "title" in field or field in _TITLES else without_emails(value)


def bibtex(text: str, private: Set[str]) -> Listing:
    rows, scanned, unwanted = text.split("\n"), list(bibtex_syntax.entries(text)), private | _VOLATILE
    definitions, entries = [], []
    ends = [line - 1 for line, _ in scanned[1:]] + [len(rows)]
    for (line, entry), end in zip(scanned, ends, strict=False):
        if entry.type == "comment":
            comment = "".join(part for _, parts in entry.fields for part in parts)
            definitions += [f"@Comment{{{comment}}}"] if "jabref-meta: group" in comment else []
        elif entry.damage:  # as it came, so that whoever reads the listing says what is wrong
            entries.append(("", "\n".join(rows[line - 1 : end]).strip()))
        elif entry.type in ("string", "preamble"):
            definitions += (f"@{entry.type}{{{_bibtex_field(*field)}}}" for field in entry.fields)
        else:
            kept = (_public(name, _bibtex_field(name, parts)) for name, parts in entry.fields if name not in unwanted)
            entries.append((entry.key, ",\n  ".join((f"@{entry.type}{{{entry.key}", *kept)) + "\n}"))
    head = "".join(f"{definition}\n\n" for definition in definitions)
    return Listing("bib", [written for _, written in sorted(entries)], head=head)


def _bibtex_field(name: str, parts: bibtex_syntax.Parts) -> str:
    value = " # ".join(part if isinstance(part, bibtex_syntax.Word) else f"{{{part}}}" for part in parts)
    return f"{name} = {value}" if name else value


def tagged(text: str, private: Set[str], dialects: Sequence[lines.Dialect]) -> Listing:
    rows, entries = text.split("\n"), list(lines.entries(text, dialects))
    (format,) = {entry.dialect.format for entry in entries}  # a mixture is saved as it came
    unwanted = {*private, *_VOLATILE_TAGS.get(format, "").split()}
    records = sorted(_tagged_record(entry, rows, unwanted) for entry in entries)
    if format == "wos":
        return Listing("txt", records, head="FN Clarivate\nVR 1.0\n", tail="\n\nEF\n")
    return Listing(_EXTENSIONS.get(format, "txt"), records)


def _tagged_record(entry: lines.Entry, rows: list[str], unwanted: Set[str]) -> str:
    # RIS's Y2 is the day of access, except for a meeting, which it dates.
    if not any(tag == "TY" and value.startswith(("CONF", "CPAPER", "SLIDE")) for tag, value in entry.pairs):
        unwanted = unwanted | {"y2"}
    kept: list[str] = []
    for field in entry.fields:
        first = entry.line - 1 + field.at - entry.fields[0].at
        start = entry.dialect.tag.match(rows[first])
        if not start:
            raise ValueError("a record starts in mid-line")
        tag, value = field.tag.lower(), "\n".join(rows[first : first + len(field.lines)])[start.end() :]
        local = tag in ("l1", "l2", "%>") and "file" in unwanted and not identifiers.web_address(value.split("\n")[0])
        if tag == "er":  # what follows, such as the next record's number, is no part of it
            kept.append(start[0] + " " if value.startswith(" ") else start[0])
        elif not local and tag not in unwanted:
            kept.append(start[0] + _public(tag, value))
    return "\n".join(kept).rstrip("\n")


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
    text = f"{header}\n{body}"
    if bare:
        names, *rows = filter(any, (row.split(separator) for row in text.split("\n")))
    else:
        names, *rows = filter(any, (row.cells for row in delimited.rows(text, separator, trim=False)))
    columns = dict(enumerate(name.strip(' "').lower() for name in names))
    unwanted = {column for column, name in columns.items() if name in private | _VOLATILE}

    def line(row: list[str]) -> str:
        stream = io.StringIO()
        cells = (_public(columns.get(column, ""), cell) for column, cell in enumerate(row) if column not in unwanted)
        csv.writer(stream, lineterminator="\n", **dialect).writerow(cells)
        return stream.getvalue().removesuffix("\n")

    extension = "tsv" if separator == "\t" else "csv"
    return Listing(extension, sorted(map(line, rows)), head=line(names) + "\n", between="\n")
