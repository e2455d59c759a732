"""The files of a site, each made when it is asked for."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from threading import Lock
from urllib.parse import unquote, urlsplit

from bibsite import pages, render
from bibsite.build import pictures
from bibsite.config import Config
from bibsite.model import Bibliography
from bibsite.pages import authors, deadends, texts
from bibsite.pages.attachments import Picture
from bibsite.problems import Problem, Refusal

_RENDERING = Lock()  # each request has a thread, and planning and rendering remember what they have worked out


class Site:
    def __init__(self, bibliography: Bibliography, config: Config, theme: render.Theme) -> None:
        self.bibliography = bibliography
        self.theme = theme
        self.config = config
        self.base = unquote(urlsplit(config.base_url).path) or "/"  # the path under which the site lies
        self._find = pages.finder(bibliography, config)
        self._frame = pages.frame(bibliography, config)
        self._render = render.renderer(self._frame, theme)
        # The pages that give several files, by address: a search asks for those files one after the other.
        self._rendered: dict[str, dict[str, bytes | Path]] = {}

    def file(self, address: str) -> bytes | None:
        """What a build writes at this address, if anything. Refuses as a build would."""
        with _RENDERING:
            givers = pictures.filled(self._find(address), self.config, lambda problem: None, use_cache=True)
            rendered = list(map(self._files_of, givers))
        pieces = [_content(files[address]) for files in rendered if address in files]
        return b"".join(pieces) if pieces else None

    def try_templates(self, plan: Iterable[pages.AnyPage]) -> None:
        """Render one web page of each kind, so that a faulty template refuses now."""
        samples = {type(page): page for page in plan if page.address.endswith(".html")}
        with _RENDERING:
            for page in samples.values():
                self._files_of(page)

    def may_lead_astray(self) -> bool:
        """Whether a work has an alias, or a text links to more than the pages that are known without planning."""
        bibliography = self.bibliography
        known = chain(
            (item.url for item in self._frame.menu),
            (work.address for work in bibliography.works),
            (person.address for person in authors.with_pages(bibliography, self.config)),
            (essay.address for essay in texts.own_pages(bibliography)),
        )
        has_aliases = any(work.aliases for work in bibliography.works)
        return has_aliases or any(deadends.doubts(bibliography, known, self.config))

    def problems(self) -> list[Problem]:
        """What `check` finds by planning every page."""
        from bibsite.commands import check

        with _RENDERING:
            return check.of_site(self.bibliography, self.config)

    def _files_of(self, page: pages.AnyPage) -> dict[str, bytes | Path]:
        files = self._rendered.get(page.address) or dict(self._render([page])[0])
        if len(files) > 1 and not isinstance(page, Picture):  # whose file may change under the same records
            self._rendered[page.address] = files
        return files


def _content(file: bytes | Path) -> bytes:
    try:
        return file.read_bytes() if isinstance(file, Path) else file
    except OSError as fault:
        raise Refusal(f"{fault.filename}: error: {fault.strerror}") from fault
