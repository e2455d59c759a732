"""Which files may hold records."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bibsite import problems
from bibsite.patterns import lazy
from bibsite.problems import Place, Problem, Refusal, Report

_CLUTTER = lazy(
    r"""\..* | ~\$.* | \#.*\# | .*~                  # .git, ~$list.xlsx, an editor's copies
    | thumbs\.db | desktop\.ini | __macosx | bibsite\.toml
    | .*\.(?:bak\d*|backup|old|orig|sav|swp|tmp)
    | .*\.(?:pdf|png|jpe?g|gif|svg|webp|avif|tiff?|bmp|ico|heic|eps)
    """,
    re.I | re.S | re.X,
)
_PROSE = r"(?:\.(?:md|markdown|txt|rst|html))?"
_LANGUAGE = r"(?:[._-][a-z]{2}(?:[_-][a-z]{2,4})?)?"
_NOTICE = lazy(rf"(?:readme|licen[cs]e|copying){_LANGUAGE}{_PROSE}", re.I)  # LICENSE, README.zh-CN.md
_LIKE_A_NOTICE = lazy(r"(?:^|/)(?:readme|licen[cs]es?|copying)(?![a-z])", re.I)  # LICENSE-MIT, LICENSES/MIT.txt
_README = lazy(rf"(?:.*/)?readme[_-][\w-]*{_PROSE}", re.I)  # README-first.txt
_PROMISING = (".bib", ".ris", ".enw", ".nbib", ".mrc", ".mrk", ".cff", ".xml", ".json")


def promises_records(name: str) -> bool:
    return name.lower().endswith(_PROMISING)


def unrecognised(place: Place, message: str) -> Problem:
    """An error if the file's name promises records, and else a warning."""
    return Problem("error" if promises_records(place.file) else "warning", "unrecognised", place, message)


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is passed over in silence."""
    return bool(_CLUTTER.fullmatch(name))


def is_notice(name: str) -> bool:
    return bool(_NOTICE.fullmatch(name))


def may_be_notice(name: str) -> bool:
    """Whether the file is named like a licence text or a README. It is read, but may hold no records in silence."""
    return bool(_LIKE_A_NOTICE.search(name))


def is_readme(name: str) -> bool:
    return bool(_README.fullmatch(name))


def on_disk(name: str, archives: set[str]) -> str:
    """The archive that holds the file of this name, or else the name."""
    outer = name
    while archives and outer and outer not in archives:
        outer = outer.rpartition("/")[0]
    return outer or name


def printable(name: str) -> str:
    """A name that is not valid Unicode could be neither printed nor shown."""
    return name.encode(errors="replace").decode()


def folder_of(records: Path) -> Path:
    """Where names and attachments are relative to: RECORDS, or the folder that holds it."""
    return records if records.is_dir() else records.parent


def discover(records: Path, report: Report) -> list[str]:
    """The names of the files to read, relative to `folder_of(records)` and sorted."""
    if not records.exists():
        raise Refusal(f"{records}: error: there is no such folder or file; name your records, or run `bibsite init`")
    return sorted(_walk(records, "", records.resolve(), report)) if records.is_dir() else [records.name]


def size(records: Path) -> int:
    """The bytes of the files to read."""
    folder = folder_of(records)
    return sum((folder / name).stat().st_size for name in discover(records, lambda problem: None))


def _walk(folder: Path, prefix: str, top: Path, report: Report) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as fault:
        report(problems.error("unreadable", Place(prefix), f"this folder cannot be opened: {fault.strerror}"))
        return
    for entry in entries:
        name, path = prefix + entry.name, Path(entry.path)
        own_page = name.startswith("pages/licen") and name.endswith(".md")
        notice = is_notice(entry.name) and not own_page and not entry.is_dir()
        if notice or is_clutter(entry.name):
            continue
        if entry.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(top)):
            message = "this link leads to no file inside the records folder, so it is not read; copy the records here"
            report(problems.warning("link", Place(name), message))
        elif entry.is_dir():
            yield from _walk(path, name + "/", top, report)
        elif entry.is_file():
            yield name
