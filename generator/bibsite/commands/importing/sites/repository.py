"""The old site's files. They are only read, and none that lies outside its folder."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bibsite import addresses, limits
from bibsite.commands.importing.plan import problem_in
from bibsite.problems import Place, Problem, Unreadable
from bibsite.readers import encodings
from bibsite.scanners import front
from bibsite.scanners.tree import NOTHING, Node

MARKDOWN = (".md", ".markdown")
# What the generators and their tools put there.
_NOT_THE_OWNERS = ("_site", "node_modules", "public", "resources/_gen", "themes", "vendor", "_vendor")


class Document(NamedTuple):
    fields: Node
    body: str


class Repository:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = dict.fromkeys(sorted(_walk(folder)))
        self.problems: list[Problem] = []

    def under(self, folder: str, suffixes: tuple[str, ...] = ("",)) -> list[str]:
        return [file for file in self.files if file.startswith(f"{folder}/") and file.lower().endswith(suffixes)]

    def documents(self) -> list[str]:
        return [file for file in self.files if file.lower().endswith(addresses.DOCUMENTS)]

    def content(self, file: str) -> bytes:
        try:
            if (self.folder / file).stat().st_size <= limits.FILE_BYTES:
                return (self.folder / file).read_bytes()
            self._report(file, "this file is over the limit of 256 MB")
        except OSError as fault:
            self._report(file, f"this file cannot be opened: {fault.strerror}")
        return b""

    def text(self, file: str) -> str:
        content = self.content(file)
        return encodings.detect(content, "").decode(content)

    def document(self, file: str) -> Document | None:
        """None for a file with no front matter, or with damaged front matter."""
        text = self.text(file)
        return self._parsed(file, text) if text.lstrip().startswith(("---", "+++")) else None

    def data(self, *stems: str) -> Node:
        """The content of the first YAML or TOML file with one of these paths before its suffix."""
        for file in (stem + suffix for stem in stems for suffix in (".yml", ".yaml", ".toml")):
            if file not in self.files:
                continue
            if file.endswith(".toml"):
                document = self._parsed(file, f"+++\n{self.text(file)}\n+++\n")
                return document.fields if document else NOTHING
            # Under a key, a list at the top can be read too.
            lines = (line for line in self.text(file).split("\n") if line.rstrip() not in ("---", "..."))
            document = self._parsed(file, "---\ndata:\n" + "".join(f" {line}\n" for line in lines) + "---\n", 2)
            return document.fields["data"] if document else NOTHING
        return NOTHING

    def _parsed(self, file: str, text: str, added_lines: int = 0) -> Document | None:
        try:
            mapping, body = front.split(text, Place(file, 1 - added_lines))
        except front.Fault as fault:
            self._report(file, fault.problem.message, fault.problem.place.line if fault.problem.place else 1)
        except Unreadable as fault:
            self._report(file, str(fault))
        else:
            return Document(mapping.fields, body)
        return None

    def _report(self, file: str, message: str, line: int = 1) -> None:
        self.problems.append(problem_in(self.folder / file, f"{message}; it was not imported", max(line, 1)))


def stem(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file))[0]


def _walk(top: Path) -> Iterator[str]:
    real = top.resolve()
    for folder, folders, files in os.walk(top):
        prefix = Path(folder).relative_to(top).as_posix().removeprefix(".")
        folders[:] = (f for f in folders if f[0] != "." and posixpath.join(prefix, f) not in _NOT_THE_OWNERS)
        for name in files:
            path = Path(folder, name)
            target = Path(os.path.realpath(path))
            is_inside = target.is_relative_to(real) and not any(p[0] == "." for p in target.relative_to(real).parts)
            if name[0] != "." and name.isprintable() and is_inside and path.is_file():
                yield posixpath.join(prefix, name)
