"""Find the files that records, profiles, pages and news refer to. None may lie outside the records folder."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape, unescape
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

from msgspec import Struct, structs

from bibsite import addresses, problems
from bibsite.config.reading import Reading
from bibsite.model import Essay, Link, LinkKind, NewsItem, Profile, Prose, Record
from bibsite.patterns import lazy
from bibsite.problems import Place, Problem, Report
from bibsite.readers import tidy, usernames
from bibsite.text.fold import digest, file_key, slugify

SCHEME = lazy(r"[a-zA-Z][\w+.-]+:|//")
_REFERENCE = lazy(r'(<(?:a|img)\b[^<>]*?\b(?:href|src)=")([^"]*)"')

_MAY_MENTION = lazy(r'href="|src="|\[[^][@]*@|10\.\d{4}')
_SELDOM_LISTS = (".zip", ".gz", ".tgz", ".xml", ".nxml", ".xls", ".ods")  # a paper's own XML is a record too
_NEVER_RECORDS = lazy(r".*\.(?:pdf|png|jpe?g|gif|svg|webp|avif)", re.I)

# Where Hugo Blox, al-folio and academicpages look for a file that is named without its folder.
_THEME_FOLDERS = (
    "static", "static/img", "static/media", "assets/media",
    "assets/pdf", "assets/html", "assets/img/publication_preview", "assets/img",
    "images",
)  # fmt: skip
_IMAGE_SUFFIXES = ("jpg", "jpeg", "png", "webp", "gif", "avif", "jfif", "svg")


class Shelf(Struct, frozen=True):
    """Where attachments are looked for, and the files found so far, with who attaches each and as what."""

    folder: Path
    settings: Reading
    report: Report
    attached: dict[str, list[tuple[Place, LinkKind]]]
    listings: dict[str, dict[str, list[str]]] = {}  # each folder's entries, by their folded names


def of_record(record: Record, shelf: Shelf) -> Record:
    has_files = record.bundled or shelf.settings.old_urls or any(link.written for link in record.links)
    if not record.body and not has_files:
        return record
    links = tuple(_link(link, record.place, shelf) for link in record.links)
    if record.bundled:
        files = {link.file for link in links}
        links += tuple(link for link in _page_bundle(record.place, shelf) if link.file not in files)
    return structs.replace(record, links=links, body=_prose(record.body, record.place, shelf))


def of_profile(profile: Profile, shelf: Shelf) -> Profile:
    photo = profile.photo and _link(tidy.link(profile.photo), profile.place, shelf)
    if not photo and usernames.of_file(profile.place.file):
        photo = _image_beside(profile.place, "avatar", shelf)
    links = (_link(tidy.link(link), profile.place, shelf) for link in profile.links)
    return structs.replace(
        profile,
        photo=photo if photo and photo.url else None,
        links=tuple(link for link in links if link.url),
        biography=_prose(profile.biography, profile.place, shelf),
    )


def of_essay(essay: Essay, shelf: Shelf) -> Essay:
    return structs.replace(essay, body=_prose(essay.body, essay.place, shelf))


def of_news(item: NewsItem, shelf: Shelf) -> NewsItem:
    image = item.image and _link(tidy.link(item.image), item.place, shelf)
    return structs.replace(
        item, image=image if image and image.url else None, body=_prose(item.body, item.place, shelf)
    )


def published(folder: Path, settings: Reading) -> tuple[str, ...]:
    """The documents that the site has whether or not anything links to them."""
    paths = (folder / settings.publish_folder).rglob("*") if settings.publish_folder else ()
    files = sorted(path.relative_to(folder).as_posix() for path in paths)
    documents = (file for file in files if file.lower().endswith(addresses.DOCUMENTS) and file.isprintable())
    return tuple(file for file in documents if _is_inside(file, folder))


def unread(file: str, shelf: Shelf) -> Iterator[Problem]:
    """What to tell those who attach a file of records. As data, a supplement or an archive, that may well be meant."""
    for place, kind in dict.fromkeys(shelf.attached[file]):
        meant = kind in ("data", "supplement", "code") or file.lower().endswith(_SELDOM_LISTS)
        report = problems.doubt if meant else problems.warning
        message = f"{file!r} is attached here, so the records in it are not read; to list them, attach a copy instead"
        yield report("attached-records", place, message)


def _page_bundle(place: Place, shelf: Shelf) -> tuple[Link, ...]:
    """Hugo Blox attaches by convention: a PDF named after the record's folder, and an image named `featured`."""
    folder = posixpath.dirname(place.file)
    paper = _attached(Link("pdf", "", written=f"/{folder}/{posixpath.basename(folder)}.pdf"), Place(""), shelf)
    return tuple(filter(None, (paper, _image_beside(place, "featured", shelf))))


def _image_beside(place: Place, stem: str, shelf: Shelf) -> Link | None:
    folder = posixpath.dirname(place.file)
    images = (Link("preview", "", written=f"/{folder}/{stem}.{suffix}") for suffix in _IMAGE_SUFFIXES)
    return next(filter(None, (_attached(image, Place(""), shelf) for image in images)), None)


