"""A preview that follows every change. It keeps the parsed records in memory, and writes no site."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from threading import Condition
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from bibsite import addresses, build, config, pages, render
from bibsite.build.memory import Memory
from bibsite.commands.serve import watching
from bibsite.commands.serve.site import Site
from bibsite.config import Config
from bibsite.model import Library
from bibsite.problems import Problem, Refusal, folded

if TYPE_CHECKING:
    from bibsite.commands.review import Review


class Shown(NamedTuple):
    """What the server shows. It is replaced whole, so no request sees half a change."""

    version: str = ""
    site: Site | None = None
    problems: tuple[str, ...] = ()
    stale: bool = False  # the newest files make no site, so this is the one before
    review: Callable[[], "Review"] | None = None  # made when the review page first asks
    seen: watching.Snapshot | None = None  # the files from which this was made
    doubts: int = 0  # those that were met on the way; the review page looks for more


class Preview:
    """`scratch` is a folder for the cache, and `say` prints a problem's line."""

    def __init__(self, load: Callable[[], Config], scratch: Path, say: Callable[[str], None]) -> None:
        self.shown = Shown()
        self.say = say
        self._load = load
        self._scratch = scratch
        self._watched = _watched(load())
        self._seen: watching.Snapshot = {}
        self._memory: Memory = {}
        self._news = Condition()

    def refresh(self, progress: build.Progress) -> None:
        """Show the files as they are now. If a build would refuse them, show why over the last good site."""
        version = os.urandom(8).hex()
        try:
            shown = self._fresh(version, progress)
        except Refusal as refusal:
            shown = Shown(version, self.shown.site, refusal.lines, stale=True)
        except OSError as fault:  # as when a folder goes while it is being read
            line = f"{fault.filename or 'bibsite'}: error: {fault.strerror or fault}"
            shown = Shown(version, self.shown.site, (line,), stale=True)
        with self._news:
            self.shown = shown._replace(seen=self._seen)
            self._news.notify_all()

    def is_current(self, shown: Shown) -> bool:
        return watching.snapshot(self._watched) == shown.seen

    def await_change(self) -> None:
        watching.await_change(self._watched, self._seen)

    def await_version(self, known: str | None, seconds: float) -> None:
        """Return once another version is shown than the known one, or the time is up."""
        with self._news:
            self._news.wait_for(lambda: self.shown.version != known, seconds)

    def _fresh(self, version: str, progress: build.Progress) -> Shown:
        settings = self._settings()
        problems: list[Problem] = []
        theme = render.theme(settings)
        options = build.Options(progress=progress, memory=self._memory)
        library = build.read(settings, options, problems.append, for_search=True)
        progress("Merging", 0, 0)
        bibliography = build.collate(library, settings, problems.append)
        site = Site(bibliography, settings, theme)

        review = cache(partial(_review, library, site, tuple(problems)))

        # Planning every page is put off unless it may find a fault.
        is_new_theme = not self.shown.site or self.shown.site.theme != theme
        if is_new_theme and settings.path(settings.templates).is_dir():
            site.try_templates(pages.plan(bibliography, settings, problems.append))
        elif site.may_lead_astray():
            list(pages.plan(bibliography, settings, problems.append))
        site.file(addresses.FRONT)
        problems += render.doubts(settings)
        standing = build.unanswered(build.standing(problems, bibliography), library)
        doubts = sum(problem.severity == "doubt" for problem in standing)
        return Shown(version, site, _lines(standing, settings), review=review, doubts=doubts)

    def _settings(self) -> Config:
        """Each file is noted before it is read, so that a change during the reading is not missed."""
        self._seen = watching.snapshot(self._watched)
        settings = self._load()
        if (watched := _watched(settings)) != self._watched:
            now = watching.snapshot(watched)
            self._watched, self._seen = watched, {path: self._seen.get(path, now[path]) for path in now}
        return structs.replace(settings, cache=str(self._scratch))


def _review(library: Library, site: Site, met: tuple[Problem, ...]) -> "Review":
    from bibsite.commands.review import Review

    return Review(library, site.bibliography, site.config, (*met, *site.problems()))


def _watched(settings: Config) -> list[Path]:
    site = settings.site
    names = (config.FILE, settings.records, settings.templates, site.style, site.logo, site.extra_css)
    return [settings.path(name) for name in names if name]


def _lines(problems: list[Problem], settings: Config) -> tuple[str, ...]:
    """What a build would print, with the errors first."""
    said = [problem for problem in problems if problem.severity != "doubt"]
    said.sort(key=lambda problem: problem.severity != "error")
    return tuple(problem.line(settings.path(settings.records)) for problem in folded(said))
