"""Fetch every source, and work out how the records folder must change. Nothing is written until all is known."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlsplit

from msgspec import structs

from bibsite import findings, merge, problems
from bibsite.build import Progress
from bibsite.commands import fetching
from bibsite.commands.fetching import Fetched
from bibsite.commands.sync import aliases, citations, completion, difference
from bibsite.commands.sync.difference import Difference
from bibsite.config import FILE, Config
from bibsite.config.sync import MEMBERS, SyncSource
from bibsite.harvest import sources
from bibsite.harvest.client import Barred, Client, Failure
from bibsite.model import Profile, Record
from bibsite.problems import Place, Problem, Refusal, Report
from bibsite.text.fold import digest, slugify

FOLDER = "synced"
_EXTENSIONS = "bib cff csv enw json mrc mrk nbib ods ris tsv txt xls xlsx xml".split()
_FEW = 3  # so many records may always go


class Options(NamedTuple):
    complete: bool = False
    force: bool = False
    progress: Progress = lambda step, done, total: None


class Plan(NamedTuple):
    differences: list[Difference]  # one for each source that answered, and one for the registries
    aliases: list[tuple[str, str]]  # each address that is no longer a work's own, and where it now leads
    changes: dict[str, bytes | None]  # for `fetching.save`
    look_up: citations.LookUp | None = None


def plan(config: Config, options: Options, report: Report) -> Plan:
    if not (config.sources or options.complete or config.citations.look_up):
        raise Refusal(f'{FILE}:1: error: no source is listed; add the lines [[sources]] and orcid = "your iD"')
    library = fetching.library(config, cache=False)
    listed = _by_stem(list(_with_members(config.sources, library.profiles, report)), config.place_of("sources"))
    before: dict[str, list[Record]] = {}
    for record in library.records:
        before.setdefault(record.place.file, []).append(record)
    after = dict(before)
    changes: dict[str, bytes | None] = {}
    differences = []

    def replace(old: Sequence[str], new: Sequence[Fetched]) -> None:
        for file in old:
            changes[file] = None
            after.pop(file, None)
        for fetched in new:
            changes[fetched.file], after[fetched.file] = fetched.data, fetched.records

    with closing(Client(config.services)) as client:
        for stem, source in listed.items():
            stored = _stored(stem, config)
            old = [record for file in stored for record in before.get(file, ())]
            if fetched := _fetch(stem, source, old, client, config, options, report):
                replace(stored, [fetched])
                differences.append(difference.between(fetched.file, old, fetched.records))
        client.progress = options.progress
        stems = {stem for stem, source in listed.items() if source.complete}
        chosen = {file for file in after if options.complete or file.rpartition(".")[0] in stems}
        unused, completed = completion.plan(after, chosen, client, config, report)
        replace(unused, completed)
        if unused or completed:
            old = [record for file in unused for record in before[file]]
            new = [record for fetched in completed for record in fetched.records]
            differences.append(difference.between(completion.FOLDER, old, new))
        records = [record for file in sorted(after) if not file.startswith(aliases.FOLDER) for record in after[file]]
        look_up = None
        if config.citations.look_up:
            look_up = citations.plan(merge.into_works(records, lambda problem: None), library.findings, client, report)

    notes, moved = _consequences(library.records, records, report) if _effective(changes, config) else ({}, [])
    if look_up and look_up.findings:
        changes[citations.FILE] = findings.encode(look_up.findings)
    # The aliases are saved first, so that an interrupted run loses none.
    return Plan(differences, moved, _effective(notes | changes, config), look_up)


def _consequences(
    stored: Sequence[Record], records: Sequence[Record], report: Report
) -> tuple[dict[str, bytes | None], list[tuple[str, str]]]:
    """The aliases that the new records call for, as `aliases.plan` gives them."""
    known: list[Problem] = []
    arisen: list[Problem] = []
    old_works, new_works = merge.into_works(stored, known.append), merge.into_works(records, arisen.append)
    # A correction may have lost its work, and the owner should hear of that now.
    corrections = {record.place.file for record in records if record.ruling}
    for problem in arisen:
        if problem.place and problem.place.file in corrections and problem.severity != "doubt" and problem not in known:
            report(problem)
    return aliases.plan(old_works, new_works)


def _fetch(
    stem: str, source: SyncSource, old: list[Record], client: Client, config: Config, options: Options, report: Report
) -> Fetched | None:
    label = _label(source)
    client.progress = lambda step, done, total: options.progress(step or label, done, total)
    client.progress("", 0, 0)
    try:
        download = sources.fetch(source, client, config.reading.publish_tags)
        fetched = fetching.prepare(stem, download, config)
        lost = len(old) - len(fetched.records)
        if lost > max(_FEW, len(old) // 2) and not options.force:
            raise Failure(
                f"{lost:,} of its {len(old):,} records are gone; if that is right, run `bibsite sync --force`"
            )
    except Failure as failure:
        harmless = _is_harmless(failure, source, stored=bool(old), for_member=source not in config.sources)
        outcome = f"{label} was not synced{', and its stored records stay' if old else ''}"
        report(fetching.failed("warning" if harmless else "error", None, outcome, failure))
        return None
    for remark in (*download.remarks, *fetched.remarks):
        report(problems.warning("fetch", None, f"{label}: {remark}"))
    return fetched


def _is_harmless(failure: Failure, source: SyncSource, stored: bool, for_member: bool) -> bool:
    """Whether nothing is lost, and a run that failed for this would fail every week and hide real faults."""
    if isinstance(failure, Barred):
        return stored or for_member
    # A new member may have no works yet.
    return isinstance(failure, fetching.NoRecords) and not stored and source.kind != "url"


def _with_members(listed: Sequence[SyncSource], profiles: Sequence[Profile], report: Report) -> Iterator[SyncSource]:
    named = {(source.kind, source.person) for source in listed}
    for source in listed:
        if source.person != MEMBERS:
            yield source
            continue
        orcids = sorted({profile.orcid for profile in profiles if profile.orcid and profile.member})
        if not orcids:
            report(problems.warning("fetch", None, "no profile in people/ has an `orcid`, so no member is synced"))
        for orcid in orcids:
            if (source.kind, orcid) not in named:
                name = source.name and f"{source.name}/{source.kind}-{orcid.lower()}"
                yield structs.replace(source, name=name, **{source.kind: orcid})


def _by_stem(listed: Sequence[SyncSource], place: Place) -> dict[str, SyncSource]:
    by_stem: dict[str, SyncSource] = {}
    for source in listed:
        stem = f"{FOLDER}/{source.name or _default_name(source)}"
        if by_stem.setdefault(stem, source) != source:
            raise Refusal(f"{place}: error: two sources would be saved as {stem}; give each a `name`")
        if stem.startswith((aliases.FOLDER, completion.FOLDER)) or re.search(r"(^|/)(readme|licen[cs]e|copying)", stem):
            raise Refusal(f"{place}: error: the name {source.name!r} is reserved; choose another")
    return by_stem


def _default_name(source: SyncSource) -> str:
    if source.person or source.kind not in ("arxiv", "pubmed", "inspire", "hal", "oai", "url"):
        return slugify(_label(source))
    return f"{slugify(_label(source), 50)}-{digest(f'{source.value} {source.set}')}"


def _label(source: SyncSource) -> str:
    """Without an address's query, which may hold a key."""
    parts = urlsplit(source.value) if source.url or source.oai else None
    value = parts.netloc + parts.path if parts else source.value
    return " ".join(filter(None, (source.kind, value, source.set, source.collection)))


def _stored(stem: str, config: Config) -> list[str]:
    """The source's file, whichever format it had last time."""
    files = (f"{stem}.{extension}" for extension in _EXTENSIONS)
    return [file for file in files if (config.path(config.records) / file).is_file()]


def _effective(changes: dict[str, bytes | None], config: Config) -> dict[str, bytes | None]:
    """Without those that would leave a file as it is."""

    def content(file: str) -> bytes | None:
        path = config.path(config.records) / file
        return path.read_bytes() if path.is_file() else None

    return {file: data for file, data in changes.items() if data != content(file)}
