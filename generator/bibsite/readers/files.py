"""Which files may hold records, and their bytes as text."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path

from bibsite import problems
from bibsite.problems import Place, Refusal, Report

_CLUTTER = re.compile(
    r"(?:\..*|~\$.*|#.*#|.*~|thumbs\.db|desktop\.ini|__macosx|bibsite\.toml"
    r"|(?:readme|licen[cs]e|copying)(?:[._-][\w-]*)?(?:\.(?:md|markdown|txt|rst|html))?"
    r"|.*\.(?:bak\d*|backup|old|orig|sav|swp|tmp|pdf|png|jpe?g|gif|svg|webp|avif|tiff?|bmp|ico|heic|eps))",
    re.I | re.S,
)
_PROMISING = (".bib", ".ris", ".enw", ".nbib", ".mrc", ".mrk", ".cff", ".xml", ".json")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"<\?xml[^>]*encoding=[\"']([\w-]+)|% Encoding: ([\w-]+)")
_ESCAPED_BYTES = re.compile("[\udc80-\udcff]+")


def promises_records(name: str) -> bool:
    return name.lower().endswith(_PROMISING)


def folder_of(records: Path) -> Path:
    """Where names and attachments are relative to: RECORDS, or the folder that holds it."""
    return records if records.is_dir() else records.parent


def discover(records: Path, report: Report) -> list[str]:
    """The names of the files to read, relative to `folder_of(records)` and sorted."""
    if not records.exists():
        raise Refusal(f"{records}: error: there is no such folder or file; name your records, or run `bibsite init`")
    return sorted(_walk(records, "", records.resolve(), report)) if records.is_dir() else [records.name]


def _walk(folder: Path, prefix: str, top: Path, report: Report) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as fault:
        report(problems.error("unreadable", Place(prefix), f"this folder cannot be opened: {fault.strerror}"))
        return
    for entry in entries:
        name, path = prefix + entry.name, Path(entry.path)
        # The owner's pages may have any title.
        if _CLUTTER.fullmatch(entry.name) and not (name.startswith("pages/licen") and name.endswith(".md")):
            continue
        if entry.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(top)):
            message = "this link leads to no file inside the records folder, so it is not read; copy the records here"
            report(problems.warning("link", Place(name), message))
        elif entry.is_dir():
            yield from _walk(path, name + "/", top, report)
        elif entry.is_file():
            yield name


def decode(data: bytes) -> str:
    """By the byte order mark, else as UTF-8, else as declared, else as Windows-1252."""
    text = _decode(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined end to end have marks in the middle.
    return text.replace("\ufeff", "")


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    for zeros, encoding in ((data[1:16:2], "utf-16-le"), (data[0:16:2], "utf-16-be")):
        if zeros == bytes(8):
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
    # One pasted entry or a cut-off last character must not garble a file that is otherwise UTF-8.
    if len(re.findall("[\x80-\ud7ff]", text)) * 4 >= len(_ESCAPED_BYTES.findall(text)):
        return _ESCAPED_BYTES.sub(lambda bad: bad[0].encode(errors="surrogateescape").decode("cp1252", "replace"), text)
    declared = _DECLARED.search(data[:1000])
    name = (declared[1] or declared[2]).decode().lower() if declared else ""
    try:
        return data.decode("cp1252" if name.startswith("utf") or name in ("", "iso-8859-1") else name, "replace")
    except (LookupError, UnicodeError):
        return data.decode("cp1252", "replace")
