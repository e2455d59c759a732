"""Zip, gzip and tar archives, unpacked in memory. A file inside one is named as if the archive were a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from bibsite import limits, problems
from bibsite.model import Record
from bibsite.problems import Place, Problem, Unreadable
from bibsite.readers import containers, files, refused
from bibsite.readers.base import Item

_TOO_LARGE = "this archive unpacks to more than the limit of 256 MB; unpack it, and keep only the files of records"


def members(name: str, data: bytes) -> Iterator[tuple[str, bytes | Unreadable]]:
    """Each file in an archive that may hold records, with its content.

    A lone gzipped file keeps the archive's name. Raises `Unreadable` when the archive as a whole cannot be read.
    """
    if containers.kind(name, data) == "zip":
        yield from _of_zip(name, data)
        return
    import gzip

    with _damage_reported(), gzip.GzipFile(fileobj=BytesIO(data)) as stream:
        content = stream.read(limits.FILE_BYTES + 1)
    _check_size(len(content))
    if content[257:262] == b"ustar":
        yield from _of_tar(name, content)
    else:
        yield name, content


def _of_zip(name: str, data: bytes) -> Iterator[tuple[str, bytes | Unreadable]]:
    import zipfile

    with _damage_reported():
        archive = zipfile.ZipFile(BytesIO(data))
    stored = (part for part in archive.infolist() if not part.filename.endswith(("/", "\\")))
    parts = [(path, part) for part in stored if (path := _path(part.filename))]
    _check_size(sum(part.file_size for _, part in parts))
    for path, part in parts:
        content: bytes | Unreadable
        if part.flag_bits & 1:
            content = Unreadable("this file is locked with a password; unpack the archive yourself")
        elif part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others cannot be rationed
            content = Unreadable("this file is compressed in an unusual way; unpack the archive yourself")
        else:
            try:
                with _damage_reported(), archive.open(part) as stream:
                    content = stream.read(part.file_size + 1)
            except Unreadable as fault:
                content = fault
        yield f"{name}/{path}", content


def _of_tar(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    import tarfile

    with _damage_reported():
        archive = tarfile.TarFile(fileobj=BytesIO(data), errors="replace")
        parts = [(path, part) for part in archive if part.isfile() and (path := _path(part.name))]
    _check_size(sum(part.size for _, part in parts))
    for path, part in parts:
        with _damage_reported():
            content = stream.read() if (stream := archive.extractfile(part)) else b""
        yield f"{name}/{path}", content


def _path(stored: str) -> str:
    """A member's path, fit to be shown. Empty for one that would not be read in a folder either."""
    printable = "".join(letter if letter.isprintable() else " " for letter in stored)
    steps = [step for step in printable.replace("\\", "/").split("/") if step not in ("", ".", "..")]
    return "" if not steps or any(map(files.is_clutter, steps)) or files.is_notice(steps[-1]) else "/".join(steps)


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Unreadable(_TOO_LARGE)


@contextmanager
def _damage_reported() -> Iterator[None]:
    """For calls into zipfile, gzip and tarfile alone, which meet damage with exceptions of nearly every class."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as fault:
        raise Unreadable("this archive is cut off or damaged; download it again") from fault


def summed_up(items: list[Item], archives: set[str]) -> list[Item]:
    """The items, with one warning for all unknown files of an archive that gave no record. It may be data or code."""
    fruitful = {files.on_disk(item.place.file, archives) for item in items if isinstance(item, Record)}
    said: dict[str, list[Problem]] = {archive: [] for archive in sorted(archives - fruitful)}
    kept: list[Item] = []
    for item in items:
        if isinstance(item, Problem) and item.place and (file := files.on_disk(item.place.file, archives)) in said:
            said[file].append(item)
        else:
            kept.append(item)
    return [*kept, *(problem for archive in said for problem in _in_brief(archive, said[archive]))]


def _in_brief(archive: str, said: list[Problem]) -> list[Problem]:
    strange = [problem for problem in said if problem.kind == "unrecognised"]
    damage = [problem for problem in said if problem.severity == "error" and problem.kind != "unrecognised"]
    if damage:
        return damage
    named = (problem for problem in strange if not problem.message.startswith(refused.UNKNOWN))
    telling = next(named, None) or next(iter(strange), None)
    if not (telling and telling.place):
        message = "this archive holds no records; attach it to a work, or take it out of the records folder"
    elif member := telling.place.file.removeprefix(archive).lstrip("/"):
        message = f"this archive holds no records that bibsite reads. Of {member!r}: {telling.message}"
    else:
        message = telling.message
    return [problems.warning("unrecognised", Place(archive), message)]
