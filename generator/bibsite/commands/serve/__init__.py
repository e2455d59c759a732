"""A preview that is rebuilt on every change. It is built apart from the real site, which it never touches."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from msgspec import structs

from bibsite import build, config
from bibsite.config import Config
from bibsite.problems import Refusal

Snapshot = dict[str, tuple[int, int, int]]

_PAUSE = 0.2  # seconds between looks at the files


class Shown(NamedTuple):
    """What the server shows. It is replaced whole, so no request sees half a build."""

    version: str = ""
    site: Path | None = None
    base: str = "/"  # the path under which the site lies
    problems: tuple[str, ...] = ()
    stale: bool = False  # the newest build failed, so this is the one before


class Preview:
    def __init__(self, load: Callable[[], Config], scratch: Path, origin: str) -> None:
        self.shown = Shown()
        self.origin = origin
        self._load = load
        self._scratch = scratch
        self._settings = load()
        self._errors = 0  # in the build that is shown
        self._seen: Snapshot = {}

    def rebuild(self, progress: build.Progress) -> build.Outcome | None:
        """Build into the folder that is not being served, and show it unless more is lost in it than before."""
        last = self.shown._replace(version=os.urandom(8).hex(), stale=True)
        spare = self._scratch / ("b" if last.site == self._scratch / "a" else "a")
        try:
            self._seen = self._snapshot()
            self._settings = self._load()
            self._seen = self._snapshot() | self._seen  # the settings may have named other files
            path = urlsplit(self._settings.base_url).path or "/"
            cache = str(self._scratch / "cache")
            settings = structs.replace(self._settings, output=str(spare), cache=cache, base_url=self.origin + path)
            outcome = build.build(settings, build.Options(progress=progress))
        except Refusal as refusal:
            self.shown = last._replace(problems=refusal.lines)
            return None
        except OSError as fault:  # as when a file goes while it is being copied
            self.shown = last._replace(problems=(f"{fault.filename or 'bibsite'}: error: {fault.strerror or fault}",))
            return None
        found = sorted(outcome.problems, key=lambda problem: problem.severity != "error")
        lines = tuple(problem.line(Path(settings.records)) for problem in found)
        errors = sum(problem.severity == "error" for problem in found)
        if last.site and errors > self._errors:
            self.shown = last._replace(problems=lines)
        else:
            self.shown, self._errors = Shown(last.version, spare, unquote(path), lines), errors
        return outcome

    def await_change(self) -> None:
        """Return once the files have changed and come to rest.

        Looking works where notifications do not: on network drives, in containers, and for folders yet to be made.
        """
        previous = self._seen
        while True:
            start = time.monotonic()
            current = self._snapshot()
            if current != self._seen and current == previous:
                return
            previous = current
            time.sleep(max(_PAUSE, 5 * (time.monotonic() - start)))

    def _snapshot(self) -> Snapshot:
        settings, site = self._settings, self._settings.site
        watched = (config.FILE, settings.records, settings.templates, site.style, site.logo, site.extra_css)
        return dict(stamp for path in watched if path for stamp in _stamps(path))


def _stamps(top: str) -> Iterator[tuple[str, tuple[int, int, int]]]:
    paths = [top] if not Path(top).is_dir() else []
    for folder, folders, names in os.walk(top):
        folders[:] = (name for name in folders if not name.startswith("."))
        paths += (f"{folder}/{name}" for name in names if not name.startswith(".") and not name.endswith("~"))
    for path in paths:
        with suppress(OSError, ValueError):
            status = Path(path).stat()
            yield path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