def _link(link: Link, place: Place, shelf: Shelf) -> Link:
    if not link.written:
        path = shelf.settings.old_path(link.url)
        return (path and _attached(structs.replace(link, written=path), Place(""), shelf)) or link
    if SCHEME.match(link.written):
        message = f"{link.written[:80]!r} is not linked; use an http, https, ftp or mailto address, or a file's name"
        shelf.report(problems.warning("bad-link", place, message))
        return structs.replace(link, written="")
    if found := _attached(link, place, shelf):
        return found
    setting = "preview_url" if link.kind == "preview" else "attachment_url"
    prefix = getattr(shelf.settings, setting)
    if prefix and ".." not in link.written.replace("\\", "/").split("/"):
        return structs.replace(link, url=f"{prefix.rstrip('/')}/{quote(unquote(link.written.lstrip('/')))}")
    message = f"there is no file {link.written[:80]!r} in the records folder; put it there, or set `reading.{setting}`"
    shelf.report(problems.warning("missing-attachment", place, message))
    return link


def is_never_records(name: str) -> bool:
    return bool(_NEVER_RECORDS.fullmatch(name))


def paths_for(written: str, beside: str) -> list[str]:
    """Where in the records folder to look for a file that the file `beside` names, in order."""
    written = written.replace("\\", "/")
    paths = (
        posixpath.normpath(posixpath.join(folder, name.lstrip("/")))
        for folders in ((posixpath.dirname(beside), ""), _THEME_FOLDERS)
        for name in (written, unquote(written))
        for folder in folders
    )
    return list(dict.fromkeys(paths))


def _attached(link: Link, place: Place, shelf: Shelf) -> Link | None:
    """The link to a file beside the record, or else at the top of the folder, or where a theme keeps such files.

    Case and the composition of accents count only to choose among several files. Systems differ in what they take for
    the same name, so the folders' entries are compared here, and the address follows the name as it is written.
    """
    file = place.file
    while "/" in file and not _listing(posixpath.dirname(file), shelf):  # the record is inside an archive
        file = posixpath.dirname(file)
    candidates = {path: _spellings(path, shelf) for path in paths_for(link.written, file)}
    for form in (str, _composed, file_key):
        for path, spellings in candidates.items():
            files = [file for file in spellings if form(file) == form(path)]
            if len(files) > 1:
                return None  # a guess could publish the wrong one
            if files:
                shelf.attached.setdefault(files[0], []).append((place, link.kind))
                return structs.replace(link, url=_address(path), file=files[0])
    return None


def _spellings(path: str, shelf: Shelf) -> list[str]:
    """The files that have this path, but for case and the composition of accents."""
    files = [""]
    for part in path.split("/"):
        files = [entry for folder in files for entry in _listing(folder, shelf).get(file_key(part), ())]
    return [file for file in files if _is_inside(file, shelf.folder)]


def _listing(folder: str, shelf: Shelf) -> dict[str, list[str]]:
    if folder not in shelf.listings:
        listing = shelf.listings[folder] = {}
        with suppress(OSError):  # what is no folder, or cannot be opened, has nothing to attach
            for entry in (shelf.folder / folder).iterdir():
                listing.setdefault(file_key(entry.name), []).append(posixpath.join(folder, entry.name))
    return shelf.listings[folder]


def _composed(name: str) -> str:
    return normalize("NFC", name)


def _is_inside(file: str, folder: Path) -> bool:
    """Dotfiles are never attached, which rules out `..` too."""
    try:
        real = (folder / file).resolve().relative_to(folder.resolve())
        return not any(part.startswith(".") for part in (*file.split("/"), *real.parts)) and (folder / file).is_file()
    except (OSError, ValueError, RuntimeError):
        return False


def _address(file: str) -> str:
    stem, suffix = posixpath.splitext(posixpath.basename(file))
    return addresses.attachment(slugify(stem, 40) or "file", digest(file), slugify(suffix, 10) or "bin")


def _prose(prose: Prose, place: Place, shelf: Shelf) -> Prose:
    """A relative address in Markdown names an attachment or a page of the site. `lab` follows links to Markdown."""
    files = []

    def resolved(reference: re.Match[str]) -> str:
        written = unescape(reference[2])
        path, mark, fragment = written.partition("#")
        kind: LinkKind = "preview" if reference[1].startswith("<img") else "other"
        moved = shelf.settings.old_path(path)
        if _NEVER_RECORDS.fullmatch(moved) and (copy := _attached(Link(kind, "", written=moved), Place(""), shelf)):
            files.append(copy)
            return f'{reference[1]}{Prose.ROOT}{escape(copy.url + mark + fragment)}"'
        if not path or SCHEME.match(path) or path.lower().endswith(Prose.SUFFIXES):
            return reference[0]
        from_top = path.startswith("/")  # which may mean a file that the host has beside this site
        link = Link(kind, "", written=path)
        if (not from_top or _NEVER_RECORDS.fullmatch(path)) and (found := _attached(link, place, shelf)):
            files.append(found)
            address = found.url
        elif from_top:
            return reference[0]
        else:
            address = re.sub(r"^(\.\.?/)+", "", path)
            if not address.partition("?")[0].endswith((".html", ".bib", ".ris", ".json", ".xml")):
                message = f"there is no file {path[:80]!r} in the records folder; put it there, or correct the link"
                shelf.report(problems.warning("missing-attachment", place, message))
        return f'{reference[1]}{Prose.ROOT}{escape(address + mark + fragment)}"'

    html = _REFERENCE.sub(resolved, prose.html)
    return Prose(html, tuple(dict.fromkeys(files)), place if _MAY_MENTION.search(html) else None)
