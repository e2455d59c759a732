"""Turn what is no record into files in the records folder. This is the one place where bibsite guesses.

A kind of source is a row of `SOURCES`, and a module that offers:

- `recognises(path: Path) -> bool`, for a file or a folder;
- `plan(paths: Sequence[Path], job: Job) -> Plan`, for all the paths that it recognised. It writes nothing, and the
  same input gives the same names and bytes.
"""

from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from msgspec import structs

from bibsite.commands.importing.plan import Job, Plan, problem_in


class Source(NamedTuple):
    label: str  # for people
    module: str  # in this package, imported on use

    def load(self) -> ModuleType:
        return import_module(f"{__name__}.{self.module}")


# A path goes to the first row that recognises it, and the rows plan in this order.
SOURCES: tuple[Source, ...] = (
    # Sites stand first, as a site's folder also holds lists and PDFs.
    Source("the folder of a Jekyll or Hugo Blox site", "sites"),
    Source("a typed list as text, Markdown, HTML or .docx", "lists"),
    Source("PDFs", "pdfs"),  # last, so that they find the works that the others bring
)


def plans(paths: Sequence[Path], job: Job) -> list[Plan]:
    """A plan for each kind of source among the paths, and one that names the paths of no known kind."""
    paths_by_source: dict[Source | None, list[Path]] = defaultdict(list)
    for path in dict.fromkeys(paths):
        paths_by_source[next((source for source in SOURCES if source.load().recognises(path)), None)].append(path)
    made: list[Plan] = []
    for source in SOURCES:
        if source in paths_by_source:
            made.append(source.load().plan(paths_by_source[source], job))
            job = structs.replace(job, planned=job.planned + made[-1].files)
    known = "; ".join(source.label for source in SOURCES)
    message = f"`import` does not know this (it takes {known}). An export, such as BibTeX, is copied into records/"
    return [*made, Plan(problems=tuple(problem_in(path, message) for path in paths_by_source[None]))]
