"""The files that the site copies from the records folder, and the pictures that it scales."""

from collections.abc import Iterator
from pathlib import Path

from bibsite import addresses
from bibsite.config import Config
from bibsite.model import Bibliography, Link
from bibsite.pages import redirects
from bibsite.pages.base import Page


class Attachment(Page, frozen=True):
    path: str


class Picture(Page, frozen=True):
    """An image that pages show, and its thumbnail. `build/pictures.py` fills in their content."""

    file: str  # in the records folder
    as_it_is: bool = False  # a link leads to the file too, so an `Attachment` has this address
    in_lists: bool = True  # an image in a text needs no thumbnail
    large: bytes = b""
    small: bytes = b""

    def gives(self, address: str) -> bool:
        if address == self.address:
            return not self.as_it_is
        return self.in_lists and address == addresses.thumbnail(self.address)


def plan(bibliography: Bibliography, config: Config) -> Iterator[Attachment | Picture]:
    links = [link for link in _links(bibliography) if link.file]
    in_lists = {link.url for link in links if link.is_picture}
    links += (link for prose in bibliography.texts() for link in prose.files)
    copied = {link.url: link.file for link in links if not link.is_picture}
    records = folder(config)
    for address, file in sorted(copied.items()):
        yield Attachment(address, str(records / file))
    for address, file in _old_addresses(copied, bibliography.documents, config):
        yield Attachment(address, str(records / file))
    for address, file in sorted({(link.url, link.file) for link in links if link.is_picture}):
        if address in in_lists or address not in copied:
            yield Picture(address, file, address in copied, address in in_lists)


def _old_addresses(copied: dict[str, str], documents: tuple[str, ...], config: Config) -> list[tuple[str, str]]:
    """Where another generator published each document. Hugo's `static` folder is the top of its site."""
    wanted = [(file.removeprefix(f"{config.reading.publish_folder}/"), file) for file in documents]
    if config.site.keep_file_paths:
        wanted += ((file.removeprefix("static/"), file) for file in sorted(copied.values()))
    by_address = {address.casefold(): ("", "") for address in copied}
    for address, file in wanted:
        if address.lower().endswith(addresses.DOCUMENTS) and redirects.is_safe(address):
            by_address.setdefault(address.casefold(), (address, file))
    return [(address, file) for address, file in by_address.values() if file]


def folder(config: Config) -> Path:
    records = config.path(config.records)
    return records.parent if records.is_file() else records


def _links(bibliography: Bibliography) -> Iterator[Link]:
    for work in bibliography.works:
        yield from work.links
    for person in bibliography.persons:
        if profile := person.profile:
            yield from filter(None, (profile.photo, *profile.links))
    yield from (item.image for item in bibliography.news if item.image)
