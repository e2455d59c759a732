"""New files wait in a folder inside the site until all have rendered, so that a failed build changes nothing.

Paths are strings here, since `Path` costs more than the system call when there are 200,000 of them.
"""

import os
import re
import shutil
from functools import partial
from pathlib import Path

from msgspec import Struct

from bibsite import saving

FOLDER = ".bibsite-staging"

Stamp = tuple[int, int, int]  # size, time of the last write, time of the last change of any kind

_ADDRESS = re.compile(r"(?!\.bibsite)(?>(?!(?:\.\.?|\.git)(?:/|$))[^/\\:\x00-\x1f]++(?:/(?!$)|\Z))++\Z")
_BLOCK = 2**20


class Piece(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """What one page gives to one file. Most files are one piece; a large download is several, end to end."""

    address: str
    length: int
    staged: str = ""  # its name in the staging folder; empty when the site's file already holds it
    offset: int = 0  # in the site's file
    copy_of: tuple[str, Stamp] | None = None


Pieces = tuple[Piece, ...]


def is_address(address: str) -> bool:
    """Whether this names a file inside the site."""
    return bool(_ADDRESS.match(address))


def stamp(path: str) -> Stamp | None:
    """Differs once the file has been touched. None when there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def put(site: str, address: str, content: bytes | Path) -> Piece:
    """Stage a file or a copy of one, unless the site already has the same."""
    if not is_address(address):
        raise ValueError(f"{address!r} is no address in the site")
    if isinstance(content, Path):
        return _copy(site, address, content)
    path = f"{site}/{address}"
    if os.access(path, os.R_OK) and _holds(path, content):
        return Piece(address, len(content))
    name, descriptor = _create(site, address)
    try:
        written = os.write(descriptor, content)
        while written < len(content):
            written += os.write(descriptor, content[written:])
    finally:
        os.close(descriptor)
    return Piece(address, len(content), name)


def join(site: str, pieces: list[Piece]) -> str:
    """Stage the file that these pieces make, and give its name."""
    name, descriptor = _create(site, pieces[0].address)

    def append(piece: Piece) -> None:
        with open(f"{site}/{FOLDER}/{piece.staged}" if piece.staged else f"{site}/{piece.address}", "rb") as part:
            part.seek(piece.offset)
            whole.write(part.read(piece.length))

    with open(descriptor, "wb") as whole:
        for piece in pieces:
            saving.patiently([partial(append, piece)])
    return name


def _copy(site: str, address: str, source: Path) -> Piece:
    before = stamp(str(source)) or (0, 0, 0)
    name = ""
    if not same_bytes(str(source), f"{site}/{address}"):
        name, descriptor = _create(site, address)
        with open(descriptor, "wb") as copy, source.open("rb") as original:
            shutil.copyfileobj(original, copy)
    return Piece(address, before[0], name, copy_of=(str(source), before))


def _holds(path: str, content: bytes) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(len(content) + 1) == content
    except OSError:
        return False


def same_bytes(one: str, other: str) -> bool:
    try:
        with open(one, "rb") as first, open(other, "rb") as second:
            while (block := first.read(_BLOCK)) == second.read(_BLOCK):
                if not block:
                    return True
    except OSError:
        pass
    return False


def _create(site: str, address: str) -> tuple[str, int]:
    """A new file under `site/`, laid out as the site is. A further piece of that address gets a spare name."""
    name = f"site/{address}"
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    for _ in range(3):  # it may need its folder, and then a spare name
        try:
            return name, os.open(f"{site}/{FOLDER}/{name}", flags, 0o666)
        except FileExistsError:
            name = os.urandom(8).hex()
        except FileNotFoundError:
            os.makedirs(os.path.dirname(f"{site}/{FOLDER}/{name}"), exist_ok=True)
    raise OSError(f"{address} cannot be created")
