"""The front page with its list, feed and embed, and the page of the works that nothing else leads to."""

from collections.abc import Iterator, Mapping, Sequence

from bibsite import addresses
from bibsite.config import Config
from bibsite.model import NO_PROSE, Bibliography, Work
from bibsite.pages import arrangement, authors, lists, reuse
from bibsite.pages.entries import Packed, one_version_each
from bibsite.pages.lists import Embed, Listing
from bibsite.pages.reuse import Feed


class FrontPage(Listing, frozen=True):
    """The first page of the site's main list."""


def plan(
    bibliography: Bibliography, listed: Sequence[Work], entries: Mapping[str, Packed], config: Config
) -> Iterator[Listing | Embed | Feed]:
    settings = config.site
    strays = _strays(bibliography, config)
    first = FrontPage(
        addresses.FRONT,
        "index",
        introduction=next((essay.body for essay in bibliography.essays if essay.slug == "index"), NO_PROSE),
        selected=tuple(entries[work.slug] for work in _selected(bibliography.works)),
        feed=reuse.feed_address(addresses.FRONT, config),
        elsewhere=addresses.OTHER_WORKS if strays else "",
    )
    arranged = arrangement.chosen(settings)(listed)
    yield from lists.listing(first, arranged, entries, settings)
    yield from lists.embeds(addresses.FRONT, arranged, entries, settings)
    yield from reuse.feed(addresses.FRONT, "", listed, config)
    if strays:
        others = Listing(addresses.OTHER_WORKS, "other")
        yield from lists.listing(others, arrangement.by_year(strays), entries, settings)


def _selected(works: tuple[Work, ...]) -> list[Work]:
    """The owner's word holds for the very version that it names, and outranks the members' dates."""
    return one_version_each([work for work in works if work.selected])


def _strays(bibliography: Bibliography, config: Config) -> list[Work]:
    """The works that are kept off the lists, and that no person's page leads to either."""
    outside = [work for work in bibliography.works if work.outside_tenure]
    slugs = {person.slug for person in authors.with_pages(bibliography, config)} if outside else set()
    return [work for work in outside if not any(credit.person in slugs for credit in work.authors or work.editors)]
