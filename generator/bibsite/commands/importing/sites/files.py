"""The files that records and texts point to. Each keeps its path, so that the readers find it as they do here."""

import posixpath
import re
from html import unescape
from unicodedata import normalize

from bibsite import limits
from bibsite.commands.importing.plan import File
from bibsite.commands.importing.sites.repository import MARKDOWN, Repository, stem
from bibsite.config.reading import Reading
from bibsite.model import Profile, Prose, Record
from bibsite.readers import attachments, usernames

_REFERENCE = re.compile(r' (?:href|src)="([^"#]+)')
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]+:|//")
_DOCUMENTS = (".pdf", ".ppt", ".pptx", ".doc", ".docx", ".key")


class Files:
    def __init__(self, repository: Repository, top: str, reading: Reading) -> None:
        self._repository = repository
        self._reading = reading
        self._sources = {file.removeprefix(top): file for file in repository.files}
        self._by_folded = {_folded(name): name for name in self._sources}
        self._by_folder: dict[str, list[str]] = {}
        for name in self._sources:
            self._by_folder.setdefault(posixpath.dirname(name), []).append(name)
        self.taken: dict[str, File] = {}
        self.missing: dict[str, None] = {}

    def take(self, written: str, beside: str, *, missed: bool = True) -> str:
        """The name in the records folder of the file that `beside` means. If there is none, it is `missed`."""
        path = self._reading.old_path(written) or ("" if _SCHEME.match(written) else written)
        for candidate in attachments.paths_for(path, beside) if path else ():
            name = candidate if candidate in self._sources else self._by_folded.get(_folded(candidate))
            if name and not name.lower().endswith(MARKDOWN) and not self._is_page(name):
                source = self._repository.folder / self._sources[name]
                if source.stat().st_size <= limits.FILE_BYTES:
                    self.taken[name] = File(name, source)
                    return name
        if missed and re.search(r"\.(?!html?$|md$|php$)[a-z]\w{1,3}$", path, re.I) and not path.startswith("www."):
            self.missing[path] = None
        return ""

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

    def documents_left(self) -> list[str]:
        return [file for name, file in self._sources.items() if name not in self.taken and name.endswith(_DOCUMENTS)]

    def _take_from(self, prose: Prose, beside: str) -> None:
        for written in map(unescape, _REFERENCE.findall(prose.html)):
            if attachments.is_never_records(written) or not (written.startswith("/") or _SCHEME.match(written)):
                self.take(written, beside)

    def _is_page(self, name: str) -> bool:
        return name.lower().endswith(".html") and self._repository.content(self._sources[name]).startswith(b"---")


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()
