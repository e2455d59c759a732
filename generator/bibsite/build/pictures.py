"""Give each `Picture` its content, through a cache that has one file for each picture."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bibsite.build import cache
from bibsite.config import Config
from bibsite.model import Essay, Library, NewsItem, Record
from bibsite.output import staging
from bibsite.pages import AnyPage, attachments
from bibsite.pages.attachments import Picture
from bibsite.problems import Place, Problem, Refusal, Report, doubt


class _Stored(Struct, frozen=True):
    original: bytes  # its digest
    large: bytes
    small: bytes
    fault: str


def stamps(library: Library, config: Config) -> list[staging.Stamp | None]:
    """These change when a picture does."""
    links = [link for record in library.records for link in record.links]
    links += filter(None, (*(profile.photo for profile in library.profiles), *(item.image for item in library.news)))
    texts: tuple[Record | Essay | NewsItem, ...] = (*library.records, *library.essays, *library.news)
    links += (link for text in texts for link in text.body.files)
    links += (link for profile in library.profiles for link in profile.biography.files)
    folder = attachments.folder(config)
    return [staging.stamp(str(folder / link.file)) for link in links if link.is_picture]


def filled(plan: Iterable[AnyPage], config: Config, report: Report, *, use_cache: bool) -> Iterator[AnyPage]:
    for page in plan:
        if type(page) is Picture:
            path = attachments.folder(config) / page.file
            stored = _scaled(path, cache.file_for(config, "picture", path) if use_cache else None)
            if stored.fault:
                report(_doubt(page, stored.fault))
            page = replace(page, large=stored.large, small=stored.small)
        yield page


def doubts(plan: Iterable[AnyPage], config: Config) -> Iterator[Problem]:
    """What `filled` would report."""
    for page in plan:
        if type(page) is Picture:
            from bibsite import images

            if fault := images.fault(_read(attachments.folder(config) / page.file)):
                yield _doubt(page, fault)


def _doubt(picture: Picture, fault: str) -> Problem:
    message = f"this picture {fault}, so it may not be shown; save it again as a JPEG or PNG"
    return doubt("bad-picture", Place(picture.file), message)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as fault:
        raise Refusal(f"{path}: error: {fault.strerror}") from fault


def _scaled(path: Path, cache_file: Path | None) -> _Stored:
    original = _read(path)
    digest = cache.digest(original)
    stored = cache.load(cache_file, _Stored)
    if not stored or stored.original != digest:
        from bibsite import images

        stored = _Stored(digest, *images.scaled(original))
        cache.store(cache_file, stored)
    return stored
