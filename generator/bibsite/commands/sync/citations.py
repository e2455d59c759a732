"""Look every DOI up in OpenAlex. What gets no new answer keeps its old one."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from bibsite import findings, problems
from bibsite.dates import Date
from bibsite.harvest import openalex
from bibsite.harvest.client import Client, Failure
from bibsite.model import CitationCount, Finding, Work
from bibsite.problems import Report

FILE = f"synced/{findings.NAME}"


class LookUp(NamedTuple):
    findings: list[Finding]
    asked: int  # DOIs
    recounted: int
    retracted: list[Work]  # since the last look-up


def plan(works: Sequence[Work], stored: Sequence[Finding], client: Client, report: Report) -> LookUp:
    by_doi = {doi: work for work in works for doi in findings.dois_of(work)}
    old = {finding.doi: finding for finding in stored if finding.doi in by_doi}
    answers = _answers(sorted(by_doi), client, report)
    dois = {finding.id: doi for doi, finding in old.items()}
    dois |= {_short(facts.id): doi for doi, alike in answers.items() for facts in alike}
    now = today()
    new = {doi: _finding(doi, alike, dois, now) for doi, alike in answers.items()}
    recounted = sum(_count(finding) != _count(old.get(doi)) for doi, finding in new.items())
    if not recounted:  # a new date alone is not worth a commit
        new = {doi: structs.replace(finding, citations=old[doi].citations) for doi, finding in new.items()}
    known = {doi for doi, finding in old.items() if finding.retracted}
    retracted = {by_doi[doi].slug for doi, finding in new.items() if finding.retracted and doi not in known}
    unrefuted = [work for work in works if work.slug in retracted and work.retracted is not False]
    return LookUp(list((old | new).values()), len(by_doi), recounted, unrefuted)


def today() -> Date:
    now = datetime.datetime.now(datetime.UTC)
    return Date(now.year, now.month, now.day)


def _answers(dois: list[str], client: Client, report: Report) -> dict[str, list[openalex.Facts]]:
    """Those that came before any failure."""
    answers: dict[str, list[openalex.Facts]] = {}
    progress, done = client.progress, 0
    client.progress = lambda step, *_: progress(step or "Looking up DOIs", done, len(dois))
    for batch in openalex.batches(dois):
        try:
            for facts in openalex.facts(batch, client):
                if (doi := (facts.doi or "").lower().removeprefix("https://doi.org/")) in batch:
                    answers.setdefault(doi, []).append(facts)
        except Failure as failure:
            outcome = f"{len(dois) - done:,} of {len(dois):,} DOIs were not looked up, and any stored answers stay"
            report(problems.error("fetch", None, f"{outcome}: {failure}"))
            break
        done += len(batch)
    return answers


def _finding(doi: str, alike: list[openalex.Facts], dois: dict[str, str], date: Date) -> Finding:
    """`alike` holds the works that OpenAlex has under this DOI, and `dois` the bibliography's own by their ids."""
    alike = sorted(alike, key=lambda facts: (-facts.cited_by_count, facts.id))
    cited = {dois.get(_short(work)) for facts in alike for work in facts.referenced_works or ()}
    return Finding(
        doi=doi,
        id=_short(alike[0].id),
        citations=CitationCount(alike[0].cited_by_count, findings.SOURCE, date),
        retracted=any(facts.is_retracted and facts.type != "retraction" for facts in alike),
        free_copy=next((facts.free_copy for facts in alike if facts.free_copy), ""),
        cites=tuple(sorted(other for other in cited if other and other != doi)),
    )


def _count(finding: Finding | None) -> int | None:
    return finding.citations.count if finding and finding.citations else None


def _short(work: str) -> str:
    return work.rpartition("/")[2]
