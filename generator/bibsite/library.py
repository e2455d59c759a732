"""bibsite from Python. The package offers these names as its own, as in `bibsite.load`."""

from os import PathLike
from pathlib import Path

from msgspec import Struct

from bibsite import build, config
from bibsite.build import Outcome
from bibsite.model import Group, Person, Work
from bibsite.problems import Problem, Refusal

__all__ = ["Outcome", "Project", "Refusal", "build_site", "load"]


class Project(Struct, frozen=True, kw_only=True):
    """A folder's records, read and merged."""

    works: tuple[Work, ...]  # the newest first, without the hidden ones
    persons: tuple[Person, ...]  # A to Z
    groups: tuple[Group, ...]
    problems: tuple[Problem, ...]  # the errors, warnings and doubts of reading and merging
    settings: config.Config

    def __repr__(self) -> str:
        """Only counts, since a notebook shows this."""
        counts = ", ".join(f"{name}: {len(getattr(self, name))}" for name in ("works", "persons", "groups", "problems"))
        return f"<Project {self.settings.origin.folder!r}, {counts}>"


def load(folder: str | PathLike[str] = ".") -> Project:
    """Read and merge the project in `folder`, and write nothing. Raises `Refusal` where the command exits with 2."""
    settings = config.load(Path(folder).expanduser())
    problems: list[Problem] = []
    library = build.read(settings, build.Options(cache=False), problems.append)
    bibliography = build.collate(library, settings, problems.append)
    return Project(
        works=bibliography.works,
        persons=bibliography.persons,
        groups=bibliography.groups,
        problems=tuple(build.standing(problems, bibliography)),
        settings=settings,
    )


def build_site(
    folder: str | PathLike[str] = ".",
    *,
    output: str | PathLike[str] | None = None,
    base_url: str | None = None,
    strict: bool = False,
    cache: bool = True,
    jobs: int = 0,
) -> Outcome:
    """Do what `bibsite build` does in `folder`, from which `output` also starts. `jobs` is 0 for all cores."""
    site = None if output is None else str(Path(output).expanduser())
    settings = config.load(Path(folder).expanduser(), output=site, base_url=base_url)
    return build.build(settings, build.Options(strict=strict, cache=cache, jobs=jobs))
