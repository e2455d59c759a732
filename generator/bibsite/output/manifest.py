"""The list, kept in the site, of the files that builds wrote. Only these are ever replaced or removed."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from bibsite.output import staging

FILE = ".bibsite-files"


def read(site: Path) -> set[str] | None:
    """None when the list is missing or damaged."""
    try:
        heading, _, body = (site / FILE).read_bytes().replace(b"\r\n", b"\n").partition(b"\n")
        return set(body.decode().split("\n")[:-1]) if heading == _heading(body) else None
    except (OSError, UnicodeError):
        return None


def write(site: Path, addresses: Iterable[str]) -> None:
    body = "".join(f"{address}\n" for address in sorted(addresses)).encode()
    draft = site / staging.FOLDER / FILE
    draft.write_bytes(_heading(body) + b"\n" + body)
    draft.replace(site / FILE)


def _heading(body: bytes) -> bytes:
    return b"# The files that bibsite wrote here. Format 1, checksum %08x." % zlib.crc32(body)
