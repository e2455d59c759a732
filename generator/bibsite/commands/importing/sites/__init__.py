"""Another tool's site. Works and people are copied for the readers; pages, news and settings are rewritten."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bibsite import addresses, config, limits, merge
from bibsite.commands.importing.plan import Count, File, Job, LeftOut, Plan
from bibsite.commands.importing.sites import hugo, jekyll, records, samples, settings, texts
from bibsite.commands.importing.sites.contents import Contents
from bibsite.commands.importing.sites.files import PICTURES, Files
from bibsite.commands.importing.sites.repository import Repository
from bibsite.config.reading import Reading
from bibsite.model import Work
from bibsite.pages.lists import value_address
from bibsite.readers import usernames
from bibsite.text.fold import slugify

_NAMED = 12  # of the files in one line
_UNLINKED = "unlinked"  # a folder in the records folder


def recognises(path: Path) -> bool:
    return path.is_dir() and (jekyll.recognises(path) or hugo.recognises(path))


def plan(paths: Sequence[Path], job: Job) -> Plan:
    plans = [_plan(path, job) for path in paths]
    return Plan(
        files=tuple(file for plan in plans for file in plan.files),
        came=tuple(count for plan in plans for count in plan.came),
        left_out=tuple(left for plan in plans for left in plan.left_out),
        remarks=tuple(remark for plan in plans for remark in plan.remarks),
        problems=tuple(problem for plan in plans for problem in plan.problems),
    )


def _plan(path: Path, job: Job) -> Plan:
    repository = Repository(path)
    contents = (jekyll if jekyll.recognises(path) else hugo).contents(repository)
    reading = Reading(old_urls=settings.old_urls(contents))
    files = Files(repository, contents.top, reading)
    chosen = records.chosen(contents)
    for record in chosen.works:
        files.take_for(record)
    for person in chosen.people:
        files.take_for(person)
    credited = usernames.resolved(chosen.works, chosen.people, lambda problem: None)
    works = merge.into_works(list(credited), lambda problem: None)
    talks = sum(work.type == "speech" for work in works)
    lists = {
        "publications": addresses.FRONT if works else "",
        "talks": _talks_address(works) if talks else "",
        "people": addresses.directory("people") if chosen.people else "",
    }
    rewritten = texts.rewritten(contents, lists, _tag_pages(works), files, reading)
    unlinked, unserved = _unlinked(files.unlinked(), contents, repository, [*chosen.left_out, *rewritten.left_out])
    toml = settings.text(contents, chosen.works, chosen.people, rewritten, _UNLINKED if unlinked else "")
    remarks = [f"{path.as_posix()} was made with {contents.tool}.", *rewritten.remarks]
    if not works:
        remarks.append("It has no works of its own that `import` can read; put an export, such as BibTeX, in records/.")
    if unlinked:
        remarks.append(f"The documents that nothing links to keep their addresses; they are in records/{_UNLINKED}/.")
    if job.config.origin.text not in ("", toml):
        remarks += f"Add what {config.FILE} lacks of these settings:", *(f"  {line}" for line in toml.splitlines())
    news = sum(file.name.startswith("news/") for file in rewritten.files)
    pictures = sum(name.lower().endswith(PICTURES) for name in files.taken)
    left_out = (
        *contents.left_out,
        *chosen.left_out,
        *rewritten.left_out,
        *unserved,
        *(LeftOut(file, "linked, but not in the repository") for file in files.missing),
    )
    return Plan(
        files=(
            *chosen.files,
            *rewritten.files,
            *files.taken.values(),
            *unlinked,
            File(config.FILE, toml.encode(), in_records=False),
        ),
        came=(
            Count(len(works) - talks, "publication"),
            Count(talks, "talk"),
            Count(len(chosen.people), "person", "people"),
            Count(news, "news item"),
            Count(len(rewritten.files) - news, "page"),
            Count(pictures, "picture"),
            Count(len(files.taken) - pictures + len(unlinked), "document"),
        ),
        left_out=tuple(_gathered(left_out)),
        remarks=tuple(remarks),
        problems=tuple(dict.fromkeys(repository.problems)),
    )


def _unlinked(
    documents: Sequence[str], contents: Contents, repository: Repository, left_out: Sequence[LeftOut]
) -> tuple[list[File], list[LeftOut]]:
    """The documents that other websites may link to, and those that stay behind."""
    served = dict(contents.served)
    bundles = {
        posixpath.dirname(left.what)
        for left in left_out
        if left.why == samples.REASON and left.what.endswith("/index.md")
    }
    kept, behind = [], []
    for file in documents:
        path = repository.folder / file
        if samples.is_sample_document(file) or posixpath.dirname(file) in bundles:
            behind.append(LeftOut(file, samples.REASON))
        elif file not in served:
            behind.append(LeftOut(file, "not published"))
        elif path.stat().st_size > limits.FILE_BYTES:
            behind.append(LeftOut(file, "over the limit of 256 MB"))
        else:
            kept.append(File(f"{_UNLINKED}/{served[file]}", path))
    return kept, behind


def _talks_address(works: Sequence[Work]) -> str:
    """The list of talks, which a site has only beside that of another type."""
    return addresses.listing("types", "speech") if len({work.type for work in works}) > 1 else addresses.FRONT


def _tag_pages(works: Sequence[Work]) -> dict[str, str]:
    """Where a link to Hugo's page of a tag should lead. A keyword of one work has no list."""
    holders = defaultdict(list)
    for work in works:
        for keyword in work.keywords:
            holders[slugify(keyword), value_address("keywords", keyword)].append(work)
    return {
        f"{folder}/{tag}": address if len(tagged) > 1 else tagged[0].address
        for (tag, address), tagged in holders.items()
        for folder in ("tag", "tags")
    }


def _gathered(left_out: Iterable[LeftOut]) -> Iterator[LeftOut]:
    """One line for the files at the top or in one folder that stay behind for one reason."""
    gathered: dict[tuple[str, str], list[str]] = defaultdict(list)
    for left in dict.fromkeys(left_out):
        gathered[left.why, posixpath.dirname(left.what.lstrip("/")).partition("/")[0]].append(left.what)
    for (why, _), names in sorted(gathered.items()):
        more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
        yield LeftOut(", ".join(names[:_NAMED]) + more, why)
