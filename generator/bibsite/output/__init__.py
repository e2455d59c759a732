"""The only code that writes or deletes in the site."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec import Struct, structs

from bibsite import addresses, problems, saving
from bibsite.output import leftovers, lock, manifest, staging
from bibsite.output.staging import Piece, Pieces, Stamp
from bibsite.problems import Problem, Refusal, Report

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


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
    recovered: frozenset[str] = frozenset()  # known to be bibsite's, when the manifest is missing or damaged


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
        except OSError as fault:
            if fault.errno not in _NO_ROOM:
                raise
            # The system names no file, or a staged one that is about to go.
            raise Refusal(
                f"{site}: error: the site could not be written: {fault.strerror}; make room, and build again"
            ) from fault
        finally:
            shutil.rmtree(site / staging.FOLDER, ignore_errors=True)
            if new:
                with suppress(OSError):  # it goes only if it is empty
                    site.rmdir()


def survey(site: Path, ledger: Ledger) -> Survey:
    folder = str(site)
    stamps = {name: was for name, was in ledger.stamps.items() if was and staging.stamp(f"{folder}/{name}") == was}
    listed = manifest.read(site)
    recovered = _recovered(site, stamps) if listed is None else frozenset()
    if listed is None and addresses.FRONT not in recovered and (site / addresses.FRONT).exists():
        raise Refusal(
            f"{site / addresses.FRONT}: error: bibsite did not write this file, and will not replace it;"
            " build into an empty folder with `-o`, or remove the file"
        )
    spoilt = {
        key
        for key, pieces in ledger.pages.items()
        for piece in pieces
        if piece.address not in stamps or (piece.copy_of and staging.stamp(piece.copy_of[0]) != piece.copy_of[1])
    }
    intact = {key: pieces for key, pieces in ledger.pages.items() if key not in spoilt} if spoilt else ledger.pages
    return Survey(intact, stamps, listed, whole=not spoilt and listed == stamps.keys(), recovered=recovered)


def _recovered(site: Path, stamps: dict[str, Stamp]) -> frozenset[str]:
    known = stamps.keys() | manifest.conflicted(site)
    front = site / addresses.FRONT
    if front.is_file() and leftovers.GENERATOR in front.read_bytes():
        known.add(addresses.FRONT)
    if not known and not leftovers.is_marked(addresses.SEARCH_CONTENTS, site / addresses.SEARCH_CONTENTS):
        return frozenset()  # no build has been here
    return frozenset(
        known | {name for name in leftovers.files_in(site) - known if leftovers.is_marked(name, site / name)}
    )


def files_of(pages: dict[bytes, Pieces], site: Path, found: Survey, report: Report) -> dict[str, list[Piece]]:
    """The pieces of each file that the site is to have. Somebody else's file at one of these addresses stays."""
    files: dict[str, list[Piece]] = {}
    for pieces in pages.values():
        for piece in pieces:
            files.setdefault(piece.address, []).append(piece)
    if found.recovered:
        # Many files have no mark, so one counts as somebody else's only when it lacks the mark of its successor.
        for address in (leftovers.files_in(site) & files.keys()) - found.recovered:
            if address.partition("/")[0] in leftovers.OWN_FOLDERS or not (site / address).stat().st_size:
                continue
            if leftovers.is_marked(address, _waiting(site, files[address][0])):
                del files[address]
        return files
    folders = {entry.name for entry in site.iterdir()}
    for address in sorted(files.keys() - (found.listed or ())):
        there = address.partition("/")[0] in folders and os.path.lexists(f"{site}/{address}")
        if there and any(piece.staged for piece in files[address]):
            del files[address]
            message = f"{site / address} was not written by bibsite, so it stays; remove it to get bibsite's own"
            report(problems.warning("foreign-file", None, message))
    return files


def doubts(site: Path, files: dict[str, list[Piece]], found: Survey) -> list[Problem]:
    """Name the files that stay although an earlier build may have written them."""
    if not found.recovered:
        return []
    return list(leftovers.unknown(site, leftovers.files_in(site) - files.keys() - _earlier(site, files, found)))


def _earlier(site: Path, files: dict[str, list[Piece]], found: Survey) -> set[str]:
    """The files that earlier builds wrote."""
    if found.listed is not None:
        return found.listed
    old = leftovers.attached_by(site / address for address in found.recovered if address.endswith(".html"))
    if old := old - files.keys():
        # What the new pages link to as well is the owner's own file, named in a template.
        old -= leftovers.attached_by(_waiting(site, files[name][0]) for name in files if name.endswith(".html"))
    return old | found.recovered


def _waiting(site: Path, piece: Piece) -> Path:
    return site / staging.FOLDER / piece.staged if piece.staged else site / piece.address


def publish(pages: dict[bytes, Pieces], files: dict[str, list[Piece]], site: Path, found: Survey) -> Ledger:
    """Remove what is stale, and move the staged files into place."""
    folder = str(site)
    (site / staging.FOLDER).mkdir(exist_ok=True)
    staged = {address: name for address, pieces in files.items() if (name := _staged(folder, pieces, found))}
    before = _earlier(site, files, found)
    stale = before - files.keys()
    # New files are listed before they arrive and stale ones until they are gone, in case the build is cut short.
    if found.listed is None or not files.keys() <= before:
        manifest.write(site, files.keys() | before)
    try:
        saving.patiently(chain((partial(_remove, site, address) for address in stale), _moves(staged, folder)))
    except PermissionError as fault:
        raise Refusal(
            f"{fault.filename2 or fault.filename or site}: error: this is locked or read-only, so the site is only"
            " partly updated; close the program that holds it, or allow writing, and build again"
        ) from fault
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


def _moves(staged: dict[str, str], site: str) -> Iterator[Callable[[], None]]:
    """A folder that the site lacks is moved whole, which is much quicker than its files one by one."""
    waiting = f"{site}/{staging.FOLDER}"
    tops = {address.partition("/")[0] for address in staged if "/" in address}
    tops -= {address.partition("/")[0] for address, name in staged.items() if name != f"site/{address}"}
    moved = {top for top in tops if not os.path.lexists(f"{site}/{top}")}
    for top in moved:
        yield partial(os.rename, f"{waiting}/site/{top}", f"{site}/{top}")
    rest = [address for address in staged if address.partition("/")[0] not in moved]
    for parent in {os.path.dirname(address) for address in rest}:
        os.makedirs(f"{site}/{parent}", exist_ok=True)
    for address in rest:
        yield partial(os.replace, f"{waiting}/{staged[address]}", f"{site}/{address}")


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
