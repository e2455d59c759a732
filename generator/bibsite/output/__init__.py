"""The only code that writes or deletes in the site."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct, structs

from bibsite import problems
from bibsite.output import lock, manifest, staging
from bibsite.output.staging import Piece, Pieces, Stamp
from bibsite.problems import Refusal, Report

_SIGNATURE = b'<meta name="generator" content="bibsite'


class Ledger(Struct, frozen=True):
    """What a build left in the site, so that the next can tell what is still there."""

    pages: dict[bytes, Pieces] = {}
    stamps: dict[str, Stamp | None] = {}


class Survey(Struct, frozen=True):
    """The site as a build finds it."""

    intact: dict[bytes, Pieces]  # the ledger's pages that are as they were left
    stamps: dict[str, Stamp]  # the same for files
    listed: set[str] | None  # by the manifest
    whole: bool  # nothing differs from the ledger


def check_apart(site: Path, records: Path) -> None:
    there, here = site.resolve(), records.resolve()
    if here.is_relative_to(there) or there.is_relative_to(here):
        raise Refusal(f"{site}: error: the output folder overlaps the records in {records}; choose another with `-o`")
    if site.exists() and not site.is_dir():
        raise Refusal(f"{site}: error: this is a file, not a folder; choose another output folder with `-o`")


@contextmanager
def opened(site: Path) -> Iterator[None]:
    """Hold the site for one build, and leave nothing of the staging behind."""
    new = not site.exists()
    with lock.held(site):
        shutil.rmtree(site / staging.FOLDER, ignore_errors=True)
        try:
            yield
        finally:
            shutil.rmtree(site / staging.FOLDER, ignore_errors=True)
            if new:
                with suppress(OSError):  # it goes only if it is empty
                    site.rmdir()


def survey(site: Path, ledger: Ledger) -> Survey:
    folder = str(site)
    stamps = {name: was for name, was in ledger.stamps.items() if was and staging.stamp(f"{folder}/{name}") == was}
    listed = manifest.read(site)
    if listed is None and "index.html" not in stamps and (site / "index.html").exists() and not _is_ours(site):
        raise Refusal(
            f"{site / 'index.html'}: error: bibsite did not write this file, and will not replace it;"
            " build into an empty folder with `-o`, or remove the file"
        )
    spoilt = {
        key
        for key, pieces in ledger.pages.items()
        for piece in pieces
        if piece.address not in stamps or (piece.copy_of and staging.stamp(piece.copy_of[0]) != piece.copy_of[1])
    }
    intact = {key: pieces for key, pieces in ledger.pages.items() if key not in spoilt} if spoilt else ledger.pages
    return Survey(intact, stamps, listed, whole=not spoilt and listed == stamps.keys())


def _is_ours(site: Path) -> bool:
    return (site / "index.html").is_file() and _SIGNATURE in (site / "index.html").read_bytes()


def files_of(pages: dict[bytes, Pieces], site: Path, found: Survey, report: Report) -> dict[str, list[Piece]]:
    """The pieces of each file that the site is to have. Somebody else's file at one of these addresses stays."""
    files: dict[str, list[Piece]] = {}
    for pieces in pages.values():
        for piece in pieces:
            files.setdefault(piece.address, []).append(piece)
    # A site of ours that has lost its manifest gives no way to tell.
    if found.listed is None and (found.stamps or _is_ours(site)):
        return files
    folders = {entry.name for entry in site.iterdir()}
    for address in sorted(files.keys() - (found.listed or ())):
        there = address.partition("/")[0] in folders and os.path.lexists(f"{site}/{address}")
        if there and any(piece.staged for piece in files[address]):
            del files[address]
            message = f"{site / address} was not written by bibsite, so it stays; remove it to get bibsite's own"
            report(problems.warning("foreign-file", None, message))
    return files


def publish(pages: dict[bytes, Pieces], files: dict[str, list[Piece]], site: Path, found: Survey) -> Ledger:
    """Remove what is stale, and move the staged files into place."""
    folder = str(site)
    (site / staging.FOLDER).mkdir(exist_ok=True)
    staged = {address: name for address, pieces in files.items() if (name := _staged(folder, pieces, found))}
    before = found.stamps.keys() if found.listed is None else found.listed
    stale = before - files.keys()
    # New files are listed before they arrive and stale ones until they are gone, in case the build is cut short.
    if found.listed is None or not files.keys() <= before:
        manifest.write(site, files.keys() | before)
    for address in stale:
        _remove(site, address)
    _move(staged, folder)
    if stale:
        manifest.write(site, files)
    kept = found.stamps
    stamps = {name: (name not in staged and kept.get(name)) or staging.stamp(f"{folder}/{name}") for name in files}
    return Ledger(_as_published(pages), stamps)


def _staged(site: str, pieces: list[Piece], found: Survey) -> str:
    """The name of the staged file that is to replace the site's, or empty when the site's is right."""
    first = pieces[0]
    if len(pieces) == 1 and first.staged:
        return first.staged
    before = found.stamps.get(first.address) or staging.stamp(f"{site}/{first.address}")
    end = 0
    for piece in pieces:
        if piece.staged or piece.offset != end:
            break
        end += piece.length
    else:
        if before and before[0] == end:
            return ""
    joined = staging.join(site, pieces)
    return "" if staging.same_bytes(f"{site}/{staging.FOLDER}/{joined}", f"{site}/{first.address}") else joined


def _move(staged: dict[str, str], site: str) -> None:
    """A folder that the site lacks is moved whole, which is much quicker than its files one by one."""
    waiting = f"{site}/{staging.FOLDER}"
    tops = {address.partition("/")[0] for address in staged if "/" in address}
    tops -= {address.partition("/")[0] for address, name in staged.items() if name != f"site/{address}"}
    moved = {top for top in tops if not os.path.lexists(f"{site}/{top}")}
    for top in moved:
        os.rename(f"{waiting}/site/{top}", f"{site}/{top}")
    rest = [address for address in staged if address.partition("/")[0] not in moved]
    for parent in {os.path.dirname(address) for address in rest}:
        os.makedirs(f"{site}/{parent}", exist_ok=True)
    for address in rest:
        os.replace(f"{waiting}/{staged[address]}", f"{site}/{address}")


def _remove(site: Path, address: str) -> None:
    """The manifest may have come with a cloned repository, so nothing in it is trusted to lie inside the site."""
    file = site / address
    if not (staging.is_address(address) and file.parent.resolve().is_relative_to(site.resolve())):
        return
    if not file.is_dir():
        file.unlink(missing_ok=True)
    with suppress(OSError):  # stops at the first folder that still holds something
        for parent in Path(address).parents[:-1]:
            (site / parent).rmdir()


def _as_published(pages: dict[bytes, Pieces]) -> dict[bytes, Pieces]:
    ends: dict[str, int] = {}

    def placed(piece: Piece) -> Piece:
        offset = ends.get(piece.address, 0)
        ends[piece.address] = offset + piece.length
        return structs.replace(piece, staged="", offset=offset) if piece.staged or piece.offset != offset else piece

    return {key: tuple(map(placed, pieces)) for key, pieces in pages.items()}
