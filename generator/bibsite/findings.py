"""What became of each work, as `sync` looked it up: the file that keeps that, and what it adds to the works.

The file is JSON. Each work has a line, and the counts of one day share a line at the end, so that in a diff they do not
bury a retraction or a new copy.
"""

import datetime
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

from bibsite import identifiers, limits, problems
from bibsite.dates import Date
from bibsite.model import CitationCount, Description, Finding, Relation, Work
from bibsite.problems import Place, Report

NAME = "openalex.findings.json"  # no source's name can hold a dot
SOURCE = "OpenAlex"
_VERSION = 1


class _Versioned(Struct):
    version: int


class _Line(Struct, omit_defaults=True):
    id: str
    retracted: bool = False
    free_copy: str = ""
    cites: tuple[str, ...] = ()


class _Stored(Struct):
    source: str
    works: dict[str, _Line]
    counts: dict[datetime.date, dict[str, Annotated[int, Meta(ge=0, le=10**9)]]]


def encode(findings: Sequence[Finding]) -> bytes:
    works: dict[str, object] = {}
    counts: dict[str, dict[str, int]] = {}
    for finding in sorted(findings, key=lambda finding: finding.doi):
        works[finding.doi] = _Line(finding.id, finding.retracted, finding.free_copy, finding.cites)
        if finding.citations:
            counts.setdefault(str(finding.citations.date), {})[finding.doi] = finding.citations.count
    head = f'"version": {_VERSION},\n"source": "{SOURCE}"'
    return f'{{\n{head},\n"works": {_by_line(works)},\n"counts": {_by_line(counts)}\n}}\n'.encode()


def _by_line(members: Mapping[str, object]) -> str:
    as_json = msgspec.json.encode
    lines = b",\n".join(b" %s: %s" % (as_json(key), as_json(members[key])) for key in sorted(members))
    return f"{{\n{lines.decode()}\n}}"


def read(folder: Path, name: str, report: Report) -> list[Finding]:
    try:
        with (folder / name).open("rb") as stream:
            data = stream.read(limits.FILE_BYTES).removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(data, type=_Versioned).version > _VERSION:
            report(problems.error("unreadable", Place(name), "a later bibsite wrote this file; upgrade bibsite"))
            return []
        stored = msgspec.json.decode(data, type=_Stored)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as fault:
        message = f"this look-up cannot be read ({fault}); delete the file, and run `bibsite sync`"
        report(problems.error("unreadable", Place(name), message))
        return []
    counted = {
        doi: CitationCount(count, stored.source, Date(day.year, day.month, day.day))
        for day, counts in sorted(stored.counts.items())
        for doi, count in counts.items()
    }
    return [Finding(doi=doi, citations=counted.get(doi), **structs.asdict(line)) for doi, line in stored.works.items()]


def dois_of(work: Description) -> list[str]:
    """In lower case. arXiv gives each preprint a DOI, which readers have turned into its number."""
    dois = [identifier.value.lower() for identifier in work.identifiers if identifier.scheme == "doi"]
    number = work.identifier("arxiv")
    return [f"10.48550/arxiv.{number}"] if number and not dois else dois


def apply(works: tuple[Work, ...], findings: Sequence[Finding], *, counts: bool) -> tuple[Work, ...]:
    by_doi = {finding.doi: finding for finding in findings}
    return tuple(_informed(work, [by_doi[doi] for doi in dois_of(work) if doi in by_doi], counts) for work in works)


def _informed(work: Work, findings: list[Finding], counts: bool) -> Work:
    """What the records say stands. The look-up only fills gaps."""
    if not findings:
        return work
    copies = (identifiers.web_address(finding.free_copy) for finding in findings)
    copy = next((url for url in copies if not url.startswith("mailto:") and url), "")
    cited = (identifiers.parse("doi", doi) for finding in findings for doi in finding.cites)
    own = {identifier.key for identifier in work.identifiers}
    references = [Relation("references", target) for target in cited if target and target.key not in own]
    # One paper may cite a work under both its DOIs, so their counts cannot be added.
    counted = [finding.citations for finding in findings if finding.citations and counts]
    retracted = any(finding.retracted for finding in findings)
    return structs.replace(
        work,
        retracted=True if retracted and work.retracted is None else work.retracted,
        open_access=True if copy and work.open_access is None else work.open_access,
        free_copy="" if work.link("pdf") else copy,
        citations=max(counted, key=lambda citations: citations.count, default=None),
        relations=tuple(dict.fromkeys((*work.relations, *references))),
    )
