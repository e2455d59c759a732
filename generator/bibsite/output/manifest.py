"""The list, kept in the site, of the files that builds wrote. Only these are ever replaced or removed."""

import re
import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from bibsite import saving
from bibsite.output import staging

FILE = ".bibsite-files"

_TITLE = b"# The files that bibsite wrote here. Format 1"


def read(site: Path) -> set[str] | None:
    """None when the list is missing or damaged."""
    try:
        heading, _, body = (site / FILE).read_bytes().replace(b"\r\n", b"\n").partition(b"\n")
        return set(body.decode().split("\n")[:-1]) if heading == _heading(body) else None
    except (OSError, UnicodeError):
        return None


def conflicted(site: Path) -> set[str]:
    """What either side lists, when git has merged two lists. A list that is damaged in another way proves nothing."""
    try:
        text = (site / FILE).read_bytes().replace(b"\r\n", b"\n")
    except OSError:
        return set()
    if text.count(_TITLE) < 2:
        return set()
    sides = re.sub(rb"(?ms)^\|{7}.*?^={7}$", b"", text)  # without their common ancestor
    return {line for line in sides.decode(errors="replace").split("\n") if line and line[0] not in "#<=>"}


def write(site: Path, addresses: Iterable[str]) -> None:
    body = "".join(f"{address}\n" for address in sorted(addresses)).encode()
    draft = site / staging.FOLDER / FILE
    draft.write_bytes(_heading(body) + b"\n" + body)
    saving.patiently([partial(draft.replace, site / FILE)])


def _heading(body: bytes) -> bytes:
    return b"%s, checksum %08x." % (_TITLE, zlib.crc32(body))
