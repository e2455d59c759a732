"""Files of data that save the next build time. Whatever is wrong with one, it counts as absent."""

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

import bibsite
from bibsite import plugins
from bibsite.config import Config

T = TypeVar("T")


def digest(*parts: bytes) -> bytes:
    found = hashlib.sha256()
    for part in parts:
        found.update(part)
    return found.digest()[:16]


def file_for(config: Config, kind: str, folder: Path) -> Path:
    """The file that holds this kind of data about a records or output folder."""
    name = digest(bytes(folder.resolve())).hex()[:8]
    return config.path(config.cache) / f"{kind}-{name}"


def load(file: Path | None, shape: type[T]) -> T | None:
    try:
        stored = memoryview(file.read_bytes() if file and file.is_file() else b"")
        seal, body = stored[:20], stored[20:]
        return msgspec.msgpack.decode(body, type=shape) if stored and seal == _seal(body) else None
    except (OSError, msgspec.DecodeError):
        return None


def store(file: Path | None, value: object) -> None:
    if file is None:
        return
    body = msgspec.msgpack.encode(value)
    draft = file.with_name(f"{file.name}.{os.getpid()}")
    with suppress(OSError):
        if not file.parent.exists():
            file.parent.mkdir(parents=True)
            # The cache holds private fields, so it must never be committed.
            (file.parent / ".gitignore").write_bytes(b"*\n")
        try:
            with draft.open("xb") as stream:
                stream.writelines((_seal(body), body))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def _seal(body: bytes | memoryview) -> bytes:
    return digest(_program(), plugins.fingerprint()) + zlib.crc32(body).to_bytes(4)


@cache
def _program() -> bytes:
    """Changes with bibsite's code, with Python, and when any library is installed or upgraded."""
    sources = sorted(Path(bibsite.__file__).parent.rglob("*.py"))
    libraries = Path(msgspec.__file__).parents[1].stat().st_mtime_ns
    return digest(f"{sys.version}{libraries}".encode(), *(source.read_bytes() for source in sources))
