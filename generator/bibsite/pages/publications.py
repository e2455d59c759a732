"""A page for each work."""

from collections.abc import Container, Iterator

from bibsite.config import Config
from bibsite.model import Bibliography, Link, Work
from bibsite.names import Name
from bibsite.pages import entries, lists
from bibsite.pages.base import Page, Pointer


class Publication(Page, frozen=True):
    work: Work
    venue: str = ""  # the address of the venue's list, if it has one
    keywords: tuple[Pointer, ...] = ()
    groups: tuple[tuple[str, Pointer], ...] = ()  # each beside its grouping's slug; `detail` is the grouping's name
    member_names: dict[str, Name] = {}  # noqa: RUF012 (msgspec copies it)
    preview: Link | None = None


def plan(bibliography: Bibliography, listed: Container[str], config: Config) -> Iterator[Publication]:
    """`listed` holds the addresses of the venues and keywords that have a list."""
    members = entries.member_names(bibliography)
    groups = {g.slug: (g.grouping, Pointer(g.name, g.address, 0, g.grouping_name)) for g in bibliography.groups}

    def list_of(topic: str, value: str) -> str:
        return address if value and (address := lists.value_address(topic, value)) in listed else ""

    for work in bibliography.works:
        credits = (*work.authors, *work.editors, *work.translators, *work.contributors) if members else ()
        yield Publication(
            work.address,
            work,
            list_of("venues", work.venue),
            tuple([Pointer(keyword, list_of("keywords", keyword)) for keyword in work.keywords]),
            tuple([groups[slug] for slug in work.groups]),
            {credit.person: members[credit.person] for credit in credits if credit.person in members},
            entries.preview(work, config) if work.links else None,
        )
