"""Give each `Picture` its content, through a cache that has one file for each picture."""

from collections.abc import Callable, Iterable, Iterator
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


_MapAll = Callable[[Callable[[Path], _Stored], list[Path]], Iterable[_Stored]]


def stamps(library: Library, config: Config) -> list[staging.Stamp | None]:
    """These change when a picture does."""
    links = [link for record in library.records for link in record.links]
    links += filter(None, (*(profile.photo for profile in library.profiles), *(item.image for item in library.news)))
    texts: tuple[Record | Essay | NewsItem, ...] = (*library.records, *library.essays, *library.news)
    links += (link for text in texts for link in text.body.files)
    links += (link for profile in library.profiles for link in profile.biography.files)
    folder = attachments.folder(config)
    return [staging.stamp(str(folder / link.file)) for link in links if link.is_picture]


def filled(
    plan: Iterable[AnyPage], config: Config, report: Report, *, use_cache: bool, map_all: _MapAll = map
) -> Iterator[AnyPage]:
    """The plan, with the pictures that are not in the cache at its end, where `map_all` can scale them side by side."""
    folder = attachments.folder(config)

    def cache_file(picture: Picture) -> Path | None:
        return cache.file_for(config, "picture", folder / picture.file) if use_cache else None

    def with_content(picture: Picture, stored: _Stored) -> Picture:
        if stored.fault:
            report(_doubt(picture, stored.fault))
        return replace(picture, large=stored.large, small=stored.small)

    new = []
    for page in plan:
        if type(page) is not Picture:
            yield page
        elif (known := cache.load(cache_file(page), _Stored)) and known.original == _digest(folder / page.file):
            yield with_content(page, known)
        else:
            new.append(page)
    for picture, stored in zip(new, map_all(_scaled, [folder / picture.file for picture in new]), strict=True):
        cache.store(cache_file(picture), stored)
        yield with_content(picture, stored)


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


def _digest(path: Path) -> bytes:
    return cache.digest(_read(path))


def _scaled(path: Path) -> _Stored:
    from bibsite import images

    original = _read(path)
    return _Stored(cache.digest(original), *images.scaled(original))
