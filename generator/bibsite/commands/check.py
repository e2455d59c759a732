"""Everything that a build would say, and the doubts that it keeps to itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bibsite import build, groups, lab, merge, pages, people, render
from bibsite.build import pictures
from bibsite.config import Config
from bibsite.model import Record
from bibsite.output import leftovers, manifest
from bibsite.problems import Place, Problem, doubt

_SEVERITIES = ("error", "warning", "doubt")


def check(config: Config, progress: build.Progress) -> list[Problem]:
    """The errors, then the warnings, then the doubts, each by file and line. Writes nothing, not even a cache."""
    found: list[Problem] = []
    library = build.read(config, build.Options(cache=False, progress=progress), found.append)
    progress("Checking", 0, 0)
    bibliography = build.collate(library, config, found.append)
    found = build.standing(found, bibliography)
    plan = pages.plan(bibliography, config, found.append)
    for _ in pictures.filled(plan, config, found.append, use_cache=False):  # addresses that clash, damaged pictures
        pass
    found += merge.doubts(library.records)
    found += people.doubts(bibliography.works, bibliography.persons, library.profiles)
    found += groups.doubts(bibliography.works, config)
    found += render.doubts(config)
    found += lab.doubts(bibliography, config)
    found += _private_fields(library.records)
    site = config.path(config.output)
    found += leftovers.unlisted(site, manifest.read(site))
    return sorted(found, key=lambda p: (_SEVERITIES.index(p.severity), p.place or Place(""), p.kind, p.message))


def _private_fields(records: Sequence[Record]) -> Iterator[Problem]:
    """One doubt for each file. It names the fields and never quotes them, as a workflow's log may be public."""
    files = defaultdict(list)
    for record in records:
        if record.private:
            files[record.place.file].append(record)
    for holders in files.values():
        names = ", ".join(sorted({name for record in holders for name, _ in record.private}))
        where = "one record" if len(holders) == 1 else f"{len(holders):,} records"
        message = (
            f"this file holds private fields ({names}) in {where}, which the site leaves out;"
            " remove what a public repository must not show"
        )
        yield doubt("private-fields", min(record.place for record in holders), message)
