"""The files that the site copies from the records folder."""

from collections.abc import Iterator

from bibsite.config import Config
from bibsite.model import Bibliography, Link
from bibsite.pages.base import Page


class Attachment(Page, frozen=True):
    path: str


def plan(bibliography: Bibliography, config: Config) -> Iterator[Attachment]:
    files = {link.url: link.file for link in _links(bibliography) if link.file}
    records = config.path(config.records)
    folder = records.parent if records.is_file() else records
    for address, file in sorted(files.items()):
        yield Attachment(address, str(folder / file))


def _links(bibliography: Bibliography) -> Iterator[Link]:
    for work in bibliography.works:
        yield from work.links
        yield from work.body.files
    for person in bibliography.persons:
        if profile := person.profile:
            yield from filter(None, (profile.photo, *profile.links, *profile.biography.files))
    for essay in bibliography.essays:
        yield from essay.body.files
    for group in bibliography.groups:
        yield from group.introduction.files
