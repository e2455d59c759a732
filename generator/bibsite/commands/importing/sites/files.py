"""The files that records and texts point to. Each keeps its path, so that the readers find it as they do here."""

import posixpath
import re
from html import unescape
from urllib.parse import unquote

from bibsite import addresses, limits
from bibsite.commands.importing.plan import File
from bibsite.commands.importing.sites.repository import MARKDOWN, Repository, stem
from bibsite.config.reading import Reading
from bibsite.model import Profile, Prose, Record
from bibsite.readers import attachments, usernames
from bibsite.text.fold import file_key

_REFERENCE = re.compile(r' (?:href|src)="([^"#]+)')
PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".avif", ".jfif")


class Files:
    def __init__(self, repository: Repository, top: str, reading: Reading) -> None:
        self._repository = repository
        self._reading = reading
        self._sources = {file.removeprefix(top): file for file in repository.files}
        self._by_folded = {file_key(name): name for name in self._sources}
        self._by_folder: dict[str, list[str]] = {}
        self._by_name: dict[str, list[str]] = {}
        for name in self._sources:
            self._by_folder.setdefault(posixpath.dirname(name), []).append(name)
            self._by_name.setdefault(posixpath.basename(name), []).append(name)
        self.taken: dict[str, File] = {}
        self.missing: dict[str, None] = {}

    def take(self, written: str, beside: str, from_top: str = "") -> str:
        """The name in the records folder of the file that `beside` means, or nothing."""
        path = self._reading.old_path(written) or ("" if attachments.SCHEME.match(written) else written)
        if not path:
            return ""
        wanted = attachments.paths_for(path, beside) + (attachments.paths_for(from_top, "") if from_top else [])
        found = (name if name in self._sources else self._by_folded.get(file_key(name)) for name in wanted)
        for name in filter(None, found):
            if not name.lower().endswith(MARKDOWN) and not self._is_page(name):
                return self._copied(name, name)
        if not path.lower().endswith(addresses.DOCUMENTS + PICTURES):
            return ""
        # Some sites have a script that puts their files in place.
        name = posixpath.normpath(f"/{unquote(path)}").lstrip("/")
        stored = (file for file in self._by_name.get(posixpath.basename(name), ()) if file.endswith(f"/{name}"))
        if path.startswith("/") and (source := min(stored, key=len, default="")):
            return self._copied(name, source)
        self.missing[path] = None
        return ""

    def _copied(self, name: str, source: str) -> str:
        path = self._repository.folder / self._sources[source]
        if path.stat().st_size > limits.FILE_BYTES:
            return ""
        self.taken[name] = File(name, path)
        return name

    def take_for(self, item: Record | Profile) -> None:
        file = item.place.file
        for link in (*item.links, *([item.photo] if isinstance(item, Profile) and item.photo else ())):
            self.take(link.written or link.url, file)
        self._take_from(item.body if isinstance(item, Record) else item.biography, file)
        folder = posixpath.dirname(file)
        if (isinstance(item, Record) and item.bundled) or usernames.of_file(file):
            for name in self._by_folder.get(folder, ()):
                is_paper = name.lower() == f"{folder}/{posixpath.basename(folder)}.pdf".lower()
                if is_paper or (stem(name).lower() in ("featured", "avatar") and attachments.is_never_records(name)):
                    self.take(f"/{name}", "")

    def unlinked(self) -> list[str]:
        """The documents that have not been taken."""
        taken = {file.content for file in self.taken.values()}
        return [file for file in self._repository.documents() if self._repository.folder / file not in taken]

    def _take_from(self, prose: Prose, beside: str) -> None:
        for written in map(unescape, _REFERENCE.findall(prose.html)):
            if attachments.is_never_records(written) or not (
                written.startswith("/") or attachments.SCHEME.match(written)
            ):
                self.take(written, beside)

    def _is_page(self, name: str) -> bool:
        return name.lower().endswith(".html") and self._repository.content(self._sources[name]).startswith(b"---")
