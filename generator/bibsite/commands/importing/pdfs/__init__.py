"""PDFs, each attached to its work by its own DOI or arXiv number, or by its title."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from bibsite import build, merge, readers
from bibsite.commands.importing import front_matter
from bibsite.commands.importing.plan import Count, File, Job, LeftOut, Plan, problem_in
from bibsite.commands.importing.registries import Registries
from bibsite.model import Record, Work
from bibsite.problems import Problem, Refusal, Unreadable

_FOLDER = "imported/pdfs"
_WARNING = (
    "Attaching a PDF publishes it with the site. Check that you may; to take one back, delete it and its .md file."
)


def recognises(path: Path) -> bool:
    return any(_pdfs(path))


def plan(paths: Sequence[Path], job: Job) -> Plan:
    from bibsite.commands.importing.pdfs import first_page, matching

    pdfs = list(dict.fromkeys(pdf for path in paths for pdf in _pdfs(path)))
    shelf = matching.Shelf(_works(job))
    files: list[File] = []
    remarks: list[str] = []
    left_out: list[LeftOut] = []
    problems: list[Problem] = []
    taken: dict[str, Path] = {}
    new_works = 0
    with closing(Registries(job, problems.append)) as registries:
        for done, path in enumerate(pdfs):
            job.progress("Reading PDFs", done, len(pdfs))
            try:
                page = first_page.read(path)
            except (Unreadable, OSError) as fault:
                problems.append(problem_in(path, getattr(fault, "strerror", "") or str(fault)))
                continue
            match = shelf.match(page)
            if isinstance(match, str) and (fetched := shelf.fetch(page, registries)):
                match, record_file = fetched
                files.append(record_file)
                new_works += 1
            if isinstance(match, str):
                left_out.append(LeftOut(path.as_posix(), match))
            elif obstacle := _obstacle(path, match.work, taken, job):
                left_out.append(LeftOut(path.as_posix(), obstacle))
            else:
                taken[match.work.slug] = path
                files += _attaching(path, match.work)
                remarks.append(f'{path.as_posix()} goes with "{match.work.title.plain}", by its {match.evidence}')
    return Plan(
        files=tuple(files),
        came=(Count(len(taken), "PDF"), Count(new_works, "new work for a PDF", "new works for PDFs")),
        left_out=tuple(left_out),
        remarks=(*remarks, _WARNING) if taken else (),
        problems=tuple(problems),
        publishes=bool(taken),
    )


def _pdfs(path: Path) -> Iterator[Path]:
    """Without hidden files and folders, such as the `._` files of a Mac."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        is_hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix.lower() == ".pdf" and file.is_file() and not is_hidden:
            yield file


def _works(job: Job) -> tuple[Work, ...]:
    """Those of the records folder, and those that this same import brings."""
    try:
        records = list(build.read(job.config, build.Options(cache=False), lambda problem: None).records)
    except Refusal:  # there is no record yet
        records = []
    saved = {record.place.file for record in records}
    for file in job.planned:
        if file.in_records and isinstance(file.content, bytes) and file.name not in saved:
            records += (item for item in readers.read_bytes(file.name, file.content) if isinstance(item, Record))
    return merge.into_works(sorted(records, key=lambda record: record.place), lambda problem: None)


def _obstacle(path: Path, work: Work, taken: dict[str, Path], job: Job) -> str:
    title = f'"{work.title.plain}"'
    if work.slug in taken:
        return f"it fits {title}, which gets {taken[work.slug].as_posix()}"
    attached = _attached(work)
    if attached and (job.config.path(job.config.records) / attached).read_bytes() != path.read_bytes():
        return f"it fits {title}, which has the PDF {attached} already"
    return ""


def _attached(work: Work) -> str:
    return next((link.file for link in work.links if link.kind == "pdf" and link.file), "")


def _attaching(path: Path, work: Work) -> list[File]:
    """The copy, and a correction that names the work by what outlasts a new export."""
    if attached := _attached(work):
        return [File(attached, path)]
    keys = [source.key for source in work.sources if source.format == "typed"]
    name = {"key": keys[0] if keys and keys[0] else work.slug}
    if work.doi and not keys:
        name = {"doi": work.doi}
    note = front_matter.write({**name, "pdf": f"{work.slug}.pdf"})
    return [File(f"{_FOLDER}/{work.slug}.pdf", path), File(f"{_FOLDER}/{work.slug}.md", note)]
